"""Brings a database up to this version of Feint, at start."""

from importlib import resources

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy.exc import DBAPIError

from engine.errors import Unreadable
from engine.store.database import Database, cause


def _config() -> Config:
    config = Config()
    location = str(resources.files("migrations"))
    config.set_main_option("script_location", location.replace("%", "%%"))
    return config


def _revision(connection: sa.Connection) -> str | None:
    return MigrationContext.configure(connection).get_current_revision()


def _upgrade(connection: sa.Connection) -> None:
    config = _config()
    config.attributes["connection"] = connection
    command.upgrade(config, "head")


async def migrate(database: Database) -> None:
    """Creates or upgrades the tables. A database from a newer Feint is refused, untouched."""
    known = [script.revision for script in ScriptDirectory.from_config(_config()).walk_revisions()]
    try:
        if database.file is not None:
            database.file.parent.mkdir(parents=True, exist_ok=True)
        async with database.reader.connect() as connection:
            found = await connection.run_sync(_revision)
            if found is not None and found not in known:
                raise Unreadable(
                    f"This database was written by a newer Feint (revision {found}). "
                    "Upgrade Feint, or restore a backup."
                )
            if database.file is not None:
                await connection.exec_driver_sql("PRAGMA journal_mode = WAL")
        if found != known[0]:
            async with database.writer.begin() as connection:
                await connection.run_sync(_upgrade)
    except (DBAPIError, OSError) as error:
        raise Unreadable(f"Cannot open the database {database.url}: {cause(error)}.") from None
