"""Lets jobs that arrive together share one transaction, and so one wait for the disk."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Generic, TypeVar

from engine.errors import NotSaved

J = TypeVar("J")
R = TypeVar("R")

LARGEST_BATCH = 100


class Batcher(Generic[J, R]):
    """Passes waiting jobs to `run` together, which gives each one's result or exception."""

    def __init__(self, run: Callable[[Sequence[J]], Awaitable[Sequence[R | Exception]]]) -> None:
        self._run = run
        self._waiting: list[tuple[J, asyncio.Future[R]]] = []
        self._worker: asyncio.Task[None] | None = None

    async def submit(self, job: J) -> R:
        """Waits for a job's batch to be run, and gives the job's result."""
        answer: asyncio.Future[R] = asyncio.get_running_loop().create_future()
        self._waiting.append((job, answer))
        if self._worker is None or self._worker.done():
            self._worker = asyncio.create_task(self._work())
        return await answer

    async def drain(self) -> None:
        """Waits until every job that was submitted has been run."""
        if self._worker is not None:
            await asyncio.wait([self._worker])

    async def _work(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting[:LARGEST_BATCH], self._waiting[LARGEST_BATCH:]
            results = await self._answers([job for job, _ in batch])
            for (_, answer), result in zip(batch, results, strict=True):
                if answer.cancelled():
                    continue
                if isinstance(result, Exception):
                    answer.set_exception(result)
                else:
                    answer.set_result(result)

    async def _answers(self, jobs: Sequence[J]) -> Sequence[R | Exception]:
        try:
            return await self._run(jobs)
        except Exception as error:
            if len(jobs) == 1 or isinstance(error, NotSaved):
                return [error] * len(jobs)
        # One of them spoiled the transaction, and the others should not pay for it.
        return [answer for job in jobs for answer in await self._answers([job])]
