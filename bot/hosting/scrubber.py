"""Chooses when to rewrite SQLite's file without what was erased, since moves wait meanwhile."""

from datetime import datetime, timedelta

from bot.delivery.alarm import Alarm
from engine.services.referee import Committed, Referee
from engine.store.backends import scrubbing

LULL = timedelta(minutes=5)
"""How long nobody must have made a move before a large file is scrubbed."""
LONGEST_DELAY = timedelta(days=1)
"""How long erased data may wait for a lull."""


class Scrubber:
    """Scrubs at start-up, in the first lull after an erasure, or else at the longest delay."""

    def __init__(self, referee: Referee) -> None:
        self._database, self._now = referee.database, referee.now
        self._alarm = Alarm(self._scrub_if_due, referee.now)
        self._last_move = referee.now()
        self._deadline: datetime | None = None
        """When the scrub that is owed stops waiting for a lull."""
        referee.listeners.append(self._moved)

    async def start(self) -> None:
        """Call this before connecting to Discord, when there are no moves to hold up."""
        await scrubbing.scrub(self._database)
        self._last_move = self._now()
        self._alarm.start()

    async def stop(self) -> None:
        await self._alarm.stop()

    async def after_erasing(self) -> None:
        """Scrubs a small file at once, and plans the scrub of a large one."""
        await scrubbing.scrub(self._database, only_if_quick=True)
        self._alarm.wake()

    def _moved(self, _: Committed) -> None:
        # A person's erasure is committed as a move is, so this also notices those.
        self._last_move = self._now()
        self._alarm.wake_at(self._last_move + LULL)

    async def _scrub_if_due(self) -> datetime | None:
        if not await scrubbing.is_owed(self._database):
            self._deadline = None
            return None
        now = self._now()
        # The erasure may have been as long as one lull ago.
        self._deadline = self._deadline or now - LULL + LONGEST_DELAY
        due = min(self._last_move + LULL, self._deadline)
        if now < due:
            return due
        self._deadline = None
        await scrubbing.scrub(self._database)
        return None
