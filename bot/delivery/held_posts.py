"""Gives the posts that Discord refused another try, once something may have changed there."""

from collections.abc import Callable
from datetime import datetime

from bot.delivery.alarm import Alarm
from engine.services.outbox import Outbox


class HeldPosts:
    """Releases held posts in the background, and keeps trying while the database fails."""

    def __init__(
        self, outbox: Outbox, wake_sender: Callable[[], None], now: Callable[[], datetime]
    ) -> None:
        self._outbox, self._wake_sender = outbox, wake_sender
        self._servers: set[int | None] = set()
        self._alarm = Alarm(self._release, now)

    def retry(self, server: int | None = None) -> None:
        """Tries one server's held posts again or, given no server, all of them."""
        self._servers.add(server)
        self._alarm.start()

    async def stop(self) -> None:
        await self._alarm.stop()

    async def _release(self) -> None:
        while self._servers:
            # Taken out first, so that a change that comes meanwhile gets a try of its own.
            server = self._servers.pop()
            try:
                await self._outbox.release(server)
            except Exception:
                self._servers.add(server)
                raise
            self._wake_sender()
