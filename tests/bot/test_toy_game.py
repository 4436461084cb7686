"""A third game takes one line in the engine's list of games, and one in the bot's of features."""

import json

import pytest

from bot import features
from engine.games import GAMES
from engine.record import read_record
from engine.verifying import verify_record
from tests.bot.games import export
from tests.bot.toy_game import RULES, TOY


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    monkeypatch.setitem(GAMES, RULES.name, RULES)
    monkeypatch.setattr(features, "FEATURES", (*features.FEATURES, TOY))


async def test_a_third_game_is_played_filtered_exported_and_rematched(sim, kira, jax):
    sealed = []

    async def note(transaction, conflict):
        sealed.append(conflict.table.ending.winner)

    await kira.slash("toy")
    assert "odd count" in (await jax.slash("rules")).text
    await jax.tap("Sit")
    assert "challenger alone" in kira.dms[-1].text
    await kira.tap("1")
    await sim.restart()
    sim.bot.services.referee.on_sealed.append(note)
    await jax.tap("2")

    transcript, record = await export(jax)
    seen = "".join([*(card.text for card in jax.sees), transcript, repr(record)])
    assert "3 fingers" in transcript and "Jax won" in sim.cards[-1].text
    assert "challenger alone" not in seen and "whisper" not in seen
    assert not sealed
    await jax.tap("Rematch")
    assert sealed == [1]
    assert "Waiting for Kira and Jax" in sim.cards[-1].text
    _, record = await export(jax, conflict="c1")
    verify_record(read_record(json.dumps(record).encode()))


async def test_each_control_under_manage_works_for_it(sim, kira, jax):
    await kira.slash("toy")
    await jax.tap("Sit")
    await kira.tap("1")
    panel = (await kira.tap("Manage")).card
    only_show = {"Rules", "Odds", "Export", "Deadline", "Concede", "Cancel it"}
    assert set(panel.labels) == only_show | {"Pause"}
    for label in only_show:
        answer = await kira.manage(label)
        assert answer.fields or (answer.cards and not answer.card.refusal), label
    assert "Neither side" in (await kira.slash("odds")).text

    await kira.manage("Pause")
    await jax.tap("Agree")
    assert "Paused at the count" in sim.cards[-1].text
    await kira.tap("Resume")
    await jax.tap("2")
    await kira.manage("Undo")
    await jax.tap("Agree")
    await kira.tap("2")
    await jax.tap("2")
    assert "Kira won" in sim.cards[-1].text
