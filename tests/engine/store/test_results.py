from dataclasses import replace
from datetime import timedelta

import pytest

from engine.scripted.adjusting import Adjust
from engine.scripted.board import Pace
from engine.scripted.corrections import Change
from engine.scripted.lobby import Join
from engine.scripted.narration import RollNow
from engine.services.privacy import Privacy
from engine.store import results, retention
from engine.store.removals import Removals
from engine.store.standings import DuelFilter, Standings
from engine.table.consent import Answer
from engine.table.endings import Cancel, Concede, Finalise, Rematch
from engine.table.state import Place
from tests.databases import contents, sql
from tests.engine.store.playing import (
    ANN,
    ATTACKS,
    BO,
    CY,
    HERE,
    SERVER,
    START,
    challenge,
    duel,
    referee_of,
    send_all,
)

IN_THE_OPEN = DuelFilter(SERVER)


@pytest.fixture
def referee(database):
    return referee_of(database)


async def won(referee, winner=ANN, loser=BO, **terms):
    conflict = await duel(referee, winner, loser, **terms)
    await referee.play(conflict, loser, Concede())
    await send_all(referee)
    await referee.play(conflict, winner, Finalise())
    return conflict


async def test_a_result_counts_when_it_ends_and_links_to_its_closing_card_once_sealed(
    referee, database
):
    conflict = await duel(referee)
    view = await referee.play(conflict, BO, Concede())
    ended = referee.now()
    await send_all(referee)
    assert [
        each.conflict for each in await Standings(database, ANN.user).latest(IN_THE_OPEN, 5)
    ] == [conflict]
    referee.now.advance(days=1)
    await referee.run_clock()
    await referee.play(conflict, ANN, Finalise())
    sides = (ANN.user, ANN.name), (BO.user, BO.name)
    assert await Standings(database, ANN.user).latest(IN_THE_OPEN, 5) == [
        (conflict, sides, 0, "conceded", ended, HERE, view.table.card)
    ]


async def test_a_cancelled_conflict_has_no_result(referee, database):
    conflict = await challenge(referee)
    await referee.play(conflict, ANN, Cancel())
    await referee.play(conflict, ANN, Finalise())
    assert await sql(database, "SELECT * FROM results") == []


async def test_tallies_count_what_the_asker_may_see(referee, database):
    await won(referee)
    await won(referee, join=Join("9"))
    await won(referee, CY, replace(ANN, name="Ann"))
    drawn = await won(referee, BO, CY)
    await sql(database, "UPDATE results SET winner = NULL WHERE conflict_id = :id", id=drawn)
    await won(referee, BO, ANN, place=replace(HERE, in_dms=True))
    await won(referee, replace(CY, server=5), replace(BO, server=5), place=Place(5, HERE.channel))

    async def tallies(**which):
        return [
            each[1:]
            for each in await Standings(database, ANN.user).tallies(DuelFilter(SERVER, **which), 9)
        ]

    assert await tallies() == [("Ann", 2, 0, 1), (CY.name, 1, 1, 0), (BO.name, 0, 1, 2)]
    assert await tallies(only_even=True) == [
        (CY.name, 1, 1, 0),
        ("Ann", 1, 0, 1),
        (BO.name, 0, 1, 1),
    ]
    pair = ANN.user, BO.user
    assert await tallies(players=pair, private_to=CY.user) == [
        (ANN.name, 2, 0, 0),
        (BO.name, 0, 0, 2),
    ]
    assert await tallies(players=pair, private_to=BO.user) == [
        (ANN.name, 2, 0, 1),
        (BO.name, 1, 0, 2),
    ]


@pytest.mark.parametrize("backend", ["sqlite"])
@pytest.mark.parametrize(
    ("join", "change", "even"),
    [
        (Join("5", gear="axe +1"), None, True),
        (Join("5", gear="axe +1"), Change(pace=Pace.POST), True),
        (Join("5", gear="axe +2"), None, False),
        (Join("5, defend +6", gear="axe +1"), None, False),
        (Join("5", gear="axe +1"), Change(strikes="9/5"), False),
        (Join("5", gear="axe +1"), Change(gear="axe +3"), False),
        (Join("5", gear="axe +1"), Adjust(("7", None)), False),
        (Join("5", gear="axe +1"), Adjust(edges=(1, None)), False),
    ],
)
async def test_a_duel_is_even_if_its_numbers_were_equal_and_stayed_so(database, join, change, even):
    referee = referee_of(database, new_id_and_seed=lambda: ("duel", "seed"))
    conflict = await challenge(referee, pace=Pace.NARRATED, join=join)
    await referee.play(conflict, BO, Join("5", gear="sabre +1"))
    for player in ANN, BO:
        await referee.play(conflict, player, ATTACKS)
    if change and (proposal := (await referee.play(conflict, ANN, change)).table.proposal):
        await referee.play(conflict, BO, Answer(proposal.number, True))
    for player in ANN, BO:
        view = await referee.play(conflict, player, RollNow())
    assert view.board.round.reveals[0].before
    if not view.table.over:
        await referee.play(conflict, BO, Concede())
    await referee.play(conflict, ANN, Finalise())
    assert await sql(database, "SELECT even FROM results") == [(even,)]


async def test_sealing_drops_spent_posts_and_a_rematch_still_edits_the_last_card(referee, database):
    conflict = await won(referee)
    await send_all(referee)
    last = (await referee.view(conflict, ANN)).table.card
    assert await sql(database, "SELECT kind, number FROM posts") == [("card", last)]
    await referee.play(conflict, ANN, Rematch())
    assert [each.message for each in await send_all(referee) if each.owner == conflict] == [last]


async def test_who_won_outlives_the_conflict_but_not_the_person_or_server(referee, database):
    await won(referee)
    unsealed, slow = await duel(referee), await duel(referee)
    referee.now.advance(days=10)
    await referee.play(slow, BO, Concede())
    await referee.play(slow, BO, Finalise())
    before = await Standings(database, ANN.user).latest(IN_THE_OPEN, 5)
    assert await retention.expire(database, START + timedelta(days=5)) == 1
    assert {*await sql(database, "SELECT id FROM conflicts")} == {(unsealed,), (slow,)}
    assert await Standings(database, ANN.user).latest(IN_THE_OPEN, 5) == before

    assert len((await Privacy(referee).held(ANN.user)).rows["result_players"]) == 2
    await Privacy(referee).erase(ANN.user)
    after = await Standings(database, ANN.user).latest(IN_THE_OPEN, 5)
    assert [each.sides for each in after] == [(None, (BO.user, BO.name))] * 2

    await Removals(database).left([SERVER], START)
    await Removals(database).review(bool, (), START + timedelta(days=30))
    left = await contents(database)
    assert left["results"] == left["result_players"] == []


async def test_back_filling_writes_what_sealing_would_have(referee, database, monkeypatch):
    monkeypatch.setattr(results, "_AT_ONCE", 2)
    older = [await won(referee) for _ in range(4)][1:]
    await duel(referee)
    await send_all(referee)
    before = await contents(database)
    for conflict in older:
        await sql(database, "DELETE FROM results WHERE conflict_id = :id", id=conflict)
    await sql(database, "INSERT INTO memos VALUES ('results are owed after', '')")
    await results.back_fill(database)
    assert await contents(database) == before
