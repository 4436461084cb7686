"""What the store does for speed must change nothing else."""

import asyncio
import sqlite3
from contextlib import closing

import sqlalchemy as sa

from engine.store import state_cache
from engine.store.admin.migrate import migrate
from engine.store.database import Database
from engine.store.schema import conflicts
from tests.engine.store.playing import ANN, ATTACKS, challenge, duel, referee_of


async def test_a_state_changed_behind_the_referees_back_is_read_afresh(database, monkeypatch):
    monkeypatch.setattr(state_cache, "_states", {})
    referee = referee_of(database)
    conflict = await duel(referee)
    first, second = [await referee.view(conflict, ANN) for _ in range(2)]
    assert first.table is second.table
    async with database.write() as connection:
        renamed = sa.func.replace(conflicts.c.state, ANN.name, "Other")
        await connection.execute(conflicts.update().values(state=renamed))
    assert (await referee.play(conflict, ANN, ATTACKS)).table.people[0].name == "Other"


async def test_a_due_time_that_is_too_early_is_put_right_and_not_spun_on(database):
    referee = referee_of(database)
    await challenge(referee)
    due = await referee.run_clock()
    async with database.write() as connection:
        await connection.execute(conflicts.update().values(due=0))
    await referee.run_clock()
    assert await referee.run_clock() == due


async def test_reads_go_on_while_a_write_waits_for_sqlites_lock(tmp_path, monkeypatch):
    monkeypatch.setattr("engine.store.database.LOCK_WAIT_SECONDS", 60)
    database = Database.at(tmp_path / "feint.db")
    await migrate(database)
    referee = referee_of(database)
    conflict = await duel(referee)
    with closing(sqlite3.connect(database.file)) as lock:
        lock.execute("BEGIN IMMEDIATE")
        move = asyncio.create_task(referee.play(conflict, ANN, ATTACKS))
        await asyncio.sleep(0.02)
        assert (await referee.view(conflict, ANN)).secrets == ()
        assert not move.done()
    assert len((await move).secrets) == 3
    await referee.close()
