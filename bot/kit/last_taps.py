"""Tells a double tap from two taps, for the few controls whose effect cannot tell them apart."""

from collections.abc import Hashable
from datetime import datetime, timedelta

from cachetools import LRUCache

DOUBLE_TAP = timedelta(seconds=3)


class LastTaps:
    """Each person's latest tap on each message. Both halves of a double tap reach one process."""

    def __init__(self) -> None:
        self._latest: LRUCache[tuple[int, int], tuple[Hashable, datetime]] = LRUCache(1000)

    def note(self, user: int, message: int, choice: Hashable, now: datetime) -> bool:
        """Notes a tap, and says whether it repeats the one just before it."""
        before = self._latest.get((user, message))
        self._latest[user, message] = choice, now
        return before is not None and before[0] == choice and now - before[1] < DOUBLE_TAP

    def forget(self, user: int, message: int) -> None:
        self._latest.pop((user, message), None)
