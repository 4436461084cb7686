"""What each failure to send means, and how long to wait after one."""

from datetime import timedelta
from enum import Enum, auto

import discord

from bot.kit import permissions
from engine.table.state import Trouble

RETRY_SECONDS = (1, 3, 10, 30)
"""The waits after a temporary fault. The last repeats, so cards flow soon after it ends."""

REFUSED_RETRY_SECONDS = (60, 600, 3600)
"""The waits after a refusal. They are few, because refusals count toward a ban."""


class Fault(Enum):
    """The kinds of failure that the sender treats differently."""

    TEMPORARY = auto()
    DMS_CLOSED = auto()
    FORBIDDEN = auto()
    CHANNEL_GONE = auto()
    CANNOT_EDIT = auto()
    REJECTED = auto()


_AUTOMOD = 200000
_BY_CODE = {
    50007: Fault.DMS_CLOSED,
    50278: Fault.DMS_CLOSED,
    10013: Fault.DMS_CLOSED,  # The account is gone.
    40003: Fault.TEMPORARY,  # DMs opened too fast.
    50001: Fault.FORBIDDEN,
    50013: Fault.FORBIDDEN,
    160005: Fault.CHANNEL_GONE,  # A locked thread.
    10003: Fault.CHANNEL_GONE,
    10008: Fault.CANNOT_EDIT,  # The message is gone.
    50083: Fault.CANNOT_EDIT,  # An archived thread, which a new message reopens.
    30046: Fault.TEMPORARY,  # Too many edits of old messages.
    400001: Fault.REJECTED,  # Uploads are limited, and it cannot go without its file.
    50035: Fault.REJECTED,
    _AUTOMOD: Fault.REJECTED,
}


def fault_of(error: Exception) -> Fault:
    if not isinstance(error, discord.HTTPException):
        return Fault.TEMPORARY
    if error.code in _BY_CODE:
        return _BY_CODE[error.code]
    if error.status in (401, 408, 429) or error.status >= 500:
        return Fault.TEMPORARY
    return Fault.FORBIDDEN if error.status == 403 else Fault.REJECTED


def is_automod(error: discord.HTTPException) -> bool:
    """Whether a server's AutoMod refused a message for its words."""
    return error.code == _AUTOMOD


def backoff(fault: Fault, attempts: int, error: Exception) -> timedelta | None:
    """How long to wait before the next try, or None if the post is to be held."""
    if fault is Fault.TEMPORARY and getattr(error, "status", None) != 401:
        wait = RETRY_SECONDS[min(attempts, len(RETRY_SECONDS) - 1)]
    elif fault in (Fault.TEMPORARY, Fault.FORBIDDEN) and attempts < len(REFUSED_RETRY_SECONDS):
        wait = REFUSED_RETRY_SECONDS[attempts]
    else:
        return None
    return timedelta(seconds=max(wait, _wait_asked_for(error)))


def _wait_asked_for(error: Exception) -> float:
    if isinstance(error, discord.RateLimited):
        return error.retry_after
    # A ban comes from in front of Discord, as a 429 that discord.py does not wait out.
    headers = getattr(getattr(error, "response", None), "headers", None) or {}
    asked = str(headers.get("Retry-After", ""))
    return int(asked) if asked.isdecimal() else 0


def trouble_in(channel: object, fault: Fault) -> Trouble:
    """What to tell the GM about a channel, as far as this process's cache knows it."""
    if fault is Fault.CHANNEL_GONE:
        return Trouble(gone=True)
    thread = isinstance(channel, discord.Thread)
    if isinstance(channel, discord.Thread):
        channel = channel.parent
    if isinstance(channel, discord.abc.GuildChannel) and channel.guild.me:
        held = channel.permissions_for(channel.guild.me)
        if lacking := permissions.missing(held, thread, channel):
            # Without the first two, the others are withheld as well, though they are granted.
            implied = not (held.view_channel and held.send_messages)
            return Trouble(missing=lacking[:1] if implied else lacking)
    return Trouble(missing=permissions.missing(discord.Permissions(), thread, channel))
