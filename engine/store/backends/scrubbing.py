"""Takes what was erased out of SQLite's files, and not only out of its tables.

`secure_delete` zeroes a deleted row, but not its copies in the write-ahead log, nor the stray ones
that were left behind when pages were rearranged. A scrub removes those with VACUUM. Moves wait
while that rewrites the whole file, so `bot/hosting/scrubber.py` chooses the moment for a large one.
"""

import asyncio
import logging
import secrets

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from engine.errors import Refusal
from engine.store.database import Database
from engine.store.schema import memos

log = logging.getLogger(__name__)

QUICK_BYTES = 4 * 1024**2
"""The largest file that can be rewritten without anyone noticing."""
TRIES = 40
"""How often to try emptying the log. A long read holds it open, and moves must not wait."""

_OWED = "a scrub is owed"
_REST_SECONDS = 0.05


async def owe(database: Database, connection: AsyncConnection) -> None:
    """Notes that a scrub is needed. Call it in the erasing transaction, so no crash can skip it."""
    if database.file is not None:
        # A new value each time, so that a scrub that is under way does not settle this one too.
        debt = {"value": secrets.token_hex(8)}
        note = database.upsert(memos).values(name=_OWED, **debt)
        await connection.execute(note.on_conflict_do_update(index_elements=["name"], set_=debt))


async def is_owed(database: Database) -> bool:
    """Whether something has been erased since the last scrub."""
    return await _debt(database) is not None


async def scrub(database: Database, *, only_if_quick: bool = False) -> None:
    """Does a scrub that is owed. With `only_if_quick`, a large file has only its log emptied."""
    try:
        debt = await _debt(database)
        if debt is None or database.file is None:
            return
        if only_if_quick and database.file.stat().st_size > QUICK_BYTES:
            await _empty_log(database)
            return
        async with database.backend.one_writer, database.unpooled() as connection:
            await connection.exec_driver_sql("VACUUM")
        if await _empty_log(database):
            async with database.write() as connection:
                settled = memos.c.name == _OWED, memos.c.value == debt
                await connection.execute(memos.delete().where(*settled))
    except Refusal as error:
        log.warning("Erased data may stay in the file until Feint tries again: %s", error)


async def _debt(database: Database) -> str | None:
    """The mark of the scrub that is owed, or None if none is."""
    if database.file is None:
        return None
    async with database.read() as connection:
        debt = await connection.scalar(sa.select(memos.c.value).where(memos.c.name == _OWED))
    return None if debt is None else str(debt)


async def _empty_log(database: Database) -> bool:
    """Empties the write-ahead log between two moves. False if a long read keeps it in use."""
    async with database.unpooled() as connection:
        await connection.exec_driver_sql("PRAGMA busy_timeout = 50")
        for _ in range(TRIES):
            async with database.backend.one_writer:
                busy = await connection.scalar(sa.text("PRAGMA wal_checkpoint(TRUNCATE)"))
            if not busy:
                return True
            await asyncio.sleep(_REST_SECONDS)
    return False
