"""Watches each request to Discord, through the tracing that discord.py and aiohttp offer."""

import asyncio
import ssl
from contextlib import AsyncExitStack
from functools import cache
from http import HTTPStatus
from types import SimpleNamespace

import aiohttp
import certifi
import discord

SILENCE_SECONDS = 20
LONGEST_WAIT_SECONDS = 30


@cache
def authorities() -> ssl.SSLContext:
    """Trusts the system's certificates and certifi's: python.org's Python for macOS has none."""
    trusted = ssl.create_default_context()
    trusted.load_verify_locations(certifi.where())
    return trusted


def connector() -> aiohttp.TCPConnector:
    return aiohttp.TCPConnector(ssl=authorities(), limit=0)


class Network:
    """Gives up on silence and on long rate limits, and knows whether Discord is failing.

    Only the time on the wire is limited. A timeout around one of discord.py's calls could cancel
    its wait for a global rate limit, and it would then never let another request through.
    """

    def __init__(self) -> None:
        self.failing = False
        """The last request got no answer, a server error or a ban."""
        self.trace = aiohttp.TraceConfig()
        """For the client's `http_trace`."""
        self.trace.on_request_start.append(self._sent)
        self.trace.on_request_end.append(self._answered)
        self.trace.on_request_exception.append(self._failed)

    async def _sent(self, _: object, request: SimpleNamespace, __: object) -> None:
        # A stack can be closed twice, as it is when `_answered` raises.
        request.waiting = AsyncExitStack()
        await request.waiting.enter_async_context(asyncio.timeout(SILENCE_SECONDS))

    async def _answered(
        self, _: object, request: SimpleNamespace, end: aiohttp.TraceRequestEndParams
    ) -> None:
        await request.waiting.aclose()
        answer = end.response
        self.failing = answer.status >= HTTPStatus.INTERNAL_SERVER_ERROR
        wait = answer.headers.get("Retry-After", "")
        limited = answer.status == HTTPStatus.TOO_MANY_REQUESTS and wait.isdecimal()
        # discord.py's own `max_ratelimit_timeout` also refuses requests that Discord would take.
        if limited and int(wait) > LONGEST_WAIT_SECONDS:
            answer.release()
            raise discord.RateLimited(int(wait))

    async def _failed(
        self, _: object, request: SimpleNamespace, failure: aiohttp.TraceRequestExceptionParams
    ) -> None:
        error, self.failing = failure.exception, True
        await request.waiting.__aexit__(type(error), error, error.__traceback__)
