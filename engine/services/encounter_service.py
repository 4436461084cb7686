"""A GM's encounters: keeping them, running one, and saving a conflict as one."""

import itertools
import secrets
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from engine import limits
from engine.encounters import running
from engine.encounters.encounter import Encounter, ListedEncounter, Prepared, folded_title
from engine.encounters.file import shipped
from engine.errors import BadInput, NotNow
from engine.parsing.parse_text import quoted
from engine.services.referee import AnyView, Referee
from engine.store import Connection, encounters, portraits, sheet_copies
from engine.table.history import SceneSet
from engine.table.scenes import NextScene
from engine.table.turn import Actor


class EncounterLibrary:
    """One GM's own encounters, in whatever server, followed by those that ship with Feint."""

    def __init__(self, referee: Referee, gm: Actor) -> None:
        self._referee, self._database = referee, referee.database
        self._gm, self._user = gm, gm.user

    async def listed(self) -> list[ListedEncounter]:
        """The GM's own encounters, the latest changed first, and then the shipped ones."""
        async with self._database.read() as connection:
            own = await encounters.listed(connection, self._user)
        ours = shipped().values()
        return own + [
            ListedEncounter(p.id, p.encounter.title, p.encounter.game, True) for p in ours
        ]

    async def able_to_follow(self, view: AnyView) -> list[ListedEncounter]:
        """The encounters that could be this conflict's next scene."""
        return [each for each in await self.listed() if running.can_follow(each.game, view)]

    async def get(self, key: str) -> Prepared[Any]:
        async with self._database.read() as connection:
            return shipped().get(key) or await self._own(connection, key)

    async def named(self, text: str) -> Prepared[Any]:
        """The encounter that was picked from a list, or whose title was typed whole or in part."""
        listed, wanted = await self.listed(), folded_title(text)
        exact = [each for each in listed if wanted in (each.id, folded_title(each.title))]
        found = exact[:1] or [each for each in listed if wanted in folded_title(each.title)]
        if len(found) != 1:
            how_many = "More than one" if found else "No"
            raise BadInput(f"{how_many} encounter is called {quoted(text)}. Pick from the list.")
        return await self.get(found[0].id)

    async def picture(self, prepared: Prepared[Any]) -> bytes | None:
        async with self._database.read() as connection:
            return await portraits.of_scene(connection, prepared.id)

    async def expect_free(self, title: str) -> None:
        """Refuses a title that one of the GM's own encounters has."""
        if await self._with_title(title):
            raise BadInput(
                "You already have an encounter with that title. /encounter run lists them."
            )

    async def add(self, encounter: Encounter[Any], picture: bytes | None = None) -> Prepared[Any]:
        """Saves a new encounter. If its title is taken, a number is added to it."""

        async def insert(connection: Connection) -> Prepared[Any]:
            own = await encounters.listed(connection, self._user)
            if len(own) >= limits.ENCOUNTERS:
                raise NotNow(
                    f"You have {limits.ENCOUNTERS} encounters, which is the limit. "
                    "Export and delete one to make room."
                )
            key = secrets.token_hex(6)
            titled = replace(encounter, title=_free_title(encounter.title, own))
            await encounters.insert(connection, self._user, key, titled, picture)
            return Prepared(key, titled, picture is not None)

        return await self._database.transact(insert)

    async def add_or_replace(
        self, encounter: Encounter[Any], picture: bytes | None
    ) -> tuple[Prepared[Any], Encounter[Any] | None]:
        """Saves an imported encounter, and also gives the one of that title which it replaced."""
        old = await self._with_title(encounter.title)
        if old is None:
            return await self.add(encounter, picture), None
        prepared = await self.change(old.id, lambda _: encounter)
        if picture:
            prepared = await self.set_picture(old.id, picture)
        return prepared, old.encounter

    async def add_from_conflict(self, conflict: str) -> Prepared[Any]:
        """Saves a conflict's opposition, rules and scene as a new encounter."""
        view = await self._referee.view(conflict, self._gm)
        _, history = await self._referee.history(conflict, self._gm)
        by_the_gm = (entry.event for entry in history if entry.by == view.viewer)
        scene = next((event for event in by_the_gm if isinstance(event, SceneSet)), SceneSet())
        async with self._database.read() as connection:
            sheets = await sheet_copies.seen_by(connection, view)
            picture = await portraits.of_scene(connection, scene.picture)
        return await self.add(running.encounter_from(view, history, sheets), picture)

    async def change(
        self, key: str, edit: Callable[[Encounter[Any]], Encounter[Any]]
    ) -> Prepared[Any]:
        """Edits an encounter as it now stands, so that two open forms do not undo each other."""
        async with self._database.write() as connection:
            old = await self._own(connection, key, lock=True)
            new = edit(old.encounter)
            others = [e for e in await encounters.listed(connection, self._user) if e.id != key]
            if _free_title(new.title, others) != new.title:
                raise BadInput(f"You already have an encounter called {quoted(new.title)}.")
            await encounters.update(connection, self._user, key, new)
        return replace(old, encounter=new)

    async def set_picture(self, key: str, picture: bytes | None) -> Prepared[Any]:
        async with self._database.write() as connection:
            await encounters.set_picture(connection, self._user, key, picture)
            return await self._own(connection, key)

    async def delete(self, key: str) -> Encounter[Any]:
        """Deletes an encounter, and gives it back."""
        async with self._database.write() as connection:
            old = await self._own(connection, key)
            await encounters.delete(connection, self._user, key)
        return old.encounter

    async def play_next(
        self, key: str, conflict: str, command: NextScene, prompt: int | None
    ) -> AnyView:
        """Plays Next scene, with this encounter as the new scene's opposition."""

        async def with_encounter(connection: Connection, view: AnyView) -> NextScene:
            prepared = shipped().get(key) or await self._own(connection, key)
            sheets = await sheet_copies.seen_by(connection, view)
            return replace(command, setup=running.next_scene_commands(prepared, view, sheets))

        return await self._referee.play_after_reading(
            conflict, self._gm, NextScene, with_encounter, prompt
        )

    async def _own(self, connection: Connection, key: str, lock: bool = False) -> Prepared[Any]:
        if prepared := await encounters.get(connection, self._user, key, lock):
            return prepared
        raise NotNow("That encounter has been deleted.")

    async def _with_title(self, title: str) -> Prepared[Any] | None:
        for each in await self.listed():
            if not each.shipped and folded_title(each.title) == folded_title(title):
                return await self.get(each.id)
        return None


def _free_title(title: str, others: list[ListedEncounter]) -> str:
    """The title, with a number after it if another encounter has it."""
    taken = {folded_title(each.title) for each in others}
    stem = title[: limits.ENCOUNTER_TITLE - 4].rstrip()
    candidates = itertools.chain([title], (f"{stem} {n}" for n in itertools.count(2)))
    return next(each for each in candidates if folded_title(each) not in taken)
