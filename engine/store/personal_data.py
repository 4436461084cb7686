"""What a person leaves in a conflict's rows, apart from its state."""

from collections.abc import Collection

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from engine.store.schema import attendance, conflicts, entries, posts


async def attended(connection: AsyncConnection, user: int, most: int | None = None) -> list[str]:
    """The ids of a person's conflicts, beginning with those that are not sealed."""
    query = sa.select(attendance.c.conflict_id).where(attendance.c.user_id == user)
    return list(await connection.scalars(query.order_by(attendance.c.sealed).limit(most)))


async def count_attended(connection: AsyncConnection, user: int) -> int:
    query = sa.select(sa.func.count()).where(attendance.c.user_id == user)
    return await connection.scalar(query) or 0


async def unsealed(connection: AsyncConnection, user: int) -> list[str]:
    """A person's conflicts that are not sealed."""
    theirs = attendance.c.user_id == user, ~attendance.c.sealed
    return list(await connection.scalars(sa.select(attendance.c.conflict_id).where(*theirs)))


def _written_by(user: int, ids: Collection[str]) -> sa.ColumnElement[bool]:
    author = sa.select(attendance.c.user_id).where(
        attendance.c.conflict_id == entries.c.conflict_id, attendance.c.who == entries.c.author
    )
    theirs = author.scalar_subquery() == user
    return entries.c.conflict_id.in_(ids) & (entries.c.words != "") & theirs


async def words(
    connection: AsyncConnection, user: int, ids: Collection[str]
) -> dict[str, list[str]]:
    """What a person wrote that has gone into each conflict's history."""
    query = sa.select(entries.c.conflict_id, entries.c.words).where(_written_by(user, ids))
    found: dict[str, list[str]] = {}
    for row in await connection.execute(query.order_by(entries.c.number)):
        found.setdefault(row.conflict_id, []).append(row.words)
    return found


async def erase_words(connection: AsyncConnection, user: int, ids: Collection[str]) -> None:
    """Erases a person's words from these histories. Call it before their attendance is deleted."""
    await connection.execute(entries.update().where(_written_by(user, ids)).values(words=""))


async def drop_dms(connection: AsyncConnection, user: int, ids: Collection[str]) -> None:
    theirs = posts.c.conflict_id.in_(ids) & posts.c.dm & (posts.c.target == user)
    await connection.execute(posts.delete().where(theirs))


async def drop_conflicts(connection: AsyncConnection, ids: Collection[str]) -> None:
    await connection.execute(conflicts.delete().where(conflicts.c.id.in_(ids)))
