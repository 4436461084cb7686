"""A conflict's history, from which cards and transcripts are drawn. It holds no secret pick."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal, Protocol, TypeAlias

from engine.dice import Die
from engine.sides import Side
from engine.table.people import Who
from engine.table.state import Ending


class Event(Protocol):
    """Something that happened. It holds numbers and seats, and never names or free text."""

    @property
    def kind(self) -> str: ...


@dataclass(frozen=True)
class Entry:
    """One row of a conflict's history: an event, its author, and the card that tells it."""

    number: int
    card: int
    at: datetime
    event: Event
    by: Who | None = None
    words: str = ""
    """Free text written by the person `by`. Erasing that person empties it."""
    dice: tuple[Die, ...] = ()
    """Every die thrown for this event."""


Note: TypeAlias = Literal[
    "opened",
    "paused",
    "resumed",
    "moved",
    "handed over",
    "replaced",
    "seated",
    "recast",
    "sat out",
    "returned",
    "turned down",
    "given back",
    "left",
    "lapsing",
    "kept open",
    "awarded",
    "goal",
    "deadline",
    "reminded",
    "filling in",
    "defaulted",
    "reopened",
    "undone",
    "agreed",
    "refused",
    "unreachable",
]


@dataclass(frozen=True)
class Noted:
    """Something done to the table, whatever the game."""

    what: Note
    people: tuple[Who, ...] = ()
    seat: int | None = None
    side: Side | None = None
    kind: Literal["noted"] = "noted"


@dataclass(frozen=True)
class Ended:
    ending: Ending
    kind: Literal["ended"] = "ended"


@dataclass(frozen=True)
class SceneSet:
    """The GM set a scene. The entry's words are its title and, on the following lines, its text."""

    picture: str = ""
    """The id under which the scene's picture is stored, or empty if it has none."""
    kind: Literal["scene"] = "scene"


TableEvent: TypeAlias = Noted | Ended | SceneSet
