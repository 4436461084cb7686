"""The tutorial's coaching, on the picker and the closing card."""

from bot.kit.card import Button, Card, buttons, says
from bot.kit.custom_id import loose_control
from engine.scripted.board import ScriptedView
from engine.scripted.tutorial import tutorial

_FIRST_ENCOUNTER = "_boarding"


def lesson(view: ScriptedView, slot: int, all_chosen: bool) -> Card:
    """The idea that this round teaches, and a tip for the slot that is being chosen."""
    current = tutorial().lesson(view.board)
    tip = "Now tap **Lock in**, and watch them meet." if all_chosen else current.tips[slot]
    return says(f"🎓 **{current.idea}.** {current.about}") + says(f"👉 {tip}")


def gms_table(view: ScriptedView) -> Button | None:
    """A button for someone who came to run a game. It opens a lobby with its foes ready."""
    place = view.table.place
    in_a_server = view.board.tutorial and place.server is not None and not place.in_dms
    opens = loose_control("enc-run", _FIRST_ENCOUNTER)
    return Button("Try the GM’s table", opens) if in_a_server else None


def farewell(view: ScriptedView) -> Card:
    """What the closing card adds at the end of the tutorial."""
    if not view.board.tutorial:
        return Card()
    return says(f"🎓 {tutorial().farewell}") + buttons(gms_table(view))
