"""What the winner should give up. It is advice only."""

from typing import Literal, TypeAlias

from engine.scripted.board import Board, Phase
from engine.scripted.exchange import Standing
from engine.sides import Side
from engine.table.concealing import ApparentHealth
from engine.table.state import Table

Compromise: TypeAlias = Literal["none", "minor", "real", "major"]

_OWED: dict[ApparentHealth, Compromise] = {
    ApparentHealth.UNHURT: "none",
    ApparentHealth.HURT: "minor",
    ApparentHealth.BADLY_HURT: "real",
}


def compromise(standing: Standing, winner: Side) -> Compromise:
    """How much the winner should give up, by the share of their strikes that they lost."""
    return _OWED.get(ApparentHealth.of(standing.strikes[winner], standing.full[winner]), "major")


def has_stakes(table: Table) -> bool:
    """Whether there is anything to compromise over. A duel with no goals is only a game."""
    return table.gm is not None or any(goal.text for goal in table.goals)


def is_owed(table: Table, board: Board) -> bool:
    """Whether a compromise is due: after a draw or a win with strikes lost, but not one roll."""
    if table.ending is None or not has_stakes(table):
        return False
    if board.phase is Phase.CONTEST and not board.contest.settles:
        return False
    winner = table.ending.winner
    return winner is None or compromise(board.position.standing, winner) != "none"
