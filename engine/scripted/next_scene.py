"""What a party, and any foe that stays, takes from one scripted conflict into the next."""

from dataclasses import replace

from engine.scripted.board import Board, Contest
from engine.scripted.combatant import Combatant
from engine.scripted.lobby import rematch
from engine.scripted.points import points_left
from engine.sides import Side, both
from engine.table.state import Mode, Table

GEAR, STRIKES = "gear", "strikes"
"""The losses that can carry over."""


def next_scene(table: Table, board: Board, carried: frozenset[str]) -> Board:
    """The next lobby's board. `table` is the new one, which holds only the seats that go on."""

    def combatant(seat: int) -> Combatant:
        old = board.combatant(seat)
        return replace(old, carried=tuple(board.gear_left(seat))) if GEAR in carried else old

    def wounds(side: Side) -> int:
        standing = board.position.standing
        lost = board.wounds[side] + standing.full[side] - standing.strikes[side]
        return max(0, lost) if STRIKES in carried and table.team(side) else 0

    fresh = replace(
        rematch(table, board),
        combatants={seat.id: combatant(seat.id) for seat in table.seats},
        wounds=both(wounds),
        points={
            seat.id: dict(left) for seat in table.seats if (left := points_left(board, seat.id))
        },
    )
    if table.mode is Mode.GM and not table.team(0):
        # These were chosen for the opposition that has gone.
        return replace(
            fresh, styles=(None, None), strikes=(None, None), contest=Contest(), calls_for=()
        )
    return fresh
