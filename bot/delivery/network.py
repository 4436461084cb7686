"""Watches each request to Discord, through the tracing that discord.py and aiohttp offer."""

import asyncio
from contextlib import AsyncExitStack
from types import SimpleNamespace

import aiohttp

SILENCE_SECONDS = 20


class Network:
    """Gives up on a request that Discord does not answer, where aiohttp would wait five minutes.

    Only the time on the wire is limited. A timeout around one of discord.py's calls could cancel
    its wait for a global rate limit, and it would then never let another request through.
    """

    def __init__(self) -> None:
        self.trace = aiohttp.TraceConfig()
        """For the client's `http_trace`."""
        self.trace.on_request_start.append(self._sent)
        self.trace.on_request_end.append(self._answered)
        self.trace.on_request_exception.append(self._failed)

    async def _sent(self, _: object, request: SimpleNamespace, __: object) -> None:
        request.waiting = AsyncExitStack()
        await request.waiting.enter_async_context(asyncio.timeout(SILENCE_SECONDS))

    async def _answered(self, _: object, request: SimpleNamespace, __: object) -> None:
        await request.waiting.aclose()

    async def _failed(
        self, _: object, request: SimpleNamespace, failure: aiohttp.TraceRequestExceptionParams
    ) -> None:
        error = failure.exception
        await request.waiting.__aexit__(type(error), error, error.__traceback__)
