"""What the winner should give up. It is advice only."""

from typing import Literal, TypeAlias

from engine.scripted.board import Board, Phase
from engine.scripted.exchange import Standing
from engine.sides import Side
from engine.table.state import Table

Compromise: TypeAlias = Literal["none", "minor", "real", "major"]


def compromise(standing: Standing, winner: Side) -> Compromise:
    left, full = standing.strikes[winner], standing.full[winner]
    if left >= full:
        return "none"
    if 2 * left > full:
        return "minor"
    return "real" if 4 * left > full else "major"


def is_owed(table: Table, board: Board) -> bool:
    """A draw has its price, and so has a win with strikes lost. One roll is all or nothing."""
    if table.ending is None or (board.phase is Phase.CONTEST and not board.contest.settles):
        return False
    winner = table.ending.winner
    return winner is None or compromise(board.position.standing, winner) != "none"
