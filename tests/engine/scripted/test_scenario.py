import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.dice import SeededDice
from engine.errors import BadInput
from engine.scripted.ruleset_file import ruleset_named
from engine.scripted.scenario import resolve_scenario

CASES = json.loads(Path(__file__).with_name("cases.json").read_text())
SIDES = [{"name": "Red", "modifier": 4}, {"name": "Blue", "modifier": 1}]
HIT = {"actions": ["feint", "defend"]}


def answer(scenario):
    resolved = resolve_scenario(scenario, ruleset_named, SeededDice("seed"))
    return json.loads(json.dumps(resolved.as_json()))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["about"])
def test_worked_case(case):
    got, wanted = answer(case["scenario"]), case["answer"]
    assert got["result"] == wanted["result"]
    keys = ("totals", "strikes", "edge", "disarms")
    assert [{key: each[key] for key in keys} for each in got["exchanges"]] == wanted["exchanges"]


def test_rounds_after_the_end_are_ignored_with_a_warning():
    got = answer({"sides": SIDES, "rounds": [[HIT] * 3, [HIT] * 3]})
    assert (len(got["exchanges"]), got["result"]) == (3, "first")
    assert "ended in round 1" in got["warnings"][0]


def test_a_misspelt_key_is_not_passed_over_in_silence():
    got = answer({"sides": [SIDES[0] | {"strike": 9}, SIDES[1]], "rounds": []})
    assert "“strike” is not a key" in got["warnings"][0]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (
            {"rounds": [[{"actions": ["attack", "defend"], "dice": [[3], [4, 5]]}]]},
            "2 dice were due from Red",
        ),
        ({"rounds": [[HIT | {"dice": [[3], []]}]]}, "0 dice were due from Red"),
        ({"rounds": [[HIT | {"dice": [[21], []]}]]}, "rounds › 1 › 1 › dice › 1 › 1: .* 20"),
        ({"rounds": [[HIT], [HIT]]}, "only the last may be short"),
        ({"rounds": [[HIT] * 4]}, "Round 1 has 4 exchanges"),
        ({"rounds": [[{"actions": ["parry", "attack"]}]]}, "the actions are attack"),
        (
            {"sides": [{"modifier": True}, SIDES[1]]},
            "sides › 1 › modifier: this should be a number",
        ),
        ({"sides": SIDES[:1]}, "sides › 2: this is missing"),
        ({"ruleset": "chess"}, "minimal-recovery"),
    ],
)
def test_a_fault_is_named(change, message):
    with pytest.raises(BadInput, match=message):
        answer({"sides": SIDES, "rounds": []} | change)


keys = st.sampled_from(["ruleset", "sides", "rounds", "actions", "dice", "modifier", "choice"])
anything = st.recursive(
    st.none() | st.booleans() | st.integers() | st.sampled_from(["attack", "rps", "", "+3"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner, max_size=3),
)


@given(keys, anything, st.booleans())
def test_any_json_gives_an_answer_or_a_clear_error(key, value, in_an_exchange):
    scenario = {"sides": SIDES, "rounds": [[HIT | {key: value} if in_an_exchange else HIT]]}
    try:
        assert answer(scenario if in_an_exchange else scenario | {key: value})["result"]
    except BadInput as error:
        assert str(error).endswith(".")
