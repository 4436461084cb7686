"""A duel's terms: on its lobby, on its first picker, and as a form."""

from bot.kit.card import Card, Form, FormField, Option, says
from bot.kit.custom_id import control
from bot.kit.text import listed, signed
from bot.scripted.cards import forms
from bot.scripted.cards.dice_words import dice_words
from engine.scripted.board import Board, ScriptedView
from engine.scripted.dice_systems import system_of
from engine.scripted.duel_terms import numbers_of
from engine.scripted.ruleset import Ruleset
from engine.table.competition import BEST_OF
from engine.table.preferences import Caps


def caps(most: Caps, ruleset: Ruleset) -> str:
    """A server's caps on duels, in the words of a ruleset's dice."""
    dice, written = dice_words(ruleset), system_of(ruleset).write_number
    limits = (
        "" if most.modifier is None else f"{dice.number} {written(most.modifier)}",
        "" if most.strikes is None else dice.score(most.strikes),
        "" if most.gear is None else f"gear {signed(most.gear)}",
    )
    return listed(filter(None, limits))


def lobby_note(board: Board) -> Card:
    if board.even:
        return says("⚖️ Even terms: both play with the challenger’s numbers and gear.")
    return says(f"⚖️ At most: {caps(board.caps, board.ruleset)}." if board.caps != Caps() else "")


def chances(view: ScriptedView) -> str:
    """The viewer's odds at the start, unless the numbers have since been changed."""
    numbers, odds = numbers_of(view.table, view.board), view.board.odds
    if len(set(numbers)) == 1:
        return "⚖️ Your numbers are the same, so the odds are even."
    if odds is None or odds.numbers != numbers:
        return "⚖️ The numbers differ. **Manage** has the odds."
    mine, theirs = odds.wins[::-1] if view.side else odds.wins
    return f"⚖️ Scripting at random, you win {mine:.0%} and lose {theirs:.0%}."


def fields(even: bool = False, best_of: int = 1) -> tuple[FormField, FormField]:
    terms = (
        Option("Each brings their own", "own"),
        Option("Even terms", "even", "Both get your numbers and gear"),
    )
    matches = tuple(Option(f"Best of {n}" if n > 1 else "One duel", str(n)) for n in BEST_OF)
    return (
        FormField("even", "Numbers", options=terms).with_value("even" if even else "own"),
        FormField("best_of", "Match", options=matches).with_value(str(best_of)),
    )


def form(view: ScriptedView) -> Form:
    best_of = view.table.match.best_of if view.table.match else 1
    terms = *fields(view.board.even, best_of), forms.length_field(view.board)
    return Form("Duel terms", control(view, "duel-terms!"), terms)
