"""Keeps under Discord's limit on requests. discord.py would run into it, and 429s earn a ban."""

import asyncio
from collections import deque


class Pace:
    """At most so many turns in any one second, in the order that they were asked for."""

    def __init__(self, per_second: int) -> None:
        self._most = per_second
        self._recent: deque[float] = deque()
        self._queue = asyncio.Lock()

    async def turn(self) -> None:
        now = asyncio.get_running_loop().time
        async with self._queue:
            if len(self._recent) == self._most:
                await asyncio.sleep(self._recent[0] + 1 - now())
                self._recent.popleft()
            while self._recent and self._recent[0] < now() - 1:
                self._recent.popleft()
            self._recent.append(now())
