"""A database on a server, which several processes may share."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from engine.errors import BadInput, Unreadable
from engine.store.backends import Backend

OLDEST = 14
"""The first version with `idle_session_timeout`, on which the election rests."""
COMMITS = "feint_commits"
"""The channel on which each commit is announced, with the `mark` of its process."""

_SCHEMA_LOCK = int.from_bytes(b"feint:s")


class Postgres(Backend):
    shared, insert = True, staticmethod(insert)

    def __init__(self, url: sa.URL, lock_wait: float) -> None:
        super().__init__(url, lock_wait)
        settings = {
            "application_name": "feint",
            "lock_timeout": f"{lock_wait}s",
            # A process that freezes in a transaction must not keep its rows from the others.
            "idle_in_transaction_session_timeout": "30s",
        }
        waits = {"command_timeout": 30, "server_settings": settings}
        try:
            self.writer = self.engine(waits, pool_pre_ping=True)
        except ModuleNotFoundError:
            raise BadInput("PostgreSQL needs Feint’s postgres extra to be installed.") from None
        self.reader = self.writer.execution_options(isolation_level="AUTOCOMMIT")

    @staticmethod
    def checked(url: sa.URL) -> sa.URL:
        if "@" in f"{url.host}{url.database}{url.query}":
            # Part of the password has been taken for the host, and would be shown with it.
            raise BadInput("In the database address, write an @ in the password as %40.")
        options = {"ssl" if name == "sslmode" else name: value for name, value in url.query.items()}
        if not set(options) <= {"host", "port", "ssl"}:
            raise BadInput(
                "After the ?, the database address can have only sslmode, host and port."
            )
        return url.set(drivername="postgresql+asyncpg", query=options)

    async def snapshot(self, connection: AsyncConnection) -> None:
        await connection.execution_options(isolation_level="REPEATABLE READ")

    @asynccontextmanager
    async def reshaping(self, connection: AsyncConnection) -> AsyncIterator[None]:
        await connection.execution_options(isolation_level="READ COMMITTED")
        await connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_SCHEMA_LOCK)))
        yield

    async def expect_fit(self, connection: AsyncConnection) -> None:
        if (connection.dialect.server_version_info or ()) < (OLDEST,):
            raise Unreadable(f"Feint needs PostgreSQL {OLDEST} or later.")
        if (await connection.exec_driver_sql("SHOW server_encoding")).scalar() != "UTF8":
            raise Unreadable("Feint needs a database that was created with ENCODING 'UTF8'.")

    async def announce(self, connection: AsyncConnection) -> None:
        await connection.exec_driver_sql(f"NOTIFY {COMMITS}, '{self.mark}'")

    async def copied(self, connection: AsyncConnection, table: sa.Table) -> None:
        if (serial := table.autoincrement_column) is not None:
            sequence = sa.func.pg_get_serial_sequence(table.name, serial.name)
            await connection.execute(sa.select(sa.func.setval(sequence, sa.func.max(serial))))
