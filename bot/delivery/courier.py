"""Draws one parcel, takes it to Discord, and says what became of it."""

import asyncio
import logging

import discord

from bot import permissions, render
from bot.cards import conflict
from bot.cards.card import Card
from bot.delivery.faults import Fault, backoff, fault_of
from bot.responder import SEND_FAILURES
from bot.services import Services
from engine.mailroom import HELD, Parcel, Receipt
from engine.table.posts import Kind
from engine.table.state import Trouble
from engine.table.steering import ReportTrouble, ReportUnreachable
from engine.table.turn import Command

log = logging.getLogger(__name__)


def draw(parcel: Parcel) -> Card:
    post, view = parcel.queued.post, parcel.view
    if post.kind is Kind.CARD:
        return conflict.numbered(view, post.number, parcel.entries, parcel.history)
    if post.kind is Kind.NOTICE:
        return conflict.notice(view)
    if post.number != view.table.prompt:
        return conflict.lapsed(view)
    return conflict.private(view)


class Courier:
    def __init__(self, client: discord.Client, services: Services) -> None:
        self._client, self._services = client, services

    async def deliver(self, parcel: Parcel, maybe_sent: bool) -> Receipt:
        """`maybe_sent` says that an earlier try could have got through unrecorded."""
        queued, post, table = parcel.queued, parcel.queued.post, parcel.view.table
        if post.kind is Kind.PRIVATE and post.number != table.prompt and queued.message is None:
            return Receipt(queued, None)
        if post.to.dm and not (queued.wants_dms and table.who(post.to.id) is not None):
            await self._report(parcel, ReportUnreachable(post.to.id))
            return Receipt(queued, queued.message)
        try:
            # A chart takes long enough to draw that clicks would feel it.
            card = await asyncio.to_thread(draw, parcel) if parcel.history else draw(parcel)
            message = await self._send(parcel, card, maybe_sent)
        except SEND_FAILURES as error:
            return await self._failed(parcel, error)
        except Exception:
            log.exception("A card of conflict %s could not be drawn", queued.conflict)
            return Receipt(queued, queued.message)
        if table.trouble and post.to.id == table.place.channel:
            await self._report(parcel, ReportTrouble(None))
        return Receipt(queued, message)

    async def _send(self, parcel: Parcel, card: Card, maybe_sent: bool) -> int:
        queued = parcel.queued
        channel = self._client.get_partial_messageable(await self._channel(parcel))
        message = queued.message
        if message is None:
            sent = await channel.send(**render.message(card), nonce=queued.nonce)
            # A repeated nonce gives back the first message, as it was drawn then.
            if not maybe_sent:
                return sent.id
            message = sent.id
        await channel.get_partial_message(message).edit(**render.edit(card))
        return message

    async def _channel(self, parcel: Parcel) -> int:
        """Always by id: with several processes, this one's cache may not know the channel."""
        queued, to = parcel.queued, parcel.queued.post.to
        if not to.dm:
            return to.id
        if queued.dm_channel is not None:
            return queued.dm_channel
        channel = await self._client.create_dm(discord.Object(to.id))
        await self._services.settings.set_dm_channel(to.id, channel.id)
        return channel.id

    async def _failed(self, parcel: Parcel, error: Exception) -> Receipt:
        queued, to, table = parcel.queued, parcel.queued.post.to, parcel.view.table
        fault, now = fault_of(error), self._services.referee.now()
        code = getattr(error, "code", None) or getattr(error, "status", type(error).__name__)
        # The error's text is left out: Discord may quote the body, which may be a picker.
        log.warning(
            "A card of conflict %s was not sent: %s (%s)", queued.conflict, fault.name, code
        )
        if fault is Fault.PASSING:
            wait = backoff(queued.attempts, error)
            return Receipt(queued, queued.message, HELD if wait is None else now + wait)
        if fault is Fault.CANNOT_EDIT and queued.message is not None and _worth_reposting(parcel):
            return Receipt(queued, None, now)
        if fault in (Fault.DMS_CLOSED, Fault.FORBIDDEN, Fault.CHANNEL_GONE):
            if to.dm:
                await self._services.settings.set_dm_channel(to.id, None)
                await self._report(parcel, ReportUnreachable(to.id))
            elif to.id == table.place.channel:
                await self._report(parcel, ReportTrouble(self._trouble(to.id, fault)))
                return Receipt(queued, queued.message, HELD)
        return Receipt(queued, queued.message)

    def _trouble(self, channel_id: int, fault: Fault) -> Trouble:
        if fault is Fault.CHANNEL_GONE:
            return Trouble(gone=True)
        channel = self._client.get_channel(channel_id)
        lacking: tuple[str, ...] = ()
        if isinstance(channel, discord.abc.GuildChannel | discord.Thread):
            held = channel.permissions_for(channel.guild.me)
            lacking = permissions.missing(held, isinstance(channel, discord.Thread))
        return Trouble(missing=lacking or permissions.missing(discord.Permissions(), False))

    async def _report(self, parcel: Parcel, command: Command) -> None:
        await self._services.referee.play(parcel.queued.conflict, None, command)


def _worth_reposting(parcel: Parcel) -> bool:
    """An old card that only lost its buttons is not worth a new message."""
    post = parcel.queued.post
    return (
        post.kind is not Kind.CARD or post.number == parcel.view.table.card or bool(parcel.entries)
    )
