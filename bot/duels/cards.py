"""The Duel page of `/feint`, and the form that issues a challenge."""

from bot.duels.records import RECORDS
from bot.kit.card import Card, Form, FormField, Menu, buttons, loose_button, menus, says
from bot.kit.custom_id import loose_control
from bot.scripted.cards import duel_terms, forms
from bot.scripted.cards.dice_words import dice_words
from bot.table.cards.frame import BACK_HOME
from engine import limits
from engine.scripted.ruleset import Ruleset


def duel(others_are_here: bool) -> Card:
    """The Duel page. In one's own DM with Feint, nobody else is there to be challenged."""
    ways = [
        loose_button("Anyone" if others_are_here else "By a code", "challenge"),
        loose_button("The computer", "practice"),
    ]
    whom = Menu("Challenge someone", loose_control("challenge", "someone"))
    return (
        Card("Duel")
        + menus(whom if others_are_here else None)
        + says("One against one, with no GM. Whom do you take on?")
        + buttons(*ways)
        + buttons(
            loose_button("Start a cup", "cup-start") if others_are_here else None,
            RECORDS,
            BACK_HOME,
        )
    )


def challenge(opponent: int | None, ruleset: Ruleset) -> Form:
    dice = dice_words(ruleset)
    fields = (
        FormField("modifier", f"Your {dice.number}, or empty for even terms", "", dice.number_hint),
        FormField("goal", "Your goal", "", "What winning would get", limits.GOAL, long=True),
        forms.gear_field("", dice.gear_hint),
        *duel_terms.fields(),
    )
    args = [opponent] if opponent else []
    return Form("Challenge", loose_control("challenge!", *args), fields)
