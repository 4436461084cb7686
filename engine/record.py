"""The record of a conflict: a versioned JSON file, made from the public view and the history."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cache
from typing import Annotated, Any, Generic, Literal, TypeVar, get_args

from pydantic import Field, TypeAdapter

from engine.dice import Die
from engine.errors import BadInput, NotNow
from engine.games import GAMES
from engine.parsing.files import load_json
from engine.parsing.validate_json import validated
from engine.sides import Pair, Side, both
from engine.table.conflict import B, View
from engine.table.history import Entry, TableEvent
from engine.table.people import Who
from engine.table.state import Ending

VERSION = 1
FILE_LIMIT = 16 * 1024 * 1024

E = TypeVar("E")


@dataclass(frozen=True)
class Member:
    seat: int
    side: Side
    name: str


@dataclass(frozen=True)
class Line(Generic[E]):
    """An entry of the history. `by` is an index in the record's `people`."""

    number: int
    at: datetime
    by: Who | None
    words: str
    event: E
    dice: tuple[Die, ...]


@dataclass(frozen=True)
class Record(Generic[B, E]):
    feint: Literal["record"]
    version: int
    game: str
    id: str
    commitment: str
    seed: str | None
    """The dice's seed. None until the conflict is sealed and any hidden foe is shown."""
    people: tuple[str, ...]
    members: tuple[Member, ...]
    goals: Pair[str]
    ending: Ending | None
    history: tuple[Line[E], ...]
    board: B
    """The game's rules and numbers, as they stood last."""
    concealed: bool = False
    """The first side is hidden, and its numbers here are only stand-ins."""
    outcome: str = ""
    """What came of the conflict: the terms that were accepted, or what the GM wrote."""


@cache
def _record_adapter(game: str) -> TypeAdapter[Record[Any, Any]]:
    events: Any = GAMES[game].events
    board = get_args(GAMES[game].state)[0]
    generic: Any = Record
    return TypeAdapter(generic[board, Annotated[events | TableEvent, Field(discriminator="kind")]])


def write_record(view: View[Any, Any], history: Sequence[Entry]) -> bytes:
    """The JSON file of a conflict, as one view shows it."""
    table = view.table
    if view.concealed:
        # A gap in the numbers would show where an entry was left out.
        history = [replace(entry, number=number) for number, entry in enumerate(history, 1)]
    record = Record(
        "record",
        VERSION,
        view.game,
        table.id,
        view.commitment,
        view.seed,
        tuple(person.name for person in table.people),
        tuple(Member(seat.id, seat.side, table.name(seat.id)) for seat in table.seats),
        both(lambda side: table.goals[side].text),
        table.ending,
        tuple(Line(e.number, e.at, e.by, e.words, e.event, e.dice) for e in history),
        GAMES[view.game].recorded(view.board),
        view.concealed,
        table.aftermath.outcome.text,
    )
    return _record_adapter(view.game).dump_json(record, indent=1)


def expect_no_hidden_foe(record: Record[Any, Any]) -> None:
    """Refuses a record that leaves out a hidden foe's numbers."""
    if record.concealed:
        raise NotNow(
            "That record leaves out a hidden foe’s numbers. Export it again once the GM has "
            "tapped Show the foe."
        )


def read_record(data: bytes) -> Record[Any, Any]:
    """Reads a record's JSON file, and refuses any other file."""
    if data.lstrip().startswith(b"#"):
        raise BadInput("That is the transcript. Give the .json file from /conflict export.")
    document = load_json(data)
    if not isinstance(document, dict) or document.get("feint") != "record":
        raise BadInput("That is not a conflict’s record. /conflict export attaches one.")
    game = document.get("game")
    if document.get("version") != VERSION or not isinstance(game, str) or game not in GAMES:
        raise BadInput("That record’s version or game is not one that this Feint knows. Upgrade.")
    return validated(_record_adapter(game), document)
