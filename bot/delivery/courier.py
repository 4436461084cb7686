"""Draws one pending message, takes it to Discord, and says what became of it."""

import asyncio
import hashlib
import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace
from datetime import datetime

import discord

from bot import render
from bot.cards import conflict
from bot.cards.card import Card
from bot.delivery.faults import Fault, backoff, fault_of, trouble_in
from bot.delivery.throttle import Throttle, Ticket
from bot.responder import SEND_FAILURES
from engine.services.outbox import HELD, PendingMessage, Receipt
from engine.table.posts import PostKind
from engine.table.state import Stage
from engine.table.steering import ReportTrouble, ReportUnreachable

log = logging.getLogger(__name__)

_TRIES_LOGGED = 5


def draw(pending: PendingMessage) -> Card:
    post, view = pending.queued.post, pending.view
    if post.kind is PostKind.CARD:
        return conflict.numbered(view, post.number, pending.entries, pending.history, post.to.dm)
    if post.kind is PostKind.NOTICE:
        return conflict.notice(view)
    return conflict.lapsed(view) if _lapsed(pending) else conflict.private(view)


class Courier:
    def __init__(
        self, client: discord.Client, now: Callable[[], datetime], throttle: Throttle
    ) -> None:
        self._client, self._now, self._throttle = client, now, throttle

    async def deliver(self, pending: PendingMessage, ticket: Ticket, maybe_sent: bool) -> Receipt:
        """`maybe_sent` says that an earlier try could have got through unrecorded."""
        queued, to, table = pending.queued, pending.queued.post.to, pending.view.table
        receipt = Receipt(queued, queued.message, queued.dm_channel)
        if _lapsed(pending) and queued.message is None:
            return receipt
        if to.dm:
            who = table.who(to.id)
            if who is None or not table.people[who].reachable:
                return receipt
            if not queued.wants_dms:
                return replace(receipt, report=ReportUnreachable(to.id))
        try:
            # A chart takes long enough to draw that clicks would feel it.
            card = await asyncio.to_thread(draw, pending) if pending.history else draw(pending)
            if to.dm and receipt.dm_channel is None:
                await self._throttle.turn(ticket)
                opened = await self._client.create_dm(discord.Object(to.id))
                receipt = replace(receipt, dm_channel=opened.id)
            # Always by id: with several processes, this one's cache may not know the channel.
            channel = self._client.get_partial_messageable(receipt.dm_channel or to.id)
            if receipt.message is not None and (
                await self._edit(channel, receipt.message, card, ticket)
                or not _worth_reposting(pending)
            ):
                return receipt
            nonce = _nonce(pending, channel.id)
            sent = await self._request(
                lambda shown: channel.send(**render.message(shown), nonce=nonce), card, ticket
            )
            receipt = replace(receipt, message=sent.id)
            if maybe_sent:
                # A repeated nonce gives back the first message, as it was drawn then.
                await self._edit(channel, sent.id, card, ticket)
        except SEND_FAILURES as error:
            return self._failed(pending, receipt, error)
        except Exception:
            log.exception("A card of conflict %s could not be drawn", queued.conflict)
        return receipt

    async def _edit(
        self, channel: discord.PartialMessageable, message: int, card: Card, ticket: Ticket
    ) -> bool:
        """False if that message can no longer be edited."""
        old = channel.get_partial_message(message)
        try:
            await self._request(lambda shown: old.edit(**render.edit(shown)), card, ticket)
        except discord.HTTPException as error:
            if fault_of(error) is not Fault.CANNOT_EDIT:
                raise
            return False
        return True

    async def _request(
        self, send: Callable[[Card], Awaitable[discord.Message]], card: Card, ticket: Ticket
    ) -> discord.Message:
        await self._throttle.turn(ticket)
        try:
            return await send(card)
        except discord.HTTPException as error:
            if fault_of(error) is not Fault.NO_UPLOADS:
                raise
        await self._throttle.turn(ticket)
        return await send(replace(card, image=None, files=()))

    def _failed(self, pending: PendingMessage, receipt: Receipt, error: Exception) -> Receipt:
        queued, to, table = pending.queued, pending.queued.post.to, pending.view.table
        fault = fault_of(error)
        code = getattr(error, "code", None) or getattr(error, "status", type(error).__name__)
        # The error's text is left out: Discord may quote the body, which may be a picker.
        level = logging.WARNING if queued.attempts < _TRIES_LOGGED else logging.DEBUG
        log.log(level, "A card of conflict %s was not sent: %s (%s)", table.id, fault.name, code)
        if fault in (Fault.REJECTED, Fault.NO_UPLOADS):
            return receipt
        if fault is Fault.CANNOT_EDIT:
            # `_edit` takes these, so it was a new message: the thread is archived and locked.
            fault = Fault.CHANNEL_GONE
        if fault is not Fault.PASSING:
            if to.dm:
                receipt = replace(receipt, dm_channel=None)
                if fault is not Fault.DMS_CLOSED and queued.dm_channel and not queued.attempts:
                    # The stored channel may be another bot's, from before a change of token.
                    return replace(receipt, retry_at=self._now())
                return replace(receipt, report=ReportUnreachable(to.id))
            if to.id != table.place.channel:
                return receipt
            trouble = trouble_in(self._client.get_channel(to.id), fault)
            if trouble != table.trouble:
                receipt = replace(receipt, report=ReportTrouble(trouble))
        if (wait := backoff(fault, queued.attempts, error)) is not None:
            return replace(receipt, retry_at=self._now() + wait)
        # A sealed conflict cannot move, so its cards would be held for good.
        if fault is Fault.CHANNEL_GONE and table.stage is Stage.SEALED:
            return replace(receipt, report=None)
        return replace(receipt, retry_at=HELD)


def _nonce(pending: PendingMessage, channel: int) -> str:
    """The same for each try, and another for a post that has moved, or replaces a message."""
    queued = pending.queued
    return hashlib.sha256(f"{queued.nonce}:{channel}:{queued.message}".encode()).hexdigest()[:25]


def _lapsed(pending: PendingMessage) -> bool:
    post = pending.queued.post
    return post.kind is PostKind.PRIVATE and post.number != pending.view.table.prompt


def _worth_reposting(pending: PendingMessage) -> bool:
    """An old card that only lost its buttons is not worth a new message."""
    post = pending.queued.post
    if post.kind is PostKind.CARD:
        live = post.number == pending.view.table.card
        return live or bool(conflict.told(pending.view, pending.entries).lines)
    return not _lapsed(pending)
