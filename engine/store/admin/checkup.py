"""Looks a database over, and changes nothing."""

from dataclasses import dataclass
from datetime import datetime, timedelta

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from engine.errors import Unreadable
from engine.store import conflicts, post_queue, schema
from engine.store.admin import revisions
from engine.store.backends import election
from engine.store.database import Database
from engine.table.state import Stage

LATE = timedelta(minutes=5)
_READ_AT_ONCE = 200


@dataclass(frozen=True)
class Checkup:
    unsealed: int
    unreadable: tuple[str, ...]
    """The ids of unsealed conflicts that cannot be read."""
    late_posts: int
    late_steps: int
    held: int
    """How many conflicts have cards that Discord would not take."""
    has_sender: bool | None
    """Whether some process is sending cards. None on SQLite, which has no election."""


async def upgrades_due(database: Database) -> int | None:
    """How many migrations a database lacks, or None if it is empty.

    A database that is out of reach, newer or damaged is refused.
    """
    if database.backend.is_missing():
        return None
    async with database.unpooled() as connection:
        await database.backend.expect_supported(connection)
        found, known = await revisions.current(connection), revisions.known()
        await database.backend.expect_undamaged(connection)
    return None if found is None else len(known) - 1 - known.index(found)


async def look_over(database: Database, now: datetime) -> Checkup:
    """Counts what is unreadable, late or held in a database."""
    late, table, posts = (now - LATE).timestamp(), schema.conflicts, schema.posts
    async with database.unpooled() as connection:
        unsealed = sa.select(table.c.id).where(table.c.stage != Stage.SEALED.value)
        ids = list(await connection.scalars(unsealed))
        unreadable: list[str] = []
        for start in range(0, len(ids), _READ_AT_ONCE):
            found = await conflicts.load(connection, ids[start : start + _READ_AT_ONCE])
            unreadable += [key for key, each in found.items() if isinstance(each, Unreadable)]
        return Checkup(
            len(ids),
            tuple(unreadable),
            await _count(connection, posts.c.due < late),
            await _count(connection, table.c.due < late),
            len(await post_queue.held(connection, None)),
            await election.has_a_leader(connection) if database.backend.shared else None,
        )


async def _count(connection: AsyncConnection, which: sa.ColumnElement[bool]) -> int:
    return await connection.scalar(sa.select(sa.func.count()).where(which)) or 0
