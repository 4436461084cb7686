"""What a seat keeps, and what it drops, when the character in it changes."""

from dataclasses import replace

from engine.scripted import equipping, gear_edits
from engine.scripted.board import Board, ScriptedTurn
from engine.scripted.combatant import Combatant
from engine.sides import put
from engine.table import seating
from engine.table.people import Seat, Words
from engine.table.state import Table


def newcomer(board: Board) -> Combatant:
    """A player's numbers in this scene, before any are entered."""
    return Combatant(weapons_idle=equipping.leaves_weapons_idle(board.calls_for))


def take_new_seat(turn: ScriptedTurn, seat: Seat, former: Seat | None) -> None:
    """Starts a player's new seat from the one they had, on the other side or before leaving."""
    board, seated = turn.board, {each.id for each in turn.table.seats}
    # A seat that they had in the last scene may since have been given to someone else.
    left = (n for n, each in board.combatants.items() if each.player == turn.me and n not in seated)
    earlier = former.id if former else next(left, None)
    others = {n: each for n, each in board.combatants.items() if n != earlier}
    combatant = newcomer(board) if earlier is None else board.combatant(earlier)
    authors = (*seat.authors, *(former.authors if former else combatant.authors))
    seating.put_seat(turn, replace(seat, authors=tuple(dict.fromkeys(authors))))
    combatant = replace(combatant, authors=())
    points = {seat.id if n == earlier else n: given for n, given in board.points.items()}
    turn.board = replace(board, combatants=others | {seat.id: combatant}, points=points)
    forget_the_sheets_stats(turn, seat)


def note_who_left(before: Table, turn: ScriptedTurn) -> None:
    """Marks each leaver's numbers as theirs. Their gear is kept only if some of it is lost."""
    seated = {seat.id for seat in turn.table.seats}
    for seat in before.seats:
        old = turn.board.combatants.get(seat.id)
        if old and seat.id not in seated and not seat.npc:
            kept = replace(old, authors=seat.authors) if old.missing else newcomer(turn.board)
            player = seat.holder if old.player is None else old.player
            turn.board = turn.board.with_combatant(seat.id, replace(kept, player=player))


def forget_empty_seats(turn: ScriptedTurn) -> None:
    """Drops the numbers of those who have left, but for players with losses or points to keep."""
    seated, points = {seat.id for seat in turn.table.seats}, turn.board.points
    kept = {
        seat: combatant
        for seat, combatant in turn.board.combatants.items()
        if seat in seated
        or (combatant.player is not None and (combatant.missing or seat in points))
    }
    if len(kept) < len(turn.board.combatants):
        turn.board = replace(turn.board, combatants=kept)


def forget_the_sheets_stats(turn: ScriptedTurn, seat: Seat) -> None:
    old = turn.board.combatant(seat.id)
    combatant = replace(old, stat=Words(), called=(), lacking=(), own=None)
    turn.board = turn.board.with_combatant(seat.id, combatant)


def forget_the_stats_called_for(turn: ScriptedTurn) -> None:
    """Drops a scene's calls for stats, and with them its reason to leave weapons idle."""
    combatants = {
        seat: replace(each, called=(), lacking=(), weapons_idle=False)
        for seat, each in turn.board.combatants.items()
    }
    turn.board = replace(turn.board, calls_for=(), combatants=combatants)


def forget_lost_gear(turn: ScriptedTurn, seat: Seat) -> None:
    """Drops what a seat's last character had lost, and what they rolled instead."""
    held = tuple(turn.board.gear_left(seat.id))
    board = gear_edits.without_losses(turn.board, seat.id, turn.board.gear_lost(seat.id))
    combatant = replace(board.combatant(seat.id), carried=held, stand_ins=())
    turn.board = board.with_combatant(seat.id, combatant)


def forget_the_foes_wounds(turn: ScriptedTurn) -> None:
    """Drops the strikes that carried over with foes who have gone. What was typed since stays."""
    board = turn.board
    if board.wounds[0]:
        turn.board = replace(
            board,
            wounds=put(board.wounds, 0, 0),
            strikes=put(board.strikes, 0, board.strikes_despite_wounds[0]),
            strikes_despite_wounds=put(board.strikes_despite_wounds, 0, None),
        )


def make_way_for_another_foe(turn: ScriptedTurn, seat: Seat, brings_a_sheet: bool) -> Seat:
    """Takes a foe's numbers, sheet and losses off its seat.

    Between two foes with no sheet the gear and means stay, since the GM typed them apart.
    """
    forget_lost_gear(turn, seat)
    old = turn.board.combatant(seat.id)
    if seat.sheet is not None or brings_a_sheet:
        old, seat = replace(old, carried=()), seating.rewrite(turn, seat, means="")
    turn.board = turn.board.with_combatant(seat.id, Combatant(None, old.items, old.carried))
    seating.attach_sheet(turn, seat, None)
    if len(turn.table.team(0)) == 1:
        forget_the_foes_wounds(turn)
    return turn.table.seat(seat.id)
