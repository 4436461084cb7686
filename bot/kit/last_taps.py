"""Notices a tap, form or command that was sent twice by accident."""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from cachetools import LRUCache

DOUBLE_TAP = timedelta(seconds=3)
COMMAND_SENT_AGAIN = timedelta(seconds=10)
FORM_SENT_AGAIN = timedelta(minutes=15)
"""A form stays open when its answer is slow, so Submit may be tapped again much later. Someone
who means to send a form twice opens it again, which comes between the two."""

NO_MESSAGE = 0
"""The message id used for a typed command, and for a form that a command opened."""


class LastTaps:
    """Each person's latest tap, form or command on each message, kept in this process's memory."""

    def __init__(self) -> None:
        self._latest: LRUCache[tuple[int, int], tuple[Hashable, datetime]] = LRUCache(1000)

    @contextmanager
    def noting(
        self, user: int, message: int, request: Hashable, now: datetime, within: timedelta
    ) -> Iterator[bool]:
        """Notes a request, and yields whether it repeats the last. A failed one is forgotten."""
        before = self._latest.get((user, message))
        self._latest[user, message] = request, now
        try:
            yield before is not None and before[0] == request and now - before[1] < within
        except Exception:
            self._latest.pop((user, message), None)
            raise
