"""Finding and counting conflicts without reading them."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from engine.store.schema import attendance, conflicts
from engine.table.state import Stage

MOST_FOUND = 100

_OPEN = conflicts.c.stage.in_([Stage.LOBBY.value, Stage.PLAYING.value])
_UNSEALED = attendance.c.sealed == sa.false()


async def of_user_or_channel(
    connection: AsyncConnection, user: int, channel: int | None, stages: Collection[Stage]
) -> list[str]:
    """The ids of a person's conflicts and of a channel's, at these stages, newest first."""
    asked = {"user": user, "channel": channel}
    rows = await connection.execute(_of_user_or_channel_query(frozenset(stages)), asked)
    return [row.id for row in sorted(rows, reverse=True)]


@cache
def _of_user_or_channel_query(stages: frozenset[Stage]) -> sa.CompoundSelect[float, str]:
    newest = (
        sa.select(conflicts.c.opened, conflicts.c.id)
        .where(conflicts.c.stage.in_([stage.value for stage in stages]))
        .limit(MOST_FOUND)
    )
    theirs = newest.join(attendance).where(attendance.c.user_id == sa.bindparam("user"))
    if Stage.SEALED not in stages:
        theirs = theirs.where(_UNSEALED)
    # Neither a long past nor a flood of invitations may crowd out what they are playing.
    theirs = theirs.order_by(conflicts.c.stage == Stage.SEALED.value, attendance.c.active.desc())
    here = newest.where(conflicts.c.channel == sa.bindparam("channel"))
    return sa.union(
        *(each.order_by(conflicts.c.opened.desc()).subquery().select() for each in (theirs, here))
    )


async def by_code(connection: AsyncConnection, code: str) -> str | None:
    """The id of the duel that an invitation code admits to."""
    found: str | None = await connection.scalar(
        sa.select(conflicts.c.id).where(conflicts.c.code == code)
    )
    return found


_NOW, _FIRST_DUE = sa.bindparam("now", type_=sa.Double), sa.func.min(conflicts.alias().c.due)
_HORIZON = sa.select(sa.case((_FIRST_DUE > _NOW, _FIRST_DUE), else_=_NOW)).scalar_subquery()
_SOONEST = (
    sa.select(conflicts.c.id, conflicts.c.due)
    .where(conflicts.c.due <= _HORIZON)
    .order_by(conflicts.c.due)
    .limit(sa.bindparam("most"))
)


async def due(connection: AsyncConnection, now: datetime, most: int) -> list[tuple[str, datetime]]:
    """The conflicts that need the clock now or, if none does, those that will need it first."""
    rows = await connection.execute(_SOONEST, {"now": now.timestamp(), "most": most})
    return [(row.id, datetime.fromtimestamp(row.due, UTC)) for row in rows]


async def postpone(connection: AsyncConnection, conflict_id: str, until: datetime) -> None:
    """Puts off the time at which the clock next looks at a conflict."""
    change = conflicts.update().where(conflicts.c.id == conflict_id)
    await connection.execute(change.values(due=until.timestamp()))


async def bring_forward(connection: AsyncConnection, before: datetime, now: datetime) -> None:
    """Makes every conflict that is due by `before` due now. An early tick does no harm."""
    soon = conflicts.c.due.between(now.timestamp(), before.timestamp())
    await connection.execute(conflicts.update().where(soon).values(due=now.timestamp()))


@dataclass(frozen=True)
class Usage:
    """The counts that the limits on opening a conflict are checked against."""

    open_for_person: int
    opened_lately: int
    open_in_server: int


def _usage() -> sa.Select[int, int, int]:
    count = sa.select(sa.func.count()).where(conflicts.c.id != sa.bindparam("besides"))
    theirs = attendance.c.user_id == sa.bindparam("user"), attendance.c.active
    # From the last minute's conflicts to their hosts, and not from all of one host's.
    hosted = sa.exists().where(attendance.c.conflict_id == conflicts.c.id, attendance.c.who == 0)
    lately = conflicts.c.opened > sa.bindparam("since")
    return sa.select(
        count.join_from(conflicts, attendance).where(*theirs, _UNSEALED, _OPEN).scalar_subquery(),
        count.where(lately, hosted.where(*theirs)).scalar_subquery(),
        count.where(_OPEN, conflicts.c.server == sa.bindparam("server")).scalar_subquery(),
    )


_USAGE = _usage()


async def usage(
    connection: AsyncConnection, user: int, server: int | None, since: datetime, besides: str
) -> Usage:
    """What counts toward the limits, leaving out the conflict `besides`."""
    asked = {"user": user, "server": server or 0, "since": since.timestamp(), "besides": besides}
    row = await connection.execute(_USAGE, asked)
    return Usage(*row.one())
