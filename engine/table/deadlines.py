"""Everything that happens because time has passed."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, TypeAlias

from engine import limits
from engine.errors import NotAllowed, NotNow, Stale
from engine.sides import other
from engine.table.conflict import Wait, waiting_for
from engine.table.endings import seal
from engine.table.history import Noted
from engine.table.people import Who
from engine.table.state import Ending, Mode, Stage, Table, Timeout
from engine.table.turn import Command, Role, Turn

REMIND_AFTER = 0.75
"""The share of a deadline that passes before the reminder."""

Span: TypeAlias = tuple[datetime, datetime]
"""A stretch of time in which the players could not move."""


def expect_deadline_can_be_kept(table: Table) -> None:
    """Refuses a deadline in a place where Feint cannot post, and so could remind nobody."""
    if table.place.by_token and table.clock.deadline:
        raise NotNow(
            "Here Feint can only answer taps, so it cannot keep a deadline: it could neither "
            "remind anyone nor say that time is up. Leave the deadline out."
        )


def deadline_at(table: Table) -> datetime | None:
    """When the present wait runs out. Nobody is hurried while they cannot see the cards."""
    clock = table.clock
    running = table.stage is Stage.PLAYING and not (clock.paused or clock.step_at or table.trouble)
    return clock.since + clock.deadline if running and clock.deadline else None


def due(table: Table) -> datetime | None:
    """When `Tick` next has something to do for this conflict. None if nothing is timed."""
    clock = table.clock
    if table.stage is Stage.LOBBY and table.fixture:
        return None
    if table.stage is Stage.LOBBY:
        lapses = clock.since + limits.LOBBY_LIFE
        return lapses if clock.reminded else lapses - limits.LOBBY_NOTICE
    if table.stage is Stage.ENDED:
        wait = limits.UNTIL_A_FIXTURE_IS_SEALED if table.fixture else limits.UNTIL_SEALED
        return clock.since + wait
    if table.stage is Stage.SEALED or clock.paused:
        return None
    deadline = deadline_at(table)
    if deadline is None or clock.overdue:
        return clock.step_at
    return deadline if clock.reminded else clock.since + (deadline - clock.since) * REMIND_AFTER


@dataclass(frozen=True)
class MakeUpTime(Command):
    """Extends the deadline by the part of each `lost` span that fell in the present wait, once."""

    by = Role.FEINT
    stages = tuple(Stage)
    lost: tuple[Span, ...]

    def apply(self, turn: Turn[Any, Any]) -> None:
        clock = turn.table.clock
        if deadline_at(turn.table) is None or clock.overdue:
            return
        for began, ended in sorted(self.lost):
            counted = max(clock.since, clock.made_up or clock.since)
            if ended > counted:
                since = clock.since + (ended - max(began, counted))
                clock = replace(clock, since=since, made_up=ended)
        turn.table = replace(turn.table, clock=clock)


@dataclass(frozen=True)
class Tick(Command):
    """Does whatever is due: a reveal, a reminder, a timeout or sealing.

    A spare tick is harmless.
    """

    by = Role.FEINT
    stages = tuple(Stage)
    lost: tuple[Span, ...] | None = ()
    """Time to give back first. None if that is not known yet, so that no deadline may act."""

    def apply(self, turn: Turn[Any, Any]) -> None:
        MakeUpTime(self.lost or ()).apply(turn)
        table, at = turn.table, due(turn.table)
        if at is None or turn.now < at or (self.lost is None and deadline_at(table)):
            return
        if table.stage is Stage.LOBBY and table.clock.reminded:
            turn.end(Ending("expired"))
        elif table.stage is Stage.LOBBY:
            _warn_of_lapsing(turn)
        elif table.stage is Stage.ENDED:
            seal(turn)
        elif table.clock.step_at:
            turn.game.step(turn)
        elif table.clock.reminded:
            _time_out(turn)
        else:
            _remind(turn)


def _warn_of_lapsing(turn: Turn[Any, Any]) -> None:
    """Warns the host that the lobby will lapse, with full notice however late the warning is."""
    since = turn.now + limits.LOBBY_NOTICE - limits.LOBBY_LIFE
    turn.table = replace(turn.table, clock=replace(turn.table.clock, since=since, reminded=True))
    turn.announce(Noted("lapsing", (turn.table.host,)))
    turn.ping([turn.table.host])


@dataclass(frozen=True)
class KeepOpen(Command):
    """Gives a lobby that is about to lapse its whole life again."""

    by = Role.ANYONE
    stages = (Stage.LOBBY,)

    def apply(self, turn: Turn[Any, Any]) -> None:
        if turn.who != turn.table.host:
            raise NotAllowed("Only the GM, or a duel’s challenger, can keep it open.")
        if turn.table.clock.reminded:
            turn.restart_clock()
            turn.tell(Noted("kept open"))


def _remind(turn: Turn[Any, Any]) -> None:
    clock, waiting = turn.table.clock, turn.waiting_for
    if clock.deadline and turn.now >= clock.since + clock.deadline:
        # This tick is late for both the reminder and the deadline: give the notice that was owed.
        clock = replace(clock, since=turn.now - clock.deadline * REMIND_AFTER)
    turn.announce(Noted("reminded", waiting))
    turn.table = replace(turn.table, clock=replace(clock, reminded=True), calling=waiting)


def _time_out(turn: Turn[Any, Any]) -> None:
    """Does what the table chose to happen when a deadline passes."""
    table, clock, late = turn.table, turn.table.clock, turn.waiting_for
    late_sides = {table.seat(seat).side for seat in turn.wait.seats}
    mates = (seat.holder for side in late_sides for seat in table.in_turn_order(side))
    have_cover = any(who not in (None, *late) for who in mates)
    if clock.on_timeout is Timeout.WAIT:
        turn.table = replace(table, clock=replace(clock, overdue=True))
    elif table.mode is Mode.DUEL and not all(table.people[who].committed for who in late):
        turn.end(Ending("expired"))
    elif clock.on_timeout is Timeout.FORFEIT and late_sides:
        winner = other(late_sides.pop()) if len(late_sides) == 1 else None
        turn.end(Ending("expired" if winner is None else "forfeited", winner))
    elif clock.on_timeout is Timeout.TEAMMATE and not clock.late and have_cover:
        turn.table = replace(table, clock=replace(clock, late=late, since=turn.now))
        turn.announce(Noted("filling in", late))
        # Their pickers are only edited, which notifies nobody.
        turn.ping(who for who in turn.waiting_for if who not in late)
    else:
        _make_default_move(turn, turn.wait)


def _make_default_move(turn: Turn[Any, Any], wait: Wait) -> None:
    """Makes the game's default move for the seats that are waited for."""
    waited = waiting_for(turn.table, wait)
    late = tuple(who for who in waited if who in turn.table.clock.late)
    turn.tell(Noted("defaulted", late or waited))
    turn.game.default(turn, wait.seats)


def seats_of_others(table: Table, wait: Wait, who: Who | None) -> tuple[int, ...]:
    """The seats that play waits for, and that this person cannot move for."""
    return tuple(seat for seat in wait.seats if seat not in table.seats_for(who))


@dataclass(frozen=True)
class Force(Command):
    """Makes the default move now, unseen, for the awaited players or, with none, for the GM."""

    by = Role.GM
    refused_if_stale = True
    while_paused = False
    others_only: bool = False
    """Refuses, rather than make the GM's own move, if the players have moved meanwhile."""

    def apply(self, turn: Turn[Any, Any]) -> None:
        if not turn.waiting_for:
            raise NotNow("Nobody is being waited for.")
        others = seats_of_others(turn.table, turn.wait, turn.who)
        if self.others_only and not others:
            raise Stale("The players have moved, so nothing changed.")
        _make_default_move(turn, Wait(others) if others else turn.wait)
