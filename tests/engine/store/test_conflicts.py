import asyncio
from dataclasses import replace
from datetime import timedelta

import pytest

from engine.errors import Unreadable
from engine.scripted.board import Pace, Phase
from engine.scripted.events import Resolved
from engine.services.settings_service import SettingsService
from engine.store import conflict_queries, conflicts
from engine.store.database import ConcurrentWrite
from engine.table.endings import Cancel
from engine.table.preferences import PersonSettings, ServerSettings
from engine.table.state import Place, Stage
from tests.databases import contents, sql
from tests.engine.store.playing import (
    ANN,
    ATTACKS,
    BO,
    CY,
    SERVER,
    START,
    challenge,
    duel,
    referee_of,
)


async def test_a_duel_is_played_to_its_seal_and_its_history_is_kept(database):
    referee = referee_of(database)
    conflict = await duel(referee)
    for _ in range(2):
        for player in ANN, BO:
            await referee.play(conflict, player, ATTACKS)
        for _ in range(2):
            referee.now.advance(seconds=3)
            await referee.run_clock()
    referee.now.advance(days=1)
    await referee.run_clock()

    view, history = await referee.history(conflict, ANN)
    assert view.table.stage is Stage.SEALED
    assert [entry.number for entry in history] == list(range(1, view.table.entries + 1))
    assert sum(isinstance(entry.event, Resolved) for entry in history) == 6
    assert await referee.run_clock() is None


async def test_saving_over_a_newer_version_is_a_clash_and_saves_nothing(database):
    referee = referee_of(database)
    ids = [await duel(referee), await duel(referee)]
    async with database.read() as connection:
        writes = await conflicts.load(connection, ids)
    await referee.play(max(ids), ANN, ATTACKS)
    before = await contents(database)
    with pytest.raises(ConcurrentWrite):
        async with database.write() as connection:
            await conflicts.save(database, connection, list(writes.values()), START)
    assert await contents(database) == before


async def test_two_processes_that_lock_in_at_once_make_one_reveal(database, address, connect):
    here, there = referee_of(database), referee_of(connect(address))
    ids = [await duel(here) for _ in range(5)]
    for conflict in ids:
        await asyncio.gather(here.play(conflict, ANN, ATTACKS), there.play(conflict, BO, ATTACKS))
        view, history = await here.history(conflict, ANN)
        assert view.board.phase is Phase.BETWEEN
        assert sum(isinstance(entry.event, Resolved) for entry in history) == 1


async def test_one_unreadable_conflict_does_not_hide_the_rest(database):
    referee = referee_of(database)
    spoiled, sound = await duel(referee), await duel(referee)
    await sql(database, "UPDATE conflicts SET state = '{}' WHERE id = :id", id=spoiled)
    assert [view.table.id for view in await referee.conflicts_for(ANN, list(Stage))] == [sound]
    with pytest.raises(Unreadable):
        await referee.view(spoiled, ANN)


async def test_conflicts_are_found_by_person_channel_and_code(database):
    referee = referee_of(database)
    public = await duel(referee)
    private = await challenge(referee, place=Place(None, None, True), code="abc")

    async def near(actor, *stages):
        return [view.table.id for view in await referee.conflicts_for(actor, stages or list(Stage))]

    assert await near(ANN) == [private, public]
    assert await near(ANN, Stage.LOBBY) == [private]
    assert await near(CY) == [public]
    assert await near(replace(CY, channel=1)) == []
    assert (await referee.invitation("abc")).table.id == private


async def test_an_invitation_uses_up_only_the_challengers_allowance(database):
    await challenge(referee_of(database), invited=((BO.user, BO.name),))
    async with database.read() as connection:
        used = [
            await conflict_queries.usage(connection, p.user, SERVER, START, "") for p in (ANN, BO)
        ]
    assert used == [conflict_queries.Usage(1, 1, 1), conflict_queries.Usage(0, 0, 1)]


async def test_settings_are_kept(database):
    settings = SettingsService(database)
    chosen = ServerSettings("rps", Pace.POST, timedelta(days=2), 2**63 - 1)
    await settings.set_server(SERVER, chosen)
    await settings.set_person(ANN.user, PersonSettings(dms=False))
    assert await settings.server(SERVER) == chosen
    assert await settings.person(ANN.user) == PersonSettings(dms=False)
    assert await settings.person(BO.user) == PersonSettings()


async def test_finished_conflicts_do_not_crowd_out_an_older_open_one(database, monkeypatch):
    monkeypatch.setattr(conflict_queries, "MOST_FOUND", 2)
    referee = referee_of(database)
    by_post = await duel(referee)
    for _ in range(2):
        await referee.play(await challenge(referee), ANN, Cancel())
    assert by_post in [view.table.id for view in await referee.conflicts_for(ANN, tuple(Stage))]
