"""Runs Feint on simcord, in one server with one channel. No network is used."""

import sys
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from datetime import timedelta
from pathlib import Path

import discord
import simcord
from pydantic import SecretStr

from bot.client import Feint
from bot.demo.player import Player, Shown, shown_in
from bot.hosting.config import Config

# How long an interaction may take. Timers shorter than this run in real time; the rest need `wait`.
_SETTLE_SECONDS = 25
_POLL_SECONDS = 0.002


def config_in(folder: Path) -> Config:
    """Settings that ignore the environment, so that a host's own data is never touched."""
    return Config.model_construct(
        database_url=SecretStr(f"sqlite:///{folder / 'feint.db'}"),
        copies=folder,
        # The simulated clock stands still, and nothing there limits requests.
        reveal_pause=0,
        requests_per_second=sys.maxsize,
    )


class Simulation:
    def __init__(self, env: simcord.Env, bot: Feint, make_bot: Callable[[], Feint]) -> None:
        self.env, self.bot, self._make_bot = env, bot, make_bot
        self.server = env.create_guild("Game night")
        self.channel = self.server.create_text_channel("table")

    def player(
        self, name: str, *, manager: bool = False, roles: Sequence[simcord.RoleHandle] = ()
    ) -> Player:
        """A new member of the server. A manager has Manage Server."""
        if manager:
            permissions = discord.Permissions(manage_guild=True)
            roles = [*roles, self.server.create_role("Admin", permissions=permissions)]
        return Player(self.server.add_member(self.env.create_user(name), roles=roles), self.channel)

    @property
    def cards(self) -> list[Shown]:
        """What everyone sees in the channel, oldest first."""
        return [card for card in shown_in(self.channel) if not card.private]

    def refuse_threads(self) -> None:
        """Makes Discord refuse new threads, so that a cup's matches are played in the channel."""
        path = f"/channels/{self.channel.id}/threads"
        self.env.inject_error("POST", path, status=403, code=50013, times=None)

    async def wait(self, time: timedelta) -> None:
        await self.env.advance_time(time.total_seconds())

    async def restart(self) -> None:
        """Replaces the bot with a new one that has only the database to go on."""
        old, self.bot = self.bot, self._make_bot()
        await self.env.restart_bot(self.bot)
        await old.release()


@asynccontextmanager
async def simulate(make_bot: Callable[[], Feint]) -> AsyncIterator[Simulation]:
    bot, simulation = make_bot(), None
    env = simcord.Env(bot, shard_count=1, settle_timeout=_SETTLE_SECONDS)
    env.backend.bot_user.name = "Feint"
    try:
        await env.start()
        simulation = Simulation(env, bot, make_bot)
        await env.settle(idle=_POLL_SECONDS)
        yield simulation
        env.raise_errors()
    finally:
        await env.shutdown()
        await (simulation.bot if simulation else bot).release()
