"""Whether a struggle earns the player characters experience."""

from enum import Enum, auto

from engine.survival.board import Board
from engine.table.state import Table


class Experience(Enum):
    DUE = auto()
    BY_CONTEST = auto()
    """A creature was beaten, but in the way that earns none."""
    NONE = auto()


def experience(table: Table, board: Board) -> Experience:
    winner = table.ending.winner if table.ending else None
    beaten = (seat for seat in table.seats if winner not in (None, seat.side))
    if not any(seat.npc and not board.fighters[seat.id].obstacle for seat in beaten):
        return Experience.NONE
    return Experience.BY_CONTEST if board.in_contest else Experience.DUE
