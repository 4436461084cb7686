"""What a server or a person has chosen with `/settings`."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from engine import limits
from engine.errors import NotAllowed
from engine.parsing import parse_text
from engine.table.effects import Load
from engine.table.state import Mode, Table
from engine.table.turn import Actor, Turn


@dataclass(frozen=True)
class Caps:
    """The most that anyone may bring to a duel. None is no cap."""

    modifier: int | None = None
    strikes: int | None = None
    gear: int | None = None

    def changed(self, modifier: str | None, strikes: str | None, gear: str | None) -> "Caps":
        """The caps with those that were typed changed: each to a number, or to `none`."""

        def cap(text: str | None, old: int | None, what: str, least: int, most: int) -> int | None:
            if text is None or text.strip().casefold() in ("none", "off"):
                return old if text is None else None
            return parse_text.number(text, f"The cap on {what}", least, most)

        return Caps(
            cap(modifier, self.modifier, "modifiers", 0, limits.MODIFIER),
            cap(strikes, self.strikes, "strikes", 1, limits.STRIKES),
            cap(gear, self.gear, "gear", 0, limits.MODIFIER),
        )


@dataclass(frozen=True)
class ServerSettings:
    ruleset: str | None = None
    pace: str | None = None
    deadline: timedelta | None = None
    gm_role: int | None = None
    referee_role: int | None = None
    caps: Caps = Caps()
    length: str | None = None

    def expect_gm(self, actor: Actor) -> None:
        if not (self.gm_role is None or self.gm_role in actor.roles or actor.manager):
            raise NotAllowed("In this server a GM needs the GM role. /settings server shows it.")


@dataclass(frozen=True)
class PersonSettings:
    dms: bool = True
    invitations: bool = True


class SettingsOfServer(Load[ServerSettings]):
    key: int | None


class SettingsOfPerson(Load[PersonSettings]):
    key: int


def expect_gm(turn: Turn[Any, Any], person: Actor) -> None:
    """Refuses someone who lacks their server's GM role."""
    (turn.load(SettingsOfServer(person.server)) or ServerSettings()).expect_gm(person)


def takes_invitations(turn: Turn[Any, Any], user: int) -> bool:
    """Whether others may start a duel with someone. Their settings must have been loaded."""
    return (turn.load(SettingsOfPerson(user)) or PersonSettings()).invitations


def rematch_loads(table: Table) -> Iterator[SettingsOfPerson]:
    """The settings of a finished duel's players, since a rematch is an invitation to them."""
    if table.mode is Mode.DUEL and table.over:
        users = (table.people[who].user for who in table.players)
        yield from (SettingsOfPerson(user) for user in users if user is not None)


def expect_manager(actor: Actor) -> int:
    """Refuses an actor without Manage Server, and gives the id of the server that they manage."""
    if actor.server is None or not actor.manager:
        raise NotAllowed("Only someone with Manage Server can do that, in their server.")
    return actor.server
