"""Putting things right in the open: undo, and setting numbers."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from engine.errors import BadInput, NotNow
from engine.parsing import parse_text
from engine.scripted import lobby, rounds
from engine.scripted.board import NAME, UNADJUSTED, Pace, Phase, ScriptedTurn, Stakes
from engine.scripted.events import Changed, Undone
from engine.scripted.ruleset import MOST_EDGE
from engine.scripted.styles import Style
from engine.sides import Pair, both, put
from engine.table import seating
from engine.table.state import Mode, Seat
from engine.table.steering import Amend


def undo(turn: ScriptedTurn, ended: bool) -> None:
    """Steps back one roll. Actions stay revealed, and dice stay as they fell."""
    board = turn.board
    if board.phase is Phase.CONTEST and (ended or board.contest.settles):
        if not ended:
            _unsettle(turn)
        turn.tell(Undone(None, board.position.standing))
        turn.ask(turn.context.reveal_pause if turn.board.phase is Phase.BETWEEN else None)
    else:
        _undo_exchange(turn)


def _undo_exchange(turn: ScriptedTurn) -> None:
    rounds.set_aside(turn)
    board = turn.board
    rolled = [(n, shown.before) for n, shown in enumerate(board.round.reveals) if shown.before]
    if not rolled:
        raise NotNow("There is nothing to undo: undo goes back only through the latest round.")
    slot, before = rolled[-1]
    played = replace(board.round, slot=slot)
    turn.board = replace(
        board,
        phase=Phase.REVEALED,
        position=before,
        round=played.showing(replace(played.shown, before=None)),
        stakes=Stakes(played.shown.adjusted, held=True),
        rolled=None,
        choices=(),
        unnamed=tuple(owed for owed in board.unnamed if owed.exchange != (played.number, slot)),
    )
    regained = tuple(lost for lost in board.position.lost if lost not in before.lost)
    turn.tell(Undone((played.number, slot), before.standing, regained))
    turn.ask()


def _unsettle(turn: ScriptedTurn) -> None:
    """Takes back the agreement to settle by a contest."""
    board, phase, stakes = turn.board, turn.board.contest.settles, Stakes()
    assert phase is not None
    if board.contest.rolled:
        raise NotNow("There is nothing more to undo: a contest that has been rolled stands.")
    if phase is Phase.REVEALED:
        stakes = Stakes(board.round.shown.adjusted, intents=board.round.shown.intents, held=True)
    contest = replace(board.contest, settles=None)
    turn.board = replace(board, phase=phase, contest=contest, stakes=stakes)


@dataclass(frozen=True)
class Change(Amend):
    """`/conflict set` for this game. Strikes and edge are typed for both sides, as `7/5`."""

    game = NAME
    stored_as = "Change"
    strikes: str | None = None
    edge: str | None = None
    member: str | None = None
    modifier: str | None = None
    gear: str | None = None
    pace: Pace | None = None
    computer: Style | Literal["off"] | None = None

    def apply(self, turn: ScriptedTurn) -> None:
        super().apply(turn)
        if self.strikes is not None or self.edge is not None:
            self._set_standing(turn)
        if self.modifier is not None or self.gear is not None:
            self._set_member(turn)
        if self.pace:
            turn.board = replace(turn.board, pace=self.pace)
            turn.tell(Changed(pace=self.pace))
        if self.computer:
            if turn.table.mode is not Mode.GM:
                raise NotNow("The computer can script only a GM’s own side.")
            style = None if self.computer == "off" else self.computer
            turn.board = replace(turn.board, styles=put(turn.board.styles, 0, style))
            turn.tell(Changed(computer=self.computer))
        if (self.pace or self.computer) and turn.board.phase is Phase.REVEALED:
            _go_on_at_the_new_pace(turn)

    def _set_standing(self, turn: ScriptedTurn) -> None:
        board, old = turn.board, turn.board.position.standing
        unplayed = board.round.number == 0
        strikes = parse_text.strikes(self.strikes or "", least=1 if unplayed else 0)
        if unplayed:
            starting = both(lambda side: strikes[side] or board.strikes[side])
            turn.board = board = replace(board, strikes=starting)
        if self.edge is not None and (not turn.table.began or board.phase is Phase.CHOOSING):
            raise NotNow("Edge can be set once play has begun, and any open choice is made.")
        if not turn.table.began:
            turn.tell(Changed(strikes=strikes))
            return
        edges = _edges(self.edge or "")
        now = both(lambda side: _or(strikes[side], old.strikes[side]))
        standing = replace(
            old,
            strikes=now,
            full=now if unplayed else both(lambda side: max(old.full[side], strikes[side] or 0)),
            edge=both(lambda side: board.ruleset.bound_edge(_or(edges[side], old.edge[side]))),
        )
        turn.board = replace(board, position=replace(board.position, standing=standing))
        turn.tell(Changed(after=standing))

    def _set_member(self, turn: ScriptedTurn) -> None:
        seat = seating.rewrite(turn, self._seat(turn))
        lobby.equip(turn, seat, self.modifier, self.gear)
        combatant, position = turn.board.combatant(seat.id), turn.board.position
        if self.gear is not None:
            # Listing a lost item gives it back.
            lost = tuple(each for each in position.lost if each[0] != seat.id)
            turn.board = replace(turn.board, position=replace(position, lost=lost))
        modifiers = None if self.modifier is None else combatant.modifiers
        turn.tell(Changed(seat.id, modifiers, None if self.gear is None else combatant.carried))

    def _seat(self, turn: ScriptedTurn) -> Seat:
        if self.member:
            return seating.seat_named(turn.table, self.member)
        mine = [seat for seat in turn.table.seats if seat.holder == turn.who]
        if len(mine) != 1:
            raise BadInput("Say whose modifier or gear it is, with the member option.")
        return mine[0]


def _go_on_at_the_new_pace(turn: ScriptedTurn) -> None:
    stakes = turn.board.stakes
    turn.restart_clock()
    # Agreeing to a pace is not agreeing to what the other duellist gave themselves.
    if turn.table.clock.paused or (turn.table.gm is None and stakes.adjusted != UNADJUSTED):
        turn.board = replace(turn.board, stakes=replace(stakes, held=True))
    else:
        rounds.roll_if_ready(turn)


def _or(given: int | None, old: int) -> int:
    return old if given is None else given


def _edges(text: str) -> Pair[int | None]:
    if text and not re.fullmatch(r"[^/]*/[^/]*", text):
        raise BadInput("Write edge as one number for each side, like +1/0.")
    first, _, second = text.partition("/")
    parts = (first, second)
    return both(
        lambda side: (
            parse_text.number(parts[side], "Edge", -MOST_EDGE, MOST_EDGE)
            if parts[side].strip()
            else None
        )
    )
