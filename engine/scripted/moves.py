"""What a side brings to a revealed exchange: its actor's number, their gear, and help."""

from dataclasses import replace

from engine.scripted.board import Adjustment, Board
from engine.scripted.dice_systems import system_of
from engine.scripted.exchange import cells
from engine.scripted.rolls import Move
from engine.scripted.ruleset import Cell, Ruleset
from engine.sides import Pair, Side
from engine.table.state import Table


def move_of(table: Table, board: Board, slot: int, side: Side, adjusted: Adjustment) -> Move:
    """What a side brings to one of this round's revealed exchanges."""
    seat, action = board.round.actors[side][slot], board.round.reveals[slot].actions[side]
    helpers = len(lenders(table, board, slot, side, adjusted))
    if adjusted.helper is not None:
        helpers += 1
    modifier = (
        adjusted.modifier_or(board.after_disarms(seat).modifier(action))
        + board.gear_bonus(seat, action, adjusted.gear)
        + helpers * system_of(board.ruleset).help_bonus
    )
    gear = board.gear_used(seat, action, adjusted.gear).values()
    bonuses = [bonus for item in gear for bonus in item.used_for(action)]
    successes = [bonus.amount for bonus in bonuses if bonus.in_successes]
    return Move(
        action,
        modifier,
        adjusted.edge,
        bonus_successes=sum(amount for amount in successes if amount > 0),
        lost_successes=sum(-amount for amount in successes if amount < 0),
        versus=adjusted.versus,
    )


def is_versus(board: Board) -> bool:
    """Whether the two lone rolls of the present exchange have been made a contest."""
    return any(adjusted.versus for adjusted in board.stakes.adjusted)


def present_tests(board: Board) -> Pair[Cell]:
    """The cell that each side plays in the present exchange."""
    return cells(board.ruleset, board.round.shown.actions, is_versus(board))


def uses_other_gear(table: Table, board: Board, side: Side) -> bool:
    """Whether the gear chosen for the present roll gives other bonuses than the listed gear."""
    adjusted, slot = board.stakes.adjusted[side], board.round.slot
    if adjusted.gear is None:
        return False
    as_listed = move_of(table, board, slot, side, replace(adjusted, gear=None))
    return move_of(table, board, slot, side, adjusted) != as_listed


def most_lenders(ruleset: Ruleset) -> int:
    """How many teammates are assumed to help with each roll."""
    return 0 if ruleset.options.no_helping else system_of(ruleset).assumed_helpers


def assumed_lenders(table: Table, ruleset: Ruleset, actor: int) -> tuple[int, ...]:
    """The seats that are assumed to help an actor: those who follow in the team's order."""
    if not (most := most_lenders(ruleset)):
        return ()
    team = [seat.id for seat in table.team(table.seat(actor).side)]
    at = team.index(actor)
    teammates = (*team[at + 1 :], *team[:at])
    return tuple(seat for seat in teammates if not table.seat(seat).out)[:most]


def lenders(
    table: Table, board: Board, slot: int, side: Side, adjusted: Adjustment
) -> tuple[int, ...]:
    """The seats whose assumed help counts in a revealed exchange."""
    if not board.rolls(side, slot):
        return ()
    assumed = assumed_lenders(table, board.ruleset, board.round.actors[side][slot])
    return tuple(seat for seat in assumed if seat not in adjusted.struck_lenders)
