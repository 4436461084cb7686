"""A conflict's own copies of sheets. Only joining writes them, and only choosing a stat reads."""

from typing import Any

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from engine.sheets.character import Character
from engine.sheets.in_play import readable
from engine.sheets.saved import unpack
from engine.store.database import Database
from engine.store.schema import sheet_copies as copies
from engine.table.conflict import View
from engine.table.state import Table


def _owners(table: Table) -> dict[int, int | None]:
    return {s.id: table.people[s.sheet].user for s in table.seats if s.sheet is not None}


async def save(
    connection: AsyncConnection, before: Table | None, table: Table, brought: dict[int, str]
) -> None:
    """Makes the copies match the seats. A move that changes no sheet asks nothing."""
    owners = _owners(table)
    if before is not None:
        if gone := [seat for seat in _owners(before) if seat in brought or seat not in owners]:
            ours = copies.delete().where(copies.c.conflict_id == table.id)
            await connection.execute(ours.where(copies.c.seat.in_(gone)))
    elif table.follows and owners:
        kept = sa.select(sa.literal(table.id), copies.c.seat, copies.c.user_id, copies.c.sheet)
        kept = kept.where(copies.c.conflict_id == table.follows)
        await connection.execute(copies.insert().from_select(list(copies.c), kept))
    rows = [
        {"conflict_id": table.id, "seat": seat, "user_id": owners[seat], "sheet": sheet}
        for seat, sheet in brought.items()
        if seat in owners
    ]
    if rows:
        await connection.execute(copies.insert(), rows)


async def seen_by(database: Database, view: View[Any, Any]) -> dict[int, Character]:
    """The sheets that a viewer may read, by seat."""
    if not (seats := readable(view.table, view.viewer)):
        return {}
    query = copies.select().where(copies.c.conflict_id == view.table.id, copies.c.seat.in_(seats))
    async with database.read() as connection:
        return {row.seat: unpack(row.sheet) for row in await connection.execute(query)}
