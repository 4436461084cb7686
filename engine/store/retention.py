"""Drops what finished conflicts no longer need and, if the host asks, the conflicts themselves."""

from collections.abc import Sequence
from datetime import datetime
from itertools import islice

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from engine.store import owners
from engine.store.backends import scrubbing
from engine.store.database import Database
from engine.store.schema import conflicts, entries, posts
from engine.store.steps import in_steps
from engine.table.posts import PostKind
from engine.table.state import Stage, Table

_SPENT = posts.delete().where(
    posts.c.conflict_id == sa.bindparam("key"),
    posts.c.due.is_(None),
    (posts.c.kind != PostKind.CARD.value) | (posts.c.number < sa.bindparam("last_card")),
)


async def drop_spent_posts(connection: AsyncConnection, sealed: Sequence[Table]) -> None:
    """Drops a sealed conflict's sent posts, except the last card, which a rematch redraws."""
    if sealed:
        await connection.execute(_SPENT, [{"key": t.id, "last_card": t.card} for t in sealed])


async def expire(database: Database, before: datetime) -> int:
    """Deletes the sealed conflicts that have been idle since `before`, and counts them."""
    since = before.timestamp()
    later = sa.exists().where(entries.c.conflict_id == conflicts.c.id, entries.c.at >= since)
    old = conflicts.c.opened < since, conflicts.c.stage == Stage.SEALED.value, ~later
    async with database.read() as connection:
        ids = list(await connection.scalars(sa.select(conflicts.c.id).where(*old)))
    left = iter(ids)

    async def delete_some() -> bool:
        if some := list(islice(left, owners.ROWS_AT_ONCE)):
            async with database.write() as connection:
                await connection.execute(conflicts.delete().where(conflicts.c.id.in_(some)))
                await scrubbing.owe(database, connection)
        return bool(some)

    await in_steps(delete_some)
    return len(ids)
