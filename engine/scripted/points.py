"""The points that members hold. They are never hidden: being asked to spend one would show it."""

from collections import Counter
from dataclasses import dataclass, replace

from engine import limits
from engine.errors import BadInput, NotNow
from engine.parsing import parse_text
from engine.scripted.board import Board, Phase, ScriptedCommand, ScriptedTurn
from engine.scripted.dice_systems import system_of
from engine.scripted.dice_systems.spends import PointKind
from engine.scripted.events import PointsGiven
from engine.table.state import Stage
from engine.table.turn import Role


def spent_on_this_roll(board: Board) -> tuple[tuple[int, PointKind], ...]:
    """The seat and the kind, for each point spent on a roll that has yet to take effect."""
    if board.phase is not Phase.SPENDING or board.rolled is None:
        return ()
    return tuple((board.actor(spent.side), spent.spend.cost) for spent in board.rolled.spent)


def _spent_by(board: Board, seat: int) -> Counter[PointKind]:
    spent = (*board.position.spent, *spent_on_this_roll(board))
    return Counter(kind for spender, kind in spent if spender == seat)


def points_left(board: Board, seat: int) -> Counter[PointKind]:
    """What a member can still spend. Points given for another kind of dice count for nothing."""
    given, kinds = board.points.get(seat, {}), system_of(board.ruleset).point_kinds
    return Counter({kind: given.get(kind, 0) for kind in kinds}) - _spent_by(board, seat)


def has_only_idle_points(board: Board, seat: int) -> bool:
    """Whether a member was given points for another kind of dice, and nothing since for these."""
    given, kinds = board.points.get(seat, {}), system_of(board.ruleset).point_kinds
    return any(given.values()) and given.keys().isdisjoint(kinds)


@dataclass(frozen=True)
class GivePoints(ScriptedCommand):
    """Sets how many points some members have left. Each number is as typed."""

    by = Role.GM
    stages = (Stage.LOBBY, Stage.PLAYING)
    while_paused = True
    seats: tuple[int, ...]
    numbers: tuple[tuple[PointKind, str], ...]

    @classmethod
    def check(cls, turn: ScriptedTurn) -> None:
        if not turn.table.seats:
            raise NotNow("Nobody has a seat yet, so there is nobody to give points to.")
        if turn.board.phase is Phase.SPENDING:
            raise NotNow("A roll waits for Spend or Keep. Finish or undo it, then set the points.")

    def apply(self, turn: ScriptedTurn) -> None:
        self.check(turn)
        kinds = system_of(turn.board.ruleset).point_kinds
        numbers = {
            kind: parse_text.number(text, "The number of points", 0, limits.POINTS)
            for kind, text in self.numbers
            if text.strip()
        }
        if not self.seats or not numbers:
            raise BadInput("Choose who gets points, and say how many.")
        if not numbers.keys() <= set(kinds):
            raise BadInput("The rules have changed, and have other points now. Tap Points again.")
        changed = []
        for seat in dict.fromkeys(self.seats):
            board = turn.board
            old, spent = board.points.get(turn.table.seat(seat).id, {}), _spent_by(board, seat)
            given = old | {kind: number + spent[kind] for kind, number in numbers.items()}
            if Counter(given) != Counter(old):
                turn.board = replace(board, points=board.points | {seat: given})
                changed.append(seat)
        # The lobby's card lists everyone's points, so only a change in play needs telling.
        if changed and turn.table.began:
            turn.tell(PointsGiven(tuple(changed), tuple(numbers.items())))
