"""Logs that a host can paste anywhere: no token, password, seed or unrevealed pick.

A pick is an ordinary word, so it cannot be struck out afterwards. Instead, whatever might quote one
is never written: libraries' debug lines, and the text of most exceptions.
"""

import logging
import re
import sys
import traceback
from collections.abc import Iterable, Iterator
from contextlib import suppress

import discord

from bot.hosting.config import Config
from bot.kit import undocumented
from engine.errors import BadInput, NotSaved, Unreadable
from engine.store.database import database_url
from engine.worker import WorkerFailed

log = logging.getLogger(__name__)

_HIDDEN = "[hidden]"
_SEED_OR_INTERACTION_TOKEN = re.compile(
    r"\b[0-9a-f]{64}\b|(?P<path>/(?:webhooks|interactions)/\d+/)[^/\s?'\"]+"
)
_QUOTES_NO_VALUES = (
    AttributeError,
    ImportError,
    IndexError,
    NameError,
    NotSaved,
    OSError,
    TypeError,
    Unreadable,
    WorkerFailed,
)


def set_up(config: Config) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(RedactingFormatter(_secrets(config)))
    # Below this, discord.py writes request bodies, and aiosqlite each statement's values.
    level = logging.getLevelNamesMapping()[config.log_level.upper()]
    logging.basicConfig(level=max(level, logging.WARNING), handlers=[handler], force=True)
    logging.getLogger("discord").setLevel(logging.INFO if level < logging.INFO else logging.NOTSET)
    for ours in "bot", "engine":
        logging.getLogger(ours).setLevel(level)
    undocumented.silence_voice_warnings()
    # The logging module's own complaints print a record's arguments.
    logging.raiseExceptions = False
    sys.excepthook = lambda _, error, __: log.critical("Feint has stopped", exc_info=error)


def _secrets(config: Config) -> Iterator[str]:
    if config.token is not None:
        yield config.token.get_secret_value()
    address = config.database_url.get_secret_value()
    with suppress(BadInput):
        yield database_url(address).password or ""
    yield from re.findall(r"://[^:/]*:(.+)@", address)


class RedactingFormatter(logging.Formatter):
    """Formats log lines with secrets struck out, and without the text of most exceptions."""

    def __init__(self, secrets: Iterable[str]) -> None:
        super().__init__()
        self._secrets = sorted(filter(None, secrets), key=len, reverse=True)

    def format(self, record: logging.LogRecord) -> str:
        lines = [f"{self.formatTime(record)} {record.levelname} {_message(record)}"]
        if record.exc_info and record.exc_info[1] is not None:
            lines += _trace(record.exc_info[1], set())
        text = "\n".join(lines)
        for secret in self._secrets:
            text = text.replace(secret, _HIDDEN)
        return _SEED_OR_INTERACTION_TOKEN.sub(lambda found: (found["path"] or "") + _HIDDEN, text)


def _message(record: logging.LogRecord) -> str:
    if record.name == "asyncio":
        # It goes on to quote a callback's arguments, or a task's result.
        return re.split(r"[(\n]", record.getMessage())[0]
    if not (record.args and isinstance(record.args, tuple)):
        return record.getMessage()
    return str(record.msg) % tuple(
        _name(each) if isinstance(each, BaseException) else each for each in record.args
    )


def _name(error: BaseException) -> str:
    """An exception's name, with its text only if that can quote none of a user's values."""
    name = type(error).__name__
    if isinstance(error, discord.HTTPException):
        return f"{name}: status {error.status}, code {error.code}"
    return f"{name}: {error}" if isinstance(error, _QUOTES_NO_VALUES) else name


def _trace(error: BaseException, seen: set[int]) -> Iterator[str]:
    """The lines of an exception's traceback, after those of whatever led to it."""
    seen.add(id(error))
    earlier = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
    for each in (earlier, *(error.exceptions if isinstance(error, BaseExceptionGroup) else ())):
        if each is not None and id(each) not in seen:
            yield from _trace(each, seen)
    yield "Traceback (most recent call last):"
    yield from (frame.rstrip() for frame in traceback.format_tb(error.__traceback__))
    yield _name(error)
