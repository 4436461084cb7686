"""Runs inside the bot's process: points discord.py at the fake, then starts the real program."""

import asyncio
import importlib
import ipaddress
import os
import pickle
import pkgutil
import sys
from datetime import UTC, datetime, timedelta

import aiohttp
import discord
import yarl


def is_loopback(host):
    try:
        return host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


def _loopback_only(event, arguments):
    """The last line of defence, should discord.py ever learn of another address."""
    if event == "socket.getaddrinfo":
        host = arguments[0]
    elif event == "socket.connect" and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    else:
        return
    if not is_loopback(host):
        raise PermissionError(f"A test tried to reach {host}")


async def _resolve(resolver, host, *args, real=aiohttp.ThreadedResolver.resolve, **named):
    """uvloop looks names up without telling the audit hook."""
    sys.audit("socket.getaddrinfo", host)
    return await real(resolver, host, *args, **named)


async def _identify_at_once(*_, **__):
    await asyncio.sleep(0)


class _WindowsDatetime(datetime):
    @classmethod
    def fromtimestamp(cls, seconds, zone=None):
        if seconds > 32536850399:
            raise OSError(22, "Invalid argument")
        return super().fromtimestamp(seconds, zone)


def as_on_windows():
    """`feint run`, with Windows' limit on `fromtimestamp`: about the year 3000."""
    main = pkgutil.resolve_name("bot.cli:main")
    importlib.import_module("bot.hosting.serving")
    for name, module in list(sys.modules.items()):
        if name.startswith("engine.store") and getattr(module, "datetime", None) is datetime:
            module.datetime = _WindowsDatetime
    main()


def launch(port, folder, log, environment, program, arguments, ahead, patches):
    # The other two addresses, in READY and from /gateway/bot, are the fake's to give.
    discord.http.Route.BASE = f"http://127.0.0.1:{port}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/")
    sys.addaudithook(_loopback_only)
    aiohttp.ThreadedResolver.resolve = _resolve
    discord.Client.before_identify_hook = _identify_at_once
    if ahead:
        discord.utils.utcnow = lambda: datetime.now(UTC) + timedelta(seconds=ahead)

    # Neither a developer's settings nor their `.env` file may reach it.
    for name in [name for name in os.environ if name.startswith(("FEINT_", "DISCORD_"))]:
        del os.environ[name]
    os.environ.update(environment)
    sys.path[:] = [os.path.abspath(path) for path in sys.path]  # noqa: PTH100
    os.chdir(folder)
    output = os.open(log, os.O_WRONLY | os.O_APPEND | os.O_CREAT)
    os.dup2(output, 1)
    os.dup2(output, 2)

    for name, value in patches.items():
        module, _, constant = name.rpartition(".")
        assert hasattr(importlib.import_module(module), constant), name
        setattr(sys.modules[module], constant, value)
    sys.argv = ["feint", *arguments]
    (pkgutil.resolve_name(program) if isinstance(program, str) else program)()


if __name__ == "__main__":
    launch(*pickle.load(sys.stdin.buffer))
