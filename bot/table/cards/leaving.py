"""What a card adds for someone who may decline their place, and for a lobby about to lapse."""

from bot.kit.card import Button, Card, buttons, says
from bot.kit.custom_id import panel_control
from bot.kit.phone import with_button_last
from bot.kit.text import people, when
from engine.services.referee import AnyView
from engine.table.deadlines import due
from engine.table.state import Stage


def decline(view: AnyView) -> Button:
    return Button("Decline", panel_control(view, "turn-down"))


def with_ways_out(view: AnyView, card: Card) -> Card:
    """Adds Decline and Keep it open to the live card, where they apply."""
    table = view.table
    if table.conscripts and table.stage is not Stage.SEALED:
        named = people(table, table.conscripts)
        card = with_button_last(card, decline(view))
        card += says(f"{named} can play on from here, or tap **Decline**.")
    if table.stage is Stage.LOBBY and table.clock.reminded and (lapses := due(table)):
        card += buttons(Button("Keep it open", panel_control(view, "keep-open"), "success"))
        card += says(f"⏰ It lapses {when(lapses)}.")
    return card


def with_decline(view: AnyView, card: Card) -> Card:
    """Adds Decline to a private card, which may be the first that its reader hears of a seat."""
    if view.viewer not in view.table.conscripts:
        return card
    offer = says("You were given this place. If you do not want it, tap **Decline**.")
    return with_button_last(card, decline(view)) + offer
