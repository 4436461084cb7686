"""The pictures of saved characters. Each goes when its character does."""

from typing import Literal, TypeAlias

import sqlalchemy as sa

from engine.sheets.saved import folded
from engine.store import Connection
from engine.store.schema import characters, encounters, portraits, survivors
from engine.table.state import Table

Subject: TypeAlias = Literal["character_id", "survivor_id"]
"""Which kind of saved character an id names."""


async def of_character(connection: Connection, saved: str) -> bytes | None:
    found: bytes | None = await connection.scalar(
        sa.select(portraits.c.picture).filter_by(id=saved)
    )
    return found


async def of_scene(connection: Connection, encounter: str) -> bytes | None:
    """An encounter's picture, unless it has since been deleted."""
    found: bytes | None = await connection.scalar(
        sa.select(encounters.c.picture).filter_by(id=encounter)
    )
    return found


async def put(connection: Connection, subject: Subject, saved: str, picture: bytes | None) -> None:
    await connection.execute(portraits.delete().filter_by(id=saved))
    if picture is not None:
        row = {"id": saved, subject: saved, "picture": picture}
        await connection.execute(portraits.insert(), row)


async def at_table(connection: Connection, table: Table) -> dict[int, bytes]:
    """Each seat's portrait: that of the saved character of its name that its player owns."""
    holders = {seat.id: seat.holder if seat.sheet is None else seat.sheet for seat in table.seats}
    users = {seat: table.people[who].user for seat, who in holders.items() if who is not None}
    names = {seat.id: folded(seat.name) for seat in table.seats if seat.name and seat.id in users}
    if not names:
        return {}
    found: dict[tuple[int | None, str], bytes] = {}
    for saved, key in (
        (survivors, survivors.c.name_key),
        (characters, characters.c.folded_name),
    ):
        query = sa.select(saved.c.user_id, key, portraits.c.picture).join_from(saved, portraits)
        query = query.where(saved.c.user_id.in_(users.values()), key.in_(names.values()))
        found |= {(user, name): data for user, name, data in await connection.execute(query)}
    return {seat: data for seat, name in names.items() if (data := found.get((users[seat], name)))}
