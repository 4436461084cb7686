"""What comes of a conflict: its terms or outcome on the closing card, and the next scene."""

from collections.abc import Sequence

from bot.kit.card import (
    Button,
    Card,
    Form,
    FormField,
    Menu,
    Option,
    buttons,
    fine_print,
    menus,
    paged,
    says,
)
from bot.kit.custom_id import CustomId, control
from bot.kit.descriptions import quoted
from bot.kit.text import bold, escape, listed, person
from bot.table.cards.game import GAME_CARDS
from engine import limits
from engine.games import GAMES
from engine.services.referee import AnyView
from engine.table.aftermath import answerers, may_offer
from engine.table.state import Mode, Table


def outcome(table: Table) -> Card:
    """The outcome that was settled, or else the terms that are on offer."""
    settled, offer, by = table.aftermath.outcome, table.aftermath.offer, table.aftermath.answered_by
    if settled.text and settled.by is not None:
        author = person(table, settled.by)
        whose = f"Written by {author}."
        if by is not None:
            whose = f"Proposed by {author}, and accepted by {person(table, by)}."
        return says("📜 **What comes of it**", quoted(settled), whose)
    if offer.text and offer.by is not None:
        asked = listed((person(table, who) for who in answerers(table, offer.by)), "or")
        return says(
            f"🤝 {person(table, offer.by)} proposes these terms, for {asked} to accept:",
            quoted(offer),
        )
    return Card()


def settling(view: AnyView) -> Card:
    """The closing card's part: the outcome so far, and the buttons that settle it."""
    table, aftermath = view.table, view.table.aftermath
    if aftermath.offer.text:
        return outcome(table) + buttons(
            Button("Accept", control(view, "accord", aftermath.revision, 1), "success"),
            Button("Refuse", control(view, "accord", aftermath.revision, 0)),
        )
    offering = any(may_offer(table, who) and answerers(table, who) for who in table.players)
    if aftermath.outcome.text or not (offering and GAMES[view.game].compromises(table, view.board)):
        return outcome(table)
    winner = table.ending.winner if table.ending else None
    loser = "Either side" if winner is None else escape(table.side_name(0 if winner else 1))
    by = aftermath.answered_by
    or_the_gm = "" if table.gm is None else ", or the GM writes the outcome under Manage"
    return says(
        "" if by is None else f"✋ {person(table, by)} set the last terms aside.",
        f"{loser} can propose the terms{or_the_gm}.",
    ) + buttons(Button("Propose terms", control(view, "offer")))


def terms_form(view: AnyView) -> Form:
    hint, text = "What your side gets, or what winning costs them", view.table.aftermath.offer.text
    field = FormField("terms", "The compromise", text, hint, limits.OUTCOME, True, long=True)
    return Form("Propose terms", control(view, "offer!"), (field,))


def outcome_form(view: AnyView) -> Form:
    text, hint = view.table.aftermath.outcome.text, "It goes on the card, and in the transcript"
    field = FormField("outcome", "What comes of it?", text, hint, limits.OUTCOME, long=True)
    return Form("The outcome", control(view, "outcome!"), (field,))


def next_scene_button(view: AnyView) -> Button | None:
    """The Next scene button. Once a scene has followed, only Manage offers another."""
    table = view.table
    if table.gm is None or GAMES[view.game].next_scene is None or table.followed_by:
        return None
    return Button("Next scene", control(view, "scene"), "primary")


def next_scene(
    view: AnyView,
    sequel: AnyView,
    carried: frozenset[str],
    prepared: Sequence[Option],
    page: int,
) -> Card:
    """The GM's Next scene panel. `sequel` is the lobby that would open with the same foes.

    Each control holds the choices so far, so nothing is stored meanwhile.
    """
    table, game = view.table, GAME_CARDS[view.game]

    def control_for(verb: str, carrying: frozenset[str], *more: str) -> CustomId:
        return control(view, verb, table.followed_by or "", "+".join(sorted(carrying)), *more)

    switches = (
        Button(
            f"Lost {game.loss_name(view, loss)}: "
            + ("carried over" if loss in carried else "restored"),
            control_for("scene", carried ^ {loss}, str(page)),
        )
        for loss in game.losses
    )
    pages = paged(prepared)
    shown = pages[page % len(pages)]
    menu = Menu("One of your encounters", control_for("scene-to", carried), shown)
    more = Button("More", control_for("scene", carried, str((page + 1) % len(pages))))
    same, new = (control_for("scene-to", carried, foes) for foes in ("same", "new"))
    ways = [Button("New foes", new, "primary"), Button("Same foes", same)]
    if len(pages) > 1:
        ways.append(more)
    return (
        Card("Next scene", footer=table.label)
        + _seating(table, sequel.table)
        + game.carries_over(sequel)
        + says("Tap a loss to carry it over, then choose what they meet." if game.losses else "")
        + Card(rows=tuple((switch,) for switch in switches))
        + menus(menu if shown else None)
        + (buttons(*ways) if table.mode is Mode.GM else buttons(Button("Open it", same, "primary")))
        + fine_print("This does not seal the conflict that has ended.")
    )


def _seating(table: Table, sequel: Table) -> Card:
    """Who goes on to the next scene, and who does not."""
    going_on = {seat.id for seat in sequel.seats}
    party = listed(bold(sequel.name(seat.id)) for seat in sequel.seats if not seat.npc)
    left = listed(escape(table.name(seat.id)) for seat in table.seats if seat.id not in going_on)
    return says(
        f"A new lobby opens, with {party or 'nobody'} already seated.",
        f"Not seated: {left}." if left else "",
    )
