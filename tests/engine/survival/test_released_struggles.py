"""Struggles that 0.1.0 played, one for each rule corrected since: a stored state and its record."""

import json
from pathlib import Path

import pytest

from engine.record import read_record
from engine.store import codec
from engine.survival.events import Contested, Fought
from engine.table.deadlines import Force
from engine.verifying import verify_record
from tests.engine.survival.table import Struggle, opening
from tests.playing import GM

PLAYED = json.loads((Path(__file__).parents[2] / "fixtures/struggles-0.1.0.json").read_text())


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
