import random
import sqlite3
from contextlib import closing

import pytest

from bot.hosting.scrubber import LONGEST_DELAY, LULL, Scrubber
from engine.store.backends import scrubbing
from engine.store.schema import memos
from tests.databases import contents, sql
from tests.engine.store.playing import duel, referee_of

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


@pytest.fixture
async def referee(database, monkeypatch):
    """A referee whose scrubber has started, on a file that is too large to rewrite at once."""
    monkeypatch.setattr(scrubbing, "QUICK_BYTES", 0)
    monkeypatch.setattr("bot.hosting.scrubber.Alarm", HandAlarm)
    referee = referee_of(database)
    await Scrubber(referee).start()
    return referee


class HandAlarm:
    """Runs its job only when the test calls `HandAlarm.job`."""

    def __init__(self, job, _now):
        HandAlarm.job = job

    def start(self): ...

    def wake_at(self, moment): ...


async def test_a_large_file_is_scrubbed_at_start_up(database, erased, monkeypatch):
    monkeypatch.setattr(scrubbing, "QUICK_BYTES", 0)
    kept = {row for row in (await contents(database))["memos"] if KEPT in row[1]}
    await scrubbing.scrub(database, only_if_quick=True)
    assert (await on_disk(database), await owed(database)) == (True, True)

    scrubber = Scrubber(referee_of(database))
    await scrubber.start()
    await scrubber.stop()
    assert set((await contents(database))["memos"]) == kept
    assert not await on_disk(database)


async def test_a_large_file_is_scrubbed_in_the_first_lull(database, referee, erased):
    assert await HandAlarm.job() == referee.now() + LULL
    assert await owed(database)
    referee.now.at += LULL
    assert await HandAlarm.job() is None
    assert (await on_disk(database), await owed(database)) == (False, False)


async def test_with_no_lull_it_is_scrubbed_at_the_longest_delay(database, referee, erased):
    for wait, still_owed in (LULL, True), (LONGEST_DELAY - 2 * LULL, True), (LULL, False):
        referee.now.at += wait
        await duel(referee)
        await HandAlarm.job()
        assert await owed(database) == still_owed
    assert not await on_disk(database)


async def test_a_scrub_stays_owed_while_a_backup_holds_the_log(database, erased, monkeypatch):
    monkeypatch.setattr(scrubbing, "TRIES", 1)
    with closing(sqlite3.connect(database.file)) as backup:
        backup.executescript("BEGIN; SELECT count(*) FROM memos")
        await scrubbing.scrub(database)
        assert await owed(database)
