"""Reads TOML as people write it, with errors that name the line or the key."""

import re
import tomllib
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from engine.errors import BadInput
from engine.parsing.files import decode_text
from engine.parsing.parse_text import line, plain, quoted

E = TypeVar("E", bound=str)

_LONG_STRING = "\"{3}|'{3}"
_FLAGS = {"true": True, "yes": True, "false": False, "no": False, "": False}


@dataclass(frozen=True)
class TomlKind:
    """One kind of file: what it is called, some lines that it might hold, and its limits."""

    noun: str
    examples: str
    byte_limit: int
    line_limit: int
    """The most characters on a line. The parser is slow over a key with thousands of dots."""

    def load(self, data: bytes) -> dict[str, Any]:
        if len(data) > self.byte_limit:
            most = self.byte_limit // 1024
            raise BadInput(f"{self.noun.capitalize()} file can be {most} KB at most.")
        # Text pasted from a web page brings no-break spaces with it.
        text = decode_text(data).replace("\xa0", " ")
        # Text copied from a chat brings its code fence. One inside a long string is part of that.
        if re.search("^```", re.split(_LONG_STRING, text, maxsplit=1)[0], re.MULTILINE):
            text = re.sub("(?m)^```.*", "", text)
        lines = text.split("\n")
        for number, each in enumerate(lines, 1):
            if len(each) > self.line_limit:
                raise BadInput(
                    f"Line {number} is longer than the limit of {self.line_limit:,} characters."
                )
        try:
            return tomllib.loads(text)
        except tomllib.TOMLDecodeError as error:
            raise BadInput(self._explain_error(str(error), lines)) from None
        except RecursionError:
            raise BadInput(f"This file is nested too deeply to be {self.noun}.") from None

    def _explain_error(self, message: str, lines: list[str]) -> str:
        place = re.search(r"\(at line (\d+), column \d+\)$", message)
        number = int(place[1]) if place else len(lines)
        text = lines[number - 1]
        if message.startswith(("Cannot overwrite", "Cannot declare")):
            cure = "It repeats an earlier key or section; keep one"
        elif re.search(r"=\s*[“”„‘’]", text):
            cure = 'Use straight double quotes (")'
        elif message.startswith("Unterminated") and not place:
            return "This file stops inside a piece of text. Close its quotes."
        else:
            cure = f"Write lines like {self.examples}"
        return f"Line {number}, {safely_quoted(text)}, is not valid TOML. {cure}."


class Section:
    """A TOML table whose keys may be capitalised or spaced freely. A missing key reads as empty."""

    def __init__(
        self,
        values: Mapping[str, Any],
        keys: Sequence[str],
        above: "Section | None" = None,
        other_spellings: Callable[[str], str | None] | None = None,
    ) -> None:
        """`above` is the top of the file. `other_spellings` gives the key that a word means."""
        self._keys = {folded_key(key): key for key in keys}
        self._values: dict[str, Any] = {}
        for written, value in values.items():
            key = self._keys.get(folded_key(written))
            if key is None and other_spellings:
                key = other_spellings(written)
            if key is None and above and folded_key(written) in above._keys:
                raise BadInput(f"Move {safely_quoted(written)} to the top, above any [section].")
            if key is None:
                raise BadInput(
                    f"There is no key {safely_quoted(written)}. Choose from {', '.join(keys)}."
                )
            if key in self._values:
                raise BadInput(f"“{key}” is given twice. Keep one.")
            self._values[key] = value

    def __contains__(self, key: str) -> bool:
        return key in self._values

    def value(self, key: str) -> Any:
        return self._values.get(key)

    def text(self, key: str) -> str:
        """A value as text: a whole number as its digits, and a list with commas between."""
        value = self._values.get(key, "")
        parts = value if isinstance(value, list) else [value]
        if any(type(part) not in (str, int) for part in parts):
            raise BadInput(f"“{key}” must be text in double quotes, or a whole number.")
        if any(type(part) is int and abs(part) > 10**9 for part in parts):
            raise BadInput(f"“{key}” is too large a number.")
        return ", ".join(map(str, parts))

    def line(self, key: str, limit: int) -> str:
        return line(self.text(key), f"“{key}”", limit)

    def flag(self, key: str) -> bool:
        value = self._values.get(key, False)
        found = _FLAGS.get(folded_key(value)) if isinstance(value, str) else value
        if not isinstance(found, bool):
            raise BadInput(f"“{key}” must be true or false.")
        return found

    def choice(self, key: str, choices: Iterable[E]) -> E | None:
        text = self.text(key)
        found = next((each for each in choices if folded_key(each) == folded_key(text)), None)
        if found is None and text.strip():
            raise BadInput(
                f"“{key}” must be one of {', '.join(choices)}, not {safely_quoted(text)}."
            )
        return found

    def table(self, key: str) -> dict[str, Any]:
        value = self._values.get(key, {})
        if not isinstance(value, dict):
            raise BadInput(f"“{key}” must be a section that begins with [{key}].")
        return value

    def tables(self, key: str) -> list[dict[str, Any]]:
        """One `[key]`, or any number of `[[key]]`."""
        value = self._values.get(key, [])
        found = value if isinstance(value, list) else [value]
        if not all(isinstance(each, dict) for each in found):
            raise BadInput(f"“{key}” must be sections that each begin with [[{key}]].")
        return found


def folded_key(text: str) -> str:
    """A key without its case, spaces or hyphens, so that its spellings compare equal."""
    return re.sub(r"[\s_'’-]", "", plain(text).lower())


def safely_quoted(text: str) -> str:
    """Quotes text for an error, without the control characters that TOML escapes can spell."""
    return quoted(line(text[:100], "Text", 100))
