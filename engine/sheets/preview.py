"""What an import would save, for someone to look over first."""

from collections.abc import Iterable
from dataclasses import dataclass

from engine import limits
from engine.errors import BadInput
from engine.sheets.builder import Imported
from engine.sheets.saved import ListKind, pack

_SHEETS_ON_A_CARD = 25


@dataclass(frozen=True, repr=False)
class Preview:
    """An import to look over. It is mostly text, which passes between processes far faster."""

    sheets: dict[str, str]
    """Each character by name, as `saved.pack` writes it."""
    first: tuple[Imported, ...]
    """The first few sheets, for the card."""
    incomplete: int
    """How many of the sheets had something skipped."""
    report: bytes
    """Every number and note, as a text file."""


def preview(data: bytes, filename: str, kind: ListKind) -> Preview:
    """Imports a file without saving it. This runs in the file reader's process."""
    from engine.sheets.importing import import_sheets

    sheets = import_sheets(data, filename)
    kind.expect_room(len(sheets))
    if len(text := report(sheets).encode()) > limits.FILE_SENT:
        raise BadInput("This file holds more than one preview can show. Split it.")
    packed = {sheet.character.name: pack(sheet.character) for sheet in sheets}
    return Preview(packed, sheets[:_SHEETS_ON_A_CARD], sum(bool(s.skipped) for s in sheets), text)


def report(sheets: Iterable[Imported]) -> str:
    """Every number and everything skipped, as plain text."""
    blocks = []
    for sheet in sheets:
        character = sheet.character
        width = max((len(stat.name) for stat in character.stats), default=0)
        lines = [f"{stat.name:{width}} {stat.modifier:+3}" for stat in character.stats]
        if character.gear:
            lines.append(f"Gear: {character.typed_gear}")
        lines += [f"Skipped: {note}" for note in sheet.skipped]
        blocks.append("\n  ".join([character.name, *lines]))
    return "\n\n".join(blocks)
