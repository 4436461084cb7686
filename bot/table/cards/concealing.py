"""What the cards say of a hidden foe, and the controls that hide and show it."""

from dataclasses import replace

from bot.kit.card import Button, Card, FormField, Option, says
from bot.kit.custom_id import control
from bot.table.cards.game import GAME_CARDS
from engine.services.referee import AnyView
from engine.table.state import Mode, Table

HIDING_FIELD = "hiding"
_CAVEAT = (
    "🙈 The opposition is hidden. Players see how hurt it looks and how its rolls come out, so "
    "they can estimate its modifier. **Manage** shows you the truth and, after the end, offers "
    "**Show the foe**."
)


def for_the_gm(view: AnyView) -> Card:
    """A hidden foe's numbers, if this viewer is the one who may see them."""
    if view.concealed or not view.table.hides_foe:
        return Card()
    return _truth(view, "🙈 **For your eyes only**")


def once_shown(view: AnyView) -> Card:
    """A foe's numbers for the closing card, once its GM has shown them."""
    if not view.table.foe_shown:
        return Card()
    return replace(_truth(view, "👁️ **The foe is shown**"), rows=())


def _truth(view: AnyView, heading: str) -> Card:
    truth = GAME_CARDS[view.game].truth(view)
    return replace(truth, lines=(heading, *truth.lines))


def caveat(table: Table) -> Card:
    """Tells the GM what players can still learn of a hidden foe. Empty if the foe is not hidden."""
    return says(_CAVEAT if table.hidden else "")


def hide_or_show_button(view: AnyView) -> Button | None:
    """The button in the lobby's Options that hides or shows the foe."""
    if view.table.mode is not Mode.GM:
        return None
    if view.table.hidden:
        return Button("Show the foe", control(view, "hide", 0))
    return Button("Hide the foe", control(view, "hide", 1))


def hiding_fields(view: AnyView) -> tuple[FormField, ...]:
    """A lobby form's offer to hide the foe. Showing a foe is confirmed apart, not here."""
    if view.table.mode is not Mode.GM or view.table.hidden or view.table.began:
        return ()
    options = (
        Option("Everyone", "no", chosen=True),
        Option("Only you: hide the foe", "yes", "Players see its totals, and how hurt it looks"),
    )
    return (FormField(HIDING_FIELD, "Who sees its numbers?", options=options, required=True),)


def what_showing_means(table: Table) -> str:
    """What the GM must know before confirming Show the foe."""
    meaning = "Everyone sees the opposition’s numbers, and that cannot be taken back."
    if table.began:
        meaning += " Undo closes, and the dice can be checked."
    if table.followed_by or table.follows:
        meaning += "\n⚠️ If the same foes are in another scene, this gives them away there too."
    return meaning


def when_dice_can_be_checked(table: Table) -> str:
    """Why a conflict that hides its foe shows no seed."""
    if table.people[table.host].user is None:
        return "The foe stays hidden, as its GM has gone, so the dice cannot be checked."
    return "The dice can be checked once the GM taps Show the foe, under Manage."
