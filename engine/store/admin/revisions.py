"""The revisions of the schema, and the one transaction in which it may change."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from importlib import resources

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy.ext.asyncio import AsyncConnection

from engine.errors import Unreadable
from engine.store.database import Database

SCRIPTS = str(resources.files("migrations"))


def _config(connection: sa.Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", SCRIPTS.replace("%", "%%"))
    return config


def known() -> tuple[str, ...]:
    """This version's revisions, oldest first."""
    return _revisions_in(SCRIPTS)


@cache
def _revisions_in(folder: str) -> tuple[str, ...]:
    return tuple(script.revision for script in ScriptDirectory(folder).walk_revisions())[::-1]


async def current(connection: AsyncConnection) -> str | None:
    """A database's revision, or None if it is empty. A newer Feint's database is refused."""
    found = await connection.run_sync(
        lambda plain: MigrationContext.configure(plain).get_current_revision()
    )
    if found is not None and found not in known():
        raise Unreadable(
            f"This database was written by a newer Feint (revision {found}). "
            "Upgrade Feint, or restore a backup."
        )
    return found


async def upgrade(connection: AsyncConnection, revision: str) -> None:
    await connection.run_sync(lambda plain: command.upgrade(_config(plain), revision))


@asynccontextmanager
async def schema_transaction(database: Database) -> AsyncIterator[AsyncConnection]:
    """A transaction that may change the schema, in one process at a time.

    Creates a missing file.
    """
    database.backend.create()
    async with database.unpooled() as connection:
        async with database.backend.schema_transaction(connection):
            yield connection
        await connection.commit()
