"""What a side starts with: typed strikes, or else the length, or else its lead's number."""

from dataclasses import replace

from engine.scripted.board import Board
from engine.scripted.dice_systems import system_of
from engine.scripted.lead import rightful_lead
from engine.sides import Pair, Side, both, put
from engine.table.state import Table


def starting_strikes(table: Table, board: Board, side: Side) -> int | None:
    """The strikes that a side starts with, by what has been said so far. None if not yet known."""
    if typed := typed_strikes(board, side):
        return typed
    untyped = board.length.strikes or _by_the_book(table, board, side)
    return None if untyped is None else capped_and_wounded(board, side, untyped)


def capped_and_wounded(board: Board, side: Side, strikes: int) -> int:
    """Strikes that nobody typed, within the server's cap and less what earlier scenes took."""
    return max(1, min(strikes, board.caps.strikes or strikes) - board.wounds[side])


def are_rolled(board: Board, side: Side) -> bool:
    """Whether a side's starting strikes come from a roll at Begin."""
    given = typed_strikes(board, side) or board.length.strikes
    return system_of(board.ruleset).rolls_for_strikes and not given


def _by_the_book(table: Table, board: Board, side: Side) -> int | None:
    if rolled := board.strikes_rolls[side]:
        return rolled.strikes
    lead = rightful_lead(table, board, side)
    if lead is None:
        return None
    combatant = board.combatant(lead.id)
    if combatant.modifiers is None or (combatant.relative and not table.team(1)):
        return None
    return system_of(board.ruleset).starting_strikes(combatant.modifiers.usual)


def typed_strikes(board: Board, side: Side) -> int | None:
    """The strikes that were typed for this scene, or for an earlier one less the wounds since."""
    if for_this_scene := board.strikes_despite_wounds[side]:
        return for_this_scene
    typed = board.strikes[side]
    return max(1, typed - board.wounds[side]) if typed else None


def strikes_as_typed(board: Board) -> Pair[int | None]:
    """The last number that was typed for each side, with no wounds taken off."""
    return both(lambda side: board.strikes_despite_wounds[side] or board.strikes[side])


def with_typed_strikes(board: Board, side: Side, strikes: int | None) -> Board:
    """The board with a side's starting strikes typed or, with None, the last typed taken back."""
    if strikes == typed_strikes(board, side):
        return board
    if board.strikes_despite_wounds[side] or (board.wounds[side] and strikes):
        despite_wounds = put(board.strikes_despite_wounds, side, strikes)
        return replace(board, strikes_despite_wounds=despite_wounds)
    return replace(board, strikes=put(board.strikes, side, strikes))
