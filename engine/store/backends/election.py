"""Of the processes that share a PostgreSQL database, one at a time sends cards and keeps time."""

import asyncio
import logging
from typing import Any, Protocol

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from engine.store.backends.postgres import COMMITS
from engine.store.database import Database, cause
from engine.store.schema import memos

log = logging.getLogger(__name__)

BEAT_SECONDS = 1.0
_ANSWER_SECONDS = 5
SILENT_SECONDS = 20
"""How long until PostgreSQL drops a leader that froze or was cut off."""

_LOCK = int.from_bytes(b"send")
_TAKE = sa.select(sa.func.pg_try_advisory_lock(_LOCK))
_HELD = sa.text(
    "SELECT count(*) > 0 FROM pg_locks JOIN pg_database ON pg_database.oid = database "
    "WHERE datname = current_database() AND locktype = 'advisory' AND granted "
    f"AND classid = 0 AND objid = {_LOCK}"
)


class LeaderWork(Protocol):
    """The work that only the elected process may do: sending cards and keeping time."""

    async def start(self) -> None: ...

    async def stop(self) -> None: ...

    def wake(self) -> None:
        """Called when another process has committed something."""


class Election:
    """Elects one process with an advisory lock, which is freed however that process ends."""

    def __init__(self, database: Database, work: LeaderWork) -> None:
        self._database, self._work = database, work
        self._task: asyncio.Task[None] | None = None

    async def start(self) -> None:
        if self._database.backend.shared:
            self._task = asyncio.create_task(self._campaign())
        else:
            await self._work.start()

    async def stop(self) -> None:
        if self._task is not None:
            self._task.cancel()
            await asyncio.wait([self._task])
        await self._work.stop()

    async def is_decided(self) -> bool:
        """Whether some process is doing the work. Raises if the database does not answer."""
        async with self._database.read() as connection:
            await connection.execute(memos.select().limit(1))
            return not self._database.backend.shared or await has_a_leader(connection)

    async def _campaign(self) -> None:
        """Tries for the lock for ever, and does the work while this process holds it."""
        last_failure = ""
        while True:
            try:
                async with self._database.unpooled() as connection:
                    await _ask(connection, sa.text(f"SET idle_session_timeout='{SILENT_SECONDS}s'"))
                    last_failure = ""
                    # Not a blocking call, whose snapshot would stop PostgreSQL from vacuuming.
                    while not await _ask(connection, _TAKE):  # noqa: ASYNC110
                        await asyncio.sleep(BEAT_SECONDS)
                    await self._serve(connection)
            except Exception as error:
                if cause(error) != last_failure:
                    log.warning("Out of the election until the database answers: %s", cause(error))
                last_failure = cause(error)
            await asyncio.sleep(BEAT_SECONDS)

    async def _serve(self, connection: AsyncConnection) -> None:
        driver: Any = (await connection.get_raw_connection()).driver_connection
        # Listening comes first, so that no commit falls between it and the first look.
        await driver.add_listener(COMMITS, self._on_commit)
        log.info("This process now sends the cards and keeps the time")
        try:
            await self._work.start()
            while True:
                await asyncio.sleep(BEAT_SECONDS)
                await _ask(connection, sa.select(1))
        finally:
            await self._work.stop()

    def _on_commit(self, _connection: object, _pid: int, _channel: str, mark: str) -> None:
        if mark != self._database.backend.mark:
            self._work.wake()


async def has_a_leader(connection: AsyncConnection) -> bool:
    """Whether some process holds the lock, and so is sending cards."""
    return bool(await connection.scalar(_HELD))


async def _ask(connection: AsyncConnection, statement: sa.Executable) -> object:
    async with asyncio.timeout(_ANSWER_SECONDS):
        result = await connection.execute(statement)
    return result.scalar() if result.returns_rows else None
