"""Struggles that earlier releases played, one for each rule corrected since."""

import json
from dataclasses import asdict
from pathlib import Path

import pytest

from engine.record import read_record
from engine.store import codec
from engine.survival.events import Contested, Fought
from engine.survival.replay import replay
from engine.table.deadlines import Force
from engine.table.endings import Undo
from engine.verifying import verify_record
from tests.engine.survival.table import Struggle, opening
from tests.playing import GM

FIXTURES = Path(__file__).parents[2] / "fixtures"
# Each has a stored state and its record.
PLAYED = json.loads((FIXTURES / "struggles-0.1.0.json").read_text())
# Each has a stored state, its members' numbers, and their totals after each of two more rounds.
STORED = json.loads((FIXTURES / "struggles-0.2.0.json").read_text())


def record_of(name):
    return read_record(json.dumps(PLAYED[name]["record"]).encode())


def rolls(entries):
    """What was rolled, on which numbers, and what came of it."""
    for event in (entry.event for entry in entries):
        if isinstance(event, Fought):
            yield event.clash, event.elapsed
        elif isinstance(event, Contested):
            yield [member.numbers.contest for member in event.members], event.pairs, event.beating


@pytest.mark.parametrize("name", PLAYED)
def test_its_record_verifies(name):
    assert verify_record(record_of(name)) > 0


@pytest.mark.parametrize("name", PLAYED)
def test_a_stored_one_goes_on_with_the_numbers_that_it_began_with(name):
    struggle, record = Struggle(opening(), GM), record_of(name)
    struggle.conflict = codec.decode_state("survival", 1, json.dumps(PLAYED[name]["state"]))
    rest = record.history[struggle.table.entries :]
    struggle.history = []
    while not struggle.table.over:
        struggle.play(GM, Force())
    assert [*rolls(struggle.history)] == [*rolls(rest)]
    assert struggle.table.ending == record.ending


def as_json(value):
    return json.loads(json.dumps(value, default=asdict))


@pytest.mark.parametrize("name", STORED)
def test_one_that_0_2_0_stored_keeps_its_numbers_and_plays_on_as_it_would_have(name):
    struggle, stored = Struggle(opening(), GM), STORED[name]
    struggle.conflict = codec.decode_state("survival", 1, json.dumps(stored["state"]))
    assert as_json([*map(struggle.board.numbers, struggle.table.seats)]) == stored["numbers"]
    for totals in stored["then"]:
        struggle.play(GM, Force())
        assert as_json(struggle.position.conditions) == totals


TOTALS = json.loads((FIXTURES / "changed-totals-0.2.0.json").read_text())
"""A round took survival from the Ogre's 30. The Guide set it to 1 and undid that, then took 5."""


def test_a_record_in_which_a_change_of_totals_was_undone_verifies():
    assert verify_record(read_record(json.dumps(TOTALS["record"]).encode())) > 0


def test_a_change_of_totals_that_0_2_0_stored_as_an_undo_step_now_outlasts_an_undo():
    struggle = Struggle(opening(), GM)
    struggle.conflict = codec.decode_state("survival", 1, json.dumps(TOTALS["state"]))
    struggle.history = [*read_record(json.dumps(TOTALS["record"]).encode()).history]
    del struggle.history[struggle.table.entries :]
    struggle.play(GM, Undo())
    assert (struggle.position.rounds, struggle.position.conditions[1].survival) == (0, 25)
    replay(struggle.board, struggle.history)
