"""Saved Gods & Monsters characters between struggles: their sheets, their totals and rest."""

import secrets
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from engine import limits
from engine.dice import SeededDice, new_seed
from engine.errors import BadInput, NotAllowed, NotNow, Stale
from engine.parsing import parse_text
from engine.store import Connection, settings, survivors
from engine.store.database import Database
from engine.survival.character import Condition, Out, Survivor, Totals
from engine.survival.reader import Sheet
from engine.survival.rest import CannotRest, Rest, Rested, rest
from engine.table.preferences import ServerSettings
from engine.table.turn import Actor

_WHO_MAY = (
    "That is for their player, the Guide of their latest struggle or, unless they are a hidden "
    "foe, someone with the server’s GM role or Manage Server."
)


@dataclass(frozen=True)
class Edit:
    before: Condition | None
    """The totals before the edit, or None for a new character."""
    survivor: Survivor


@dataclass(frozen=True)
class RestOutcome:
    rested: list[tuple[Survivor, Rested]]
    left_out: dict[str, CannotRest]
    """Why each character who did not rest could not, by name."""


class SurvivorService:
    def __init__(self, database: Database, seed: Callable[[], str] = new_seed) -> None:
        self._database, self._seed = database, seed

    async def mine(self, actor: Actor) -> list[Survivor]:
        """The actor's characters in this server."""
        async with self._database.read() as connection:
            return await survivors.owned(connection, _server(actor), actor.user)

    async def own(self, actor: Actor, name: str) -> Survivor | None:
        """The actor's character of that name, if they have one."""
        async with self._database.read() as connection:
            return await _own(connection, actor, name)

    async def create(self, actor: Actor, sheet: Sheet) -> Edit:
        """Makes a character. It refuses a name that the actor has given to another."""
        return await self._save(actor, sheet, may_replace=False)

    async def save(self, actor: Actor, sheet: Sheet) -> Edit:
        """Makes a character, or gives a new sheet to the actor's one of the same name."""
        return await self._save(actor, sheet, may_replace=True)

    async def _save(self, actor: Actor, sheet: Sheet, may_replace: bool) -> Edit:
        name = _as_name(sheet.name) or _as_name(actor.name[: limits.NAME]) or "Someone"
        character = sheet.character
        made = Survivor(
            secrets.token_hex(6), _server(actor), actor.user, name, character, character.unhurt
        )

        async def change(connection: Connection) -> Edit:
            old = await _own(connection, actor, name)
            if old is None and await _is_full(connection, actor):
                raise NotNow(
                    f"You have {limits.SURVIVORS} characters in this server, which is the limit. "
                    "/survival delete makes room."
                )
            if old and not may_replace:
                totals = sheet.totals.applied(character, character.unhurt)
                if (old.character, old.condition) == (character, totals):
                    return Edit(None, old)  # The same form, sent twice.
                raise BadInput(
                    f"You already have a character called {old.name}, who is unchanged. Give this "
                    "one another name, or open that one under My characters and tap Edit."
                )
            new = (old or made).rewritten(character, sheet.totals)
            await survivors.save(connection, [new])
            return Edit(old.condition if old else None, new)

        return await self._database.transact(change)

    async def delete(self, actor: Actor, name: str) -> Survivor:
        """Deletes one of the actor's characters. A struggle goes on with them as a one-off."""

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
        """Sets a character's running totals, for someone whom `_may_change` allows."""
        if totals == Totals() and dying is None:
            raise BadInput("Say what to change: fill in at least one total.")

        async def change(connection: Connection) -> Edit:
            old = await _named(connection, actor, name, owner)
            if not _may_change(old, actor, await _settings(connection, actor)):
                raise NotAllowed(f"{old.name}: {CannotRest.NOT_YOURS.value}. {_WHO_MAY}")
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
    ) -> RestOutcome:
        """Rests the named characters who can rest. A name that two share refuses the request."""
        parse_text.within(len(names), "The number of characters who rest", 1, limits.RESTED_AT_ONCE)

        async def change(connection: Connection) -> RestOutcome:
            found, unknown = {}, {}
            for name in names:
                if survivor := await _find(connection, actor, name, owner):
                    found[survivor.id] = survivor
                else:
                    unknown[_as_name(name)] = CannotRest.NOT_THEIRS if owner else CannotRest.UNKNOWN
            return await self._rest(connection, actor, found.values(), unknown, how)

        return await self._database.transact(change)

    async def revision(self, ids: Collection[str]) -> int:
        """A number that rises whenever any of these characters is saved."""
        async with self._database.read() as connection:
            return _revision(await survivors.load(connection, ids))

    async def rest_party(
        self, actor: Actor, party: Mapping[str, str], how: Rest, revision: int | None = None
    ) -> RestOutcome:
        """Rests the members of a struggle's `party` who can rest. It holds their names by id.

        Given the party's `revision` when the rest was offered, a second tap rests nobody again.
        """

        async def change(connection: Connection) -> RestOutcome:
            found = await survivors.load(connection, party)
            if revision not in (None, _revision(found)):
                raise Stale("They have rested or changed since then, so nobody rested again.")
            deleted = {name: CannotRest.DELETED for key, name in party.items() if key not in found}
            in_order = [found[key] for key in party if key in found]
            return await self._rest(connection, actor, in_order, deleted, how)

        return await self._database.transact(change)

    async def _rest(
        self,
        connection: Connection,
        actor: Actor,
        characters: Collection[Survivor],
        left_out: dict[str, CannotRest],
        how: Rest,
    ) -> RestOutcome:
        server, dice = await _settings(connection, actor), SeededDice(self._seed())
        rested = []
        for number, survivor in enumerate(characters):
            if reason := _why_no_rest(survivor, actor, server):
                left_out = left_out | {survivor.name: reason}
                continue
            result = rest(survivor.character, survivor.condition, how, dice, f"rest{number}")
            rested.append((replace(survivor, condition=result.after), result))
        if not rested:
            reasons = " ".join(f"{name}: {reason.value}." for name, reason in left_out.items())
            if CannotRest.NOT_YOURS in left_out.values():
                raise NotAllowed(f"Nobody rested. {reasons} {_WHO_MAY}")
            raise NotNow(f"Nobody rested. {reasons}".strip())
        await survivors.save(connection, [survivor for survivor, _ in rested])
        return RestOutcome(rested, left_out)


def _may_change(survivor: Survivor, actor: Actor, server: ServerSettings) -> bool:
    """Whether the actor may rest a character, or set their totals."""
    if survivor.server != actor.server:
        return False
    if actor.user in (survivor.owner, survivor.guide):
        return True
    # Even a refusal of a total that is too high would tell a hidden foe's maximum.
    return not survivor.hidden_in and (actor.manager or server.gm_role in actor.roles)


def _why_no_rest(survivor: Survivor, actor: Actor, server: ServerSettings) -> CannotRest | None:
    if not _may_change(survivor, actor, server):
        return CannotRest.NOT_YOURS
    if survivor.struggle:
        return CannotRest.IN_A_STRUGGLE
    return CannotRest.DYING if survivor.condition.out else None


def _revision(characters: Mapping[str, Survivor]) -> int:
    return sum(survivor.version for survivor in characters.values())


async def _settings(connection: Connection, actor: Actor) -> ServerSettings:
    server = _server(actor)
    return (await settings.of_servers(connection, [server])).get(server, ServerSettings())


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
    if survivor := await _find(connection, actor, name, owner):
        return survivor
    raise BadInput(
        f"No character called {parse_text.quoted(name.strip())} is saved in this server."
    )


async def _find(
    connection: Connection, actor: Actor, name: str, owner: int | None
) -> Survivor | None:
    """The character of this name, and of this `owner` if given. Refuses a name that two share."""
    found = [each for each in await _called(connection, actor, name) if owner in (None, each.owner)]
    if len(found) > 1:
        raise BadInput(
            f"More than one character is called {found[0].name}. Say whose, with the player option."
        )
    return found[0] if found else None
