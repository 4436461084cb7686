"""Starting strikes that are rolled, as a pool's disposition is."""

from dataclasses import replace

from engine.dice import Dice
from engine.scripted.actions import Action
from engine.scripted.board import Board, ScriptedTurn
from engine.scripted.dice_systems import system_of
from engine.scripted.lead import rightful_lead
from engine.scripted.moves import assumed_lenders
from engine.scripted.rolls import Roll, StrikesRoll
from engine.scripted.starting_strikes import are_rolled
from engine.sides import SIDES, Pair, Side, both, put


def throw(board: Board, dice: Dice, side: Side, modifier: int) -> Roll:
    """A side's roll for starting strikes. In an even duel both sides throw the same dice."""
    thrower = 0 if board.even else side
    return system_of(board.ruleset).throw(dice, "disposition", thrower, 0, 0, modifier)


def roll_where_due(turn: ScriptedTurn) -> Pair[StrikesRoll | None]:
    """Rolls for each lead who has not rolled with their present numbers, and gives the rolls.

    The dice have addresses, so a corrected number keeps the faces that it has already shown.
    """
    rolls = both(lambda side: _roll_if_due(turn, side))
    for side in SIDES:
        if rolls[side]:
            kept = put(turn.board.strikes_rolls, side, rolls[side])
            turn.board = replace(turn.board, strikes_rolls=kept)
    return rolls


def _roll_if_due(turn: ScriptedTurn, side: Side) -> StrikesRoll | None:
    table, board, old = turn.table, turn.board, turn.board.strikes_rolls[side]
    lead = rightful_lead(table, board, side)
    numbers = board.combatant(lead.id).modifiers if lead else None
    if lead is None or numbers is None or not are_rolled(board, side):
        return None
    if old is None:
        lenders = assumed_lenders(table, board.ruleset, lead.id)
    else:  # The same members help as at Begin, whoever has come or gone since.
        lenders = tuple(old.seat if seat == lead.id else seat for seat in old.lenders)
    own = numbers.of(Action.ATTACK)
    modifier = own + len(lenders) * system_of(board.ruleset).help_bonus
    base = own if numbers.base is None else numbers.base
    if old and (old.roll.modifier, old.base) == (modifier, base):
        return None
    return StrikesRoll(lead.id, throw(board, turn.dice, side, modifier), base, lenders)
