"""What an import would save, for someone to look over first."""

from collections.abc import Iterable
from dataclasses import dataclass

from engine import limits
from engine.errors import BadInput
from engine.sheets.builder import Imported
from engine.sheets.saved import ListKind, pack

_ON_A_CARD = 25


@dataclass(frozen=True, repr=False)
class Preview:
    """An import to look over. It is mostly text, which passes between processes far faster."""

    sheets: dict[str, str]
    """Each character by name, packed."""
    first: tuple[Imported, ...]
    incomplete: int
    """How many had something skipped."""
    report: bytes


def preview(data: bytes, filename: str, kind: ListKind) -> Preview:
    from engine.sheets.importing import import_sheets

    sheets = import_sheets(data, filename)
    kind.expect_room(len(sheets))
    if len(text := report(sheets).encode()) > limits.FILE_SENT:
        raise BadInput("This file holds more than one preview can show. Split it.")
    packed = {sheet.character.name: pack(sheet.character) for sheet in sheets}
    return Preview(packed, sheets[:_ON_A_CARD], sum(bool(s.skipped) for s in sheets), text)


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
