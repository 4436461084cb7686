"""What a party, and any foe that stays, takes from one scripted conflict into the next."""

from dataclasses import replace

from engine.scripted.board import Board, Contest
from engine.scripted.combatant import Combatant
from engine.scripted.conflict_kinds import GENERAL
from engine.scripted.lobby import rematch
from engine.scripted.points import points_left
from engine.scripted.starting_strikes import strikes_as_typed
from engine.sides import Side, both
from engine.table.people import Seat
from engine.table.state import Mode, Table

GEAR, STRIKES = "gear", "strikes"
"""The losses that can carry over."""


def next_scene(table: Table, board: Board, carried: frozenset[str]) -> Board:
    """The next lobby's board. `table` is the new one, which holds only the seats that go on."""
    foes_have_gone = table.mode is Mode.GM and not table.team(0)

    def combatant(seat: Seat) -> Combatant:
        old = board.combatant(seat.id)
        if foes_have_gone:
            old = old.back_to_own_numbers()
        missing = board.gear_lost(seat.id) if GEAR in carried else ()
        return replace(old, missing=missing, player=None if seat.npc else seat.holder)

    def wounds(side: Side) -> int:
        if STRIKES not in carried or not table.team(side):
            return 0
        standing = board.position.standing
        earlier = 0 if board.strikes_despite_wounds[side] else board.wounds[side]
        return max(0, earlier + standing.full[side] - standing.strikes[side])

    # A roll that was still waiting at the end never counted, and nor do its points.
    settled = replace(board, rolled=None)
    fresh = replace(
        rematch(table, board),
        combatants={seat.id: combatant(seat) for seat in table.seats},
        wounds=both(wounds),
        strikes=strikes_as_typed(board),
        strikes_despite_wounds=(None, None),
        points={
            seat.id: dict(left) for seat in table.seats if (left := points_left(settled, seat.id))
        },
    )
    if foes_have_gone:
        # These were chosen for the opposition that has gone.
        return replace(
            fresh,
            kind=GENERAL,
            styles=(None, None),
            strikes=(None, None),
            contest=Contest(),
            calls_for=(),
        )
    return fresh
