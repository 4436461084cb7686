"""Erasing a person from a conflict. Undo restores only positions, so it cannot bring them back."""

from dataclasses import dataclass, replace
from typing import Any

from engine.sides import both
from engine.table.endings import end_and_seal
from engine.table.people import Person, Seat, Who
from engine.table.state import Mode, Stage, Table
from engine.table.turn import Command, Role, Turn

ERASED = "Someone"


@dataclass(frozen=True)
class Forget(Command):
    """Erases a user's id, name and words, and cancels the conflict if it needs them."""

    by = Role.FEINT
    stages = tuple(Stage)
    user: int

    def apply(self, turn: Turn[Any, Any]) -> None:
        table, who = turn.table, turn.table.who(self.user)
        if who is None:
            return
        ends = is_indispensable(table, who)
        turn.board = turn.game.forget(table, turn.board, who)
        turn.secrets = tuple(replace(s, words="") if s.by == who else s for s in turn.secrets)
        seats = (s for s in table.seats if table.began or ends or s.holder != who)
        turn.table = replace(
            table,
            seats=tuple(_without(seat, who) for seat in seats),
            goals=both(lambda side: table.goals[side].without_words_of(who)),
            aftermath=table.aftermath.without_words_of(who),
            proposal=None,
            arrivals=tuple(asked for asked in table.arrivals if asked.by != who),
            calling=tuple(called for called in table.calling if called != who),
        )
        turn.set_person(who, Person(None, ERASED, side=table.people[who].side))
        if who in table.players:
            turn.change_hands()
        if ends:
            end_and_seal(turn)


def is_indispensable(table: Table, who: Who) -> bool:
    """Whether the conflict cannot go on without this person."""
    side = table.side_of(who)
    if who == table.host or (table.invited == (who,) and not table.began):
        return True
    alone = side is not None and all(seat.holder in (who, None) for seat in table.team(side))
    return alone and (table.began or table.mode is Mode.DUEL)


def _without(seat: Seat, who: Who) -> Seat:
    """The seat with this person, their sheet and any text that they wrote taken out."""
    if who in seat.authors:
        seat = replace(seat, name="", means="", formerly=())
    if seat.sheet == who:
        seat = replace(seat, sheet=None)
    return replace(seat, holder=None) if seat.holder == who else seat
