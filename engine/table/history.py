"""A conflict's history, from which cards and transcripts are drawn. It holds no secret pick."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal, Protocol, TypeAlias

from engine.dice import Die
from engine.sides import Side
from engine.table.state import Ending, Who


class Event(Protocol):
    """Something that happened. It holds numbers and seats, and never names or free text."""

    @property
    def kind(self) -> str: ...


@dataclass(frozen=True)
class Entry:
    number: int
    card: int
    at: datetime
    event: Event
    by: Who | None = None
    words: str = ""
    """Free text written by `by`. This is its only home, and erasing them empties it."""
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
    """The entry's words are the scene's title and, on the lines that follow, its text."""

    picture: str = ""
    """The id under which its picture is stored, if it has one."""
    kind: Literal["scene"] = "scene"


TableEvent: TypeAlias = Noted | Ended | SceneSet
