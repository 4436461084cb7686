"""Brings a database up to this version of Feint, at start."""

import logging
from datetime import datetime
from pathlib import Path

from engine import limits
from engine.store.admin import revisions
from engine.store.admin.backups import back_up, drop_unfinished_backups
from engine.store.database import Database

log = logging.getLogger(__name__)

_COPY = "{name}.before-upgrade-from-{revision}.db"


async def migrate(database: Database, copies: Path | None = None) -> None:
    """Creates or upgrades the tables. A database from a newer Feint is refused, untouched.

    An upgrade first saves a copy: beside SQLite's file, or for PostgreSQL in the folder `copies`.
    """
    newest = revisions.known()[-1]
    database.backend.create()
    async with database.unpooled() as connection:
        await database.backend.expect_supported(connection)
        found = await revisions.current(connection)
        await database.backend.prepare(connection)
    if found == newest:
        return
    async with revisions.schema_transaction(database) as connection:
        # Another process may have done it while this one waited.
        found = await revisions.current(connection)
        if found not in (None, newest):
            # One name for each revision, so that a failing upgrade cannot fill the disk.
            copy = _copy_path(database, copies, found)
            await back_up(database, copy, replace=True)
            log.info("Upgrading the database. A copy of it as it was is in %s", copy)
        await revisions.upgrade(connection, newest)


def drop_old_copies(database: Database, copies: Path | None, now: datetime) -> None:
    """Deletes old copies from before upgrades. They hold what people have erased since."""
    drop_unfinished_backups(_copy_path(database, copies, None).parent, now)
    long_ago = (now - limits.KEPT_AFTER_AN_UPGRADE).timestamp()
    for copy in (_copy_path(database, copies, revision) for revision in revisions.known()):
        try:
            if copy.exists() and copy.stat().st_mtime < long_ago:
                copy.unlink(missing_ok=True)
        except OSError as error:
            log.warning("An old copy of the database was not deleted: %s", error)


def _copy_path(database: Database, copies: Path | None, revision: str | None) -> Path:
    beside = database.file or Path(copies or "", f"{database.url.database}.db")
    return beside.with_name(_COPY.format(name=beside.stem, revision=revision))
