"""A database in one file, for one process."""

import asyncio
import os
import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, closing, contextmanager
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects.sqlite import insert
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from engine.errors import BadInput, NotNow, Unreadable
from engine.store.backends import LONG_READERS, Backend

# `fullfsync` is for macOS, whose plain fsync leaves the commit in the drive's cache.
_PRAGMAS = ("foreign_keys = ON", "synchronous = FULL", "fullfsync = ON", "secure_delete = ON")
# A plain BEGIN takes the write lock late, and then fails at once instead of waiting for it.
_BEGIN = "BEGIN IMMEDIATE"


class Sqlite(Backend):
    file: Path
    insert = staticmethod(insert)

    def __init__(self, url: sa.URL, lock_wait: float) -> None:
        super().__init__(url, lock_wait)
        self.file = Path(url.database or "")
        # Writers queue here, in order, rather than racing for SQLite's lock.
        self.one_writer = asyncio.Lock()
        self.writer = self._pool(1)
        sa.event.listen(self.writer.sync_engine, "begin", _begin)
        self.reader, self.long_reader = self._read_pool(3), self._read_pool(LONG_READERS)

    def _pool(self, size: int, **options: Any) -> AsyncEngine:
        return self.engine(pool_size=size, max_overflow=0, pool_reset_on_return=None, **options)

    def _read_pool(self, size: int) -> AsyncEngine:
        return self._pool(size, isolation_level="AUTOCOMMIT", skip_autocommit_rollback=True)

    @staticmethod
    def checked(url: sa.URL) -> sa.URL:
        if url.host or not url.database or url.database == ":memory:":
            raise BadInput(
                "SQLite needs a file, like sqlite:///path/feint.db, or games would be lost."
            )
        file = Path(url.database).expanduser().absolute()
        return sa.URL.create("sqlite+aiosqlite", database=str(file))

    def engine(self, *, long_statements: bool = False, **options: Any) -> AsyncEngine:
        # With no isolation level, the driver leaves it to Feint to begin a transaction.
        arguments = {"timeout": self._lock_wait, "isolation_level": None}
        # Without `hide_parameters`, an error would print the state, picks and seed included.
        engine = create_async_engine(
            self.url, hide_parameters=True, connect_args=arguments, **options
        )
        sa.event.listen(engine.sync_engine, "connect", _set_pragmas)
        return engine

    async def snapshot(self, connection: AsyncConnection) -> None:
        await connection.exec_driver_sql("BEGIN")

    @asynccontextmanager
    async def schema_transaction(self, connection: AsyncConnection) -> AsyncIterator[None]:
        # SQLite alters a table by dropping it, which would delete every row that refers to it.
        await connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
        await connection.exec_driver_sql(_BEGIN)
        yield
        if (await connection.exec_driver_sql("PRAGMA foreign_key_check")).first():
            raise Unreadable(f"That would leave rows of {self.file} without their parents.")

    def is_missing(self) -> bool:
        return not os.access(self.file, os.F_OK)

    @contextmanager
    def instance_lock(self) -> Iterator[None]:
        """Locks an empty file beside the database. SQLite's lock ends with its process."""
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

    async def expect_undamaged(self, connection: AsyncConnection) -> None:
        if (await connection.exec_driver_sql("PRAGMA quick_check")).scalar() != "ok":
            raise Unreadable(f"{self.file} is damaged. Restore a backup.")

    async def prepare(self, connection: AsyncConnection) -> None:
        await connection.exec_driver_sql("PRAGMA journal_mode = WAL")


def _begin(connection: sa.Connection) -> None:
    connection.exec_driver_sql(_BEGIN)


def _set_pragmas(connection: Any, _: object) -> None:
    with closing(connection.cursor()) as cursor:
        for pragma in _PRAGMAS:
            cursor.execute(f"PRAGMA {pragma}")
