"""What a GM is told about hidden foes."""

from bot.cards.card import Button, Card, buttons, says
from bot.cards.frame import panel_control
from bot.custom_id import control
from engine.services.referee import AnyView
from engine.table.state import Mode, Table

LIMITS = (
    "🙈 The opposition is hidden. Players see how hurt it looks, and its totals, from which "
    "they can estimate its modifier. **Manage** shows you the truth. Sealing shows everything, "
    "since the dice’s seed gives it away: that comes with **Finalise** or **Rematch**, or a day "
    "after the end. **Next scene** does not seal."
)


def limits(table: Table) -> Card:
    return says(LIMITS if table.hidden else "")


def switch(view: AnyView) -> Button | None:
    """For the lobby's Options."""
    hidden = view.table.hidden
    button = Button(
        "Show the foe" if hidden else "Hide the foe", control(view, "hide", int(not hidden))
    )
    return button if view.table.mode is Mode.GM else None


def before_a_rematch(view: AnyView) -> Card:
    return says(
        "A rematch seals this conflict, which shows the players the hidden numbers.",
        "**Next scene** keeps them hidden for now.",
    ) + buttons(Button("Rematch anyway", panel_control(view, "rematch", "anyway"), "danger"))
