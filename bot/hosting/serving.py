"""Keeps the bot connected until it is told to stop."""

import asyncio
import gc
import logging
import signal
import sys
from contextlib import suppress

import discord

from bot.client import Feint
from bot.hosting import logs
from bot.hosting.config import Config
from bot.kit.responder import SEND_FAILURES
from engine.errors import NotNow
from engine.store.backends.postgres_address import NO_CHANNEL_BINDING, asks_for_channel_binding
from engine.store.database import Database

if sys.platform == "win32":  # uvloop, the faster event loop, is not made for Windows.
    from asyncio import run as run_loop
else:
    from uvloop import run as run_loop

log = logging.getLogger(__name__)


class TokenRejected(Exception):
    """Discord does not know the token."""


def serve(config: Config, token: str) -> None:
    logs.set_up(config)
    if not (token.isascii() and token.isprintable()):
        raise TokenRejected
    # Otherwise the collector keeps walking every module, and pauses clicks while it does.
    gc.freeze()
    gc.set_threshold(20_000)
    with Database(config.database_url.get_secret_value()).backend.instance_lock():
        run_loop(_run(config, token))


async def _run(config: Config, token: str) -> None:
    async with Feint(config, live=True) as bot:
        log.info("The database is %s", bot.database)
        if asks_for_channel_binding(bot.database.url):
            log.info(NO_CHANNEL_BINDING)
        running = asyncio.create_task(bot.start(token))
        stop = asyncio.Event()
        for each in (signal.SIGINT, signal.SIGTERM):
            # Windows has no such handlers; there Ctrl-C cancels this task, which also closes.
            with suppress(NotImplementedError):
                asyncio.get_running_loop().add_signal_handler(each, stop.set)
        stopping = asyncio.create_task(stop.wait())
        await asyncio.wait([running, stopping], return_when=asyncio.FIRST_COMPLETED)
        stopping.cancel()
        if running.done():
            _explain(running)
        log.info("Stopping")
    running.cancel()


def _explain(finished: asyncio.Task[None]) -> None:
    """Raises the reason why the connection ended, in words that a host can act on."""
    try:
        finished.result()
    except discord.LoginFailure:
        raise TokenRejected from None
    except discord.ConnectionClosed as error:
        if error.code == 4004:
            raise TokenRejected from None
        raise NotNow(f"Discord closed the connection for good, with code {error.code}.") from None
    except (*SEND_FAILURES, discord.GatewayNotFound) as error:
        raise NotNow(f"Cannot reach Discord: {error}. Check the network, and try again.") from None
