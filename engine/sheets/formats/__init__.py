"""One module for each format. A new one needs only a place in one of the lists below."""

from collections.abc import Iterable
from typing import Protocol

from engine.sheets.builder import Imported
from engine.sheets.formats import (
    delimited,
    feint,
    foundry,
    open5e,
    pathbuilder,
    srd,
    stat_blocks,
    typed_list,
    xlsx,
)
from engine.sheets.node import Node


class BinaryFormat(Protocol):
    TITLE: str

    def fits(self, data: bytes) -> bool: ...
    def read(self, data: bytes, name: str) -> Iterable[Imported]: ...


class JsonFormat(Protocol):
    TITLE: str

    def fits(self, document: Node) -> bool: ...
    def read(self, document: Node) -> Iterable[Imported]: ...


class TextFormat(Protocol):
    """A format that only reading can recognise. `read` gives no sheets for any other text."""

    TITLE: str

    def read(self, text: str, name: str) -> list[Imported]: ...


# Each list is tried in order, so the loosest reader goes last.
BINARY: tuple[BinaryFormat, ...] = (xlsx,)
JSON: tuple[JsonFormat, ...] = (feint, pathbuilder, foundry, open5e, srd)
TEXT: tuple[TextFormat, ...] = (stat_blocks, delimited, typed_list)
