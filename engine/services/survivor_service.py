"""Saved Gods & Monsters characters between struggles: their sheets, their totals and rest."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from engine import limits
from engine.dice import SeededDice, new_seed
from engine.errors import BadInput, NotAllowed, NotNow
from engine.parsing import parse_text
from engine.store import Connection, survivors
from engine.store.database import Database
from engine.store.settings import Settings
from engine.survival.character import Condition, Out, Survivor, Totals
from engine.survival.reader import Sheet
from engine.survival.rest import Rest, Rested, rest
from engine.table.turn import Actor


@dataclass(frozen=True)
class Edit:
    before: Condition | None
    """None for a new character."""
    survivor: Survivor


class SurvivorService:
    def __init__(self, database: Database, seed: Callable[[], str] = new_seed) -> None:
        self._database, self._settings, self._seed = database, Settings(database), seed

    async def mine(self, actor: Actor) -> list[Survivor]:
        async with self._database.read() as connection:
            return await survivors.owned(connection, _server(actor), actor.user)

    async def own(self, actor: Actor, name: str) -> Survivor | None:
        """The actor's character of that name, if they have one."""
        async with self._database.read() as connection:
            return await _own(connection, actor, name)

    async def save(self, actor: Actor, sheet: Sheet) -> Edit:
        """Makes a character, or gives a new sheet to the actor's one of the same name."""
        name = _as_name(sheet.name) or _as_name(actor.name[: limits.NAME]) or "Someone"

        async def change(connection: Connection) -> Edit:
            old = await _own(connection, actor, name)
            if old is None and await _is_full(connection, actor):
                raise NotNow(
                    f"You have {limits.SURVIVORS} characters in this server, which is the limit. "
                    "/survival delete makes room."
                )
            character = sheet.character
            new = old or Survivor(
                secrets.token_hex(6), _server(actor), actor.user, name, character, character.unhurt
            )
            new = new.rewritten(character, sheet.totals)
            await survivors.save(connection, [new])
            return Edit(old.condition if old else None, new)

        return await self._database.transact(change)

    async def delete(self, actor: Actor, name: str) -> Survivor:
        """A struggle that they are in goes on with them as a one-off."""

        async def change(connection: Connection) -> Survivor:
            survivor = await _own(connection, actor, name)
            if survivor is None:
                raise NotAllowed(f"You have no character called {parse_text.quoted(name)} here.")
            await survivors.delete(connection, survivor)
            return survivor

        return await self._database.transact(change)

    async def set_totals(
        self, actor: Actor, name: str, owner: int | None, totals: Totals, dying: bool | None
    ) -> Edit:
        """For the character's player, or a Guide."""
        if totals == Totals() and dying is None:
            raise BadInput("Say what to change: fill in at least one total.")
        server = await self._settings.server(_server(actor))

        async def change(connection: Connection) -> Edit:
            old = await _named(connection, actor, name, owner)
            if old.owner != actor.user:
                server.expect_gm(actor)
            old.expect_free()
            condition = totals.applied(old.character, old.condition)
            if dying is not None:
                condition = replace(condition, out=Out.DYING if dying else None)
            new = replace(old, condition=condition)
            await survivors.save(connection, [new])
            return Edit(old.condition, new)

        return await self._database.transact(change)

    async def rest(
        self, actor: Actor, names: Sequence[str], owner: int | None, how: Rest
    ) -> list[tuple[Survivor, Rested]]:
        """The Guide rests them all or, if one cannot rest, none."""
        (await self._settings.server(_server(actor))).expect_gm(actor)
        parse_text.within(len(names), "The number of characters who rest", 1, limits.RESTED_AT_ONCE)
        dice = SeededDice(self._seed())

        async def change(connection: Connection) -> list[tuple[Survivor, Rested]]:
            found = [await _named(connection, actor, name, owner) for name in names]
            rested = []
            for number, survivor in enumerate({each.id: each for each in found}.values()):
                survivor.expect_fit()
                result = rest(survivor.character, survivor.condition, how, dice, f"rest{number}")
                rested.append((replace(survivor, condition=result.after), result))
            await survivors.save(connection, [survivor for survivor, _ in rested])
            return rested

        return await self._database.transact(change)


def _server(actor: Actor) -> int:
    if actor.server is None:
        raise NotNow("A Gods & Monsters character belongs to a server. Ask in one of its channels.")
    return actor.server


def _as_name(text: str) -> str:
    # Commas part the names of those who rest.
    return parse_text.line(text.replace(",", " "), "A name", limits.NAME)


async def _is_full(connection: Connection, actor: Actor) -> bool:
    return len(await survivors.owned(connection, _server(actor), actor.user)) >= limits.SURVIVORS


async def _called(connection: Connection, actor: Actor, name: str) -> list[Survivor]:
    return await survivors.named(connection, _server(actor), _as_name(name))


async def _own(connection: Connection, actor: Actor, name: str) -> Survivor | None:
    return next((s for s in await _called(connection, actor, name) if s.owner == actor.user), None)


async def _named(connection: Connection, actor: Actor, name: str, owner: int | None) -> Survivor:
    found = [each for each in await _called(connection, actor, name) if owner in (None, each.owner)]
    if not found:
        raise BadInput(
            f"No character called {parse_text.quoted(name.strip())} is saved in this server."
        )
    if len(found) > 1:
        raise BadInput(
            f"More than one character is called {found[0].name}. Say whose, with the player option."
        )
    return found[0]
