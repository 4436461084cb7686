"""Takes what was erased out of SQLite's files, and not only out of its tables.

`secure_delete` zeroes a deleted row, but not the copies in the write-ahead log, nor the stray ones
that were left behind when pages were rearranged. Only rewriting the file removes those.
"""

import logging

from sqlalchemy.ext.asyncio import AsyncConnection

from engine.errors import Unreadable
from engine.store.backends.sqlite import Sqlite
from engine.store.database import Database
from engine.store.schema import memos

log = logging.getLogger(__name__)

QUICK_BYTES = 16 * 1024**2
"""Moves wait while the file is rewritten, so a larger one is left for the daily round."""

_OWED = "a scrub is owed"


async def owe(database: Database, connection: AsyncConnection) -> None:
    """Call it in the transaction that erases, so that a crash cannot skip the scrub."""
    if isinstance(database.backend, Sqlite):
        note = database.upsert(memos).values(name=_OWED, value="")
        await connection.execute(note.on_conflict_do_nothing())


async def scrub(database: Database, *, only_if_quick: bool = False) -> None:
    if not isinstance(database.backend, Sqlite):
        return
    owed = memos.c.name == _OWED
    rewrite = not only_if_quick or database.backend.file.stat().st_size <= QUICK_BYTES
    try:
        async with database.backend.one_writer, database.alone() as connection:
            if (await connection.execute(memos.select().where(owed))).first() is None:
                return
            if rewrite:
                await connection.exec_driver_sql("VACUUM")
            # A long read, such as a backup's, holds the log open. Moves must not wait for that.
            await connection.exec_driver_sql("PRAGMA busy_timeout = 1000")
            busy = (await connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")).scalar()
            if rewrite and not busy:
                await connection.execute(memos.delete().where(owed))
    except Unreadable as error:
        log.warning("Erased data may stay in the file until the next daily round: %s", error)
