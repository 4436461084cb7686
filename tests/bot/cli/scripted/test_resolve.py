import io
import json
import sys

from engine.record import write_record
from engine.scripted.narration import RollNow
from engine.table.endings import Concede, Finalise
from tests.playing import GM, KIRA, against_gm

SIDES = [{"name": "Red", "modifier": 4}, {"name": "Blue", "modifier": 3, "strikes": 5}]
ROLLED = {"actions": ["attack", "defend"], "dice": [[17, 6], [3, 9]]}
SCENARIO = {"ruleset": "rps", "sides": SIDES, "rounds": [[ROLLED]]}


def write(folder, document):
    (folder / "file.json").write_text(json.dumps(document))
    return "file.json"


def test_one_scenario_gives_one_answer_and_a_list_gives_a_list(feint, tmp_path):
    answer = json.loads(feint("resolve", write(tmp_path, SCENARIO), "--json"))
    assert (answer["exchanges"][0]["totals"], answer["exchanges"][0]["strikes"]) == (
        [10, 12],
        [3, 5],
    )
    assert json.loads(feint("resolve", write(tmp_path, [SCENARIO]), "--json")) == [answer]
    assert "Red attacks | [17, 6] +4 = 10 | strikes 3/4" in feint("resolve", "file.json")


def test_a_seed_repeats_the_dice_that_are_left_out(feint, tmp_path):
    file = write(tmp_path, SCENARIO | {"rounds": [[{"actions": ["attack", "defend"]}] * 3]})
    runs = [feint("resolve", file, "--seed", seed) for seed in (1, 1, 2)]
    assert runs[0] == runs[1] != runs[2]


def test_a_house_ruleset_is_named_by_its_path(feint, tmp_path):
    (tmp_path / "ours.toml").write_text('name = "ours"\nbased_on = "rps"\n')
    file = write(tmp_path, SCENARIO | {"ruleset": "ours.toml"})
    assert "strikes 3/4" in feint("resolve", file)


def test_a_fault_names_its_scenario(feint, tmp_path):
    assert feint("resolve", write(tmp_path, [SCENARIO, {}])) == (
        "feint: Scenario 2: At sides: this is missing."
    )
    assert "Cannot read absent.json" in feint("resolve", "absent.json")


def test_verify_passes_a_true_record_and_names_a_changed_die(feint, tmp_path):
    session = against_gm()
    session.script(GM, "aaa")
    session.script(KIRA, "aaa")
    for command in (RollNow(), Concede(), Finalise()):
        session.play(GM, command)
    record = json.loads(write_record(session.view(), session.history))
    assert "Everything holds: the seed, 2 dice" in feint("verify", write(tmp_path, record))
    die = next(line for line in record["history"] if line["dice"])["dice"][1]
    die["face"] = 21 - die["face"]
    assert feint("verify", write(tmp_path, record)).startswith(
        f"feint: Entry 4 does not hold: die “1.1.2.1” shows {die['face']}"
    )


def test_a_terminal_that_cannot_spell_a_name_still_gets_the_answer(feint, tmp_path, monkeypatch):
    terminal = io.TextIOWrapper(io.BytesIO(), "ascii", write_through=True)
    monkeypatch.setattr(sys, "stdout", terminal)
    feint("resolve", write(tmp_path, SCENARIO | {"sides": [SIDES[0] | {"name": "Zoë"}, SIDES[1]]}))
    assert b"Zo? attacks" in terminal.buffer.getvalue()
