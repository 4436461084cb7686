"""What people write about their actions: typed into a form, or taken from a post."""

import re
from dataclasses import dataclass, field
from typing import Any

from engine import limits
from engine.errors import BadInput, NotAllowed, NotNow
from engine.parsing import parse_text
from engine.table.people import Words
from engine.table.turn import Command, Role, Turn


def clean(text: str, limit: int = limits.INTENT, what: str = "A description") -> str:
    """Removes invisible characters and keeps paragraphs. Refuses text that is past its limit."""
    if len(text) <= 4 * limit:
        lines = (parse_text.line(line, what, len(line)) for line in text.splitlines())
        text = re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()
    if len(text) > limit:
        raise BadInput(f"{what} can be {limit:,} characters at most; this has {len(text):,}.")
    return text


@dataclass(frozen=True)
class UsePost(Command):
    """Takes a post in the conflict's channel as the actor's description."""

    by = Role.PLAYER
    while_paused = False
    refused_if_stale = True
    text: str = field(repr=False)
    link: str
    channel: int
    author: int | None
    """The post's author. None for a webhook, which does not say whom it speaks for."""

    def apply(self, turn: Turn[Any, Any]) -> None:
        table = turn.table
        if self.author not in (None, table.people[turn.me].user):
            raise NotAllowed("That post is not yours. Use your own, or one from your proxy.")
        if self.channel != table.place.channel or table.place.in_dms:
            raise NotNow("The post must be in the channel where the conflict is played.")
        if turn.game.describe is None:
            raise NotNow("This kind of conflict takes no descriptions.")
        if not (text := clean(self.text, limits.POST)):
            raise BadInput("That post has no text.")
        turn.game.describe(turn, Words(text, turn.me, self.link))
