"""A database in one file, for one process."""

import asyncio
import os
import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, closing, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects.sqlite import insert
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from engine.errors import BadInput, NotNow, Unreadable
from engine.store.backends import Backend, sqlite_driver


class Sqlite(Backend):
    file: Path
    insert = staticmethod(insert)

    def __init__(self, url: sa.URL, lock_wait: float) -> None:
        super().__init__(url, lock_wait)
        self.file = Path(url.database or "")
        # Writers queue here, in order, rather than racing for SQLite's lock.
        self.one_writer = asyncio.Lock()
        self.writer, self.reader = self._pool(1, writes=True), self._pool(3, writes=False)

    def _pool(self, size: int, *, writes: bool) -> AsyncEngine:
        connect = partial(sqlite_driver.connect, self.file, self._lock_wait, writes=writes)
        return super().engine(
            async_creator=connect, pool_size=size, max_overflow=0, pool_reset_on_return=None
        )

    @staticmethod
    def checked(url: sa.URL) -> sa.URL:
        if url.host or not url.database or url.database == ":memory:":
            raise BadInput(
                "SQLite needs a file, like sqlite:///path/feint.db, or games would be lost."
            )
        file = Path(url.database).expanduser().absolute()
        return sa.URL.create("sqlite+aiosqlite", database=str(file))

    def engine(self, waits: dict[str, Any] | None = None, **options: Any) -> AsyncEngine:
        engine = super().engine({"isolation_level": None}, **options)
        sa.event.listen(engine.sync_engine, "connect", _set_pragmas)
        return engine

    async def snapshot(self, connection: AsyncConnection) -> None:
        await connection.exec_driver_sql("BEGIN")

    @asynccontextmanager
    async def reshaping(self, connection: AsyncConnection) -> AsyncIterator[None]:
        # SQLite alters a table by dropping it, which would delete every row that refers to it.
        await connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
        await connection.exec_driver_sql(sqlite_driver.BEGIN)
        yield
        if (await connection.exec_driver_sql("PRAGMA foreign_key_check")).first():
            raise Unreadable(f"That would leave rows of {self.file} without their parents.")

    def is_missing(self) -> bool:
        return not os.access(self.file, os.F_OK)

    @contextmanager
    def instance_lock(self) -> Iterator[None]:
        """Locks an empty file beside it. SQLite's lock works anywhere, and ends with a process."""
        self.create()
        try:
            lock = sqlite3.connect(f"{self.file.resolve()}-lock", timeout=0)
        except sqlite3.Error:
            raise Unreadable(f"Cannot write in the folder of the database {self.file}.") from None
        with closing(lock):
            try:
                lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
            except sqlite3.Error as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise Unreadable(f"Cannot lock the database {self.file}: {error}.") from None
                running = f"Another Feint is running on {self.file}."
                raise NotNow(f"{running} Stop it first: several need PostgreSQL.") from None
            yield

    def create(self) -> None:
        try:
            if self.is_missing():
                self.file.parent.mkdir(parents=True, exist_ok=True)
                self.file.touch(mode=0o600)  # It will hold seeds and picks.
        except OSError as error:
            raise Unreadable(f"Cannot make the database {self.file}: {error.strerror}.") from None

    async def expect_whole(self, connection: AsyncConnection) -> None:
        if (await connection.exec_driver_sql("PRAGMA quick_check")).scalar() != "ok":
            raise Unreadable(f"{self.file} is damaged. Restore a backup.")

    async def prepare(self, connection: AsyncConnection) -> None:
        await connection.exec_driver_sql("PRAGMA journal_mode = WAL")


def _set_pragmas(connection: Any, _: object) -> None:
    with closing(connection.cursor()) as cursor:
        for pragma in sqlite_driver.PRAGMAS:
            cursor.execute(f"PRAGMA {pragma}")
