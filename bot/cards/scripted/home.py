"""What the scripted conflict adds to `/feint`."""

from bot.cards.card import Button, Card, Form, FormField, Menu, buttons, says
from bot.cards.frame import BACK_HOME
from bot.cards.records import RECORDS
from bot.cards.scripted import duel_terms, forms, words
from bot.custom_id import CustomId
from engine import limits


def _button(label: str, verb: str, *args: str) -> Button:
    return Button(label, CustomId(verb, args=args))


PAGES = {
    "home": says("New here? **Learn by playing** is a short duel against the computer.")
    + buttons(Button("Learn by playing", CustomId("learn"), "primary"), _button("Duel", "duel")),
    "run": says("**Scripted conflict**", words.THE_GAME)
    + says(
        "You play the opposition, or with **Teams** players take both sides. **One roll** "
        "settles it at once."
    )
    + buttons(
        Button("Scripted", CustomId("run", args=("gm",)), "primary"),
        _button("Teams", "run", "teams"),
        _button("One roll", "run", "contest"),
    ),
    "characters": says("A saved sheet fills in your numbers. You can play without one.")
    + buttons(
        _button("d20 characters", "sheet-list", "character", "0"),
        _button("NPCs", "sheet-list", "npc", "0"),
    ),
    "rules": says(words.THE_GAME)
    + says(
        "Your **modifier** is a bonus from your sheet, like +5. You add it to each d20, and it is "
        "also how many **strikes** you start with. Your **means** are how you go about it.",
        "**Edge** is advantage or disadvantage: roll two dice, and keep the better or the worse.",
        "A **disarm** takes a piece of gear for the rest of the conflict.",
        "A winner who was hurt owes a **compromise**: the loser gets part of what they wanted.",
    )
    + buttons(_button("What beats what", "table")),
}


def duel(in_company: bool) -> Card:
    ways = [
        _button("Anyone" if in_company else "By a code", "challenge"),
        _button("The computer", "practice"),
    ]
    whom = (
        (Menu("Challenge someone", CustomId("challenge", args=("someone",))),) if in_company else ()
    )
    return (
        Card("Duel", rows=whom)
        + says("One against one, with no GM. Whom do you take on?")
        + buttons(*ways)
        + buttons(_button("Start a cup", "cup-start") if in_company else None, RECORDS, BACK_HOME)
    )


def challenge(opponent: int | None) -> Form:
    fields = (
        FormField("modifier", "Your modifier", "", forms.MODIFIER_HINT, required=True),
        FormField("goal", "Your goal", "", "What winning would get", limits.GOAL, long=True),
        forms.gear_field(""),
        *duel_terms.fields(),
    )
    return Form(
        "Challenge", CustomId("challenge!", args=(f"{opponent}",) if opponent else ()), fields
    )
