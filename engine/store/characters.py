"""The rows of one person's characters, or of their NPCs. No query here can reach anyone else's."""

import secrets
from collections.abc import Collection
from datetime import datetime

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from engine import limits
from engine.sheets.saved import ListKind, Saved, folded, pack, unpack
from engine.store.database import Database
from engine.store.schema import character_picks, characters, previews

_THEIRS, _THEIR_PREVIEW = (
    (table.c.user_id == sa.bindparam("user")) & (table.c.list == sa.bindparam("kind"))
    for table in (characters, previews)
)
_PICKED_HERE = sa.select(character_picks.c.picked).where(
    character_picks.c.character_id == characters.c.id,
    character_picks.c.server == sa.bindparam("here"),
)
_IN_USE_FIRST = (
    sa.func.coalesce(_PICKED_HERE.scalar_subquery(), 0).desc(),
    characters.c.picked.desc(),
    characters.c.folded_name,
)
_ONE_OF_THEIRS = (
    sa.select(characters.c.id, characters.c.sheet).where(_THEIRS).order_by(*_IN_USE_FIRST).limit(1)
)


class SheetRows:
    """One person's list of characters or of NPCs, on one connection.

    The picked sheet is the last picked in `server` or, failing that, the last picked anywhere.
    """

    def __init__(
        self,
        database: Database,
        connection: AsyncConnection,
        user: int,
        kind: ListKind,
        server: int | None,
    ) -> None:
        self._database, self._connection = database, connection
        self._kind, self._server = kind, server
        self._owner = {"user_id": user, "list": kind.value}
        self._whose = {"user": user, "kind": kind.value, "here": server}
        """The values for `_THEIRS`, `_THEIR_PREVIEW` and `_IN_USE_FIRST`."""

    async def names(self) -> dict[str, str]:
        """Each name with its id: the picked one, those picked before it, then the rest by name."""
        query = sa.select(characters.c.name, characters.c.id).where(_THEIRS)
        rows = await self._connection.execute(query.order_by(*_IN_USE_FIRST), self._whose)
        return {row.name: row.id for row in rows}

    async def picked(self) -> Saved | None:
        return await self._first(_ONE_OF_THEIRS)

    async def get(self, saved_id: str, lock: bool = False) -> Saved | None:
        query = _ONE_OF_THEIRS.where(characters.c.id == saved_id)
        return await self._first(query.with_for_update() if lock else query)

    async def called(self, name: str) -> Saved | None:
        return await self._first(_ONE_OF_THEIRS.where(characters.c.folded_name == folded(name)))

    async def packed(self) -> list[str]:
        query = sa.select(characters.c.sheet).where(_THEIRS).order_by(characters.c.folded_name)
        return list(await self._connection.scalars(query, self._whose))

    async def put(self, sheets: dict[str, str]) -> None:
        """Saves packed sheets by name, each in place of any sheet of that name."""
        insert = self._database.upsert(characters)
        upsert = insert.on_conflict_do_update(
            index_elements=["user_id", "list", "folded_name"],
            set_={"name": insert.excluded.name, "sheet": insert.excluded.sheet},
        )
        new = self._owner | {"picked": 0}
        rows = [new | _columns(name, sheet) | {"id": _new_id()} for name, sheet in sheets.items()]
        await self._connection.execute(upsert, rows)

    async def update(self, saved: Saved) -> None:
        columns = _columns(saved.character.name, pack(saved.character))
        await self._connection.execute(characters.update().filter_by(id=saved.id).values(columns))

    async def delete(self, ids: Collection[str]) -> None:
        query = characters.delete().where(_THEIRS, characters.c.id.in_(ids))
        await self._connection.execute(query, self._whose)

    async def pick(self, saved: Saved) -> None:
        last = sa.select(sa.func.max(characters.c.picked)).where(_THEIRS)
        latest = {"picked": (await self._connection.scalar(last, self._whose) or 0) + 1}
        await self._connection.execute(characters.update().filter_by(id=saved.id).values(latest))
        if self._server is not None:
            key = {"character_id": saved.id, "server": self._server}
            insert = self._database.upsert(character_picks).values(key | latest)
            await self._connection.execute(
                insert.on_conflict_do_update(index_elements=list(key), set_=latest)
            )

    async def hold_preview(self, sheets: Collection[str], now: datetime) -> str:
        """Keeps packed sheets in place of any earlier preview, and gives the preview's id."""
        preview_id, expires = _new_id(), (now + limits.PREVIEW_LIFE).timestamp()
        row = {"id": preview_id, "expires": expires, "sheets": "\n".join(sheets)}
        await drop_old_previews(self._connection, now)
        await self._connection.execute(previews.delete().where(_THEIR_PREVIEW), self._whose)
        await self._connection.execute(previews.insert().values(self._owner | row))
        return preview_id

    async def take_preview(self, preview_id: str, now: datetime) -> list[str] | None:
        """Deletes a preview and gives its packed sheets, if it is still open."""
        open_now = (previews.c.id == preview_id) & (previews.c.expires > now.timestamp())
        take = previews.delete().where(_THEIR_PREVIEW, open_now).returning(previews.c.sheets)
        sheets: str | None = await self._connection.scalar(take, self._whose)
        return None if sheets is None else sheets.split("\n")

    async def _first(self, query: sa.Select[str, str]) -> Saved | None:
        row = (await self._connection.execute(query, self._whose)).first()
        return None if row is None else Saved(row.id, self._kind, unpack(row.sheet))


async def sweep_previews(database: Database, now: datetime) -> None:
    async with database.write() as connection:
        await drop_old_previews(connection, now)


async def drop_old_previews(connection: AsyncConnection, now: datetime) -> None:
    await connection.execute(previews.delete().where(previews.c.expires <= now.timestamp()))


def _new_id() -> str:
    return secrets.token_urlsafe(9)


def _columns(name: str, sheet: str) -> dict[str, str]:
    return {"name": name, "folded_name": folded(name), "sheet": sheet}
