import asyncio

import pytest

from engine.scripted.actions import Action
from engine.scripted.board import Board, Pace
from engine.scripted.corrections import Change
from engine.scripted.game import SCRIPTED
from engine.scripted.lobby import Join, SetUp
from engine.scripted.narration import Describe, RollNow
from engine.scripted.ruleset_file import ruleset_named
from engine.scripted.scripting import Script
from engine.services.outbox import Outbox, Receipt
from engine.services.privacy import Privacy, Summary
from engine.services.settings_service import SettingsService
from engine.store import conflicts
from engine.table.deciding import Opening
from engine.table.endings import Concede, Rematch, Undo
from engine.table.preferences import PersonSettings
from engine.table.seating import Begin
from engine.table.state import Mode, Stage
from tests.databases import contents, sql
from tests.engine.store.playing import (
    ANN,
    ATTACKS,
    BO,
    CY,
    GM,
    HERE,
    challenge,
    duel,
    referee_of,
)

# All that Ann writes begins with this.
MARK = "zq"
JOIN = Join("5", name="zq name", means="zq means", gear="zq sabre +1", goal="zq goal")
ANNS_DM = 877_777_777_777_777_777


@pytest.fixture
def referee(database, fresh):
    return referee_of(database, new_id_and_seed=fresh)


async def team_game(referee):
    """Ann has acted and been rolled for, and has a second intent that is still hidden."""
    board = Board(ruleset_named("contested"), Pace.NARRATED)
    opening = Opening(SCRIPTED, board, Mode.GM, HERE, (SetUp("Warden", "5"),))
    conflict = (await referee.open(opening, GM)).table.id
    moves = (
        (ANN, JOIN),
        (BO, Join("5", name="Bo’s hero")),
        (GM, Begin()),
        (GM, Script((Action.ATTACK,) * 3, ("", "", "the GM’s plan"))),
        (BO, Script((Action.ATTACK,), ("Bo’s plan",))),
        (ANN, Script((Action.ATTACK,) * 2, ("zq told", "zq hidden"))),
        (GM, RollNow()),
    )
    for actor, command in moves:
        await referee.play(conflict, actor, command)
    return conflict


async def anns_life(referee):
    """She leaves something in every place that can hold it."""
    await team_game(referee)
    await challenge(referee, CY, invited=((ANN.user, ANN.name),))
    finished = await duel(referee, join=JOIN)
    await referee.play(finished, BO, Concede())
    await referee.play(finished, BO, Rematch())
    narrated = await duel(referee, pace=Pace.NARRATED)
    for actor, command in (ANN, ATTACKS), (BO, ATTACKS), (ANN, Describe("zq described")):
        await referee.play(narrated, actor, command)
    await referee.play(narrated, ANN, Change(goal="zq proposed"))
    await SettingsService(referee.database).set_person(ANN.user, PersonSettings(invitations=False))
    await sql(referee.database, f"UPDATE people SET dm_channel = {ANNS_DM}")


def traces_in(data: bytes):
    forms = [MARK.encode() + b" ", ANN.name.encode()]
    for id in ANN.user, ANNS_DM:
        forms += [str(id).encode(), id.to_bytes(8)]
    return [form for form in forms if form in data]


def on_disk(database):
    return b"".join(file.read_bytes() for file in database.file.parent.glob("*.db*"))


async def leave_a_stray_copy(database):
    """As SQLite does, now and then, when it rearranges a page."""
    async with database.unpooled() as connection:
        await connection.exec_driver_sql("PRAGMA secure_delete = OFF")
        await connection.exec_driver_sql("INSERT INTO memos VALUES ('', ?)", ("zq " * 50_000,))
        await connection.exec_driver_sql("DELETE FROM memos")


async def test_a_person_is_shown_all_that_they_wrote_and_no_secret_of_anothers(referee):
    await anns_life(referee)
    held = await Privacy(referee).held(ANN.user)
    assert {text.removeprefix("zq ") for each in held.attendances for text in each.wrote} == {
        *("name", "means", "sabre", "goal", "told", "hidden", "described"),
        "set, from Annelise’s side, goal: zq proposed",
    }
    assert await Privacy(referee).summary(ANN.user) == Summary(True, 5, 3, in_a_cup=False)
    assert held.rows["people"] == [
        {"user_id": ANN.user, "dm_channel": ANNS_DM, "dms": True, "invitations": False}
    ]
    theirs = await Privacy(referee).held(GM.user)
    assert [each.wrote for each in theirs.attendances] == [("Warden", "the GM’s plan")]


async def test_erasing_leaves_no_trace_in_any_row(referee, database):
    await anns_life(referee)
    assert len(traces_in(repr(await contents(database)).encode())) == 4
    await Privacy(referee).erase(ANN.user)
    left = repr(await contents(database))
    assert traces_in(left.encode()) == []
    assert "Bo’s hero" in left and "Bo’s plan" in left and str(BO.user) in left


@pytest.mark.parametrize("backend", ["sqlite"])
async def test_erasing_leaves_no_trace_in_the_file_or_its_log(referee, database):
    await anns_life(referee)
    await leave_a_stray_copy(database)
    assert len(traces_in(on_disk(database))) >= 5
    await Privacy(referee).erase(ANN.user)
    assert traces_in(on_disk(database)) == []


async def test_a_dm_on_its_way_does_not_write_her_down_again(referee, database):
    await duel(referee)
    outbox = Outbox(referee)
    lanes, _ = await outbox.collect(referee.now(), {})
    await Privacy(referee).erase(ANN.user)
    for (_, target), messages in lanes.items():
        if target in (ANN.user, BO.user):
            await outbox.record(Receipt(messages[0].queued, 1, dm_channel=2))
    assert await sql(database, "SELECT user_id FROM people") == [(BO.user,)]


async def test_her_team_plays_on_and_undo_does_not_bring_her_back(referee, database):
    conflict = await team_game(referee)
    await Privacy(referee).erase(ANN.user)
    for command in Undo(), RollNow(), RollNow(), RollNow():
        view = await referee.play(conflict, GM, command)
    assert view.table.stage is Stage.PLAYING
    assert view.waiting_for == (view.table.who(GM.user), view.table.who(BO.user))
    assert traces_in(repr(await contents(database)).encode()) == []


async def test_a_duel_is_cancelled_in_the_open_and_old_ones_are_not_redrawn(referee, database):
    old, live = await duel(referee), await duel(referee)
    await referee.play(old, BO, Concede())
    referee.now.advance(days=1)
    await referee.run_clock()
    await sql(database, "UPDATE posts SET due = NULL")
    await Privacy(referee).erase(ANN.user)
    assert (await referee.view(live, BO)).table.ending.how == "cancelled"
    queued = await sql(database, "SELECT DISTINCT conflict_id FROM posts WHERE due IS NOT NULL")
    assert queued == [(live,)]


async def test_a_conflict_that_cannot_be_read_is_deleted(referee, database, monkeypatch):
    monkeypatch.setattr("engine.services.privacy._CONFLICTS_AT_ONCE", 2)
    spoiled, *sound = [await duel(referee, join=JOIN) for _ in range(3)]
    await sql(database, "UPDATE conflicts SET format = 99 WHERE id = :id", id=spoiled)
    assert len((await Privacy(referee).held(ANN.user)).attendances) == 3
    await Privacy(referee).erase(ANN.user)
    assert [id for (id,) in await sql(database, "SELECT id FROM conflicts ORDER BY id")] == sound
    assert traces_in(repr(await contents(database)).encode()) == []


async def test_looking_through_a_long_past_lets_other_work_run(database, monkeypatch):
    monkeypatch.setattr("engine.services.privacy._CONFLICTS_AT_ONCE", 1)
    referee, loop, turns = referee_of(database), asyncio.get_running_loop(), []
    for _ in range(3):
        await duel(referee)
    load = conflicts.load

    async def noted(*arguments):
        turns.append("load")
        loop.call_soon(turns.append, "other")
        return await load(*arguments)

    monkeypatch.setattr(conflicts, "load", noted)
    await Privacy(referee).held(ANN.user)
    assert turns[:5] == ["load", "other", "load", "other", "load"]
