"""An aiosqlite connection that goes to its thread once for each statement.

SQLAlchemy begins, opens a cursor, executes, fetches and closes, and aiosqlite makes a trip to its
thread for each. A trip costs more than an indexed statement does.
"""

import sqlite3
import threading
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Self

import aiosqlite

# `fullfsync` is for macOS, whose plain fsync leaves the commit in the drive's cache.
PRAGMAS = ("foreign_keys = ON", "synchronous = FULL", "fullfsync = ON", "secure_delete = ON")
# A plain BEGIN takes the write lock late, and then fails at once instead of waiting for it.
BEGIN = "BEGIN IMMEDIATE"


async def connect(file: Path, lock_wait: float, *, writes: bool) -> aiosqlite.Connection:
    """If it `writes`, its first statement begins a transaction."""
    made: list[_Connection] = []

    def plain() -> _Eager:
        eager = made[0].eager = _Eager(
            file, lock_wait, isolation_level=None, check_same_thread=False
        )
        eager.executescript("".join(f"PRAGMA {pragma};" for pragma in PRAGMAS))
        eager.writes = writes
        return eager

    # Its thread is a daemon if its maker is one. Otherwise it could keep the process from ending.
    maker = threading.Thread(target=lambda: made.append(_Connection(plain, 64)), daemon=True)
    maker.start()
    maker.join()
    return await made[0]


class _Eager(sqlite3.Connection):
    """Runs on the thread, and does there all that goes with a statement."""

    writes: bool
    rows: list[Any]
    """What the last statement found, until it is taken."""

    def execute(self, sql: str, parameters: Any = (), /) -> sqlite3.Cursor:
        self._begin()
        cursor = super().execute(sql, parameters)
        self.rows = cursor.fetchall()
        return cursor

    def executemany(self, sql: str, rows: Iterable[Any], /) -> sqlite3.Cursor:
        self._begin()
        return super().executemany(sql, rows)

    def _begin(self) -> None:
        if self.writes and not self.in_transaction:
            super().execute(BEGIN)


class _Connection(aiosqlite.Connection):
    eager: _Eager

    def cursor(self) -> "_Cursor":  # type: ignore[override]
        return _Cursor(self)

    async def commit(self) -> None:
        if self.in_transaction:
            await super().commit()

    async def rollback(self) -> None:
        if self.in_transaction:
            await super().rollback()


class _Cursor:
    """Stands in for a real cursor, and keeps what its statement left."""

    def __init__(self, connection: _Connection) -> None:
        self._connection = connection

    async def __aenter__(self) -> Self:
        return self

    async def execute(self, sql: str, parameters: Iterable[Any] = ()) -> None:
        self._keep(await self._connection.execute(sql, parameters))

    async def executemany(self, sql: str, rows: Iterable[Iterable[Any]]) -> None:
        self._keep(await self._connection.executemany(sql, rows))

    async def fetchall(self) -> list[Any]:
        eager = self._connection.eager
        rows, eager.rows = eager.rows, []
        return rows

    async def close(self) -> None:
        """Nothing is left open, since every row has been fetched."""

    def _keep(self, real: aiosqlite.Cursor) -> None:
        self.description, self.rowcount = real.description, real.rowcount
        self.lastrowid = real.lastrowid
