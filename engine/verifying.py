"""Checks a record: the seed against its commitment, each die against the seed, each result."""

from collections.abc import Iterator
from typing import Any

from engine.dice import Die, SeededDice, commitment
from engine.errors import Mismatch, NotNow
from engine.games import GAMES
from engine.parsing.parse_text import quoted
from engine.record import Record, expect_no_hidden_foe
from engine.table.history import Ended, Entry

_MOST_SIDES = 1000


def verify_record(record: Record[Any, Any]) -> int:
    """Gives the number of dice checked, or raises for the first thing that does not hold."""
    expect_no_hidden_foe(record)
    if record.seed is not None and commitment(record.seed) != record.commitment:
        raise Mismatch("The seed is not the one that was committed to at the start.")
    reached = 0

    def entries() -> Iterator[Entry]:
        nonlocal reached
        for reached, line in enumerate(record.history, 1):
            if line.number != reached:
                raise Mismatch("it is missing, or out of order")
            for die in line.dice:
                _check_die(die, record.seed)
            yield Entry(line.number, 0, line.at, line.event, line.by, line.words, line.dice)

    try:
        GAMES[record.game].replay(record.board, entries())
    except Mismatch as error:
        raise Mismatch(f"Entry {reached} does not hold: {error}.") from None
    except (LookupError, ValueError):
        raise Mismatch(f"Entry {reached} does not fit the rules that the record gives.") from None
    endings = [line.event.ending for line in record.history if isinstance(line.event, Ended)]
    if (record.ending or record.seed) and endings[-1:] != [record.ending]:
        raise Mismatch("The record’s ending is not the one that its history reaches.")
    if record.seed is None:
        raise NotNow(
            "The results follow from the dice shown, but the dice cannot be checked: the conflict "
            "is not sealed, so the record holds no seed. Export it again after Finalise."
        )
    return sum(len(line.dice) for line in record.history)


def _check_die(die: Die, seed: str | None) -> None:
    name = f"die {quoted(ascii(die.address)[1:-1])}"
    if not 1 <= die.face <= die.sides <= _MOST_SIDES:
        raise Mismatch(f"{name} shows {die.face} on a d{die.sides}")
    if seed is not None and (face := SeededDice(seed).roll(die.address, die.sides)) != die.face:
        raise Mismatch(f"{name} shows {die.face}, but the seed gives {face}")
