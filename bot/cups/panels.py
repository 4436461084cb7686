"""A cup's private cards: starting one, one's own match, and Manage."""

from collections.abc import Mapping, Sequence

from bot.cups.cards import control
from bot.kit.card import (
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

_CANNOT_BE_UNDONE = {
    "leave": ("Withdraw", "You are out of the cup, and your opponent goes through."),
    "cancel": ("Cancel the cup", "It ends now with no champion, and so do its matches."),
}


def start_form(house: Mapping[str, str], default: str) -> Form:
    choices = paged([*options.ruleset_options(house).values()])[0]
    usual, hint = span(limits.CUP_DEADLINE), "5m to play live, or 2 days"
    fields = (
        duel_terms.fields()[1],
        FormField("ruleset", "Rules", options=choices).with_value(default),
        FormField("deadline", "Time for each move, before it forfeits", usual, hint),
    )
    return Form("Start a cup", CustomId("cup-start!"), fields)


def own_match(duel: AnyView | None) -> Card:
    """Says where someone's match is played. `duel` is None while they lack an opponent."""
    if duel is None:
        return says("You are through. Feint will mention you when your next match begins.")
    if duel.table.place.awaits_thread:
        return says(f"{bold(duel.table.title)} begins as soon as Discord makes its thread.")
    return says(f"{bold(duel.table.title)} is in {venue(duel.table)}.", conflict.standing(duel))


def manage(cup: Cup, actor: Actor) -> Card:
    card, row = Card("Manage the cup"), list[Button]()
    if cup.bout_of(actor.user) is not None:
        row.append(_ask_first(cup, "leave"))
    if cup.is_run_by(actor) and not cup.over:
        matches = [
            Option(" vs ".join(cup.name(n or 0) for n in bout.sides), f"{slot.round}.{slot.place}")
            for slot, bout in cup.bracket.bouts()
            if bout.under_way
        ]
        card += _menus_of(matches, "Award a match", "Award another match", cup, "cup-award")
        if cup.still_in:
            row.append(Button("Remove a player", control(cup, "cup-players")))
        row.append(_ask_first(cup, "cancel"))
    card += in_rows(row)
    return card + says("The cup runs itself." if card.rows else "There is nothing for you to do.")


def _ask_first(cup: Cup, what: str) -> Button:
    label, _meaning = _CANNOT_BE_UNDONE[what]
    return Button(label, control(cup, "cup-sure", what), "danger")


def _menus_of(options: Sequence[Option], first: str, later: str, cup: Cup, verb: str) -> Card:
    """As many menus as the options need, labelled `first` and then `later`."""
    return menus(
        *(
            Menu(later if number else first, control(cup, verb, number), page)
            for number, page in enumerate(paged(options))
            if page
        )
    )


def whom_to_remove(cup: Cup) -> Card:
    players = [Option(cup.name(n), str(cup.entrants[n].user)) for n in cup.still_in]
    choice = _menus_of(players, "Choose a player", "More players", cup, "cup-remove")
    return says("Whom do you take out of the cup?") + choice + buttons(_back(cup))


def about_to_remove(cup: Cup, user: int) -> Card:
    number = cup.number_of(user)
    name = bold(cup.name(number)) if number else "That player"
    meaning = "Their opponent goes through, and it cannot be undone."
    if cup.stage is CupStage.OPEN:
        meaning = "They can join again until it begins."
    yes = control(cup, "cup-removed", user, cup.stage)
    return frame.are_you_sure(
        "Remove", f"{name} will be out of the cup. {meaning}", _back(cup), yes
    )


def who_wins(cup: Cup, slot: Slot) -> Card:
    sides = (number for number in cup.bracket[slot].sides if number is not None)
    row = [Button(cup.name(n), control(cup, "cup-awarded", *slot, n), "danger") for n in sides]
    return says("Who goes through? It cannot be undone.") + in_rows([_back(cup), *row])


def are_you_sure(cup: Cup, what: str) -> Card:
    return frame.are_you_sure(
        *_CANNOT_BE_UNDONE[what], _back(cup), control(cup, f"cup-{what}", "sure")
    )


def _back(cup: Cup) -> Button:
    return Button("Back", control(cup, "cup-manage", "here"))
