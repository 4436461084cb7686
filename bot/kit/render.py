"""Turns cards and forms into discord.py's objects, within Discord's limits."""

import io
from bisect import bisect_right
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

import discord
from discord import ui

from bot.kit.card import BLOCK_BREAK, Button, Card, Colour, File, Form, FormField, Menu, Option, Row
from bot.kit.custom_id import unique_form_id
from bot.kit.text import clean, clip, escape

_UPLOADS_LIMITED = 400001
_DESCRIPTION_LIMIT = 4096
_MOST_ROWS_OR_BUTTONS = 5
"""The most rows in a message, and the most buttons in a row."""
_FOOTER_LIMIT = 2048
_ALL_EMBEDS_LIMIT = 6000
_LONGEST_FIRST_LINE = 900
"""The longest first line. With the most mentions, it still fits a message's 2,000 characters."""
# Some clients close up an empty line, but none closes up a zero-width space.
_BLANK = "\u200b"


def message(card: Card) -> dict[str, Any]:
    """The arguments for sending a card."""
    mentions = [*(f"<@{user}>" for user in card.pings), *(f"<@&{r}>" for r in card.role_pings)]
    text, rest = _plain_text(card)
    rows = [row for row in _at_most_five(card.rows) if row]
    return {
        "content": " ".join((*mentions, text)).strip() or None,
        "embeds": _embeds(card, rest) if rest or card.image or card.fine_print else [],
        **({"view": _view(rows)} if rows else {}),
        "files": [_file(file) for file in (card.image, *card.files) if file],
        "allowed_mentions": discord.AllowedMentions(
            everyone=False,
            users=[discord.Object(user) for user in card.pings],
            roles=[discord.Object(role) for role in card.role_pings],
        ),
    }


def edit(card: Card) -> dict[str, Any]:
    """The arguments for redrawing a message as a card."""
    arguments = {"view": None} | message(card)
    arguments["attachments"] = arguments.pop("files")
    return arguments


def _at_most_five(rows: Sequence[Row]) -> Sequence[Row]:
    """Joins short rows of buttons, where a card has more rows than Discord takes."""
    joined: list[Row] = []
    for n, row in enumerate(rows):
        last, crowded = (
            joined[-1] if joined else None,
            len(joined) + len(rows) - n > _MOST_ROWS_OR_BUTTONS,
        )
        if (
            crowded
            and isinstance(last, tuple)
            and isinstance(row, tuple)
            and len(last + row) <= _MOST_ROWS_OR_BUTTONS
        ):
            joined[-1] = last + row
        else:
            joined.append(row)
    return joined


async def with_picture_if_allowed(
    request: Callable[..., Awaitable[Any]],
    card: Card,
    arguments: Callable[[Card], dict[str, Any]] = message,
) -> Any:
    """Makes a request with a card and, if the server's uploads are limited, without its picture."""
    try:
        return await request(**arguments(card))
    except discord.HTTPException as error:
        if error.code != _UPLOADS_LIMITED or card.image is None:
            raise
    return await request(**arguments(replace(card, image=None)))


def _plain_text(card: Card) -> tuple[str, list[str]]:
    """The message's own text, which shows even where embeds are hidden, and the other lines."""
    text = "\n".join(card.lines)
    first, _, rest = (f"**{card.title}**", "", text) if card.title else text.partition("\n")
    if len(first) > _LONGEST_FIRST_LINE:
        first, rest = _clip_markdown(first, 200), text
    rest = rest.lstrip("\n")
    if card.footer and not (rest or card.image or card.fine_print):
        first += f"\n-# {escape(card.footer)}"
    return first, rest.split("\n") if rest else []


def _embeds(card: Card, lines: Sequence[str]) -> list[discord.Embed]:
    footer = clip("\n".join(map(clean, (*card.fine_print, card.footer))).strip(), _FOOTER_LIMIT)
    # Only a line that is really empty ends a quotation.
    pairs = pairwise(("", *lines))
    lines = [line or ("" if above.startswith("> ") else _BLANK) for above, line in pairs]
    text = _joined_within(lines, _ALL_EMBEDS_LIMIT - len(footer))
    *results, last = (block.strip(f"\n{_BLANK}") for block in text.split(BLOCK_BREAK))
    blocks = [(result, Colour.RESULT) for result in results if result]
    if last or not blocks:
        blocks.append((last, card.colour or Colour.PLAIN))
    embeds = [
        discord.Embed(description=part or None, colour=colour)
        for block, colour in blocks
        for part in _descriptions(block)
    ]
    if footer:
        embeds[-1].set_footer(text=footer)
    if card.image:
        embeds[-1].set_image(url=f"attachment://{card.image.name}")
    return embeds


def _descriptions(text: str) -> list[str]:
    """The text whole or, if it is too long for one embed, in two parts."""
    if len(text) <= _DESCRIPTION_LIMIT:
        return [text]
    cut = text.rfind("\n", len(text) - _DESCRIPTION_LIMIT, _DESCRIPTION_LIMIT)
    return [text[:cut], text[cut + 1 :]] if cut > 0 else [_clip_markdown(text, _DESCRIPTION_LIMIT)]


def _joined_within(lines: Sequence[str], room: int) -> str:
    """Joins lines into `room` characters, cutting the longest first so that the prompt is kept."""

    def joined(longest: int) -> str:
        return "\n".join(_clip_markdown(line, longest) for line in lines)

    if len(text := "\n".join(lines)) <= room:
        return text
    longest = bisect_right(range(2, room), room, key=lambda n: len(joined(n))) + 1
    return _clip_markdown(joined(longest), room)


def _clip_markdown(text: str, limit: int) -> str:
    """Cuts Markdown short. A spoiler that would lose its closing bars is left out whole."""
    clipped = clip(text, limit)
    if clipped != text and clipped.count("||") % 2:
        return clipped.rpartition("||")[0] + "…"
    return clipped


def _file(file: File) -> discord.File:
    return discord.File(io.BytesIO(file.data), file.name, description=clip(file.alt, 1024) or None)


def _view(rows: Sequence[Row]) -> ui.View:
    view = ui.View(timeout=None)
    for number, row in enumerate(rows):
        if isinstance(row, Menu):
            view.add_item(_menu(row, number))
        else:
            for button in row:
                view.add_item(_button(button, number))
    # Taps are routed by id. A stopped view is not kept in memory, where a restart would lose it.
    view.stop()
    return view


def _button(button: Button, row: int) -> ui.Item[Any]:
    return ui.Button(
        label=clip(clean(button.label), 80),
        custom_id=str(button.id),
        style=discord.ButtonStyle[button.style],
        disabled=button.disabled,
        emoji=button.emoji or None,
        row=row,
    )


def _menu(menu: Menu, row: int) -> ui.Item[Any]:
    custom_id, placeholder = str(menu.id), clip(clean(menu.placeholder), 150)
    if not menu.options:
        return ui.UserSelect(custom_id=custom_id, placeholder=placeholder, row=row)
    options = _options(menu.options)
    return ui.Select(custom_id=custom_id, placeholder=placeholder, options=options, row=row)


def same_controls(source: discord.Message) -> ui.View:
    """A message's controls as they were sent, which clears whatever its menus show as chosen."""
    view = ui.View.from_message(source, timeout=None)
    view.stop()
    return view


def _options(options: tuple[Option, ...]) -> list[discord.SelectOption]:
    return [
        discord.SelectOption(
            label=clip(clean(option.label), 100) or "?",
            value=option.value,
            description=clip(clean(option.description), 100) or None,
            default=option.chosen,
        )
        for option in options
    ]


def modal(form: Form, typed: Mapping[str, str]) -> ui.Modal:
    """A form as discord.py's modal.

    `typed` is what the user entered last time, if it was refused.
    """
    form_id = unique_form_id(form.id, {field.name: field.shown for field in form.fields})
    shown = ui.Modal(title=clip(form.title, 45), custom_id=form_id)
    for field in form.filled(**typed).fields:
        shown.add_item(ui.Label(text=clip(clean(field.label), 45), component=_input(field)))
    shown.stop()
    return shown


def _input(field: FormField) -> ui.Item[Any]:
    if field.upload:
        return ui.FileUpload(custom_id=field.name, required=field.required)
    if field.options:
        return ui.Select(
            custom_id=field.name,
            options=_options(field.options),
            required=field.required,
            min_values=int(field.required),
            max_values=min(field.most, len(field.options)),
        )
    return ui.TextInput(
        custom_id=field.name,
        default=field.value[: field.limit] or None,
        placeholder=clip(field.hint, 100) or None,
        max_length=field.limit,
        required=field.required,
        style=discord.TextStyle.paragraph if field.long else discord.TextStyle.short,
    )
