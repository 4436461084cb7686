"""Who leads a side: whoever took the lead, or else the member with the best usual modifier."""

from dataclasses import replace

from engine.scripted.board import Board, ScriptedTurn
from engine.sides import SIDES, Side
from engine.table.people import Seat
from engine.table.state import Table


def starters(table: Table, board: Board, side: Side) -> list[Seat]:
    """A side's members, without those who came after play began."""
    team = table.team(side)
    return [seat for seat in team if seat.id in board.began_with or not board.began_with]


def rightful_lead(table: Table, board: Board, side: Side) -> Seat | None:
    """The member who leads by today's numbers. Among equals it is the first to have joined.

    The GM's side is led by the foe that the GM set up first.
    """
    team = starters(table, board, side)
    if not team:
        return None
    if team[0].npc or team[0].took_the_lead:
        return team[0]

    def rank(seat: Seat) -> tuple[float, int]:
        modifiers = board.combatant(seat.id).modifiers
        return (modifiers.usual if modifiers else float("-inf")), -seat.id

    return max(team, key=rank)


def seat_leads_first(turn: ScriptedTurn) -> None:
    """Puts each side of a lobby in its turn order: the lead, then the others as they joined."""
    for side in SIDES:
        table, lead = turn.table, rightful_lead(turn.table, turn.board, side)
        if lead is None or lead.took_the_lead:
            continue
        others = sorted((s for s in table.team(side) if s is not lead), key=lambda seat: seat.id)
        if (lead, *others) != table.team(side):
            in_order = iter((lead, *others))
            seats = tuple(next(in_order) if seat.side == side else seat for seat in table.seats)
            turn.table = replace(table, seats=seats)
