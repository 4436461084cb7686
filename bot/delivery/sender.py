"""Sends the queued posts. A lane, which is one conflict's posts to one place, goes in order."""

import asyncio
import logging
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from weakref import WeakValueDictionary

from bot.delivery.alarm import Alarm
from bot.delivery.courier import Courier
from bot.delivery.throttle import FairLock, Priority
from engine.errors import NotSaved
from engine.services.outbox import LANES_AT_ONCE, Lane, Outbox, Pending, PendingMessage, Receipt
from engine.services.referee import Referee
from engine.table.posts import Destination, PostKind
from engine.table.steering import ReportTrouble

log = logging.getLogger(__name__)

GRACE_SECONDS = 4
AFTER_A_LOST_RECEIPT_SECONDS = 5
MOST_LANES = 1000
"""Bounds memory in a backlog. It is more than one server's conflicts can fill."""
MOST_IN_BACKGROUND = 200
_FEWEST_TO_FETCH = 20
"""Reading a long backlog is slow, so the sender waits until it has room for this many lanes."""


class Sender:
    def __init__(self, referee: Referee, outbox: Outbox, courier: Courier) -> None:
        self._now, self._outbox, self._courier = referee.now, outbox, courier
        self._alarm = Alarm(self._dispatch, referee.now)
        self._lanes: dict[Lane, asyncio.Task[None]] = {}
        self._priorities: dict[Lane, Priority] = {}
        self._channel_locks: WeakValueDictionary[tuple[Destination, bool], FairLock] = (
            WeakValueDictionary()
        )
        self._started_at = self._now()
        self._running = self._retries_waiting = False

    def start(self) -> None:
        # Whatever was queued before now may have been sent by a process that then died.
        self._started_at = self._now()
        self._running = self._retries_waiting = True
        self._alarm.start()

    def wake(self) -> None:
        self._alarm.wake()

    async def stop(self) -> None:
        """Lets sends in flight finish, for a moment. The rest stay queued."""
        self._running = False
        await self._alarm.stop()
        if self._lanes:
            _, slow = await asyncio.wait(self._lanes.values(), timeout=GRACE_SECONDS)
            for task in slow:
                task.cancel()
            await asyncio.gather(*slow, return_exceptions=True)

    async def _dispatch(self) -> datetime | None:
        if len(self._lanes) + LANES_AT_ONCE > MOST_LANES:
            return None
        now = self._now()
        room = MOST_IN_BACKGROUND - sum(not each.urgent for each in self._priorities.values())
        # A copy, because a lane that ends during the read may have been read before its receipt.
        busy = {lane: priority.urgent for lane, priority in self._priorities.items()}
        lanes, more = await self._outbox.collect(
            now, busy, room if room >= _FEWEST_TO_FETCH else 0, self._make_urgent
        )
        for lane, queue in lanes.items():
            urgent = any(each.queued.urgent for each in queue)
            self._priorities[lane] = Priority(queue[0].server, urgent)
            self._lanes[lane] = asyncio.create_task(self._send_lane(lane, queue))
        if more:
            return now
        return await self._next_retry(now) if self._retries_waiting else None

    def _make_urgent(self, lane: Lane) -> None:
        if lane in self._priorities:
            self._priorities[lane].urgent = True

    async def _next_retry(self, now: datetime) -> datetime | None:
        # Cleared first, so that a retry recorded during the read is not forgotten.
        self._retries_waiting = False
        try:
            retry = await self._outbox.next_retry(now)
        except NotSaved:
            self._retries_waiting = True
            raise
        self._retries_waiting |= retry is not None
        return retry

    async def _send_lane(self, lane: Lane, queue: Sequence[Pending]) -> None:
        priority = self._priorities[lane]
        # Each receipt is on disk before the next send, so only the first can be in doubt.
        first_unsent = next((each for each in queue if each.queued.message is None), None)
        try:
            for pending in queue:
                queued = pending.queued
                maybe_sent = queued.attempts > 0 or (
                    pending is first_unsent and queued.since < self._started_at
                )
                # One at a time to a channel, so that a crowded one cannot take every turn.
                # Threads have a lock of their own, as their limit can hold them for minutes.
                lock_key = queued.post.to, queued.post.kind is PostKind.THREAD
                async with self._channel_locks.setdefault(lock_key, FairLock()).hold(priority):
                    if not self._running:
                        return
                    receipt = await self._courier.deliver(pending, priority, maybe_sent)
                if pending is queue[-1] and _trouble_is_over(pending, receipt):
                    receipt = replace(receipt, report=ReportTrouble(None))
                await self._record(receipt, pending, maybe_sent)
                self._retries_waiting |= receipt.retry_at is not None
                # After any of these, what was read for the rest of the lane is out of date.
                if receipt.retry_at or receipt.report or (pending.by_token and receipt.tokens):
                    return
        except Exception:
            log.exception("Delivery failed for conflict %s, and will try again", lane[0])
            await asyncio.sleep(AFTER_A_LOST_RECEIPT_SECONDS)
        finally:
            del self._lanes[lane], self._priorities[lane]
            self._alarm.wake()

    async def _record(self, receipt: Receipt, pending: Pending, maybe_sent: bool) -> None:
        """Saves a receipt, waiting out a full or busy database. A later resend would post twice."""
        while True:
            try:
                return await self._outbox.record(receipt, pending, maybe_sent)
            except NotSaved:
                await asyncio.sleep(AFTER_A_LOST_RECEIPT_SECONDS)


def _trouble_is_over(pending: Pending, last: Receipt) -> bool:
    """Whether a channel that refused cards has taken the last of those that were held."""
    if not isinstance(pending, PendingMessage):
        return False
    table, to = pending.view.table, pending.queued.post.to
    done = last.retry_at is None and last.message is not None
    return done and table.trouble is not None and to.id == table.place.channel
