"""A conflict's own copies of sheets. Only joining writes them, and only choosing a stat reads."""

from typing import Any

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from engine.sheets.character import Character
from engine.sheets.in_play import readable
from engine.sheets.saved import unpack
from engine.store.schema import sheet_copies as copies
from engine.table.conflict import View
from engine.table.sheets import CopySheets, SetSheet


async def save(connection: AsyncConnection, effects: list[SetSheet]) -> None:
    for each in effects:
        row = {"conflict_id": each.conflict, "seat": each.seat}
        await connection.execute(copies.delete().filter_by(**row))
        if each.owner is not None:
            await connection.execute(
                copies.insert(), row | {"user_id": each.owner, "sheet": each.sheet}
            )


async def copy(connection: AsyncConnection, effects: list[CopySheets]) -> None:
    for each in effects:
        kept = sa.select(sa.literal(each.conflict), copies.c.seat, copies.c.user_id, copies.c.sheet)
        kept = kept.where(copies.c.conflict_id == each.source)
        await connection.execute(copies.insert().from_select(list(copies.c), kept))


async def seen_by(connection: AsyncConnection, view: View[Any, Any]) -> dict[int, Character]:
    """The sheets that a viewer may read, by seat."""
    if not (seats := readable(view.table, view.viewer)):
        return {}
    query = copies.select().where(copies.c.conflict_id == view.table.id, copies.c.seat.in_(seats))
    return {row.seat: unpack(row.sheet) for row in await connection.execute(query)}
