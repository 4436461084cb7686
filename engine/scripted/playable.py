"""Refuses any command that leaves a conflict with numbers that its dice cannot roll."""

from engine.errors import located
from engine.scripted.board import Board, Phase, ScriptedTurn
from engine.scripted.dice_systems import system_of
from engine.sides import SIDES


def expect_playable(before: Board, turn: ScriptedTurn) -> None:
    """Checks what has changed since `before`: the members, the ruleset or the present roll."""
    table, board = turn.table, turn.board
    system = system_of(board.ruleset)
    has_new_rules = board.ruleset is not before.ruleset
    for seat in table.seats:
        # Only those who changed, or two who must each join again would wait for each other.
        is_changed = board.combatants.get(seat.id) is not before.combatants.get(seat.id)
        if is_changed or has_new_rules:
            with located(table.name(seat.id)):
                system.check_member(board.after_disarms(seat.id))
    if board.phase is Phase.REVEALED and board.stakes.revision != before.stakes.revision:
        as_proposed = board.stakes.accepting(*SIDES)
        for side in SIDES:
            actor, action = board.actor(side), board.round.shown.actions[side]
            adjusted = as_proposed.adjusted[side]
            number = adjusted.modifier_or(board.after_disarms(actor).modifier(action))
            system.check_roll(number + board.gear_bonus(actor, action, adjusted.gear))
