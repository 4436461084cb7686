"""A seat's private copy of a character sheet, which the table holds only as packed text."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from engine.table.effects import StoreEffect
from engine.table.state import Table


@dataclass(frozen=True)
class SetSheet(StoreEffect):
    """Gives a seat its copy of a sheet or, with no owner, deletes the copy."""

    conflict: str
    seat: int
    owner: int | None = None
    sheet: str = field(default="", repr=False)


@dataclass(frozen=True)
class CopySheets(StoreEffect):
    """Gives a sequel the sheet copies of the conflict that it follows."""

    source: str
    conflict: str


def dropped_sheets(before: Table, after: Table) -> Iterator[SetSheet]:
    """The effects that delete the sheet copies of seats that have gone, or have lost theirs."""
    kept = {seat.id for seat in after.seats if seat.sheet is not None}
    lost = (s.id for s in before.seats if s.sheet is not None and s.id not in kept)
    return (SetSheet(after.id, seat) for seat in lost)
