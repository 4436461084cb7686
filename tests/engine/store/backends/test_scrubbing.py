import asyncio
import random
import sqlite3
from contextlib import closing

import pytest

from engine.store.backends import page_gaps, scrubbing
from engine.store.schema import memos
from tests.databases import contents, sql

pytestmark = pytest.mark.parametrize("backend", ["sqlite"])

ERASED, KEPT = "<erased>", "<kept>"


@pytest.fixture
async def erased(database):
    """Rows that grew, so that SQLite moved them about, and of which half were then erased."""
    luck = random.Random(1)
    rows = [
        {"name": str(key), "value": (ERASED, KEPT)[key % 2] * luck.randrange(1, 40 * size)}
        for size in (1, 2, 3, 4)
        for key in luck.sample(range(300), 300)
    ]
    rows.append({"name": "on pages of its own", "value": KEPT * 5000})
    async with database.write() as connection:
        insert = database.upsert(memos)
        grown = {"value": insert.excluded.value}
        await connection.execute(insert.on_conflict_do_update(["name"], set_=grown), rows)
        await connection.execute(memos.delete().where(memos.c.value.startswith(ERASED)))
        await scrubbing.owe(database, connection)


async def on_disk(database):
    await database.close()  # Reading the file would drop the locks of open connections.
    return any(ERASED.encode() in file.read_bytes() for file in database.file.parent.glob("*.db*"))


async def owed(database):
    return bool(await sql(database, "SELECT 1 FROM memos WHERE name = 'a scrub is owed'"))


async def test_a_small_file_is_scrubbed_at_once(database, erased):
    await scrubbing.scrub(database, only_if_quick=True)
    assert (await on_disk(database), await owed(database)) == (False, False)


async def test_a_large_file_is_wiped_in_steps_between_other_writes(database, erased, monkeypatch):
    monkeypatch.setattr(scrubbing, "QUICK_BYTES", 0)
    monkeypatch.setattr(scrubbing, "PAGES_AT_ONCE", 5)
    kept = {row for row in (await contents(database))["memos"] if KEPT in row[1]}
    await scrubbing.scrub(database, only_if_quick=True)
    assert (await on_disk(database), await owed(database)) == (True, True)

    scrub = asyncio.create_task(scrubbing.scrub(database))
    while not scrub.done():
        kept.add(row := (f"new {len(kept)}", ""))
        async with database.write() as connection:
            await connection.execute(memos.insert().values(row))
        await asyncio.sleep(0.01)
    assert await sql(database, "PRAGMA integrity_check") == [("ok",)]
    assert set((await contents(database))["memos"]) == kept
    assert not await on_disk(database)


async def test_a_scrub_stays_owed_while_a_backup_holds_the_log(database, erased, monkeypatch):
    monkeypatch.setattr(scrubbing, "TRIES", 1)
    with closing(sqlite3.connect(database.file)) as backup:
        backup.executescript("BEGIN; SELECT count(*) FROM memos")
        await scrubbing.scrub(database)
        assert await owed(database)
        assert not page_gaps.wipe(database.file, [])


async def test_a_file_whose_pages_cannot_be_told_apart_is_not_wiped(database):
    async with database.alone() as connection:
        await connection.exec_driver_sql("PRAGMA auto_vacuum = FULL")
        await connection.exec_driver_sql("VACUUM")
    assert page_gaps.pages_with_strays(database.file) is None
