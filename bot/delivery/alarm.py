"""A job that runs when it is woken, or at the time that it asks for. Nothing polls."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from datetime import datetime, timedelta

from engine.errors import NotSaved

log = logging.getLogger(__name__)

AFTER_A_FAILURE_SECONDS = 5


class Alarm:
    """The job returns when it next wants to run. It never runs twice at once."""

    def __init__(
        self, job: Callable[[], Awaitable[datetime | None]], now: Callable[[], datetime]
    ) -> None:
        self._job, self._now = job, now
        self._running = self._again = False
        self._task: asyncio.Task[None] | None = None
        self._timer: tuple[datetime, asyncio.TimerHandle] | None = None

    def start(self) -> None:
        self._running = True
        self.wake()

    async def stop(self) -> None:
        self._running = False
        self._cancel_timer()
        if self._task is not None:
            await asyncio.wait([self._task])

    def wake(self) -> None:
        self._again = True
        if self._running and (self._task is None or self._task.done()):
            self._task = asyncio.create_task(self._run())

    def wake_at(self, moment: datetime) -> None:
        delay = (moment - self._now()).total_seconds()
        if delay <= 0:
            self.wake()
        elif self._running and (self._timer is None or moment < self._timer[0]):
            self._cancel_timer()
            self._timer = moment, asyncio.get_running_loop().call_later(delay, self._ring)

    def _ring(self) -> None:
        self._timer = None
        self.wake()

    def _cancel_timer(self) -> None:
        if self._timer is not None:
            self._timer[1].cancel()
            self._timer = None

    async def _run(self) -> None:
        while self._running and self._again:
            self._again = False
            try:
                moment = await self._job()
            except Exception as error:
                # The store has already logged why, if it was the database.
                log.error(
                    "A background job failed, and will try again",
                    exc_info=not isinstance(error, NotSaved),
                )
                moment = self._now() + timedelta(seconds=AFTER_A_FAILURE_SECONDS)
                self._again = False
            if moment is not None:
                self.wake_at(moment)
