"""One person's characters, or their NPCs. No query here can reach anyone else's."""

import json
import secrets
from collections.abc import AsyncIterator, Callable, Collection
from contextlib import asynccontextmanager
from datetime import datetime

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from engine import limits
from engine.errors import BadInput, NotNow, NotSaved
from engine.parsing import parse_text
from engine.sheets.character import Character
from engine.sheets.saved import ListKind, Saved, folded, matching_names, pack, unpack
from engine.store.database import ConcurrentWrite, Database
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


class CharacterStore:
    """The picked one is the last picked in `server` or, failing that, the last picked anywhere."""

    def __init__(
        self, database: Database, user: int, kind: ListKind, server: int | None = None
    ) -> None:
        self._database, self.kind, self._server = database, kind, server
        self._owner = {"user_id": user, "list": kind.value}
        self._whose = {"user": user, "kind": kind.value, "here": server}
        """The values for `_THEIRS`, `_THEIR_PREVIEW` and `_IN_USE_FIRST`."""

    async def names(self) -> dict[str, str]:
        """Each name with its id: the picked one, those picked before it, then the rest by name."""
        async with self._database.read() as connection:
            return await self._names(connection)

    async def picked(self) -> Saved | None:
        async with self._database.read() as connection:
            return await self._first(connection, _ONE_OF_THEIRS)

    async def get(self, saved_id: str) -> Saved:
        async with self._database.read() as connection:
            return await self._get(connection, saved_id)

    async def called(self, name: str) -> Saved | None:
        """The one with just this name, in any case."""
        async with self._database.read() as connection:
            return await self._called(connection, name)

    async def find(self, text: str | None) -> Saved:
        """The one that a name or part of one means; given none, the picked one."""
        names, noun = await self.names(), self.kind.noun
        if not names:
            raise NotNow(f"You have no {noun} yet. Use /{self.kind} create or /{self.kind} import.")
        found = matching_names(names, text or "")
        if not found:
            shown = parse_text.quoted(text or "")
            raise BadInput(f"You have no {noun} called {shown}. /{self.kind} list shows yours.")
        if text and len(found) > 1 and folded(found[0]) != folded(text):
            some = ", ".join(found[:5]) + ("…" if len(found) > 5 else ".")
            raise BadInput(f"{parse_text.quoted(text)} could be more than one {noun}: {some}")
        return await self.get(names[found[0]])

    async def packed(self) -> list[str]:
        """Every sheet, by name, as it is stored."""
        query = sa.select(characters.c.sheet).where(_THEIRS).order_by(characters.c.folded_name)
        async with self._database.read() as connection:
            return list(await connection.scalars(query, self._whose))

    async def create(self, character: Character) -> Saved:
        """Saves a new one, and picks it."""
        async with self._write() as connection:
            await self._expect_free(connection, character.name)
            await self._put(connection, {character.name: pack(character)})
            return await self._pick_called(connection, character.name)

    async def edit(self, saved_id: str, change: Callable[[Character], Character]) -> Saved:
        async with self._write() as connection:
            character = change((await self._get(connection, saved_id, lock=True)).character)
            await self._expect_free(connection, character.name, saved_id)
            update = characters.update().where(characters.c.id == saved_id)
            await connection.execute(update.values(_columns(character.name, pack(character))))
        return Saved(saved_id, self.kind, character)

    async def pick(self, saved_id: str) -> Saved:
        async with self._write() as connection:
            return await self._pick(connection, await self._get(connection, saved_id))

    async def delete(self, ids: Collection[str]) -> None:
        async with self._write() as connection:
            await connection.execute(
                characters.delete().where(_THEIRS, characters.c.id.in_(ids)), self._whose
            )

    async def propose(self, sheets: dict[str, str], now: datetime) -> tuple[str, list[str]]:
        """Holds packed sheets until `accept`. Gives an id, and the names they would replace."""
        preview_id, expires = _new_id(), (now + limits.PREVIEW_LIFE).timestamp()
        row = {"id": preview_id, "expires": expires, "sheets": "\n".join(sheets.values())}
        async with self._write() as connection:
            replaced = await self._make_room(connection, sheets)
            await drop_old_previews(connection, now)
            await connection.execute(previews.delete().where(_THEIR_PREVIEW), self._whose)
            await connection.execute(previews.insert().values(self._owner | row))
        return preview_id, replaced

    async def accept(self, preview_id: str, now: datetime) -> list[str]:
        """Saves all of a preview, or none. Gives the names; one that comes alone is picked."""
        async with self._write() as connection:
            lines = (await self._take_preview(connection, preview_id, now)).split("\n")
            sheets = {json.loads(line)["name"]: line for line in lines}
            await self._put(connection, sheets)
            if len(sheets) == 1:
                await self._pick_called(connection, *sheets)
        return list(sheets)

    async def discard(self, preview_id: str, now: datetime) -> None:
        async with self._write() as connection:
            await self._take_preview(connection, preview_id, now)

    @asynccontextmanager
    async def _write(self) -> AsyncIterator[AsyncConnection]:
        try:
            async with self._database.write() as connection:
                yield connection
        except ConcurrentWrite:
            raise NotSaved("That was not saved: it crossed another change. Try again.") from None

    async def _first(self, connection: AsyncConnection, query: sa.Select[str, str]) -> Saved | None:
        row = (await connection.execute(query, self._whose)).first()
        return None if row is None else Saved(row.id, self.kind, unpack(row.sheet))

    async def _get(self, connection: AsyncConnection, saved_id: str, lock: bool = False) -> Saved:
        query = _ONE_OF_THEIRS.where(characters.c.id == saved_id)
        if saved := await self._first(connection, query.with_for_update() if lock else query):
            return saved
        raise NotNow(f"That {self.kind.noun} has been deleted. /{self.kind} list shows yours.")

    async def _called(self, connection: AsyncConnection, name: str) -> Saved | None:
        query = _ONE_OF_THEIRS.where(characters.c.folded_name == folded(name))
        return await self._first(connection, query)

    async def _names(self, connection: AsyncConnection) -> dict[str, str]:
        query = sa.select(characters.c.name, characters.c.id).where(_THEIRS)
        return {
            row.name: row.id
            for row in await connection.execute(query.order_by(*_IN_USE_FIRST), self._whose)
        }

    async def _expect_free(self, connection: AsyncConnection, name: str, own: str = "") -> None:
        if (other := await self._called(connection, name)) and other.id != own:
            raise BadInput(
                f"You already have {other.character.name}. "
                f"Choose another name, or use /{self.kind} edit."
            )

    async def _make_room(self, connection: AsyncConnection, names: Collection[str]) -> list[str]:
        """The saved names that these would replace. Refuses if the rest would not fit."""
        kept, new = await self._names(connection), set(map(folded, names))
        replaced = [name for name in kept if folded(name) in new]
        self.kind.expect_room(len(kept) - len(replaced) + len(new))
        return replaced

    async def _put(self, connection: AsyncConnection, sheets: dict[str, str]) -> None:
        await self._make_room(connection, sheets)
        insert = self._database.upsert(characters)
        upsert = insert.on_conflict_do_update(
            index_elements=["user_id", "list", "folded_name"],
            set_={"name": insert.excluded.name, "sheet": insert.excluded.sheet},
        )
        new = self._owner | {"picked": 0}
        rows = [new | _columns(name, sheet) | {"id": _new_id()} for name, sheet in sheets.items()]
        await connection.execute(upsert, rows)

    async def _pick_called(self, connection: AsyncConnection, name: str) -> Saved:
        saved = await self._called(connection, name)
        assert saved is not None, "it was saved in this transaction"
        return await self._pick(connection, saved)

    async def _pick(self, connection: AsyncConnection, saved: Saved) -> Saved:
        last = sa.select(sa.func.max(characters.c.picked)).where(_THEIRS)
        update = characters.update().where(characters.c.id == saved.id)
        latest = {"picked": (await connection.scalar(last, self._whose) or 0) + 1}
        await connection.execute(update.values(latest))
        if self._server is not None:
            key = {"character_id": saved.id, "server": self._server}
            insert = self._database.upsert(character_picks).values(key | latest)
            await connection.execute(
                insert.on_conflict_do_update(index_elements=list(key), set_=latest)
            )
        return saved

    async def _take_preview(
        self, connection: AsyncConnection, preview_id: str, now: datetime
    ) -> str:
        open_now = (previews.c.id == preview_id) & (previews.c.expires > now.timestamp())
        take = previews.delete().where(_THEIR_PREVIEW, open_now).returning(previews.c.sheets)
        sheets: str | None = await connection.scalar(take, self._whose)
        if sheets is None:
            raise NotNow(
                "That preview is closed: it was saved, discarded or replaced, or is over an hour "
                f"old. /{self.kind} list shows what you have."
            )
        return sheets


async def sweep_previews(database: Database, now: datetime) -> None:
    async with database.write() as connection:
        await drop_old_previews(connection, now)


async def drop_old_previews(connection: AsyncConnection, now: datetime) -> None:
    await connection.execute(previews.delete().where(previews.c.expires <= now.timestamp()))


def _new_id() -> str:
    return secrets.token_urlsafe(9)


def _columns(name: str, sheet: str) -> dict[str, str]:
    return {"name": name, "folded_name": folded(name), "sheet": sheet}
