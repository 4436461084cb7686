"""What a person leaves in a conflict's rows, apart from its state."""

from collections.abc import Collection

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from engine.store.schema import attendance, conflicts, entries, posts


async def attended(connection: AsyncConnection, user: int) -> list[str]:
    query = sa.select(attendance.c.conflict_id).where(attendance.c.user_id == user)
    return list(await connection.scalars(query.order_by(attendance.c.conflict_id)))


def _written_by(user: int) -> sa.ColumnElement[bool]:
    places = sa.select(attendance.c.conflict_id, attendance.c.who).where(
        attendance.c.user_id == user
    )
    return sa.tuple_(entries.c.conflict_id, entries.c.author).in_(places) & (entries.c.words != "")


async def words(connection: AsyncConnection, user: int) -> dict[str, list[str]]:
    """What they wrote that has gone into each conflict's history."""
    query = sa.select(entries.c.conflict_id, entries.c.words).where(_written_by(user))
    found: dict[str, list[str]] = {}
    for row in await connection.execute(query.order_by(entries.c.number)):
        found.setdefault(row.conflict_id, []).append(row.words)
    return found


async def unsay(connection: AsyncConnection, user: int, ids: Collection[str]) -> None:
    """Call it while they still attend these conflicts: that is how their words are found."""
    theirs = entries.update().where(entries.c.conflict_id.in_(ids), _written_by(user))
    await connection.execute(theirs.values(words=""))


async def drop_dms(connection: AsyncConnection, user: int, ids: Collection[str]) -> None:
    theirs = posts.c.conflict_id.in_(ids) & posts.c.dm & (posts.c.target == user)
    await connection.execute(posts.delete().where(theirs))


async def drop_conflicts(connection: AsyncConnection, ids: Collection[str]) -> None:
    await connection.execute(conflicts.delete().where(conflicts.c.id.in_(ids)))
