"""Shares a few workers among the people who ask, so that one person cannot hold up the rest."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Hashable, Sequence
from contextlib import asynccontextmanager
from typing import Generic, TypeVar

from engine.errors import NotNow

W = TypeVar("W")

MOST_JOBS_FOR_ONE = 4
"""How many heavy jobs, such as exports, one person can have waiting."""


class FairQueue(Generic[W]):
    """An asker holds one worker at most, and then goes behind all who are waiting.

    A worker is anything scarce: a process, a thread or a database connection. With `most_for_one`,
    an asker who already has that many jobs in the queue is refused another.
    """

    def __init__(self, workers: Sequence[W], most_for_one: int | None = None) -> None:
        # The last one used is used next, so that a second starts only when two askers overlap.
        self._idle = list(reversed(workers))
        self._free = asyncio.Semaphore(len(workers))
        self._turns: dict[Hashable, asyncio.Lock] = {}
        self._jobs = Counter[Hashable]()
        self._most_for_one = most_for_one

    @asynccontextmanager
    async def turn(self, asker: Hashable) -> AsyncIterator[W]:
        """Waits for the asker's turn, and lends them a worker."""
        if self._jobs[asker] == self._most_for_one:
            raise NotNow("Feint is still working on your earlier requests. Ask again after them.")
        self._jobs[asker] += 1
        try:
            async with self._turns.setdefault(asker, asyncio.Lock()), self._free:
                worker = self._idle.pop()
                try:
                    yield worker
                finally:
                    self._idle.append(worker)
        finally:
            self._jobs[asker] -= 1
            if not self._jobs[asker]:
                del self._jobs[asker], self._turns[asker]
