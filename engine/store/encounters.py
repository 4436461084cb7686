"""One GM's encounters, in whatever server they are, followed by those that ship with Feint."""

import itertools
import secrets
from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

import sqlalchemy as sa

from engine import limits
from engine.encounters.encounter import Encounter, Prepared
from engine.encounters.file import read_encounter, shipped, write_encounter
from engine.errors import BadInput, NotNow
from engine.parsing.parse_text import plain, quoted
from engine.store import Connection
from engine.store.database import Database
from engine.store.schema import encounters

_GONE = "That encounter has been deleted."


class Listed(NamedTuple):
    id: str
    title: str
    game: str
    shipped: bool = False


class EncounterStore:
    def __init__(self, database: Database, user: int) -> None:
        self._database, self._user = database, user
        self._theirs = encounters.c.user_id == user

    async def listed(self) -> list[Listed]:
        """Their own, the latest changed first, and then the shipped ones."""
        async with self._database.read() as connection:
            own = await self._own(connection)
        ours = shipped().values()
        return own + [Listed(p.id, p.encounter.title, p.encounter.game, True) for p in ours]

    async def get(self, key: str) -> Prepared[Any]:
        async with self._database.read() as connection:
            return shipped().get(key) or await self._get(connection, key)

    async def named(self, text: str) -> Prepared[Any]:
        """The one that was picked from a list, or whose title was typed whole or in part."""
        listed, wanted = await self.listed(), _folded(text)
        exact = [each for each in listed if wanted in (each.id, _folded(each.title))]
        found = exact[:1] or [each for each in listed if wanted in _folded(each.title)]
        if len(found) != 1:
            how_many = "More than one" if found else "No"
            raise BadInput(f"{how_many} encounter is called {quoted(text)}. Pick from the list.")
        return await self.get(found[0].id)

    async def add(self, encounter: Encounter[Any], picture: bytes | None = None) -> Prepared[Any]:
        """Saves a new one. If its title is taken, a number is added to it."""

        async def insert(connection: Connection) -> Prepared[Any]:
            own = await self._own(connection)
            if len(own) >= limits.ENCOUNTERS:
                raise NotNow(
                    f"You have {limits.ENCOUNTERS} encounters, which is the limit. "
                    "Export and delete one to make room."
                )
            key, titled = secrets.token_hex(6), replace(encounter, title=_free(encounter, own))
            row = {"id": key, "user_id": self._user, "picture": picture}
            await connection.execute(encounters.insert().values(row | self._row(titled)))
            return Prepared(key, titled, picture is not None)

        return await self._database.transact(insert)

    async def change(
        self, key: str, edit: Callable[[Encounter[Any]], Encounter[Any]]
    ) -> Prepared[Any]:
        """Edits one as it now stands, so that two open forms do not undo each other."""
        async with self._database.write() as connection:
            old = await self._get(connection, key, lock=True)
            new = edit(old.encounter)
            if _free(new, [e for e in await self._own(connection) if e.id != key]) != new.title:
                raise BadInput(f"You already have an encounter called {quoted(new.title)}.")
            await connection.execute(encounters.update().filter_by(id=key).values(self._row(new)))
        return replace(old, encounter=new)

    async def with_title(self, title: str) -> Prepared[Any] | None:
        same = (e for e in await self.listed() if _folded(e.title) == _folded(title))
        found = next((each for each in same if not each.shipped), None)
        return await self.get(found.id) if found else None

    async def set_picture(self, key: str, picture: bytes | None) -> Prepared[Any]:
        async with self._database.write() as connection:
            one = encounters.update().where(self._theirs).filter_by(id=key)
            await connection.execute(one.values(picture=picture))
            return await self._get(connection, key)

    async def delete(self, key: str) -> Encounter[Any]:
        async with self._database.write() as connection:
            old = await self._get(connection, key)
            await connection.execute(encounters.delete().filter_by(id=key))
        return old.encounter

    async def _own(self, connection: Connection) -> list[Listed]:
        query = sa.select(*encounters.c["id", "title", "game"]).where(self._theirs)
        rows = await connection.execute(query.order_by(encounters.c.changed.desc()))
        return [Listed(*row) for row in rows]

    async def _get(self, connection: Connection, key: str, lock: bool = False) -> Prepared[Any]:
        query = sa.select(encounters.c.file, encounters.c.picture.is_not(None))
        query = query.where(self._theirs).filter_by(id=key)
        row = (await connection.execute(query.with_for_update() if lock else query)).first()
        if row is None:
            raise NotNow(_GONE)
        return Prepared(key, read_encounter(row[0].encode()), bool(row[1]))

    def _row(self, encounter: Encounter[Any]) -> dict[str, object]:
        others = encounters.alias()
        latest = sa.select(sa.func.max(others.c.changed)).where(others.c.user_id == self._user)
        return {
            "title": encounter.title,
            "folded_title": _folded(encounter.title),
            "game": encounter.game,
            "file": write_encounter(encounter).decode(),
            "changed": sa.func.coalesce(latest.scalar_subquery(), 0) + 1,
        }


def _folded(title: str) -> str:
    return plain(title).casefold()


def _free(encounter: Encounter[Any], others: list[Listed]) -> str:
    """Its title, numbered if another has it."""
    taken, stem = {_folded(e.title) for e in others}, encounter.title[: limits.ENCOUNTER_TITLE - 4]
    numbered = (f"{stem.rstrip()} {n}" for n in itertools.count(2))
    return next(t for t in itertools.chain([encounter.title], numbered) if _folded(t) not in taken)
