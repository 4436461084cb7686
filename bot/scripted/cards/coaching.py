"""The tutorial's coaching, on the picker and the closing card."""

from bot.kit.card import Button, Card, buttons, says
from bot.kit.custom_id import loose_control
from engine.scripted.board import ScriptedView
from engine.scripted.tutorial import tutorial

_FIRST_ENCOUNTER = "_boarding"


def lesson(view: ScriptedView, slot: int, whole: bool) -> Card:
    """The round's one idea, and a tip for the pick at hand."""
    now = tutorial().lesson(view.board)
    tip = "Now tap **Lock in**, and watch them meet." if whole else now.tips[slot]
    return says(f"🎓 **{now.idea}.** {now.about}") + says(f"👉 {tip}")


def gms_table(view: ScriptedView) -> Button | None:
    """The way on, for someone who came to run a game: a lobby with its foes ready."""
    place = view.table.place
    in_a_server = view.board.tutorial and place.server is not None and not place.in_dms
    opens = loose_control("enc-run", _FIRST_ENCOUNTER)
    return Button("Try the GM’s table", opens) if in_a_server else None


def farewell(view: ScriptedView) -> Card:
    if not view.board.tutorial:
        return Card()
    return says(f"🎓 {tutorial().farewell}") + buttons(gms_table(view))
