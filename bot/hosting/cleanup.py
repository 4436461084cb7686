"""Notices the servers that Feint has left, and each day erases what has been kept long enough."""

import asyncio
import logging
from contextlib import suppress
from datetime import datetime, timedelta

import discord

from bot.delivery.alarm import Alarm
from bot.hosting.config import Config
from bot.hosting.scrubber import Scrubber
from engine.services.referee import Referee
from engine.store import cups, results, retention
from engine.store.admin.migrate import drop_old_copies
from engine.store.characters import sweep_previews
from engine.store.removals import Removals

log = logging.getLogger(__name__)

_BETWEEN_CLEAN_UPS = timedelta(days=1)
_GRACE_SECONDS = 1


class Cleanup:
    """Runs the daily clean-up. It judges only servers that this process's shards have listed."""

    def __init__(self, client: discord.Client, referee: Referee, config: Config) -> None:
        self._client, self._now, self._config = client, referee.now, config
        self._database, self._removals = referee.database, Removals(referee.database)
        self._listed: set[int] = set()
        self._unconfirmed: set[int] = set()
        self._round: asyncio.Task[object] | None = None
        self._alarm = Alarm(self._clean_up, referee.now)
        self._scrubber = Scrubber(referee)

    async def start(self) -> None:
        """Call this before connecting to Discord. The clean-up begins once a shard is ready."""
        await self._scrubber.start()

    def shard_connected(self, shard: int) -> None:
        # discord.py remembers a server that Feint was removed from while it was cut off.
        self._listed.discard(shard)
        self._unconfirmed |= {each.id for each in self._client.guilds if each.shard_id == shard}

    def seen(self, server: int) -> None:
        self._unconfirmed.discard(server)

    def shard_ready(self, shard: int) -> None:
        self._listed.add(shard)
        self._alarm.start()

    async def joined(self, server: int) -> None:
        self.seen(server)
        await self._removals.came_back([server])

    async def removed(self, server: int) -> None:
        await self._removals.left([server], self._now())

    async def stop(self) -> None:
        """Cuts a long clean-up short.

        Each step is whole, so the next clean-up goes on from there.
        """
        with suppress(TimeoutError):
            await asyncio.wait_for(self._alarm.stop(), _GRACE_SECONDS)
        if self._round is not None:
            self._round.cancel()
            await asyncio.wait([self._round])
        await self._scrubber.stop()

    async def _clean_up(self) -> datetime:
        self._round = asyncio.current_task()
        now, shards, count = self._now(), set(self._listed), self._client.shard_count or 1
        # A server in an outage is listed as unavailable, and has not removed Feint.
        present = {
            each.id
            for each in self._client.guilds
            if each.unavailable or each.id not in self._unconfirmed
        }
        erased = await self._removals.review(lambda id: (id >> 22) % count in shards, present, now)
        if erased:
            log.info("Erased the data of %s server(s) that Feint was removed from", erased)
        # First, so that no conflict is deleted before its result is known.
        await results.back_fill(self._database)
        if (days := self._config.keep_days) and self._config.has_first_shard:
            expired = await retention.expire(self._database, now - timedelta(days=days))
            log.info("Deleted %s conflict(s) that finished over %s days ago", expired, days)
        if self._config.has_first_shard:
            await cups.expire(self._database, now, now - timedelta(days=days) if days else None)
        await sweep_previews(self._database, now)
        await self._scrubber.after_erasing()
        drop_old_copies(self._database, self._config.copies, now)
        return now + _BETWEEN_CLEAN_UPS
