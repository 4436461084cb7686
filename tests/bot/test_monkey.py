"""A short run of the monkey, and proof that its judge can object. `scripts/monkey.py` runs long."""

import pytest

from tests.bot.games import start
from tests.monkey.playing import Monkey


@pytest.fixture
async def monkey(sim):
    """At a table where Gudrun and Kira are choosing."""
    monkey = Monkey(sim, seed=1)
    gm, kira, *_ = monkey.people.values()
    await start(gm, kira)
    monkey.hands.look()
    return monkey


async def test_six_people_who_use_anything_break_nothing(monkey):
    await monkey.run(uses=170)
    assert len(monkey.hands.taken) >= 20


async def test_a_secret_on_a_public_card_is_a_fault(sim, monkey):
    gm, kira, *_ = monkey.people.values()
    await kira.slash("script", actions="aaa", intents="Words zq1q")
    monkey.hands.look()
    await gm.member.send(gm.channel, "She means zq1q")
    with pytest.raises(AssertionError, match="zq1q leaked"):
        monkey.hands.look()


async def test_a_card_that_changes_with_a_pick_is_a_fault(monkey):
    gm, kira, *_ = monkey.people.values()
    await kira.tap("Attack")
    await gm.member.send(gm.channel, "Something stirs")
    with pytest.raises(AssertionError, match="A pick changed"):
        monkey.hands.look()


async def test_an_error_in_a_handler_is_a_fault(monkey, monkeypatch, errors_logged):
    for verb in monkey.sim.bot.controls:
        monkeypatch.setitem(monkey.sim.bot.controls, verb, None)
    with pytest.raises(AssertionError, match="not callable"):
        await monkey.run(uses=50)
    assert errors_logged()


async def test_a_conflict_whose_controls_do_nothing_is_a_fault(monkey, monkeypatch):
    monkeypatch.setattr("tests.monkey.playing.TRIES_TO_MOVE_ON", 3)
    for verb in monkey.sim.bot.controls:
        monkeypatch.setitem(monkey.sim.bot.controls, verb, lambda tap: tap.acknowledge())
    with pytest.raises(AssertionError, match="Nobody could move"):
        await monkey.run(uses=0)
