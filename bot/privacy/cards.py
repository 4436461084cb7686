"""What `/privacy` shows."""

import base64
import dataclasses
import gzip
import json

from bot.kit.card import Button, Card, Colour, File, buttons, says
from bot.kit.custom_id import CustomId
from engine import limits
from engine.services.privacy import Held

KEPT = says("Nothing was erased.")
ERASED = Card("Your data is erased", colour=Colour.CLOSED) + says(
    "Messages already posted stay in Discord. Playing again starts a new record."
)


def held(data: Held, user: int, policy: str) -> Card:
    terms = says(
        "Feint reads no message but one that you hand it. A server’s conflicts are erased "
        f"{limits.KEPT_AFTER_REMOVAL.days} days after Feint is removed from it.",
        f"[The host’s privacy page, and how to reach them](<{policy}>)" if policy else "",
    )
    if not (data.parts or data.rows):
        return Card("Your data") + says("Feint keeps nothing about you.") + terms
    return (
        Card("Your data", files=(_file(data, user),))
        + says(
            "Feint keeps your Discord ID, your settings, any characters and encounters that you "
            "saved, your wins and losses, and your name and what you wrote in "
            f"**{_conflicts(len(data.parts))}**. The file shows it."
        )
        + terms
        + buttons(Button("Erase my data…", CustomId("erase?"), "danger"))
    )


def confirm(data: Held) -> Card:
    ending = sum(part.ends_without_them for part in data.parts)
    return (
        Card("Erase your data?", colour=Colour.TROUBLE)
        + says("This cannot be undone.")
        + says(
            "- Your name and your words are removed from every conflict, in every server.",
            "- Your characters, encounters, wins and losses are deleted.",
            "- Your settings are reset, so DMs and duel invitations are on again.",
            "- You withdraw from any cup." if "cup_entrants" in data.rows else "",
            f"- **{_conflicts(ending)} will be cancelled**, for everyone." if ending else "",
        )
        + buttons(
            Button("Erase everything", CustomId("erase"), "danger"),
            Button("Keep it", CustomId("spare")),
        )
    )


def _conflicts(count: int) -> str:
    return "1 conflict" if count == 1 else f"{count:,} conflicts"


def _file(data: Held, user: int) -> File:
    everything = {"user": user, "conflicts": [*map(dataclasses.asdict, data.parts)], **data.rows}
    text = json.dumps(everything, indent=1, ensure_ascii=False, default=_plain).encode()
    if len(text) > limits.FILE_SENT:
        return File("feint-data.json.gz", gzip.compress(text))
    return File("feint-data.json", text)


def _plain(value: object) -> str:
    return base64.b64encode(value).decode() if isinstance(value, bytes) else str(value)
