"""The step after a roll, in which its actor spends a point or keeps the dice as they fell."""

from dataclasses import dataclass, replace

from engine.errors import NotAllowed, NotNow, Stale
from engine.scripted import rerolls, rolling, rounds
from engine.scripted.board import Board, Phase, ScriptedCommand, ScriptedTurn
from engine.scripted.dice_systems import system_of
from engine.scripted.dice_systems.spends import Spend
from engine.scripted.points import points_left
from engine.scripted.swaps import ScriptSecret
from engine.sides import SIDES, Side, put
from engine.table.conflict import Conflict
from engine.table.turn import Role


def _deciding_side(turn: ScriptedTurn, named: Side | None) -> Side:
    """The side whose roll the actor decides on. Only Feint itself names one."""
    board = turn.board
    if board.phase is not Phase.SPENDING:
        raise Stale("That roll has taken effect.")
    if turn.actor is None and named is not None:
        return named
    for side in SIDES:
        if board.offered[side] and board.actor(side) in turn.my_seats:
            return side
    asked = (turn.table.name(board.actor(side)) for side in SIDES if board.offered[side])
    raise NotAllowed(f"That is for {' and '.join(asked)} to choose.")


@dataclass(frozen=True)
class SpendPoint(ScriptedCommand):
    by = Role.PLAYER
    spend: Spend
    side: Side | None = None

    def apply(self, turn: ScriptedTurn) -> None:
        side, board = _deciding_side(turn, self.side), turn.board
        assert board.rolled is not None
        left, roll = points_left(board, board.actor(side)), board.rolled.rolls[side]
        payable = rerolls.affordable_spends(board.ruleset, board.rolled, side, left)
        if roll is None or self.spend not in payable or self.spend not in board.offered[side]:
            raise NotNow("That needs the right point, and a roll whose result it could change.")
        # A hidden foe is offered every spend that it can pay for, whatever its dice show.
        if system_of(board.ruleset).at_best(roll, self.spend) is None:
            raise NotNow("That would throw no dice on this roll, so the point is not spent.")
        rounds.throw(turn, (*rolling.spends_so_far(board), (side, self.spend)))


@dataclass(frozen=True)
class KeepRoll(ScriptedCommand):
    by = Role.PLAYER
    side: Side | None = None

    def apply(self, turn: ScriptedTurn) -> None:
        side = _deciding_side(turn, self.side)
        turn.board = replace(turn.board, offered=put(turn.board.offered, side, ()))
        if not any(turn.board.offered):
            rounds.take_effect(turn, rolling.spends_so_far(turn.board))


def keep_by_default(turn: ScriptedTurn, seats: tuple[int, ...]) -> None:
    board = turn.board
    for side in SIDES:
        if board.offered[side] and board.actor(side) in seats:
            turn.apply_as(None, KeepRoll(side).apply)


def expect_the_same_roll(before: Conflict[Board, ScriptSecret], turn: ScriptedTurn) -> None:
    """Refuses a person's change to the numbers under dice that are lying on the table.

    An erasure, which is Feint's own move, may change them too. It always goes ahead, and the roll
    keeps the numbers that it was thrown with.
    """
    old, new = before.board, turn.board
    if (
        turn.actor is None
        or {old.phase, new.phase} != {Phase.SPENDING}
        or _moment(old) != _moment(new)
    ):
        return
    same_moves = rolling.moves_now(before.table, old) == rolling.moves_now(turn.table, new)
    if not same_moves or old.position.standing != new.position.standing:
        raise NotNow("That would change a roll that waits for Spend or Keep. Finish or undo it.")


def _moment(board: Board) -> tuple[int, int]:
    return board.round.number, board.round.slot
