"""Giving a seat, or the whole table, to someone else. Nobody comes to know both sides' picks."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from engine.errors import NotAllowed, NotNow
from engine.sides import Side
from engine.table.conscripting import HasUsedFeint, conscript
from engine.table.effects import Load
from engine.table.history import Noted
from engine.table.people import Who
from engine.table.preferences import SettingsOfServer, expect_gm
from engine.table.seating import put_seat, seat_named
from engine.table.state import Mode, Stage, Table
from engine.table.turn import Actor, Command, Role, Turn


def admit(
    turn: Turn[Any, Any], user: int, name: str, side: Side, instead_of: Who | None = None
) -> Who:
    """Enrols a user for a side, unless that could leak a secret. Load `HasUsedFeint` first."""
    who = turn.enrol(user, name)
    expect_no_crossing(turn.table, who, side)
    conscript(turn, who, instead_of)
    return who


def expect_no_crossing(table: Table, who: Who, side: Side) -> None:
    """Refuses someone who could, on this side, know both sides' secrets."""
    person = table.people[who]
    if table.mode is Mode.GM and who == table.gm and side == 1:
        raise NotAllowed("The GM runs the opposition, and nobody sits on both sides.")
    if table.side_of(who) is not None:
        raise NotAllowed(f"{person.name} already has a seat, and nobody sits on both sides.")
    if person.side not in (None, side):
        raise NotAllowed(
            f"{person.name} may have seen the other side’s picks. They can cross over in a "
            "later round."
        )
    # Nothing is kept that could tell a newcomer from someone who has erased themselves.
    erased = (each for each in table.people if each.user is None)
    if person.side is None and any(each.side not in (None, side) for each in erased):
        raise NotAllowed(
            "Someone who may have seen the other side’s picks has since erased their data, so "
            "nobody new can take this side until those are revealed. /conflict force moves play on."
        )


def give_table(turn: Turn[Any, Any], who: Who) -> None:
    """Makes someone the GM, and the holder of every NPC's seat."""
    seats = tuple(replace(seat, holder=who) if seat.npc else seat for seat in turn.table.seats)
    turn.table = replace(turn.table, host=who, seats=seats)
    turn.change_hands()


@dataclass(frozen=True)
class Replace(Command):
    """Gives a member's seat, numbers and gear to someone else."""

    by = Role.GM
    stages = (Stage.LOBBY, Stage.PLAYING)
    brings_someone = True
    member: str
    user: int
    name: str

    def loads(self, actor: Actor | None) -> Iterator[HasUsedFeint]:
        yield HasUsedFeint(self.user)

    @classmethod
    def check(cls, turn: Turn[Any, Any]) -> None:
        if all(seat.npc for seat in turn.table.seats):
            raise NotNow("No player has a seat yet.")

    def apply(self, turn: Turn[Any, Any]) -> None:
        seat = seat_named(turn.table, self.member)
        if seat.npc:
            raise NotAllowed("The opposition goes with the GM: use /conflict handover.")
        who = admit(turn, self.user, self.name, seat.side, seat.holder)
        put_seat(turn, replace(seat, holder=who))
        turn.change_hands()
        before = () if seat.holder is None else (seat.holder,)
        turn.announce(Noted("replaced", (who, *before), seat.id))


@dataclass(frozen=True)
class HandOver(Command):
    """Makes someone else the GM."""

    by = Role.GM | Role.MANAGER
    stages = (Stage.LOBBY, Stage.PLAYING, Stage.ENDED)
    brings_someone = True
    user: int
    name: str
    roles: frozenset[int] = frozenset()
    manager: bool = False

    def loads(self, actor: Actor | None) -> Iterator[Load[Any]]:
        yield HasUsedFeint(self.user)
        yield SettingsOfServer(actor.server if actor else None)

    @classmethod
    def check(cls, turn: Turn[Any, Any]) -> None:
        if turn.table.mode is Mode.DUEL:
            raise NotNow("A duel has no GM to replace.")

    def apply(self, turn: Turn[Any, Any]) -> None:
        self.check(turn)
        if turn.table.who(self.user) == turn.table.host:
            raise NotNow("They are the GM already.")
        server = turn.table.place.server
        expect_gm(turn, Actor(self.user, self.name, server, None, self.roles, self.manager))
        if turn.table.mode is Mode.GM:
            who = admit(turn, self.user, self.name, 0, turn.table.host)
        else:
            who = turn.enrol(self.user, self.name)
            conscript(turn, who, turn.table.host)
        give_table(turn, who)
        turn.new_card()
        turn.tell(Noted("handed over", (who,)), by=turn.enrol_actor())
