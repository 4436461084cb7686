"""Checks the running bot every few seconds, for `feint health`."""

import logging
from datetime import UTC, datetime, timedelta
from pathlib import Path

import discord

from bot.delivery.alarm import Alarm
from bot.hosting import health
from engine.errors import NotSaved
from engine.store.backends.election import Election

log = logging.getLogger(__name__)


def _now() -> datetime:
    return datetime.now(UTC)


class HealthReporter:
    def __init__(
        self, client: discord.AutoShardedClient, election: Election, file: Path | None
    ) -> None:
        self._client, self._election, self._file = client, election, file
        self._alarm = Alarm(self._beat, _now)

    def start(self) -> None:
        if self._file is not None:
            self._alarm.start()

    async def stop(self) -> None:
        await self._alarm.stop()
        self._report("The bot has stopped.")

    async def _beat(self) -> datetime:
        self._report(await self._trouble())
        return _now() + timedelta(seconds=health.BEAT_SECONDS)

    async def _trouble(self) -> str | None:
        if not self._client.is_ready():
            return "The bot is still connecting to Discord."
        if lost := [id for id, shard in self._client.shards.items() if shard.is_closed()]:
            return f"The bot is cut off from Discord, on shard {', '.join(map(str, lost))}."
        try:
            return None if await self._election.is_decided() else "No process is sending cards."
        except NotSaved:
            return "The bot cannot reach its database."

    def _report(self, trouble: str | None) -> None:
        if self._file is not None:
            try:
                health.report(self._file, trouble)
            except OSError as error:
                log.warning("Cannot write FEINT_HEALTH_FILE: %s", error)
