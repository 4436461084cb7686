"""Empties the queue: each lane in order, and all lanes side by side."""

import asyncio
import logging
from datetime import datetime, timedelta

from bot.delivery.alarm import Alarm
from bot.delivery.courier import Courier
from engine.errors import Refusal
from engine.mailroom import Lane, Mailroom, Parcel
from engine.referee import Referee

log = logging.getLogger(__name__)

_GRACE_SECONDS = 5
_AFTER_A_LOST_RECEIPT = timedelta(seconds=10)


class Sender:
    def __init__(self, referee: Referee, mailroom: Mailroom, courier: Courier) -> None:
        self._now, self._mailroom, self._courier = referee.now, mailroom, courier
        self._alarm = Alarm(self._dispatch, referee.now)
        self._lanes: dict[Lane, tuple[asyncio.Task[None], int]] = {}
        self._doubt_until = self._now()
        self._retries_known = False

    def start(self) -> None:
        # Whatever was queued before now may have been sent by a process that then died.
        self._doubt_until, self._retries_known = self._now(), False
        self._alarm.start()

    def wake(self) -> None:
        self._alarm.wake()

    async def stop(self) -> None:
        """Lets sends in flight finish, for a moment. The rest stay queued."""
        await self._alarm.stop()
        if tasks := [task for task, _ in self._lanes.values()]:
            _, slow = await asyncio.wait(tasks, timeout=_GRACE_SECONDS)
            for task in slow:
                task.cancel()

    async def _dispatch(self) -> datetime | None:
        # A copy, because a lane that ends during the read may have been read before its receipt.
        busy = {lane: size for lane, (_, size) in self._lanes.items()}
        for lane, parcels in (await self._mailroom.collect(busy, sum(busy.values()))).items():
            self._lanes[lane] = asyncio.create_task(self._drive(lane, parcels)), len(parcels)
        if self._retries_known:
            return None
        retry = await self._mailroom.next_retry()
        self._retries_known = retry is None
        return retry

    async def _drive(self, lane: Lane, parcels: list[Parcel]) -> None:
        try:
            for parcel in parcels:
                queued = parcel.queued
                maybe_sent = queued.attempts > 0 or queued.since < self._doubt_until
                receipt = await self._courier.deliver(parcel, maybe_sent)
                await self._mailroom.record(receipt)
                if receipt.retry_at is not None:
                    self._retries_known = False
                    break
        except Exception as error:
            # Without its receipt it would be sent again at once, for as long as the disk is full.
            log.error("Delivery was not recorded", exc_info=not isinstance(error, Refusal))
            await asyncio.sleep(_AFTER_A_LOST_RECEIPT.total_seconds())
            self._doubt_until = self._now()
        finally:
            del self._lanes[lane]
            self._alarm.wake()
