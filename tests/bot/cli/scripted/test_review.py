import json

import pytest

from engine.record import write_record
from engine.scripted.narration import RollNow
from tests.playing import GM, KIRA, against_gm


@pytest.fixture
def record():
    """Vexa loses three strikes to a bad guess, and then takes all four of Kira's."""
    session = against_gm(modifiers=(4, 4), ruleset="contested")
    for mine, theirs in (("ffd", "aaf"), ("fff", "ddd"), ("aaa", "fff")):
        if not session.table.over:
            session.script(GM, mine)
            session.script(KIRA, theirs)
            for _ in range(3):
                session.play(GM, RollNow())
    return json.loads(write_record(session.view(), session.history))


@pytest.fixture
def review(feint, tmp_path):
    def run(record, *flags):
        (tmp_path / "record.json").write_text(json.dumps(record))
        return feint("review", "record.json", *flags)

    return run


def test_the_json_adds_up(review, record):
    rounds = json.loads(review(record, "--json"))["rounds"]
    keys = ["before", "scripts", "guess", "expected", "dice", "rulings", "after"]
    assert [list(each) for each in rounds] == [keys] * 3
    score = 0.5
    for each in rounds:
        assert each["before"] == pytest.approx(score, abs=0.001)
        assert each["expected"] == pytest.approx(
            score + sum(each["scripts"]) + each["guess"], abs=0.001
        )
        assert (each["dice"], each["rulings"]) == pytest.approx((0, 0), abs=1e-9)
        score = each["after"]
        assert score == pytest.approx(each["expected"])
    assert score == 1


def test_it_tells_the_story_and_draws_the_chart(review, record, tmp_path):
    record["members"][0]["name"] = "Vexa\x1b"
    said = review(record, "--chart", "review.png")
    assert "Vexa began with a chance of 50%" in said
    assert "The turning point was round 3, which took them from 50% to 100%" in said
    assert "Kira gave up" in said
    assert "Rulings" not in said
    assert (tmp_path / "review.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda record: record.update(feint="sheet"), "not a conflict’s record"),
        (lambda record: record.update(members=[]), "do not fit its history"),
        (lambda record: record["history"].pop(4), "missing, or out of order"),
    ],
)
def test_a_record_that_does_not_hold_is_refused(review, record, spoil, said):
    spoil(record)
    assert said in review(record)
