"""Tells something sent twice by accident from two requests, where its effect cannot."""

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
"""Stands for the message of a typed command, and of a form that one opened."""


class LastTaps:
    """Each person's latest tap, form or command on each message. A repeat reaches one process."""

    def __init__(self) -> None:
        self._latest: LRUCache[tuple[int, int], tuple[Hashable, datetime]] = LRUCache(1000)

    @contextmanager
    def noting(
        self, user: int, message: int, request: Hashable, now: datetime, within: timedelta
    ) -> Iterator[bool]:
        """Says whether a request repeats the one before it. One that fails may be tried again."""
        before = self._latest.get((user, message))
        self._latest[user, message] = request, now
        try:
            yield before is not None and before[0] == request and now - before[1] < within
        except Exception:
            self._latest.pop((user, message), None)
            raise
