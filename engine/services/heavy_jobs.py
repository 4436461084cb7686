"""Runs slow work that a user asked for, such as writing an export, without holding up play."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from engine.fair_queue import MOST_JOBS_FOR_ONE, FairQueue

T = TypeVar("T")

THREADS = 2
"""How many jobs run at once. They share the interpreter with taps, so more would slow play."""


class HeavyJobs:
    """Users take turns at a few threads. For heavy reads, there is `Database.long_read`."""

    def __init__(self) -> None:
        self._queue = FairQueue(range(THREADS), MOST_JOBS_FOR_ONE)

    async def run(self, asker: int, job: Callable[..., T], *arguments: object) -> T:
        """Gives `job(*arguments)`. A user who has too many jobs waiting is refused."""
        async with self._queue.turn(asker):
            return await asyncio.to_thread(job, *arguments)
