"""Which creatures earn the player characters experience."""

from enum import Enum, auto

from engine.survival.board import Board
from engine.table.people import Seat
from engine.table.state import Table


class Experience(Enum):
    DUE = auto()
    BY_CONTEST = auto()
    """The creature was beaten by contest, which earns none."""
    NONE = auto()


def experience(table: Table, board: Board) -> dict[int, Experience]:
    """What each of the Guide's creatures earns, by seat. An obstacle is no creature."""
    creatures = (s for s in table.seats if s.npc and not board.fighters[s.id].obstacle)
    return {seat.id: _earned(table, board, seat) for seat in creatures}


def _earned(table: Table, board: Board, seat: Seat) -> Experience:
    if board.position.conditions[seat.id].out and seat.id not in board.position.losers:
        return Experience.DUE
    if seat.out or table.ending is None or table.ending.winner in (None, seat.side):
        return Experience.NONE
    return Experience.BY_CONTEST if board.in_contest else Experience.DUE
