"""Interactions' tokens, kept for the quarter of an hour in which they can send or edit messages.

They are stored because a tap may reach one process while another sends, and so that a restart in
mid-reveal goes on by itself. A token is a secret: it is never shown, exported or logged.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from engine.store.database import Database
from engine.store.schema import tokens


@dataclass(frozen=True)
class PickerCopy:
    """A message that shows someone their secret choice."""

    conflict: str
    user: int
    prompt: int
    message: int

    @property
    def moment(self) -> tuple[str, int, int]:
        """The conflict, user and prompt, which all copies of one picker share."""
        return self.conflict, self.user, self.prompt


@dataclass(frozen=True)
class Token:
    """Discord's permission to go on answering one interaction."""

    id: int
    """The interaction's id, so a later token has a higher one."""
    secret: str = field(repr=False)
    channel: int
    expires: datetime
    original: int | None = None
    """The message that was tapped or, if the first answer was a new message, that one."""
    follow_ups: int = 0
    """How many more public cards the token may send."""
    picker: PickerCopy | None = None
    """The picker that the interaction's answer showed."""
    replaced: bool = False
    """The answer put something other than a picker in place of `original`. Not stored."""


async def save(database: Database, connection: AsyncConnection, kept: Sequence[Token]) -> None:
    rows = [
        {
            "id": token.id,
            "secret": token.secret,
            "channel": token.channel,
            "expires": token.expires.timestamp(),
            "original": token.original,
            "follow_ups": token.follow_ups,
            "conflict": token.picker and token.picker.conflict,
            "user_id": token.picker and token.picker.user,
            "prompt": token.picker and token.picker.prompt,
            "picker": token.picker and token.picker.message,
        }
        for token in kept
    ]
    await connection.execute(_insert(database), rows)


@lru_cache(maxsize=1)
def _insert(database: Database) -> sa.Insert:
    # Discord may replay an interaction after the gateway resumes.
    return database.upsert(tokens).on_conflict_do_nothing()


_ALIVE = (
    tokens.select()
    .where(
        tokens.c.expires > sa.bindparam("now"),
        tokens.c.conflict.in_(sa.bindparam("conflicts", expanding=True))
        | tokens.c.channel.in_(sa.bindparam("channels", expanding=True)),
    )
    .order_by(tokens.c.id.desc())
)


async def unexpired(
    connection: AsyncConnection,
    conflicts: Collection[str],
    channels: Collection[int],
    now: datetime,
) -> list[Token]:
    """The live tokens of these conflicts' pickers, or from these channels, newest first."""
    if not (conflicts or channels):
        return []
    wanted = {"now": now.timestamp(), "conflicts": list(conflicts), "channels": list(channels)}
    return [_token(row) for row in await connection.execute(_ALIVE, wanted)]


def _token(row: sa.Row[*tuple[Any, ...]]) -> Token:
    key, secret, channel, expires, original, follow_ups, conflict, user, prompt, message = row
    picker = message and PickerCopy(conflict, user, prompt, message)
    at = datetime.fromtimestamp(expires, UTC)
    return Token(key, secret, channel, at, original, follow_ups, picker)


@dataclass(frozen=True)
class TokenUse:
    """What one delivery did with tokens, by their ids."""

    carried: int | None = None
    """The token that sent the card, and can now edit it."""
    full: tuple[int, ...] = ()
    """The tokens that can send no more messages."""
    closed: tuple[int, ...] = ()
    """The tokens whose pickers have been closed."""
    dead: tuple[int, ...] = ()
    """The tokens that Discord no longer accepts."""

    def __bool__(self) -> bool:
        return self != TokenUse()


async def record(connection: AsyncConnection, uses: Sequence[TokenUse]) -> None:
    for carried in (use.carried for use in uses if use.carried is not None):
        one_fewer = tokens.update().values(follow_ups=tokens.c.follow_ups - 1)
        await connection.execute(one_fewer.where(tokens.c.id == carried))
    if full := [each for use in uses for each in use.full]:
        await connection.execute(tokens.update().where(tokens.c.id.in_(full)).values(follow_ups=0))
    if closed := [each for use in uses for each in use.closed]:
        done = tokens.update().values(conflict=None, user_id=None, prompt=None, picker=None)
        await connection.execute(done.where(tokens.c.id.in_(closed)))
    if dead := [each for use in uses for each in use.dead]:
        await connection.execute(tokens.delete().where(tokens.c.id.in_(dead)))


async def sweep(connection: AsyncConnection, now: datetime) -> datetime | None:
    """Drops the tokens that have expired, and says when the next will expire."""
    await connection.execute(tokens.delete().where(tokens.c.expires <= now.timestamp()))
    at = await connection.scalar(sa.select(sa.func.min(tokens.c.expires)))
    return None if at is None else datetime.fromtimestamp(at, UTC)
