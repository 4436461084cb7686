"""An aiosqlite connection that goes to its thread only for work that SQLite has to do.

SQLAlchemy opens a cursor, executes, fetches and closes, and aiosqlite makes a trip to its thread
for each. A trip costs more than an indexed statement, and opening and closing need none.
"""

import sqlite3
import threading
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Any, Self

import aiosqlite


async def connect(file: Path, lock_wait: float) -> aiosqlite.Connection:
    made: list[_Connection] = []
    plain = partial(sqlite3.connect, file, lock_wait, isolation_level=None, check_same_thread=False)
    # Its thread is a daemon if its maker is one. Otherwise it could keep the process from ending.
    maker = threading.Thread(target=lambda: made.append(_Connection(plain, 64)), daemon=True)
    maker.start()
    maker.join()
    return await made[0]


class _Connection(aiosqlite.Connection):
    def cursor(self) -> "_Cursor":  # type: ignore[override]
        return _Cursor(self)

    async def rollback(self) -> None:
        if self.in_transaction:
            await super().rollback()


class _Cursor:
    """Stands in for a real cursor until a statement makes one."""

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection, self._rows_left = connection, False

    async def __aenter__(self) -> Self:
        return self

    def __getattr__(self, name: str) -> Any:
        return getattr(self._real, name)

    async def execute(self, sql: str, parameters: Iterable[Any] = ()) -> None:
        self._real = await self._connection.execute(sql, parameters)
        self._rows_left = self._real.description is not None

    async def executemany(self, sql: str, rows: Iterable[Iterable[Any]]) -> None:
        self._real = await self._connection.executemany(sql, rows)

    async def fetchall(self) -> Iterable[sqlite3.Row]:
        rows = await self._real.fetchall()
        self._rows_left = False
        return rows

    async def close(self) -> None:
        if self._rows_left:
            await self._real.close()
