"""Sends one post, and turns any failure into a receipt that says when to try again."""

import logging
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from datetime import datetime
from typing import TypeAlias

import discord

from bot.delivery.as_the_bot import AsTheBot
from bot.delivery.by_token import ByToken
from bot.delivery.faults import Fault, backoff, fault_of, trouble_in
from bot.delivery.portraits import CardPictures
from bot.delivery.send_attempt import SendAttempt
from bot.delivery.throttle import Priority, Throttle
from bot.kit.responder import SEND_FAILURES
from engine.services.outbox import HELD, Pending, PendingMessage, Receipt
from engine.services.token_keeper import TokenKeeper
from engine.table.state import Stage
from engine.table.steering import ReportTrouble, ReportUnreachable

log = logging.getLogger(__name__)

_TRIES_LOGGED = 5

PostSender: TypeAlias = Callable[[AsTheBot, Pending, bool], Awaitable[Receipt] | None]
"""Sends a feature's own kind of post, and gives None for any other. The flag is `maybe_sent`."""


class Courier:
    def __init__(
        self,
        client: discord.Client,
        now: Callable[[], datetime],
        throttle: Throttle,
        keeper: TokenKeeper,
        pictures: CardPictures,
        post_senders: Sequence[PostSender],
    ) -> None:
        self._pictures, self._post_senders = pictures, post_senders
        self._client, self._now, self._throttle, self._keeper = client, now, throttle, keeper

    async def deliver(self, pending: Pending, priority: Priority, maybe_sent: bool) -> Receipt:
        """Sends a post. `maybe_sent` means that an earlier try may have arrived unrecorded."""
        as_the_bot = AsTheBot(self._client, self._throttle, priority)
        for sender in self._post_senders:
            if sending := sender(as_the_bot, pending, maybe_sent):
                return await self._send_for_feature(pending, sending)
        assert isinstance(pending, PendingMessage), "no feature sends this kind of post"
        attempt = SendAttempt(
            pending, as_the_bot, ByToken(self._client), self._keeper, self._pictures
        )
        try:
            await attempt.run(maybe_sent)
        except SEND_FAILURES as error:
            attempt.receipt = self._failed(pending, attempt.receipt, error)
        except Exception:
            log.exception("A card of conflict %s could not be drawn", pending.queued.owner)
        return replace(attempt.receipt, tokens=attempt.by_token.use)

    async def _send_for_feature(self, pending: Pending, sending: Awaitable[Receipt]) -> Receipt:
        """Sends a feature's own post, which has no table to tell of a failure."""
        queued = pending.queued
        receipt = Receipt(queued, queued.message)
        try:
            return await sending
        except SEND_FAILURES as error:
            fault = fault_of(error)
            level = logging.WARNING if queued.attempts < _TRIES_LOGGED else logging.DEBUG
            log.log(
                level, "A %s of %s was not sent: %s", queued.post.kind, queued.owner, fault.name
            )
            if fault in (Fault.TEMPORARY, Fault.FORBIDDEN):
                wait = backoff(fault, queued.attempts, error)
                return replace(receipt, retry_at=HELD if wait is None else self._now() + wait)
        except Exception:
            log.exception("A %s of %s could not be drawn", queued.post.kind, queued.owner)
        return receipt

    def _failed(self, pending: PendingMessage, receipt: Receipt, error: Exception) -> Receipt:
        """The receipt for a failed send: when to retry, and what the conflict must be told."""
        queued, to, table = pending.queued, pending.queued.post.to, pending.view.table
        fault = fault_of(error)
        code = getattr(error, "code", None) or getattr(error, "status", type(error).__name__)
        # The error's text is left out: Discord may quote the body, which may be a picker.
        level = logging.WARNING if queued.attempts < _TRIES_LOGGED else logging.DEBUG
        log.log(level, "A card of conflict %s was not sent: %s (%s)", table.id, fault.name, code)
        if fault is Fault.REJECTED:
            return receipt
        if fault is Fault.CANNOT_EDIT:
            # An edit takes these, so it was a new message: the thread is archived and locked.
            fault = Fault.CHANNEL_GONE
        receipt = replace(receipt, closed=queued.closed)
        if fault is not Fault.TEMPORARY:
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
