"""Notices the servers that Feint has left, and each day erases what has been kept long enough."""

import logging
from datetime import datetime, timedelta
from pathlib import Path

import discord

from bot.delivery.alarm import Alarm
from engine.services.referee import Referee
from engine.store.admin.migrate import drop_old_copies
from engine.store.backends.scrubbing import scrub
from engine.store.character_store import sweep_previews
from engine.store.removals import Removals

log = logging.getLogger(__name__)

_BETWEEN_ROUNDS = timedelta(days=1)


class Cleanup:
    """It judges only the servers of shards that are connected here, and have listed them."""

    def __init__(self, client: discord.Client, referee: Referee, copies: Path) -> None:
        self._client, self._now, self._copies = client, referee.now, copies
        self._database, self._removals = referee.database, Removals(referee.database)
        self._listed: set[int] = set()
        self._unconfirmed: set[int] = set()
        self._alarm = Alarm(self._do_the_rounds, referee.now)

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
        await self._alarm.stop()

    async def _do_the_rounds(self) -> datetime:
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
        await sweep_previews(self._database, now)
        await scrub(self._database)
        drop_old_copies(self._database, self._copies, now)
        return now + _BETWEEN_ROUNDS
