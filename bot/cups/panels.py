"""A cup's private cards: starting one, one's own match, and Manage."""

from collections.abc import Mapping

from bot.cups.cards import control
from bot.kit.card import (
    OPTIONS_IN_A_MENU,
    Button,
    Card,
    Form,
    FormField,
    Menu,
    Option,
    buttons,
    menus,
    paged,
    says,
)
from bot.kit.custom_id import CustomId
from bot.kit.phone import in_rows
from bot.kit.text import bold, span, venue
from bot.scripted.cards import duel_terms, options
from bot.table.cards import conflict, frame
from engine import limits
from engine.cups.bracket import Slot
from engine.cups.cup import Cup, CupStage
from engine.services.referee import AnyView
from engine.table.turn import Actor

STARTED = says("The cup is open below. Tap **Begin** on it once the players have joined.")

_ENDINGS = {
    "leave": ("Withdraw", "You are out of the cup, and your opponent goes through."),
    "cancel": ("Cancel the cup", "It ends now with no champion, and so do its matches."),
}


def start_form(house: Mapping[str, str], default: str) -> Form:
    choices = paged([*options.ruleset_options(house).values()])[0]
    usual, hint = span(limits.CUP_DEADLINE), "5m to play live, or 2 days"
    fields = (
        duel_terms.fields()[1],
        FormField("ruleset", "Rules", options=choices).holding(default),
        FormField("deadline", "Time for each move, before it forfeits", usual, hint),
    )
    return Form("Start a cup", CustomId("cup-start!"), fields)


def own_match(duel: AnyView | None) -> Card:
    """Where someone's match is played. `duel` is None while they lack an opponent."""
    if duel is None:
        return says("You are through. Feint will mention you when your next match begins.")
    if duel.table.place.awaits_thread:
        return says(f"{bold(duel.table.title)} begins as soon as Discord makes its thread.")
    return says(f"{bold(duel.table.title)} is in {venue(duel.table)}.", conflict.standing(duel))


def manage(cup: Cup, actor: Actor) -> Card:
    runs, card = cup.is_run_by(actor) and not cup.over, Card("Manage the cup")
    playing = cup.stage is CupStage.PLAYING
    matches = [
        Option(" vs ".join(cup.name(n or 0) for n in bout.sides), f"{slot.round}.{slot.place}")
        for slot, bout in cup.bracket.bouts()
        if runs and bout.under_way
    ]
    for at in range(0, len(matches), OPTIONS_IN_A_MENU):
        label = "Award another match" if at else "Award a match"
        some = tuple(matches[at : at + OPTIONS_IN_A_MENU])
        card += menus(Menu(label, control(cup, "cup-award", at), some))
    ways = ["leave"] * (playing and cup.bout_of(actor.user) is not None) + ["cancel"] * runs
    card += buttons(*(Button(_ENDINGS[w][0], control(cup, "cup-sure", w), "danger") for w in ways))
    return card + says("The cup runs itself." if card.rows else "There is nothing for you to do.")


def who_wins(cup: Cup, slot: Slot) -> Card:
    sides = (number for number in cup.bracket[slot].sides if number is not None)
    row = [Button(cup.name(n), control(cup, "cup-awarded", *slot, n), "danger") for n in sides]
    return says("Who goes through? It cannot be undone.") + in_rows([_back(cup), *row])


def are_you_sure(cup: Cup, what: str) -> Card:
    return frame.are_you_sure(*_ENDINGS[what], _back(cup), control(cup, f"cup-{what}", "sure"))


def _back(cup: Cup) -> Button:
    return Button("Back", control(cup, "cup-manage", "here"))
