"""Turns the bytes of a file, as people really save it, into text or JSON."""

import json
import math
import re
from typing import NoReturn

import chardet

from engine.errors import BadInput
from engine.parsing.parse_text import quoted

NESTING = 64
"""How deep lists and objects may go in JSON. Real files stay under 20."""
VALUES = 1_000_000
"""Roughly how many values JSON may hold: a few megabytes of `[],` would take far more in memory."""

# With every encoding to choose from, a short Western name is often taken for a Baltic or Mac one.
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "cp1251", "cp1253", "cp1255", "cp1256", "cp932", "cp949", "gb18030", "big5"),
    # Without this near twin, which chardet resolves to Windows-1252, a lone é can pass for Greek.
    "iso-8859-10",
)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f]")
_COLOUR_CODE = re.compile(rb"\x1b\[[0-9;]*m")
_FENCE = re.compile(r"```\w*(?=\n)")
_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")
_NOT_TEXT = "This file is not text in an encoding that Feint can read. Save it as UTF-8."


def encoding_of(data: bytes) -> str:
    """The encoding that a file is most likely in. Bytes that are not text are refused."""
    guess = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)
    if not guess["encoding"]:
        raise BadInput(_NOT_TEXT)
    return guess["encoding"]


def decode_text(data: bytes) -> str:
    """The text of a file in UTF-8, 16 or 32 or a Windows code page, with `\\n` ending its lines."""
    data = _COLOUR_CODE.sub(b"", data)
    try:
        # Some old programs end a file with Ctrl-Z.
        text = data.decode(encoding_of(data.rstrip(b"\x1a")))
    except UnicodeError:
        raise BadInput(_NOT_TEXT) from None
    text = text.lstrip("\ufeff").rstrip("\x1a")
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if control := _CONTROL.search(text):
        line = text.count("\n", 0, control.start()) + 1
        raise BadInput(f"Line {line} holds a control character. Save the file as UTF-8 text.")
    # Text copied from a chat comes in a code block. Its first line stays, to keep line numbers.
    if (fence := _FENCE.match(text)) and text.rstrip().endswith("\n```"):
        return text.rstrip()[fence.end() : -3]
    return text


def load_json(data: bytes) -> object:
    """The JSON in a file, with finite numbers, well-formed text and no key given two values."""
    text = decode_text(data)
    if not text.strip():
        raise BadInput("This file is empty.")
    if sum(map(text.count, ",[{")) > VALUES:
        raise BadInput(f"This JSON holds more than the limit of {VALUES:,} values.")
    try:
        document = json.loads(
            text,
            object_pairs_hook=_checked_object,
            parse_float=_finite,
            parse_constant=_finite,
        )
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise BadInput(f"This is not valid JSON at {place}: {_explain_error(error)}.") from None
    except RecursionError:
        _too_deep()
    except ValueError:
        raise BadInput("This JSON holds a number too large to read.") from None
    _check_nesting(document)
    if _SURROGATE.search(text):
        try:
            json.dumps(document, ensure_ascii=False).encode()
        except UnicodeEncodeError:
            raise BadInput(r"This JSON holds half of a character, like \ud83d alone.") from None
    return document


def _checked_object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        for key, value in pairs:
            if fields[key] != value:
                shown = quoted(json.dumps(key)[1:-1])
                raise BadInput(f"This JSON gives {shown} two different values. Keep one.")
    return fields


def _finite(text: str) -> float:
    if not math.isfinite(value := float(text)):
        raise BadInput(f"This JSON holds {quoted(text)} where an ordinary number belongs.")
    return value


def _explain_error(error: json.JSONDecodeError) -> str:
    before, rest = error.doc[: error.pos].rstrip(), error.doc[error.pos :].strip()
    if not rest or error.msg.startswith("Unterminated"):
        return "the file stops before its end"
    if (before.endswith(",") and rest[0] in "]}") or "trailing comma" in error.msg:
        return "remove the comma before the closing bracket"
    if rest.startswith(("//", "/*", "#")):
        return "remove the comment"
    if rest[0] in "'‘’“”":
        return 'use straight double quotes (")'
    if error.msg == "Extra data":
        return "more follows the end of the document"
    return error.msg[0].lower() + error.msg[1:].removesuffix(" at")


def _check_nesting(document: object) -> None:
    level = [document]
    for _ in range(NESTING):
        level = [
            child
            for parent in level
            if isinstance(parent, dict | list)
            for child in (parent.values() if isinstance(parent, dict) else parent)
            if isinstance(child, (dict, list))
        ]
    if level:
        _too_deep()


def _too_deep() -> NoReturn:
    raise BadInput(f"This JSON is nested deeper than the limit of {NESTING} levels.") from None
