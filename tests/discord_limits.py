"""Discord's documented limits, checked on each body that the bot sends."""

import re

_MESSAGE_COMMAND = 3


def _length(text):
    return len(text or "")


def check_request(path, body):
    if path.endswith("/commands") and body:
        assert len(body) <= 100
        for command in body:
            if command.get("type") == _MESSAGE_COMMAND:
                assert 1 <= len(command["name"]) <= 32 and not command.get("description")
            else:
                assert _check_command(command) <= 8000, command["name"]
    elif path.endswith("/callback") and body:
        check = {8: _check_suggestions, 9: _check_form}.get(body["type"], _check_message)
        check(body.get("data") or {})
    elif isinstance(body, dict):
        _check_message(body)


def _check_command(command):
    """Gives the characters that count toward a command's total."""
    assert re.fullmatch(r"[-_a-z0-9]{1,32}", command["name"])
    assert 1 <= len(command["description"]) <= 100, command["name"]
    options, choices = command.get("options") or [], command.get("choices") or []
    assert len(options) <= 25 and len(choices) <= 25
    assert all(len(choice["name"]) <= 100 for choice in choices)
    own = len(command["name"]) + len(command["description"])
    own += sum(len(choice["name"]) + len(str(choice["value"])) for choice in choices)
    return own + sum(map(_check_command, options))


def _check_suggestions(data):
    assert len(data["choices"]) <= 25
    for choice in data["choices"]:
        assert 1 <= len(choice["name"]) <= 100 and len(str(choice["value"])) <= 100


def _check_form(form):
    assert 1 <= len(form["title"]) <= 45 and len(form["custom_id"]) <= 100
    assert 1 <= len(form["components"]) <= 5
    for part in form["components"]:
        assert 1 <= len(part["label"]) <= 45
        field = part["component"]
        assert _length(field.get("value")) <= field.get("max_length", 4000) <= 4000
        _check_control(field)
        assert _length(field.get("placeholder")) <= 100


def _check_message(message):
    assert _length(message.get("content")) <= 2000
    assert _length(str(message.get("nonce") or "")) <= 25
    assert not (message.get("allowed_mentions") or {}).get("parse"), "only named people are pinged"
    embeds, rows = message.get("embeds") or [], message.get("components") or []
    texts = [
        (e.get("title"), e.get("description"), e.get("footer", {}).get("text")) for e in embeds
    ]
    for title, description, footer in texts:
        assert _length(title) <= 256 and _length(description) <= 4096 and _length(footer) <= 2048
    assert len(embeds) <= 10 and sum(_length(text) for each in texts for text in each) <= 6000
    assert len(rows) <= 5 and all(1 <= len(row["components"]) <= 5 for row in rows)
    controls = [control for row in rows for control in row["components"]]
    assert len({control["custom_id"] for control in controls}) == len(controls)
    for control in controls:
        _check_control(control)


def _check_control(control):
    assert len(control["custom_id"]) <= 100 and _length(control.get("label")) <= 80
    assert _length(control.get("placeholder")) <= 150
    if (options := control.get("options")) is not None:
        assert 1 <= len(options) <= 25
        assert len({option["value"] for option in options}) == len(options)
        for option in options:
            assert 1 <= len(option["label"]) <= 100 and 1 <= len(option["value"]) <= 100
            assert _length(option.get("description")) <= 100
