"""Backups. Each is a SQLite file, whichever database it is taken from or restored to."""

import logging
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path

import sqlalchemy as sa

from engine.errors import BadInput, Unreadable
from engine.store.admin import revisions
from engine.store.database import Database
from engine.store.schema import conflicts

log = logging.getLogger(__name__)

_ROWS_AT_ONCE = 500
_UNFINISHED_FOLDER = "feint-unfinished-backup-"
_OLD_UNFINISHED_FOLDER = ".feint-"
"""The prefix that 0.2.0 gave the folders of unfinished backups."""
_UNFINISHED_FILE = "backup"
_ABANDONED_AFTER = timedelta(hours=6)


async def back_up(database: Database, path: Path, *, replace: bool = False) -> int:
    """Saves the database as it is at one instant, without stopping play. Counts the conflicts."""
    _expect_exists(database)
    with _new_file(path, replace) as unfinished:
        if database.backend.shared:
            await _copy(database, Database.at(unfinished))
        else:
            async with database.unpooled() as connection:
                await connection.exec_driver_sql("VACUUM INTO ?", (str(unfinished),))
        return await _check(Database.at(unfinished), str(database))


async def restore(path: Path, database: Database) -> int:
    """Fills an empty database from a backup, and counts the conflicts."""
    backup = Database.at(path)
    _expect_exists(backup)
    count = await _check(backup, str(path))
    await _copy(backup, database)
    return count


def drop_unfinished_backups(folder: Path, now: datetime) -> None:
    """Deletes the unfinished files that killed backups left. They hold data erased since."""
    long_ago = (now - _ABANDONED_AFTER).timestamp()
    try:
        for prefix in _UNFINISHED_FOLDER, _OLD_UNFINISHED_FOLDER:
            for unfinished in list(folder.glob(f"{prefix}????????/{_UNFINISHED_FILE}")):
                if unfinished.stat().st_mtime < long_ago:
                    shutil.rmtree(unfinished.parent)
    except OSError as error:
        log.warning("An unfinished backup was not deleted: %s", error)


def _expect_exists(database: Database) -> None:
    if database.backend.is_missing():
        raise Unreadable(f"There is no database at {database}. Check the path.")


@contextmanager
def _new_file(path: Path, replace: bool) -> Iterator[Path]:
    """Gives a private temporary file, which is moved to `path` once it is whole and on disk."""
    try:
        if path.exists() and not replace:
            raise BadInput(f"{path} already exists. Name a new file.")
        path.parent.mkdir(parents=True, exist_ok=True)
        drop_unfinished_backups(path.parent, datetime.now(UTC))
        with tempfile.TemporaryDirectory(prefix=_UNFINISHED_FOLDER, dir=path.parent) as folder:
            unfinished = Path(folder, _UNFINISHED_FILE).absolute()
            unfinished.touch(mode=0o600)
            yield unfinished
            with unfinished.open("r+b") as file:
                os.fsync(file.fileno())
            unfinished.replace(path)
    except OSError as error:
        raise BadInput(f"Cannot write {path}: {error.strerror}.") from None


async def _check(backup: Database, name: str) -> int:
    """Refuses a backup that is damaged or is not Feint's, and counts its conflicts."""
    async with backup.unpooled() as connection:
        if not await connection.run_sync(lambda plain: sa.inspect(plain).has_table(conflicts.name)):
            raise Unreadable(f"{name} holds no Feint database.")
        if (await connection.exec_driver_sql("PRAGMA integrity_check(1)")).scalar() != "ok":
            raise Unreadable(f"{name} is damaged. Use an earlier backup.")
        return await connection.scalar(sa.select(sa.func.count()).select_from(conflicts)) or 0


async def _copy(source: Database, target: Database) -> None:
    """Copies every table, at the source's revision, which may be older than this code's schema."""
    async with source.unpooled() as reading:
        await source.backend.snapshot(reading)
        revision = await revisions.current(reading)
        if revision is None:
            raise Unreadable(f"{source} holds no Feint database.")
        async with revisions.schema_transaction(target) as writing:
            if await revisions.current(writing) is not None:
                raise BadInput(
                    f"{target} is in use, and a restore never overwrites. Stop Feint and move it "
                    "away, or set FEINT_DATABASE_URL to an empty database."
                )
            await revisions.upgrade(writing, revision)
            tables = sa.MetaData()
            await writing.run_sync(tables.reflect, only=lambda name, _: name != "alembic_version")
            for table in tables.sorted_tables:
                async with reading.stream(table.select()) as found:
                    async for rows in found.mappings().partitions(_ROWS_AT_ONCE):
                        await writing.execute(table.insert(), [dict(row) for row in rows])
                await target.backend.reset_sequence(writing, table)
