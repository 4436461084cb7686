"""What differs between SQLite and PostgreSQL."""

import secrets
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, AbstractContextManager, nullcontext
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql as pg
from sqlalchemy.dialects.sqlite import Insert
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

LONG_READERS = 2


class Backend:
    """One kind of database. A method does nothing unless that kind needs it."""

    file: Path | None = None
    shared = False
    """Whether the database is a server, which several processes may use at once."""
    insert: Callable[[sa.Table], Insert | pg.Insert]
    writer: AsyncEngine
    reader: AsyncEngine
    """The engine for the short reads that play waits on."""
    long_reader: AsyncEngine
    """The engine for heavy reads, such as a whole history. It has its own connections."""
    one_writer: AbstractAsyncContextManager[Any] = nullcontext()

    def __init__(self, url: sa.URL, lock_wait: float) -> None:
        self.url, self._lock_wait = url, lock_wait
        self.mark = secrets.token_hex(8)
        """Tells this process's commits from the others'."""

    @staticmethod
    def checked(url: sa.URL) -> sa.URL:
        """The address with Feint's driver. An address that cannot be used is refused."""
        raise NotImplementedError

    def engine(self, *, long_statements: bool = False, **options: Any) -> AsyncEngine:
        """A new engine, with SQLAlchemy's `options`. `long_statements` may take any time."""
        raise NotImplementedError

    async def snapshot(self, connection: AsyncConnection) -> None:
        """Shows an unpooled connection the database as it is at one instant."""

    def schema_transaction(self, connection: AsyncConnection) -> AbstractAsyncContextManager[None]:
        """Begins a transaction that may change the schema, in one process at a time."""
        raise NotImplementedError

    def is_missing(self) -> bool:
        """Whether the database does not exist yet, so that connecting would create it."""
        return False

    def instance_lock(self) -> AbstractContextManager[None]:
        """Refuses a second bot, where there is room for only one."""
        return nullcontext()

    def create(self) -> None:
        """Makes an empty database, if it is missing."""

    async def expect_supported(self, connection: AsyncConnection) -> None:
        """Refuses a server that Feint cannot run on."""

    async def expect_undamaged(self, connection: AsyncConnection) -> None:
        """Refuses a database that is damaged."""

    async def prepare(self, connection: AsyncConnection) -> None:
        """Sets the options that the database itself keeps."""

    async def notify_commit(self, connection: AsyncConnection) -> None:
        """Tells the other processes of this transaction, once it commits."""

    async def reset_sequence(self, connection: AsyncConnection, table: sa.Table) -> None:
        """Makes a table's next id follow those of the rows that were just copied into it."""
