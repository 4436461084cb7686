"""Connections and transactions, for SQLite and PostgreSQL."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.engine import URL, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError, IntegrityError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from engine.errors import BadInput, NotSaved

log = logging.getLogger(__name__)

LOCK_WAIT_SECONDS = 5

_DRIVERS = {
    "sqlite": "sqlite+aiosqlite",
    "postgres": "postgresql+asyncpg",
    "postgresql": "postgresql+asyncpg",
}
_DEADLOCK = "40P01"


class Clash(Exception):
    """Another process changed the same thing first. The transaction can be tried again."""


def database_url(text: str) -> URL:
    """Accepts the addresses that hosts usually write, and picks the async driver."""
    try:
        url = make_url(text)
        url = url.set(drivername=_DRIVERS[url.get_backend_name()])
    except (ArgumentError, KeyError, ValueError):
        raise BadInput(
            "The database address must look like sqlite:///path/feint.db or "
            "postgresql://user:password@host/name."
        ) from None
    if url.get_backend_name() == "sqlite" and url.database in (None, "", ":memory:"):
        raise BadInput("SQLite needs a file, like sqlite:///path/feint.db, or games would be lost.")
    return url


class Database:
    def __init__(self, address: str) -> None:
        self.url = database_url(address)
        in_a_file = self.url.get_backend_name() == "sqlite"
        self.file = Path(self.url.database or "") if in_a_file else None
        self._one_writer: AbstractAsyncContextManager[Any] = nullcontext()
        if self.file is None:
            self.writer = _engine(self.url, pool_pre_ping=True)
            self.reader = self.writer.execution_options(isolation_level="AUTOCOMMIT")
        else:
            # Writers queue here, in order, rather than racing for SQLite's lock.
            self._one_writer = asyncio.Lock()
            self.writer = _sqlite_engine(self.url, connections=1)
            self.reader = _sqlite_engine(self.url, connections=3)
            sa.event.listen(self.writer.sync_engine, "begin", _begin_immediate)

    @asynccontextmanager
    async def write(self) -> AsyncIterator[AsyncConnection]:
        """One durable transaction: all of it is saved, or none."""
        try:
            async with self._one_writer, self.writer.begin() as connection:
                yield connection
        except IntegrityError:
            raise Clash from None
        except (DBAPIError, OSError) as error:
            if getattr(getattr(error, "orig", None), "sqlstate", None) == _DEADLOCK:
                raise Clash from None
            raise _not_saved(error) from None

    @asynccontextmanager
    async def read(self) -> AsyncIterator[AsyncConnection]:
        try:
            async with self.reader.connect() as connection:
                yield connection
        except (DBAPIError, OSError) as error:
            raise _not_saved(error) from None

    def upsert(self, table: sa.Table) -> sqlite.Insert | postgresql.Insert:
        """An INSERT that can take `on_conflict_do_update`."""
        return postgresql.insert(table) if self.file is None else sqlite.insert(table)

    async def close(self) -> None:
        await self.reader.dispose()
        await self.writer.dispose()


def _engine(url: URL, **options: Any) -> AsyncEngine:
    try:
        # Without `hide_parameters`, an error would print the state, picks and seed included.
        return create_async_engine(url, hide_parameters=True, **options)
    except ModuleNotFoundError:
        raise BadInput("PostgreSQL needs Feint’s postgres extra to be installed.") from None


def _sqlite_engine(url: URL, connections: int) -> AsyncEngine:
    engine = _engine(
        url,
        pool_size=connections,
        max_overflow=0,
        pool_reset_on_return=None,
        connect_args={"timeout": LOCK_WAIT_SECONDS, "isolation_level": None},
    )
    sa.event.listen(engine.sync_engine, "connect", _set_pragmas)
    return engine


def _set_pragmas(connection: Any, _: object) -> None:
    cursor = connection.cursor()
    for pragma in ("foreign_keys = ON", "synchronous = FULL", "secure_delete = ON"):
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()


def _begin_immediate(connection: sa.Connection) -> None:
    # A plain BEGIN takes the write lock late, and then fails at once instead of waiting for it.
    connection.exec_driver_sql("BEGIN IMMEDIATE")


def cause(error: Exception) -> str:
    """Why the database failed, without the rows that PostgreSQL quotes on later lines."""
    original = getattr(error, "orig", error)
    return (str(original) or type(original).__name__).splitlines()[0]


def _not_saved(error: Exception) -> NotSaved:
    log.error("The database failed: %s", cause(error))
    return NotSaved(
        "That was not saved: Feint’s database is full, busy or out of reach. Nothing changed. "
        "Try again shortly, and tell whoever hosts Feint if it goes on."
    )
