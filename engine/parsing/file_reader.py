"""Reads people's files in another process, where no file can hold up anyone's click."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar, cast

from engine import limits
from engine.errors import NotNow
from engine.worker import Worker

T = TypeVar("T")

_TOO_SLOW = "This file takes too long to read. Split it, or save it as CSV."


class FileReader:
    """Reads files one at a time, with one waiting from each person, to bound the memory used."""

    def __init__(self) -> None:
        self._one_at_a_time = asyncio.Lock()
        self._waiting: set[int] = set()

    async def read(
        self,
        user: int,
        fetch: Callable[[], Awaitable[bytes]],
        reader: Callable[..., T],
        *arguments: object,
    ) -> T:
        """Gives `reader(await fetch(), *arguments)`. `reader` is a module-level function."""
        if user in self._waiting:
            raise NotNow("Feint is still reading your last file. Send this one after it.")
        if len(self._waiting) >= limits.FILES_WAITING:
            raise NotNow("Feint has too many files to read just now. Try again in a minute.")
        self._waiting.add(user)
        # A thread would share the interpreter's lock with every click, and could not be stopped.
        worker = Worker(limits.FILE_READING.total_seconds(), _TOO_SLOW)
        try:
            async with self._one_at_a_time:
                call = f"{reader.__module__}:{reader.__name__}", (await fetch(), *arguments)
                return cast(T, await asyncio.to_thread(worker.call, *call))
        finally:
            self._waiting.remove(user)
            await asyncio.to_thread(worker.close)
