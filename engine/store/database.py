"""Connections and transactions, for SQLite and PostgreSQL."""

import asyncio
import logging
import os
import re
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any, TypeVar

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.engine import URL, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError, IntegrityError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from engine.errors import BadInput, NotSaved, Unreadable
from engine.store import inline

log = logging.getLogger(__name__)

T = TypeVar("T")

LOCK_WAIT_SECONDS = 5
COMMITS = "feint_commits"
"""The PostgreSQL channel on which each commit is announced, with its `Database.mark`."""
FAILURES = (DBAPIError, OSError, sa.exc.TimeoutError)
"""What a database that is full, busy or out of reach raises."""

_DRIVERS = {
    "sqlite": "sqlite+aiosqlite",
    "postgres": "postgresql+asyncpg",
    "postgresql": "postgresql+asyncpg",
}
_CLASH_TRIES = 10
_DEADLOCK = "40P01"
_POSTGRES_OPTIONS = ("host", "port", "ssl")
_POSTGRES_WAITS = {
    "timeout": LOCK_WAIT_SECONDS,
    "command_timeout": 30,
    "server_settings": {
        "application_name": "feint",
        "lock_timeout": f"{LOCK_WAIT_SECONDS}s",
        # A process that freezes in a transaction must not keep its rows from the others.
        "idle_in_transaction_session_timeout": "30s",
    },
}


class ConcurrentWrite(Exception):
    """Another process changed the same thing first. The transaction can be tried again."""


async def retrying(transaction: Callable[[], Awaitable[T]]) -> T:
    """Runs a transaction again, silently, for as long as it is worth it after a clash."""
    for _ in range(_CLASH_TRIES):
        with suppress(ConcurrentWrite):
            return await transaction()
    raise NotSaved("That was not saved: too much is happening at once. Please try again.")


def database_url(text: str | URL) -> URL:
    """Accepts the addresses that hosts usually write, and picks the async driver."""
    try:
        url = make_url(text)
        url = url.set(drivername=_DRIVERS[url.get_backend_name()])
    except (ArgumentError, KeyError, ValueError):
        raise BadInput(
            "The database address must look like sqlite:///path/feint.db or "
            "postgresql://user:password@host/name."
        ) from None
    return _sqlite_url(url) if url.get_backend_name() == "sqlite" else _postgres_url(url)


def _sqlite_url(url: URL) -> URL:
    if url.host or not url.database or url.database == ":memory:":
        raise BadInput("SQLite needs a file, like sqlite:///path/feint.db, or games would be lost.")
    return URL.create(url.drivername, database=str(Path(url.database).expanduser().absolute()))


def _postgres_url(url: URL) -> URL:
    if "@" in f"{url.host}{url.database}{url.query}":
        # Part of the password has been taken for the host, and would be shown with it.
        raise BadInput("In the database address, write an @ in the password as %40.")
    options = {"ssl" if name == "sslmode" else name: value for name, value in url.query.items()}
    if not set(options) <= set(_POSTGRES_OPTIONS):
        raise BadInput("After the ?, the database address can have only sslmode, host and port.")
    return url.set(query=options)


class Database:
    def __init__(self, address: str | URL) -> None:
        self.url = database_url(address)
        in_a_file = self.url.get_backend_name() == "sqlite"
        self.file = Path(self.url.database or "") if in_a_file else None
        self.mark = secrets.token_hex(8)
        """Tells this process's commits from the others'."""
        self.one_writer: AbstractAsyncContextManager[Any] = nullcontext()
        if self.file is None:
            self.writer = _engine(self.url, pool_pre_ping=True, connect_args=_POSTGRES_WAITS)
            self.reader = self.writer.execution_options(isolation_level="AUTOCOMMIT")
        else:
            # Writers queue here, in order, rather than racing for SQLite's lock.
            self.one_writer = asyncio.Lock()
            self.writer = _sqlite_engine(self.url, connections=1)
            self.reader = _sqlite_engine(self.url, connections=3)
            sa.event.listen(self.writer.sync_engine, "begin", _begin_immediate)

    @classmethod
    def at(cls, file: Path) -> "Database":
        return cls(URL.create("sqlite", database=str(file)))

    def __str__(self) -> str:
        """Where it is, without the password."""
        return str(self.file or self.url.set(drivername="postgresql"))

    @property
    def lacks_its_file(self) -> bool:
        """Those who only look must ask first: connecting would make one."""
        return self.file is not None and not os.access(self.file, os.F_OK)

    def make_file(self) -> None:
        """It will hold seeds and picks, so only its owner may read it."""
        try:
            if self.file and self.lacks_its_file:
                self.file.parent.mkdir(parents=True, exist_ok=True)
                self.file.touch(mode=0o600)
        except OSError as error:
            raise Unreadable(f"Cannot make the database {self}: {error.strerror}.") from None

    @asynccontextmanager
    async def write(self) -> AsyncIterator[AsyncConnection]:
        """One durable transaction: all of it is saved, or none."""
        in_doubt = False
        try:
            async with self.one_writer, self.writer.begin() as connection:
                yield connection
                if self.file is None:
                    await connection.exec_driver_sql(f"NOTIFY {COMMITS}, '{self.mark}'")
                    in_doubt = True  # The commit may arrive, and its answer be lost.
        except IntegrityError:
            raise ConcurrentWrite from None
        except FAILURES as error:
            if getattr(getattr(error, "orig", None), "sqlstate", None) == _DEADLOCK:
                raise ConcurrentWrite from None
            raise _not_saved(error, in_doubt) from None

    @asynccontextmanager
    async def read(self) -> AsyncIterator[AsyncConnection]:
        try:
            async with self.reader.connect() as connection:
                yield connection
        except FAILURES as error:
            raise _not_saved(error) from None

    @asynccontextmanager
    async def alone(self, isolation: str = "AUTOCOMMIT") -> AsyncIterator[AsyncConnection]:
        """A connection of its own, for work that may take long. `isolation` is PostgreSQL's."""
        engine = _engine(
            self.url,
            poolclass=sa.NullPool,
            isolation_level=isolation if self.file is None else "AUTOCOMMIT",
            connect_args={"timeout": LOCK_WAIT_SECONDS},
        )
        if self.file is not None:
            sa.event.listen(engine.sync_engine, "connect", _set_pragmas)
        try:
            async with engine.connect() as connection:
                yield connection
        except FAILURES as error:
            raise Unreadable(f"Cannot use the database {self}: {cause(error)}.") from None
        finally:
            await engine.dispose()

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
    sa.event.listen(engine.sync_engine, "connect", inline.run_inline)
    return engine


def _set_pragmas(connection: Any, _: object) -> None:
    cursor = connection.cursor()
    for pragma in ("foreign_keys = ON", "synchronous = FULL", "secure_delete = ON"):
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()


def _begin_immediate(connection: sa.Connection) -> None:
    connection.exec_driver_sql(inline.BEGIN)


def cause(error: Exception) -> str:
    """Why the database failed, without the values that drivers quote."""
    original = getattr(error, "orig", error)
    line = (str(original) or type(original).__name__).splitlines()[0]
    return re.split(r" with text '|(?<=query argument) |: [\"']", line)[0].rstrip(".")


def _not_saved(error: Exception, in_doubt: bool = False) -> NotSaved:
    log.error("The database failed: %s", cause(error))
    if in_doubt:
        return NotSaved(
            "Feint lost its database while saving, so that may not have been saved. "
            "/conflict status shows where things stand."
        )
    return NotSaved(
        "That was not saved: Feint’s database is full, busy or out of reach. Nothing changed. "
        "Try again shortly, and tell whoever hosts Feint if it goes on."
    )
