"""Long work, done so that other people's moves do not wait for it."""

import asyncio
import time
from collections.abc import Awaitable, Callable

_LONGEST_REST_SECONDS = 1


async def in_steps(step: Callable[[], Awaitable[bool]]) -> None:
    """Repeats a short transaction for as long as it returns True.

    It rests between steps for as long as each took, so it slows down when the bot is busy.
    """
    began = time.perf_counter()
    while await step():
        await asyncio.sleep(min(time.perf_counter() - began, _LONGEST_REST_SECONDS))
        began = time.perf_counter()
