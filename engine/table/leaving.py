"""Ways out for one person: from a place that they never asked for, or a table that has died."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from engine import limits
from engine.errors import NotAllowed, NotNow
from engine.table import replacing, seating
from engine.table.endings import end_and_seal
from engine.table.history import Noted
from engine.table.people import Seat, Who
from engine.table.state import Mode, Stage, Table
from engine.table.turn import Command, Role, Turn


@dataclass(frozen=True)
class TurnDown(Command):
    """Declines a seat or the table. If play cannot go on so, the place goes back to who had it."""

    by = Role.ANYONE
    stages = (Stage.LOBBY, Stage.PLAYING, Stage.ENDED)
    accepts_given_place = False

    def apply(self, turn: Turn[Any, Any]) -> None:
        if turn.who not in turn.table.conscripts:
            raise NotAllowed("That is for someone who was given a place here, and has yet to act.")
        who = turn.me
        given, seat = turn.table.people[who].draft, turn.table.seat_of(who)
        former = given.instead_of if given else None
        turn.announce(Noted("turned down", (who,)))
        goes_on = seat is None or _vacate(turn, seat) or _give_back(turn, former, seat)
        if who == turn.table.host:
            goes_on = _give_back(turn, former) and goes_on
        if not goes_on:
            end_and_seal(turn)


@dataclass(frozen=True)
class LeaveAbandoned(Command):
    """Leaves a conflict in play, once those who could end it have been silent for a week."""

    by = Role.PLAYER
    accepts_given_place = False

    def apply(self, turn: Turn[Any, Any]) -> None:
        table, who = turn.table, turn.me
        seat = table.seat_of(who)
        if table.mode is Mode.DUEL:
            raise NotNow("A duellist can concede, or claim a duel that the other has left.")
        if seat is None or who == table.host:
            raise NotAllowed("The GM can cancel the conflict, or hand it over.")
        in_charge = {table.host, table.lead(seat.side).holder} - {who}
        last = max(_last_acted(table, each) for each in in_charge if each is not None)
        if turn.now < last + limits.UNTIL_ABANDONED:
            raise NotNow("You can leave once neither the GM nor your lead has acted for a week.")
        turn.announce(Noted("left", (who,)))
        if not _vacate(turn, seat):
            end_and_seal(turn)


def _last_acted(table: Table, who: Who) -> datetime:
    person = table.people[who]
    return person.draft.at if person.draft else person.seen or table.clock.since


def _vacate(turn: Turn[Any, Any], seat: Seat) -> bool:
    """Empties a seat, and says whether play can go on: in a lobby, or with a teammate to cover."""
    turn.change_hands()
    if not turn.table.began:
        seating.unseat(turn, seat)
        return True
    seating.put_seat(turn, replace(seat, holder=None))
    return any(mate.holder is not None for mate in turn.table.team(seat.side))


def _give_back(turn: Turn[Any, Any], former: Who | None, seat: Seat | None = None) -> bool:
    """Returns a seat, or else the table, to its former holder. False if they cannot take it."""
    if former is None or turn.table.people[former].user is None:
        return False
    side = seat.side if seat else None
    if seat is None and turn.table.mode is Mode.GM:
        side = 0  # The opposition goes with the table.
    try:
        if side is not None:
            replacing.expect_no_crossing(turn.table, former, side)
    except NotAllowed:
        return False
    person = turn.table.people[former]
    if person.draft:
        # Or two who both decline would pass it between them for ever.
        back_to = None if person.draft.instead_of == turn.who else person.draft.instead_of
        turn.set_person(former, replace(person, draft=replace(person.draft, instead_of=back_to)))
    if seat:
        seating.put_seat(turn, replace(seat, holder=former))
    else:
        replacing.give_table(turn, former)
    turn.tell(Noted("given back", (former,), seat.id if seat else None))
    turn.ping([former])
    return True
