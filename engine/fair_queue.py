"""Shares a few worker processes among the people who ask, so that nobody waits on one of them."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Hashable, Sequence
from contextlib import asynccontextmanager
from typing import Generic, TypeVar

W = TypeVar("W")


class FairQueue(Generic[W]):
    """An asker holds one worker at most, and then goes behind all who are waiting."""

    def __init__(self, workers: Sequence[W]) -> None:
        # The last one used is used next, so that a second starts only when two askers overlap.
        self._idle = list(reversed(workers))
        self._free = asyncio.Semaphore(len(workers))
        self._turns: dict[Hashable, asyncio.Lock] = {}
        self._asking = Counter[Hashable]()

    @asynccontextmanager
    async def turn(self, asker: Hashable) -> AsyncIterator[W]:
        self._asking[asker] += 1
        try:
            async with self._turns.setdefault(asker, asyncio.Lock()), self._free:
                worker = self._idle.pop()
                try:
                    yield worker
                finally:
                    self._idle.append(worker)
        finally:
            self._asking[asker] -= 1
            if not self._asking[asker]:
                del self._asking[asker], self._turns[asker]
