"""Dice pools, on the command line."""

import json

from engine.record import write_record
from engine.scripted.narration import RollNow
from engine.table.endings import Concede, Finalise
from tests.playing import GM, KIRA, against_gm


def test_resolve_counts_successes_and_spends_a_maneuvers_margin(feint, tmp_path):
    rolled = {"actions": ["maneuver", "feint"], "dice": [[4, 5, 6, 1], [4, 6, 2, 3]]}
    sides = [{"modifier": 4, "strikes": 6}] * 2
    scenario = {"ruleset": "pools", "sides": sides, "rounds": [[rolled]]}
    (tmp_path / "mice.json").write_text(json.dumps(scenario))
    (exchange,) = json.loads(feint("resolve", "mice.json", "--json"))["exchanges"]
    assert [exchange[key] for key in ("totals", "strikes", "edge")] == [[3, 2], [4, 6], [2, -1]]
    assert "disposition 4/6" in feint("resolve", "mice.json")


def test_a_record_is_verified_and_reviewed(feint, tmp_path):
    session = against_gm(ruleset="pools", modifiers=(2, 2))
    session.script(GM, "ddd")
    session.script(KIRA, "ddd")
    for command in RollNow(), Concede(), Finalise():
        session.play(GM, command)
    (tmp_path / "mice.json").write_bytes(write_record(session.view(), session.history))
    assert "Everything holds: the seed, 8 dice" in feint("verify", "mice.json")
    assert "began with a" in feint("review", "mice.json")


def test_balance_takes_a_house_ruleset_based_on_pools(feint, tmp_path):
    (tmp_path / "ours.toml").write_text('name = "ours"\nbased_on = "pools"\n')
    told = feint("balance", "ours.toml", "--modifier", "2")
    assert told.startswith("2 against 2") and "Disposition is counted as a middling roll" in told
