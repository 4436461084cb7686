"""Gets a public card past a server's AutoMod, by drawing it again without people's words."""

from collections.abc import Awaitable, Callable, Iterable, Iterator
from typing import TypeVar

import discord

from bot.delivery.faults import is_automod
from bot.kit.card import Card, says
from bot.table.cards import conflict
from engine.games import GAMES
from engine.services.outbox import PendingMessage
from engine.table import redacting
from engine.table.posts import PostKind

T = TypeVar("T")


async def send_or_redact(
    send: Callable[[Card], Awaitable[T]], card: Card, redacted: Iterable[Card]
) -> T:
    """Sends a card. Each time that AutoMod refuses it, the next of `redacted` takes its place."""
    next_cards = iter(redacted)
    while True:
        try:
            return await send(card)
        except discord.HTTPException as error:
            if not is_automod(error) or (next_card := next(next_cards, None)) is None:
                raise
            card = next_card


def redacted_cards(pending: PendingMessage) -> Iterator[Card]:
    """A channel's card without what people wrote, and then without their names as well.

    Each says why, and mentions the GM. AutoMod does not read DMs, so those have none.
    """
    post, table = pending.queued.post, pending.view.table
    if post.kind is not PostKind.CARD or post.to.dm:
        return
    view = redacting.without_writing(GAMES[pending.view.game], pending.view)
    entries = redacting.entries_without_writing(pending.entries)
    gm = None if table.gm is None else table.people[table.gm].user
    note = says(
        "⚠️ This server’s AutoMod refused this card, so people’s words are left out. "
        "`/conflict export` has them."
    )
    for shown in view, redacting.without_names(view):
        card = conflict.public_card(shown, post.number, entries)
        if card.spent:  # People's words were all that it held, as with a scene.
            card = Card()
        yield card + note + Card(pings=(gm,) if gm and gm not in card.pings else ())
