"""Walks JSON that another program wrote, where any field may be missing or of the wrong kind."""

import re
from typing import NoReturn

from engine.errors import BadInput
from engine.parsing import parse_text

_NUMBER = re.compile(r"[+-]?[0-9]{1,9}(\.[0-9]+)?")


class Node:
    """A JSON value and its path, so that a refusal can say where the fault is."""

    __slots__ = ("path", "value")

    def __init__(self, value: object, path: str = "") -> None:
        self.value, self.path = value, path

    def __bool__(self) -> bool:
        return bool(self.value)

    def __contains__(self, key: str) -> bool:
        return isinstance(self.value, dict) and key in self.value

    def __getitem__(self, path: str) -> "Node":
        """The node at a dotted path, empty if the path leads nowhere."""
        value = self.value
        for key in path.split("."):
            value = value.get(key) if isinstance(value, dict) else None
        return Node(value, f"{self.path}.{path}" if self.path else path)

    @property
    def missing(self) -> bool:
        return self.value is None or self.value == ""

    def entries(self) -> list["Node"]:
        if self.missing:
            return []
        if not isinstance(self.value, list):
            self.refuse("a list")
        return [Node(value, f"{self.path}[{index}]") for index, value in enumerate(self.value)]

    def fields(self) -> dict[str, "Node"]:
        if not self.value:
            return {}
        if not isinstance(self.value, dict):
            self.refuse("an object")
        return {key: Node(value, f"{self.path}.{key}") for key, value in self.value.items()}

    def text(self) -> str:
        if isinstance(self.value, dict | list):
            self.refuse("text")
        return "" if self.value is None else str(self.value).strip()

    def flag(self) -> bool:
        return self.text().lower() not in ("", "false", "0", "0.0")

    def number(self, default: float | None = None) -> float:
        if self.missing and default is not None:
            return default
        if isinstance(self.value, int | float) and abs(self.value) < 1e9:
            return self.value
        text = parse_text.plain(self.value[:50]) if isinstance(self.value, str) else ""
        return float(text) if _NUMBER.fullmatch(text) else self.refuse("a number")

    def whole(self, default: int | None = None) -> int:
        if (number := self.number(default)) % 1 or isinstance(self.value, bool):
            self.refuse("a whole number")
        return int(number)

    def refuse(self, wanted: str) -> NoReturn:
        found = "missing" if self.missing else parse_text.quoted(str(self.value))
        raise BadInput(f"In this file, {self.path[-100:]} should be {wanted}, but it is {found}.")
