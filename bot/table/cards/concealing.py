"""What a GM is told about hidden foes."""

from bot.kit.card import Button, Card, buttons, says
from bot.kit.custom_id import control, panel_control
from engine.services.referee import AnyView
from engine.table.state import Mode, Table

EYES_ONLY = "🙈 **For your eyes only**"
_CAVEAT = (
    "🙈 The opposition is hidden. Players see how hurt it looks and how its rolls come out, so "
    "they can estimate its modifier. **Manage** shows you the truth.\n"
    "Everyone sees its numbers after **Finalise** or **Rematch**, or a day after the end. "
    "**Next scene** does not show them."
)


def sees_the_truth(view: AnyView) -> bool:
    """Whether this viewer sees numbers that the players do not."""
    return view.table.conceals_from(None) and not view.concealed


def caveat(table: Table) -> Card:
    return says(_CAVEAT if table.hidden else "")


def switch(view: AnyView) -> Button | None:
    """The button in the lobby's Options that hides or shows the foe."""
    hidden = view.table.hidden
    button = Button(
        "Show the foe" if hidden else "Hide the foe", control(view, "hide", int(not hidden))
    )
    return button if view.table.mode is Mode.GM else None


def before_a_rematch(view: AnyView) -> Card:
    return says(
        "A rematch finalises this conflict, which shows the players the hidden numbers.",
        "**Next scene** keeps them hidden for now.",
    ) + buttons(Button("Rematch anyway", panel_control(view, "rematch", "anyway"), "danger"))
