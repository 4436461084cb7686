"""A database on a server, which several processes may share."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from engine.errors import BadInput, Unreadable
from engine.store.backends import LONG_READERS, Backend, postgres_address

OLDEST_VERSION = 14
"""The first version with `idle_session_timeout`, on which the election rests."""
COMMITS = "feint_commits"
"""The channel on which each commit is announced, with the `mark` of its process."""

_SCHEMA_LOCK = int.from_bytes(b"feint:s")
_STATEMENT_SECONDS = 30


class Postgres(Backend):
    shared, insert = True, staticmethod(insert)
    checked = staticmethod(postgres_address.checked)

    def __init__(self, url: sa.URL, lock_wait: float) -> None:
        super().__init__(url, lock_wait)
        try:
            self.writer = self.engine(pool_size=5, max_overflow=8, pool_pre_ping=True)
        except ModuleNotFoundError:
            raise BadInput("PostgreSQL needs Feint’s postgres extra to be installed.") from None
        self.reader = self.writer.execution_options(isolation_level="AUTOCOMMIT")
        self.long_reader = self.engine(
            pool_size=LONG_READERS, max_overflow=0, pool_pre_ping=True, isolation_level="AUTOCOMMIT"
        )

    def engine(self, *, long_statements: bool = False, **options: Any) -> AsyncEngine:
        arguments = {"timeout": self._lock_wait} | postgres_address.driver_arguments(self.url)
        if not long_statements:
            arguments["command_timeout"] = _STATEMENT_SECONDS
        address = postgres_address.without_options(self.url)
        # Without `hide_parameters`, an error would print the state, picks and seed included.
        engine = create_async_engine(
            address, hide_parameters=True, connect_args=arguments, **options
        )
        if not long_statements:
            sa.event.listen(engine.sync_engine, "connect", self._set_timeouts)
        return engine

    def _set_timeouts(self, connection: Any, _: object) -> None:
        """Sets the timeouts after connecting, as PgBouncer refuses them as start-up parameters."""
        settings = (
            f"SET lock_timeout = '{self._lock_wait}s';"
            # A process that freezes in a transaction must not keep its rows from the others.
            f"SET idle_in_transaction_session_timeout = '{_STATEMENT_SECONDS}s'"
        )
        connection.run_async(lambda driver: driver.execute(settings))

    async def snapshot(self, connection: AsyncConnection) -> None:
        await connection.execution_options(isolation_level="REPEATABLE READ")

    @asynccontextmanager
    async def schema_transaction(self, connection: AsyncConnection) -> AsyncIterator[None]:
        await connection.execution_options(isolation_level="READ COMMITTED")
        await connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_SCHEMA_LOCK)))
        yield

    async def expect_supported(self, connection: AsyncConnection) -> None:
        if (connection.dialect.server_version_info or ()) < (OLDEST_VERSION,):
            raise Unreadable(f"Feint needs PostgreSQL {OLDEST_VERSION} or later.")
        if (await connection.exec_driver_sql("SHOW server_encoding")).scalar() != "UTF8":
            raise Unreadable("Feint needs a database that was created with ENCODING 'UTF8'.")

    async def notify_commit(self, connection: AsyncConnection) -> None:
        await connection.exec_driver_sql(f"NOTIFY {COMMITS}, '{self.mark}'")

    async def reset_sequence(self, connection: AsyncConnection, table: sa.Table) -> None:
        if (serial := table.autoincrement_column) is not None:
            sequence = sa.func.pg_get_serial_sequence(table.name, serial.name)
            await connection.execute(sa.select(sa.func.setval(sequence, sa.func.max(serial))))
