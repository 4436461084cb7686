"""Keeps under Discord's limit on requests, and decides who goes first when there is a line."""

import asyncio
import itertools
import math
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

_BURST_SECONDS = 0.05


@dataclass
class Ticket:
    """A lane's standing in any line. It turns urgent if someone taps while it waits."""

    server: int | None
    urgent: bool


class FairLock:
    """A lock that goes to urgent tickets first, and among equals to each server in turn."""

    def __init__(self) -> None:
        self._held = False
        self._line: dict[asyncio.Future[None], Ticket] = {}
        self._last_turn: dict[int | None, int] = {}
        self._turns = itertools.count(1)

    @asynccontextmanager
    async def hold(self, ticket: Ticket) -> AsyncIterator[None]:
        if self._held:
            await self._wait(ticket)
        self._held, self._last_turn[ticket.server] = True, next(self._turns)
        try:
            yield
        finally:
            self._pass_on()

    async def _wait(self, ticket: Ticket) -> None:
        called = asyncio.get_running_loop().create_future()
        self._line[called] = ticket
        try:
            await called
        except asyncio.CancelledError:
            if not called.cancelled():
                self._pass_on()
            raise

    def _pass_on(self) -> None:
        while self._line:
            called = min(self._line, key=self._rank)
            del self._line[called]
            if not called.cancelled():
                called.set_result(None)
                return
        self._held = False
        self._last_turn.clear()

    def _rank(self, waiter: asyncio.Future[None]) -> tuple[bool, int]:
        ticket = self._line[waiter]
        return not ticket.urgent, self._last_turn.get(ticket.server, 0)


class Throttle:
    """Spreads requests evenly, but for a very short burst.

    discord.py would run into the limit instead, and too many 429s earn a ban.
    """

    def __init__(self, per_second: int) -> None:
        self._gap, self._next = 1 / per_second, -math.inf
        self._lock = FairLock()

    async def turn(self, ticket: Ticket) -> None:
        now = asyncio.get_running_loop().time
        async with self._lock.hold(ticket):
            if (wait := self._next - now()) > 0:
                await asyncio.sleep(wait)
            self._next = max(self._next, now() - _BURST_SECONDS) + self._gap
