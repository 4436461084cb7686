"""The stated limits on open conflicts and on text."""

import asyncio
from dataclasses import replace

import pytest

from engine import limits
from engine.errors import BadInput, NotNow
from engine.scripted.lobby import Join
from engine.scripted.scripting import Script
from engine.table.endings import Cancel
from engine.table.state import Stage
from tests.engine.store.playing import ANN, ATTACKS, BO, CY, HERE, challenge, duel, referee_of


async def test_a_person_at_their_limit_can_neither_open_nor_join_until_one_ends(database):
    referee = referee_of(database)
    theirs = [await challenge(referee) for _ in range(limits.OPEN_FOR_A_PERSON)]
    other = await challenge(referee, BO)
    with pytest.raises(NotNow, match="You are in 25 open conflicts"):
        await challenge(referee)
    with pytest.raises(NotNow, match="You are in 25 open conflicts"):
        await referee.play(other, ANN, Join("5"))
    await referee.play(theirs[0], BO, Join("5"))
    await referee.play(theirs[1], ANN, Cancel())
    assert (await referee.play(other, ANN, Join("5"))).table.began


async def test_a_full_server_opens_no_more_but_its_lobbies_still_fill(database, monkeypatch):
    monkeypatch.setattr(limits, "OPEN_IN_A_SERVER", 2)
    referee = referee_of(database)
    lobby, _ = await challenge(referee, ANN), await challenge(referee, BO)
    with pytest.raises(NotNow, match="This server has 2 open conflicts"):
        await challenge(referee, CY)
    assert await challenge(referee, replace(CY, server=1), replace(HERE, server=1))
    assert (await referee.play(lobby, CY, Join("5"))).table.began


async def test_the_limit_on_openings_counts_cancelled_ones_and_lasts_a_minute(database):
    referee = referee_of(database)
    for _ in range(limits.OPENED_IN_A_MINUTE):
        await referee.play(await challenge(referee), ANN, Cancel())
        referee.now.advance(seconds=-10)
    with pytest.raises(NotNow, match="10 conflicts in a minute"):
        await challenge(referee)
    referee.now.advance(minutes=1)
    assert await challenge(referee)


@pytest.mark.parametrize(
    ("field", "limit"), [("name", limits.NAME), ("means", limits.MEANS), ("goal", limits.GOAL)]
)
async def test_text_past_its_limit_is_refused_with_the_limit(database, field, limit):
    referee = referee_of(database)
    assert await challenge(referee, join=Join("5", **{field: "x" * limit}))
    with pytest.raises(BadInput, match=f"{limit} characters at most; this has {limit + 1}"):
        await challenge(referee, join=Join("5", **{field: "x" * (limit + 1)}))


async def test_an_intent_past_its_limit_locks_nothing_in(database):
    referee = referee_of(database)
    conflict = await duel(referee)
    with pytest.raises(BadInput, match="2,000 characters at most"):
        await referee.play(conflict, ANN, Script(ATTACKS.actions, ("x" * (limits.INTENT + 1),)))
    assert (await referee.view(conflict, ANN)).secrets == ()


async def outcomes(openings):
    """What each of these gives when they all arrive together: an id, or a refusal's words."""
    return [*map(str, await asyncio.gather(*openings, return_exceptions=True))]


@pytest.mark.parametrize(
    ("limit", "hosts", "words"),
    [
        ("OPEN_FOR_A_PERSON", (ANN, ANN, ANN, ANN), "You are in 2 open"),
        ("OPENED_IN_A_MINUTE", (ANN, ANN, ANN, ANN), "2 conflicts in a minute"),
        ("OPEN_IN_A_SERVER", (ANN, BO, CY, ANN), "This server has 2 open"),
    ],
)
async def test_a_burst_cannot_slip_past_a_limit(database, monkeypatch, limit, hosts, words):
    monkeypatch.setattr(limits, limit, 2)
    referee = referee_of(database)
    far_off = challenge(referee, replace(CY, server=1), replace(HERE, server=1))
    *burst, elsewhere = await outcomes([*(challenge(referee, host) for host in hosts), far_off])
    assert [words in each for each in burst] == [False, False, True, True]
    assert (await referee.view(elsewhere, CY)).table.place.server == 1


async def test_a_refused_opening_takes_no_room_and_spoils_none_beside_it(database, monkeypatch):
    monkeypatch.setattr(limits, "OPEN_FOR_A_PERSON", 1)
    referee = referee_of(database)
    too_long = Join("5", name="x" * (limits.NAME + 1))
    refused, opened = await outcomes([challenge(referee, join=too_long), challenge(referee)])
    assert "characters at most" in refused
    assert [view.table.id for view in await referee.conflicts_for(ANN, [Stage.LOBBY])] == [opened]
