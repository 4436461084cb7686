"""What each failure to send means, and how long to wait after one."""

from datetime import timedelta
from enum import Enum, auto

import discord

RETRY_SECONDS = (1, 3, 10, 30, 60, 120, 300, 900, 1800, 3600)
"""After the last, a post is held until its conflict next moves or Feint reconnects."""


class Fault(Enum):
    PASSING = auto()
    DMS_CLOSED = auto()
    FORBIDDEN = auto()
    CHANNEL_GONE = auto()
    CANNOT_EDIT = auto()
    REJECTED = auto()


_BY_CODE = {
    50007: Fault.DMS_CLOSED,
    50278: Fault.DMS_CLOSED,
    10013: Fault.DMS_CLOSED,  # The account is gone.
    40003: Fault.PASSING,  # DMs opened too fast.
    50001: Fault.FORBIDDEN,
    50013: Fault.FORBIDDEN,
    160005: Fault.CHANNEL_GONE,  # A locked thread.
    10003: Fault.CHANNEL_GONE,
    10008: Fault.CANNOT_EDIT,  # The message is gone.
    50083: Fault.CANNOT_EDIT,  # An archived thread, which a new message reopens.
    30046: Fault.CANNOT_EDIT,  # Too many edits of old messages.
    50035: Fault.REJECTED,
    200000: Fault.REJECTED,  # AutoMod.
}


def fault_of(error: Exception) -> Fault:
    if not isinstance(error, discord.HTTPException):
        return Fault.PASSING
    if error.code in _BY_CODE:
        return _BY_CODE[error.code]
    if error.status in (401, 408, 429) or error.status >= 500:
        return Fault.PASSING
    return Fault.FORBIDDEN if error.status == 403 else Fault.REJECTED


def backoff(attempts: int, error: Exception) -> timedelta | None:
    """How long to wait, or None once it has been tried enough."""
    if attempts >= len(RETRY_SECONDS):
        return None
    asked = error.retry_after if isinstance(error, discord.RateLimited) else 0
    return timedelta(seconds=max(RETRY_SECONDS[attempts], asked))
