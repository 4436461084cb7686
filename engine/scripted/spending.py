"""The step after a roll, in which its actor spends a point or keeps the dice as they fell."""

from dataclasses import dataclass, replace

from engine.errors import NotAllowed, NotNow, Stale
from engine.scripted import rerolls, rolling, rounds
from engine.scripted.board import Phase, ScriptedCommand, ScriptedTurn
from engine.scripted.dice_systems import system_of
from engine.scripted.dice_systems.spends import Spend
from engine.scripted.points import points_left
from engine.sides import SIDES, Side, put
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
            raise NotNow("You have no point to spend that way on this roll.")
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


def expect_the_same_roll(turn: ScriptedTurn) -> None:
    """Refuses whatever would change the numbers under dice that are lying on the table."""
    board, rolled = turn.board, turn.board.rolled
    if board.phase is not Phase.SPENDING or rolled is None:
        return
    if (rolled.before, rolled.moves) != (board.position.standing, rolling.moves_now(turn)):
        raise NotNow("That would change a roll that waits for Spend or Keep. Finish or undo it.")
