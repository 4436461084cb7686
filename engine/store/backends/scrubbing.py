"""Takes what was erased out of SQLite's files, and not only out of its tables.

`secure_delete` zeroes a deleted row, but not its copies in the write-ahead log, nor the stray ones
that were left behind when pages were rearranged. VACUUM removes those, but moves wait while it
rewrites the whole file, so a large file has its pages wiped a few at a time instead.
"""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from engine.errors import Refusal
from engine.store.backends import page_gaps
from engine.store.backends.sqlite import Sqlite
from engine.store.database import Database
from engine.store.schema import memos
from engine.worker import Worker

log = logging.getLogger(__name__)

QUICK_BYTES = 4 * 1024**2
"""The largest file that can be rewritten without anyone noticing."""
PAGES_AT_ONCE = 100
TRIES = 40
"""A long read, such as a backup's, holds the log open. Moves must not wait for that."""

_OWED = "a scrub is owed"
_WORKER_SECONDS = 3600
_REST_SECONDS = 0.05


async def owe(database: Database, connection: AsyncConnection) -> None:
    """Call it in the transaction that erases, so that a crash cannot skip the scrub."""
    if isinstance(database.backend, Sqlite):
        # A new value each time, so that a scrub that is under way does not settle this one too.
        debt = {"value": secrets.token_hex(8)}
        note = database.upsert(memos).values(name=_OWED, **debt)
        await connection.execute(note.on_conflict_do_update(index_elements=["name"], set_=debt))


async def scrub(database: Database, *, only_if_quick: bool = False) -> None:
    """Does a scrub that is owed. With `only_if_quick`, a large file has only its log emptied."""
    if not isinstance(database.backend, Sqlite):
        return
    file, owed = database.backend.file.resolve(), memos.c.name == _OWED
    try:
        async with database.read() as connection:
            debt = await connection.scalar(sa.select(memos.c.value).where(owed))
        if debt is None:
            return
        if file.stat().st_size <= QUICK_BYTES:
            done = await _rewrite(database)
        else:
            done = await _empty_log(database) and not only_if_quick and await _wipe(database, file)
        if done:
            async with database.write() as connection:
                await connection.execute(memos.delete().where(owed, memos.c.value == debt))
    except Refusal as error:
        log.warning("Erased data may stay in the file until the next daily round: %s", error)


async def _rewrite(database: Database) -> bool:
    async with database.backend.one_writer, database.alone() as connection:
        await connection.exec_driver_sql("VACUUM")
    return await _empty_log(database)


async def _empty_log(database: Database) -> bool:
    async with database.alone() as connection:
        await connection.exec_driver_sql("PRAGMA busy_timeout = 50")
        checkpoint = partial(connection.scalar, sa.text("PRAGMA wal_checkpoint(TRUNCATE)"))

        async def attempt() -> bool:
            return not await checkpoint()

        return await _between_moves(database, attempt)


async def _wipe(database: Database, file: Path) -> bool:
    # Not at a low priority, because moves wait while it wipes.
    with closing(Worker(_WORKER_SECONDS, niceness=0)) as worker:

        async def call(function: str, *arguments: object) -> Any:
            name = f"{page_gaps.__name__}:{function}"
            return await asyncio.to_thread(worker.call, name, (file, *arguments))

        pages = await call("pages_with_strays")
        if pages is None:
            return await _rewrite(database)
        for start in range(0, len(pages), PAGES_AT_ONCE):
            wipe = partial(call, "wipe", pages[start : start + PAGES_AT_ONCE])
            if not await _between_moves(database, wipe):
                return False
            await asyncio.sleep(_REST_SECONDS)
    # A move may have copied a stray to the log, and a later one cleaned its page.
    return await _empty_log(database)


async def _between_moves(database: Database, attempt: Callable[[], Awaitable[bool]]) -> bool:
    for _ in range(TRIES):
        async with database.backend.one_writer:
            if await attempt():
                return True
        await asyncio.sleep(_REST_SECONDS)
    return False
