"""What a cup sends through the outbox: its own cards, and a thread for each match."""

import asyncio
from collections.abc import Awaitable, Iterator
from dataclasses import replace
from functools import partial

import discord

from bot.cups import cards
from bot.delivery import automod
from bot.delivery.as_the_bot import AsTheBot
from bot.delivery.faults import Fault, fault_of
from bot.kit.card import Card, says
from bot.kit.text import clean, clip
from engine.services.outbox import Pending, PendingCupCard, PendingMessage, Receipt
from engine.table.fixtures import ReportThread
from engine.table.posts import PostKind


def sending(bot: AsTheBot, pending: Pending, maybe_sent: bool) -> Awaitable[Receipt] | None:
    """The work of sending a post, if it is one of a cup's."""
    if isinstance(pending, PendingCupCard):
        return _show_card(bot, pending, maybe_sent)
    if pending.queued.post.kind is PostKind.THREAD:
        return _make_thread(bot, pending, maybe_sent)
    return None


async def _show_card(bot: AsTheBot, pending: PendingCupCard, maybe_sent: bool) -> Receipt:
    card = await asyncio.to_thread(cards.public_card, pending.cup, pending.queued.post.number)
    send = partial(_send_card, bot, pending, maybe_sent)
    return await automod.send_or_redact(send, card, _redacted_cards(pending))


def _redacted_cards(pending: PendingCupCard) -> Iterator[Card]:
    """The card with its players numbered, for when AutoMod refuses one of their names."""
    cup = pending.cup
    entrants = {n: entrant._replace(name=f"Player {n}") for n, entrant in cup.entrants.items()}
    note = says("⚠️ This server’s AutoMod refused a name, so players are numbered as they joined.")
    yield cards.public_card(replace(cup, entrants=entrants), pending.queued.post.number) + note


async def _send_card(
    bot: AsTheBot, pending: PendingCupCard, maybe_sent: bool, card: Card
) -> Receipt:
    """Redraws the card's message or sends it. A live card that was deleted is sent again."""
    queued, post = pending.queued, pending.queued.post
    if queued.message is not None and (
        await bot.edit(post.to.id, queued.message, card) or post.number != pending.cup.card
    ):
        return Receipt(queued, queued.message)
    sent = await bot.send(post.to.id, card, queued)
    if maybe_sent:
        await bot.edit(post.to.id, sent, card)
    return Receipt(queued, sent)


async def _make_thread(bot: AsTheBot, pending: PendingMessage, maybe_made: bool) -> Receipt:
    """Makes a match's thread. If Discord refuses for good, it is played in the channel."""
    queued, table = pending.queued, pending.view.table
    if table.over or not (table.place.awaits_thread and table.fixture):
        return Receipt(queued, None)
    name = f"{table.fixture.title}: {clip(clean(table.title), 75)} · {table.tag}"
    try:
        thread = await bot.make_thread(queued.post.to.id, name, maybe_made)
    except discord.HTTPException as error:
        if fault_of(error) is Fault.TEMPORARY:
            raise
        thread = None
    return Receipt(queued, None, report=ReportThread(thread))
