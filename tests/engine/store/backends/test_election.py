import asyncio

import pytest

from engine.services.settings_service import SettingsService
from engine.store.backends import election
from engine.store.backends.election import Election
from tests.databases import sql
from tests.fake_discord import until

on_postgres = pytest.mark.parametrize("backend", ["postgres"])


class Office:
    def __init__(self, database):
        self.database, self.election = database, Election(database, self)
        self.open, self.terms, self.woken = False, 0, 0

    async def start(self):
        self.open, self.terms = True, self.terms + 1

    async def stop(self):
        self.open = False

    def wake(self):
        self.woken += 1


@pytest.fixture
async def stand(database, address, connect, monkeypatch):
    monkeypatch.setattr(election, "BEAT_SECONDS", 0.01)
    offices = []

    async def add():
        offices.append(Office(connect(address)))
        await offices[-1].election.start()
        return offices[-1]

    yield add
    for office in offices:
        await office.election.stop()


@pytest.mark.parametrize("backend", ["sqlite"])
async def test_on_sqlite_the_one_process_serves_at_once(stand):
    office = await stand()
    assert office.open
    await office.election.stop()
    assert not office.open


@on_postgres
async def test_one_serves_and_the_next_takes_over_when_it_stops(stand, database):
    first = await stand()
    await until(lambda: first.open)
    second = await stand()
    trying = (
        "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() "
        "AND query LIKE 'SELECT pg_try_advisory_lock%'"
    )
    while not (second.open or await sql(database, trying)):  # noqa: ASYNC110
        await asyncio.sleep(0.01)
    await asyncio.sleep(0.05)
    assert not second.open

    await first.election.stop()
    await until(lambda: second.open)
    assert not first.open


@on_postgres
async def test_only_other_processes_commits_wake_the_holder(stand, database):
    office = await stand()
    await until(lambda: office.open)
    await SettingsService(office.database).set_memo("its own", "")
    await SettingsService(database).set_memo("another’s", "")
    await until(lambda: office.woken)
    await asyncio.sleep(0.05)
    assert office.woken == 1


@on_postgres
async def test_a_holder_that_loses_its_connection_stops_and_stands_again(stand, database):
    office = await stand()
    await until(lambda: office.open)
    await sql(
        database,
        "SELECT pg_terminate_backend(pid) FROM pg_stat_activity "
        "WHERE datname = current_database() AND pid <> pg_backend_pid()",
    )
    await until(lambda: office.terms == 2)
    await SettingsService(database).set_memo("after", "")
    assert await until(lambda: office.woken)
