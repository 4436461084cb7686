"""What a scripted conflict's party and foes would take into the next scene."""

from bot.kit.card import Card, says
from bot.kit.text import escape
from bot.scripted.cards import lobby, points, words
from bot.scripted.cards.dice_words import dice_words
from engine.scripted.board import ScriptedView
from engine.sides import SIDES, Side
from engine.table.state import Mode


def carries_over(sequel: ScriptedView) -> Card:
    """The losses that were chosen, the points that are left, and who goes back to which stat."""
    has_foes = sequel.table.mode is Mode.GM
    party_sides: tuple[Side, ...] = (1,) if has_foes else SIDES
    party = "; ".join(lobby.losses(sequel, party_sides))
    foes = "; ".join(lobby.losses(sequel, (0,))) if has_foes else ""
    strikes = dice_words(sequel.board.ruleset).strikes
    return says(
        f"Carried over: {party}." if party else f"They start with all their {strikes} and gear.",
        f"With **Same foes**: {foes}." if foes else "",
        points.held(sequel),
        _own_numbers(sequel),
    )


def _own_numbers(sequel: ScriptedView) -> str:
    """What those who rolled this scene's called-for stats would roll against new foes."""
    numbers = []
    for seat in sequel.table.seats:
        if own := sequel.board.combatant(seat.id).own:
            rolled = words.modifiers(sequel.board.ruleset, own.modifiers)
            stat = f"{escape(words.stat(own.stat.text))} {rolled}"
            numbers.append(f"{escape(sequel.table.name(seat.id))} would roll {stat.strip()}")
    return f"With **New foes**: {'; '.join(numbers)}." if numbers else ""
