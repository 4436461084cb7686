"""Saved d20 sheets: a person's characters or their NPCs, and a conflict's copies of them."""

import json
from collections.abc import AsyncIterator, Callable, Collection
from contextlib import asynccontextmanager
from datetime import datetime

from engine.errors import BadInput, NotNow, NotSaved
from engine.parsing import parse_text
from engine.services.referee import AnyView
from engine.sheets.character import Character
from engine.sheets.saved import ListKind, Saved, fingerprint, folded, matching_names, pack
from engine.store import sheet_copies
from engine.store.characters import SheetRows
from engine.store.database import ConcurrentWrite, Database
from engine.table.turn import Actor


class SheetService:
    def __init__(self, database: Database) -> None:
        self._database = database

    def list_of(self, actor: Actor, kind: ListKind) -> "SheetList":
        return SheetList(self._database, actor.user, kind, actor.server)

    async def copies(self, view: AnyView) -> dict[int, Character]:
        """The conflict's own copies of sheets that the viewer may read, by seat."""
        async with self._database.read() as connection:
            return await sheet_copies.seen_by(connection, view)


class SheetList:
    """One person's characters, or their NPCs. Which sheet is picked depends on `server`."""

    def __init__(
        self, database: Database, user: int, kind: ListKind, server: int | None = None
    ) -> None:
        self._database, self._user, self.kind, self._server = database, user, kind, server

    async def names(self) -> dict[str, str]:
        """Each sheet's id by name: the picked one, those picked before, then the rest."""
        async with self._reading() as rows:
            return await rows.names()

    async def picked(self) -> Saved | None:
        async with self._reading() as rows:
            return await rows.picked()

    async def get(self, saved_id: str) -> Saved:
        async with self._reading() as rows:
            return await self._get(rows, saved_id)

    async def called(self, name: str) -> Saved | None:
        """The sheet with exactly this name, ignoring case."""
        async with self._reading() as rows:
            return await rows.called(name)

    async def find(self, text: str | None) -> Saved:
        """The sheet that a name, or part of a name, means. With no text, the picked sheet."""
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
        async with self._database.long_read(self._user) as connection:
            rows = SheetRows(self._database, connection, self._user, self.kind, self._server)
            return await rows.packed()

    async def create(self, character: Character) -> Saved:
        """Saves a new sheet, and picks it."""
        async with self._writing() as rows:
            await self._expect_free(rows, character.name)
            await self._check_room(rows, [character.name])
            await rows.put({character.name: pack(character)})
            return await _pick_called(rows, character.name)

    async def edit(self, saved_id: str, change: Callable[[Character], Character]) -> Saved:
        async with self._writing() as rows:
            character = change((await self._get(rows, saved_id, lock=True)).character)
            await self._expect_free(rows, character.name, saved_id)
            saved = Saved(saved_id, self.kind, character)
            await rows.update(saved)
        return saved

    async def pick(self, saved_id: str) -> Saved:
        async with self._writing() as rows:
            saved = await self._get(rows, saved_id)
            await rows.pick(saved)
        return saved

    async def delete(self, which: str) -> list[str]:
        """Deletes one sheet by its id, or all by the list's fingerprint. Gives their names."""
        async with self._writing() as rows:
            names = await rows.names()
            if which != fingerprint(names.values()):
                names = {name: saved_id for name, saved_id in names.items() if saved_id == which}
            if not names:
                raise NotNow("Your list has changed since then, so nothing was deleted.")
            await rows.delete(list(names.values()))
        return list(names)

    async def propose(self, sheets: dict[str, str], now: datetime) -> tuple[str, list[str]]:
        """Holds packed sheets until `accept`. Gives an id, and the names they would replace."""
        async with self._writing() as rows:
            replaced = await self._check_room(rows, sheets)
            return await rows.hold_preview(sheets.values(), now), replaced

    async def accept(self, preview_id: str, now: datetime) -> list[str]:
        """Saves all of a preview, or none. Gives the names; a sheet that comes alone is picked."""
        async with self._writing() as rows:
            packed = await self._take_preview(rows, preview_id, now)
            sheets = {json.loads(sheet)["name"]: sheet for sheet in packed}
            await self._check_room(rows, sheets)
            await rows.put(sheets)
            if len(sheets) == 1:
                await _pick_called(rows, *sheets)
        return list(sheets)

    async def discard(self, preview_id: str, now: datetime) -> None:
        async with self._writing() as rows:
            await self._take_preview(rows, preview_id, now)

    @asynccontextmanager
    async def _reading(self) -> AsyncIterator[SheetRows]:
        async with self._database.read() as connection:
            yield SheetRows(self._database, connection, self._user, self.kind, self._server)

    @asynccontextmanager
    async def _writing(self) -> AsyncIterator[SheetRows]:
        try:
            async with self._database.write() as connection:
                yield SheetRows(self._database, connection, self._user, self.kind, self._server)
        except ConcurrentWrite:
            raise NotSaved("That was not saved: it crossed another change. Try again.") from None

    async def _get(self, rows: SheetRows, saved_id: str, lock: bool = False) -> Saved:
        if saved := await rows.get(saved_id, lock):
            return saved
        raise NotNow(f"That {self.kind.noun} has been deleted. /{self.kind} list shows yours.")

    async def _expect_free(self, rows: SheetRows, name: str, own_id: str = "") -> None:
        if (other := await rows.called(name)) and other.id != own_id:
            raise BadInput(
                f"You already have {other.character.name}. "
                f"Choose another name, or use /{self.kind} edit."
            )

    async def _check_room(self, rows: SheetRows, names: Collection[str]) -> list[str]:
        """The saved names that these names would replace. Refuses if the rest would not fit."""
        kept, new = await rows.names(), set(map(folded, names))
        replaced = [name for name in kept if folded(name) in new]
        self.kind.expect_room(len(kept) - len(replaced) + len(new))
        return replaced

    async def _take_preview(self, rows: SheetRows, preview_id: str, now: datetime) -> list[str]:
        sheets = await rows.take_preview(preview_id, now)
        if sheets is None:
            raise NotNow(
                "That preview is closed: it was saved, discarded or replaced, or is over an hour "
                f"old. /{self.kind} list shows what you have."
            )
        return sheets


async def _pick_called(rows: SheetRows, name: str) -> Saved:
    saved = await rows.called(name)
    assert saved is not None, "it was saved in this transaction"
    await rows.pick(saved)
    return saved
