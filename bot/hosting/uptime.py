"""Records when players can reach Feint, so that deadlines stand still when they cannot."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta

import discord

from bot.delivery.alarm import Alarm
from bot.delivery.network import Network
from bot.kit.responder import SEND_FAILURES
from engine.services.timekeeper import Timekeeper

BEAT_SECONDS = 10
_BEATS_TRUSTED = 2.5
_PROBE_SECONDS = 2


class Uptime:
    """Reports each shard as up while its gateway is connected and Discord answers requests."""

    def __init__(
        self, client: discord.AutoShardedClient, network: Network, timekeeper: Timekeeper
    ) -> None:
        self._client, self._network, self._timekeeper = client, network, timekeeper
        self._alarm = Alarm(self._beat, lambda: discord.utils.utcnow())
        self._connected: set[int] = set()
        self._probe: asyncio.Task[None] | None = None

    async def start(self) -> None:
        """Call this before the clock starts, which must know that Feint has been down."""
        await self._beat()
        self._alarm.start()

    async def stop(self) -> None:
        await self._alarm.stop()
        if self._probe is not None:
            self._probe.cancel()

    def connected(self, shard: int) -> None:
        self._connected.add(shard)
        self._alarm.wake()

    def disconnected(self, shard: int) -> None:
        self._connected.discard(shard)
        self._alarm.wake()

    async def _beat(self) -> datetime:
        client, beat = self._client, timedelta(seconds=BEAT_SECONDS)
        mine: Sequence[int] = client.shard_ids or range(client.shard_count or 1)
        answers = await self._discord_answers()
        up = self._connected & set(mine) if answers else set()
        await self._timekeeper.report(up, set(mine) - up, beat * _BEATS_TRUSTED, client.shard_count)
        return discord.utils.utcnow() + beat

    async def _discord_answers(self) -> bool:
        """Whether Discord answers requests. After a failure, this sends one to find out."""
        if self._network.failing:
            if self._probe is None or self._probe.done():
                self._probe = asyncio.create_task(self._ask())
            await asyncio.wait([self._probe], timeout=_PROBE_SECONDS)
        return not self._network.failing

    async def _ask(self) -> None:
        with suppress(*SEND_FAILURES):
            await self._client.application_info()
