"""Everything that happens because time has passed."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from engine import limits
from engine.errors import NotAllowed, NotNow
from engine.sides import other
from engine.table.conflict import Wait, waiting_for
from engine.table.endings import seal
from engine.table.history import Noted
from engine.table.state import Ending, Mode, Stage, Table, Timeout
from engine.table.turn import Command, Role, Turn

REMIND_AFTER = 0.75


def deadline_at(table: Table) -> datetime | None:
    """When the present wait runs out. Nobody is hurried while they cannot see the cards."""
    clock = table.clock
    running = table.stage is Stage.PLAYING and not (clock.paused or clock.step_at or table.trouble)
    return clock.since + clock.deadline if running and clock.deadline else None


def due(table: Table) -> datetime | None:
    """When this conflict next needs the clock."""
    clock = table.clock
    if table.stage is Stage.LOBBY:
        lapses = clock.since + limits.LOBBY_LIFE
        return lapses if clock.reminded else lapses - limits.LOBBY_NOTICE
    if table.stage is Stage.ENDED:
        return clock.since + limits.UNTIL_SEALED
    if table.stage is Stage.SEALED or clock.paused:
        return None
    deadline = deadline_at(table)
    if deadline is None or clock.overdue:
        return clock.step_at
    return deadline if clock.reminded else clock.since + (deadline - clock.since) * REMIND_AFTER


@dataclass(frozen=True)
class Tick(Command):
    """Does whatever is due. It is harmless to send twice, or early."""

    by = Role.FEINT
    stages = tuple(Stage)

    def apply(self, turn: Turn[Any, Any]) -> None:
        table, at = turn.table, due(turn.table)
        if at is None or turn.now < at:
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
    """The whole notice is given, however late the warning comes."""
    since = turn.now + limits.LOBBY_NOTICE - limits.LOBBY_LIFE
    turn.table = replace(turn.table, clock=replace(turn.table.clock, since=since, reminded=True))
    turn.announce(Noted("lapsing", (turn.table.host,)))
    turn.call([turn.table.host])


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
    clock, waiting = turn.table.clock, waiting_for(turn.table, turn.wait)
    if clock.deadline and turn.now >= clock.since + clock.deadline:
        # Feint was down for the reminder and the deadline: give the notice that was owed.
        clock = replace(clock, since=turn.now - clock.deadline * REMIND_AFTER)
    turn.announce(Noted("reminded", waiting))
    turn.table = replace(turn.table, clock=replace(clock, reminded=True), calling=waiting)


def _time_out(turn: Turn[Any, Any]) -> None:
    table, clock = turn.table, turn.table.clock
    late = waiting_for(table, turn.wait)
    late_sides = {table.seat(seat).side for seat in turn.wait.seats}
    if clock.on_timeout is Timeout.WAIT:
        turn.table = replace(table, clock=replace(clock, overdue=True))
    elif table.mode is Mode.DUEL and not all(table.people[who].committed for who in late):
        turn.end(Ending("expired"))
    elif clock.on_timeout is Timeout.FORFEIT and late_sides:
        winner = other(late_sides.pop()) if len(late_sides) == 1 else None
        turn.end(Ending("expired" if winner is None else "forfeited", winner))
    elif clock.on_timeout is Timeout.TEAMMATE and not clock.late and _have_cover(turn):
        turn.table = replace(table, clock=replace(clock, late=late, since=turn.now))
        turn.announce(Noted("filling in", late))
    else:
        _default(turn, turn.wait)


def _have_cover(turn: Turn[Any, Any]) -> bool:
    table, late = turn.table, waiting_for(turn.table, turn.wait)
    sides = {table.seat(seat).side for seat in turn.wait.seats}
    return any(table.side_of(who) in sides for who in table.players if who not in late)


def _default(turn: Turn[Any, Any], wait: Wait) -> None:
    waited = waiting_for(turn.table, wait)
    late = tuple(who for who in waited if who in turn.table.clock.late)
    turn.tell(Noted("defaulted", late or waited))
    turn.game.default(turn, wait.seats)


@dataclass(frozen=True)
class Force(Command):
    """Makes the default move now, blind, for the players who are waited for, or else the GM."""

    by = Role.GM
    steps_on = True
    while_paused = False

    def apply(self, turn: Turn[Any, Any]) -> None:
        if not waiting_for(turn.table, turn.wait):
            raise NotNow("Nobody is being waited for.")
        others = tuple(seat for seat in turn.wait.seats if seat not in turn.my_seats)
        _default(turn, Wait(others) if others else turn.wait)
