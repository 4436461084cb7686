"""What `/privacy` shows."""

from bot.kit.card import Button, Card, Colour, File, buttons, says
from bot.kit.custom_id import CustomId
from engine import limits
from engine.services.privacy import Summary

KEPT = says("Nothing was erased.")
ERASED = Card("Your data is erased", colour=Colour.CLOSED) + says(
    "Messages already posted stay in Discord. Playing again starts a new record."
)


def overview(summary: Summary, policy: str) -> Card:
    """What Feint keeps, with Erase. It has no file, so that no failed upload can cost it."""
    terms = says(
        "Feint reads no message but one that you hand it. A server’s conflicts are erased "
        f"{limits.KEPT_AFTER_REMOVAL.days} days after Feint is removed from it.",
        f"[The host’s privacy page, and how to reach them](<{policy}>)" if policy else "",
    )
    if not summary.anything:
        return Card("Your data") + says("Feint keeps nothing about you.") + terms
    return (
        Card("Your data")
        + says(
            "Feint keeps your Discord ID, your settings, any characters and encounters that you "
            "saved, your wins and losses, and your name and what you wrote in "
            f"**{_conflicts(summary.conflicts)}**. A copy follows."
        )
        + terms
        + buttons(Button("Erase my data…", CustomId("erase?"), "danger"))
    )


def copy_of_data(file: File, number: int, count: int) -> Card:
    which = f", part {number} of {count}" if count > 1 else ""
    return says(f"Your copy of your data{which}.") + Card(files=(file,))


def confirm(summary: Summary) -> Card:
    ending = summary.ending_without_them
    return (
        Card("Erase your data?", colour=Colour.TROUBLE)
        + says("This cannot be undone.")
        + says(
            "- Your name and your words are removed from every conflict, in every server.",
            "- Your characters, encounters, wins and losses are deleted.",
            "- Your settings are reset, so DMs and duel invitations are on again.",
            "- You withdraw from any cup." if summary.in_a_cup else "",
            f"- **{_conflicts(ending)} will be cancelled**, for everyone." if ending else "",
        )
        + buttons(
            Button("Erase everything", CustomId("erase"), "danger"),
            Button("Keep it", CustomId("spare")),
        )
    )


def _conflicts(count: int) -> str:
    return "1 conflict" if count == 1 else f"{count:,} conflicts"
