import json

import pytest

from engine.errors import BadInput, Mismatch
from engine.record import write_record
from engine.scripted.narration import RollNow
from engine.table.endings import Concede, Finalise, Undo
from tests.playing import GM, KIRA, against_gm, verify


@pytest.fixture
def record():
    session = against_gm()
    session.script(GM, "ada")
    session.script(KIRA, "aaa")
    for command in (RollNow(), RollNow(), Undo(), RollNow(), Concede(), Finalise()):
        session.play(GM, command)
    return json.loads(write_record(session.view(), session.history))


def exchange(record, nth):
    return [line for line in record["history"] if line["event"]["kind"] == "resolved"][nth]


def turn_over(faces, at):
    faces[at] = 21 - faces[at]


def test_an_honest_record_verifies(record):
    assert verify(record) == 2 + 4 + 4


def drop_an_exchange(record):
    record["history"].remove(exchange(record, 0))
    for number, line in enumerate(record["history"], 1):
        line["number"] = number


@pytest.mark.parametrize(
    ("forge", "named"),
    [
        (lambda r: turn_over(exchange(r, 1)["dice"][3], "face"), "Entry 5 .* die “1.2.2.2” shows"),
        (
            lambda r: turn_over(exchange(r, 0)["event"]["exchange"]["rolls"][1]["faces"], 0),
            "in round 1, exchange 1, side 2 shows the dice",
        ),
        (lambda r: exchange(r, 0)["dice"].pop(), "call for a d20 at 1.1.2.1"),
        (
            lambda r: exchange(r, 0)["event"]["after"].update(strikes=[5, 1]),
            "not what its dice give",
        ),
        (lambda r: r.update(seed="another"), "not the one that was committed to"),
        (lambda r: r["ending"].update(winner=0), "ending is not the one"),
        (lambda r: r["history"].pop(2), "missing, or out of order"),
        (lambda r: r["board"]["ruleset"].update(table=[]), "Entry 4 does not fit the rules"),
        (drop_an_exchange, "not the exchange that comes next"),
    ],
)
def test_the_first_thing_that_does_not_hold_is_named(record, forge, named):
    forge(record)
    with pytest.raises(Mismatch, match=named):
        verify(record)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 2}, "version"),
        ({"feint": None}, "not a conflict’s record"),
        ({"history": 3}, "At history"),
    ],
)
def test_what_is_not_a_record_is_refused(record, change, cause):
    with pytest.raises(BadInput, match=cause):
        verify(record | change)
