"""The private review of a conflict."""

from bot.kit.card import Button, Card, File, fine_print, says
from bot.kit.custom_id import panel_control
from bot.kit.text import escape
from engine.scripted.board import ScriptedView
from engine.scripted.odds.review import wording
from engine.scripted.odds.review.findings import Review
from engine.sides import both


def button(view: ScriptedView) -> Button | None:
    """The Review button, once there is an action to judge."""
    if not view.board.round.reveals:
        return None
    opens = panel_control(view, "review")
    return Button("Review", opens, "primary" if view.board.tutorial else "secondary")


def review(view: ScriptedView, found: Review, chart: tuple[bytes, str]) -> Card:
    names = both(lambda side: escape(view.table.side_name(side)))
    return (
        Card("Review", footer=view.table.label, image=File("review.png", *chart))
        + says(*wording.verdict(found, names))
        + says(*wording.split(found, names, "**{}**".format))
        + says(*wording.lessons(found, names))
        + fine_print(wording.KEY, *found.caveats)
    )
