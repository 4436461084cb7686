"""Keeps under Discord's limit on requests, and decides who goes first when requests queue."""

import asyncio
import itertools
import math
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

_BURST_SECONDS = 0.05


@dataclass
class Priority:
    """Decides a lane's place in a queue. It turns urgent if someone taps while the lane waits."""

    server: int | None
    urgent: bool


class FairLock:
    """A lock that goes to urgent lanes first, and among equals to each server in turn."""

    def __init__(self) -> None:
        self._held = False
        self._waiting: dict[asyncio.Future[None], Priority] = {}
        self._last_turn: dict[int | None, int] = {}
        self._turns = itertools.count(1)

    @asynccontextmanager
    async def hold(self, priority: Priority) -> AsyncIterator[None]:
        if self._held:
            await self._wait(priority)
        self._held, self._last_turn[priority.server] = True, next(self._turns)
        try:
            yield
        finally:
            self._release()

    async def _wait(self, priority: Priority) -> None:
        granted = asyncio.get_running_loop().create_future()
        self._waiting[granted] = priority
        try:
            await granted
        except asyncio.CancelledError:
            if not granted.cancelled():
                self._release()
            raise

    def _release(self) -> None:
        while self._waiting:
            granted = min(self._waiting, key=self._rank)
            del self._waiting[granted]
            if not granted.cancelled():
                granted.set_result(None)
                return
        self._held = False
        self._last_turn.clear()

    def _rank(self, waiter: asyncio.Future[None]) -> tuple[bool, int]:
        priority = self._waiting[waiter]
        return not priority.urgent, self._last_turn.get(priority.server, 0)


class Throttle:
    """Spreads requests evenly, but for a very short burst.

    discord.py would run into the limit instead, and too many 429s earn a ban.
    """

    def __init__(self, per_second: int) -> None:
        self._gap, self._next = 1 / per_second, -math.inf
        self._lock = FairLock()

    async def turn(self, priority: Priority) -> None:
        now = asyncio.get_running_loop().time
        async with self._lock.hold(priority):
            if (wait := self._next - now()) > 0:
                await asyncio.sleep(wait)
            self._next = max(self._next, now() - _BURST_SECONDS) + self._gap
