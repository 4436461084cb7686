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
_DRAFT_FOLDER = "feint-unfinished-backup-"
_HIDDEN_DRAFT_FOLDER = ".feint-"
"""As 0.2.0 named them."""
_DRAFT = "backup"
_ABANDONED_AFTER = timedelta(hours=6)


async def back_up(database: Database, path: Path, *, replace: bool = False) -> int:
    """Saves the database as it is at one instant, without stopping play. Counts the conflicts."""
    _expect(database)
    with _new_file(path, replace) as draft:
        if database.backend.shared:
            await _copy(database, Database.at(draft))
        else:
            async with database.alone() as connection:
                await connection.exec_driver_sql("VACUUM INTO ?", (str(draft),))
        return await _check(Database.at(draft), str(database))


async def restore(path: Path, database: Database) -> int:
    """Fills an empty database from a backup, and counts the conflicts."""
    backup = Database.at(path)
    _expect(backup)
    count = await _check(backup, str(path))
    await _copy(backup, database)
    return count


def drop_abandoned_drafts(folder: Path, now: datetime) -> None:
    """Deletes the drafts that killed backups left in a folder. They hold data erased since."""
    long_ago = (now - _ABANDONED_AFTER).timestamp()
    try:
        for prefix in _DRAFT_FOLDER, _HIDDEN_DRAFT_FOLDER:
            for draft in list(folder.glob(f"{prefix}????????/{_DRAFT}")):
                if draft.stat().st_mtime < long_ago:
                    shutil.rmtree(draft.parent)
    except OSError as error:
        log.warning("The draft of an unfinished backup was not deleted: %s", error)


def _expect(database: Database) -> None:
    if database.backend.is_missing():
        raise Unreadable(f"There is no database at {database}. Check the path.")


@contextmanager
def _new_file(path: Path, replace: bool) -> Iterator[Path]:
    """Gives a private draft, which takes the name only once it is whole and on disk."""
    try:
        if path.exists() and not replace:
            raise BadInput(f"{path} already exists. Name a new file.")
        path.parent.mkdir(parents=True, exist_ok=True)
        drop_abandoned_drafts(path.parent, datetime.now(UTC))
        with tempfile.TemporaryDirectory(prefix=_DRAFT_FOLDER, dir=path.parent) as folder:
            draft = Path(folder, _DRAFT).absolute()
            draft.touch(mode=0o600)
            yield draft
            with draft.open("r+b") as file:
                os.fsync(file.fileno())
            draft.replace(path)
    except OSError as error:
        raise BadInput(f"Cannot write {path}: {error.strerror}.") from None


async def _check(backup: Database, name: str) -> int:
    async with backup.alone() as connection:
        if not await connection.run_sync(lambda plain: sa.inspect(plain).has_table(conflicts.name)):
            raise Unreadable(f"{name} holds no Feint database.")
        if (await connection.exec_driver_sql("PRAGMA integrity_check(1)")).scalar() != "ok":
            raise Unreadable(f"{name} is damaged. Use an earlier backup.")
        return await connection.scalar(sa.select(sa.func.count()).select_from(conflicts)) or 0


async def _copy(source: Database, target: Database) -> None:
    """Copies at the source's revision, which may be older than the schema in this code."""
    async with source.alone() as reading:
        await source.backend.snapshot(reading)
        revision = await revisions.current(reading)
        if revision is None:
            raise Unreadable(f"{source} holds no Feint database.")
        async with revisions.reshaping(target) as writing:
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
                await target.backend.copied(writing, table)
