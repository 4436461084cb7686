"""The pictures of saved characters. Each goes when its character does."""

from typing import Literal, TypeAlias

import sqlalchemy as sa

from engine.errors import NotNow
from engine.sheets.saved import folded
from engine.store.database import ConcurrentWrite, Database
from engine.store.schema import characters, encounters, portraits, survivors
from engine.table.state import Table

Subject: TypeAlias = Literal["character_id", "survivor_id"]
"""Which kind of saved character an id names."""


class Portraits:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of(self, saved: str) -> bytes | None:
        async with self._database.read() as connection:
            found: bytes | None = await connection.scalar(
                sa.select(portraits.c.picture).filter_by(id=saved)
            )
        return found

    async def of_scene(self, encounter: str) -> bytes | None:
        """An encounter's picture, unless it has since been deleted."""
        query = sa.select(encounters.c.picture).filter_by(id=encounter)
        async with self._database.read() as connection:
            found: bytes | None = await connection.scalar(query)
        return found

    async def set(self, subject: Subject, saved: str, picture: bytes | None) -> None:
        """Gives a character a picture, or takes it away. The caller has checked whose it is."""
        try:
            async with self._database.write() as connection:
                await connection.execute(portraits.delete().filter_by(id=saved))
                if picture is not None:
                    row = {"id": saved, subject: saved, "picture": picture}
                    await connection.execute(portraits.insert(), row)
        except ConcurrentWrite:
            raise NotNow("That character has just been changed or deleted. Try again.") from None

    async def at(self, table: Table) -> dict[int, bytes]:
        """By seat, the picture of the character of that name that its player has saved."""
        holders = {
            seat.id: seat.holder if seat.sheet is None else seat.sheet for seat in table.seats
        }
        users = {seat: table.people[who].user for seat, who in holders.items() if who is not None}
        names = {
            seat.id: folded(seat.name) for seat in table.seats if seat.name and seat.id in users
        }
        if not names:
            return {}
        found: dict[tuple[int | None, str], bytes] = {}
        async with self._database.read() as connection:
            for saved, key in (
                (survivors, survivors.c.name_key),
                (characters, characters.c.folded_name),
            ):
                query = sa.select(saved.c.user_id, key, portraits.c.picture).join_from(
                    saved, portraits
                )
                query = query.where(saved.c.user_id.in_(users.values()), key.in_(names.values()))
                found |= {
                    (user, name): data for user, name, data in await connection.execute(query)
                }
        return {
            seat: data for seat, name in names.items() if (data := found.get((users[seat], name)))
        }
