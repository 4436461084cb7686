"""Connections and transactions, for SQLite and PostgreSQL."""

import logging
import re
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import TypeVar

import sqlalchemy as sa
from sqlalchemy.engine import URL, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError, IntegrityError
from sqlalchemy.ext.asyncio import AsyncConnection

from engine.errors import BadInput, NotSaved, Unreadable
from engine.fair_queue import MOST_JOBS_FOR_ONE, FairQueue
from engine.store.backends import LONG_READERS, Backend
from engine.store.backends.postgres import Postgres
from engine.store.backends.sqlite import Sqlite

log = logging.getLogger(__name__)

T = TypeVar("T")

LOCK_WAIT_SECONDS = 5
FAILURES = (DBAPIError, OSError, sa.exc.TimeoutError)
"""What a database that is full, busy or out of reach raises."""

_BACKENDS: dict[str, type[Sqlite | Postgres]] = {
    "sqlite": Sqlite,
    "postgres": Postgres,
    "postgresql": Postgres,
}
_CLASH_TRIES = 10
_DEADLOCK = "40P01"


class ConcurrentWrite(Exception):
    """Another process changed the same thing first. The transaction can be tried again."""


async def retrying(transaction: Callable[[], Awaitable[T]]) -> T:
    """Runs a transaction, and runs it again after each `ConcurrentWrite`, up to a limit."""
    for _ in range(_CLASH_TRIES):
        with suppress(ConcurrentWrite):
            return await transaction()
    raise NotSaved("That was not saved: too much is happening at once. Please try again.")


def database_url(text: str | URL) -> URL:
    """Accepts the addresses that hosts usually write, and picks the async driver."""
    try:
        url = make_url(text)
        backend = _BACKENDS[url.get_backend_name()]
    except (ArgumentError, KeyError, ValueError):
        raise BadInput(
            "The database address must look like sqlite:///path/feint.db or "
            "postgresql://user:password@host/name."
        ) from None
    return backend.checked(url)


class Database:
    def __init__(self, address: str | URL) -> None:
        self.url = database_url(address)
        self.backend: Backend = _BACKENDS[self.url.get_backend_name()](self.url, LOCK_WAIT_SECONDS)
        self.file = self.backend.file
        self.upsert = self.backend.insert
        """An INSERT that can take `on_conflict_do_update`."""
        self._long_reads = FairQueue(range(LONG_READERS), MOST_JOBS_FOR_ONE)

    @classmethod
    def at(cls, file: Path) -> "Database":
        return cls(URL.create("sqlite", database=str(file)))

    def __str__(self) -> str:
        """Where the database is, without the password."""
        return str(self.file or self.url.set(drivername="postgresql"))

    @asynccontextmanager
    async def write(self) -> AsyncIterator[AsyncConnection]:
        """One durable transaction: all of it is saved, or none."""
        in_doubt = False
        try:
            async with self.backend.one_writer, self.backend.writer.begin() as connection:
                yield connection
                await self.backend.notify_commit(connection)
                in_doubt = self.backend.shared  # The commit may arrive, and its answer be lost.
        except IntegrityError:
            raise ConcurrentWrite from None
        except FAILURES as error:
            if getattr(getattr(error, "orig", None), "sqlstate", None) == _DEADLOCK:
                raise ConcurrentWrite from None
            raise _not_saved(error, in_doubt) from None

    async def transact(self, change: Callable[[AsyncConnection], Awaitable[T]]) -> T:
        """Makes a change in one transaction, and starts again if another writer got there first."""

        async def attempt() -> T:
            async with self.write() as connection:
                return await change(connection)

        return await retrying(attempt)

    @asynccontextmanager
    async def read(self) -> AsyncIterator[AsyncConnection]:
        """A connection for a short read. Play waits on these, so a heavy one uses `long_read`."""
        try:
            async with self.backend.reader.connect() as connection:
                yield connection
        except FAILURES as error:
            raise _not_saved(error) from None

    @asynccontextmanager
    async def long_read(self, asker: int) -> AsyncIterator[AsyncConnection]:
        """A connection for a heavy read that a user asked for, such as a whole history.

        Users take turns at connections that play never uses. One with too many waiting is refused.
        """
        try:
            async with self._long_reads.turn(asker), self.backend.long_reader.connect() as lent:
                yield lent
        except FAILURES as error:
            raise _not_saved(error) from None

    @asynccontextmanager
    async def unpooled(self) -> AsyncIterator[AsyncConnection]:
        """A connection outside the pools, for work that may take long."""
        engine = self.backend.engine(
            long_statements=True, poolclass=sa.NullPool, isolation_level="AUTOCOMMIT"
        )
        try:
            async with engine.connect() as connection:
                yield connection
        except FAILURES as error:
            raise Unreadable(f"Cannot use the database {self}: {cause(error)}.") from None
        finally:
            await engine.dispose()

    async def close(self) -> None:
        await self.backend.long_reader.dispose()
        await self.backend.reader.dispose()
        await self.backend.writer.dispose()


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
