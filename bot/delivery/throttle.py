"""Keeps under Discord's limit on requests. discord.py would run into it, and 429s earn a ban."""

import asyncio
import math

_BURST_SECONDS = 0.05


class Throttle:
    """Turns in the order asked for, spread evenly but for a very short burst."""

    def __init__(self, per_second: int) -> None:
        self._gap, self._next = 1 / per_second, -math.inf
        self._queue = asyncio.Lock()

    async def turn(self) -> None:
        now = asyncio.get_running_loop().time
        async with self._queue:
            if (wait := self._next - now()) > 0:
                await asyncio.sleep(wait)
            self._next = max(self._next, now() - _BURST_SECONDS) + self._gap
