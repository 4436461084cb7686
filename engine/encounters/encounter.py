"""An encounter: a scene that every game tells alike, and a part that is its own game's."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

from engine import limits
from engine.errors import BadInput, located
from engine.parsing.parse_text import plain
from engine.parsing.toml_files import Section
from engine.sheets.character import Character
from engine.sides import Pair
from engine.table.conflict import View
from engine.table.preferences import ServerSettings
from engine.table.turn import Command

P = TypeVar("P")
"""A game's part of an encounter: its opposition and its rules."""
F = TypeVar("F")

Sheets: TypeAlias = Mapping[int, Character]
"""The sheets at a table that its GM may read, by seat."""


@dataclass(frozen=True)
class Encounter(Generic[P]):
    title: str
    game: str
    part: P
    scene: str = ""
    goals: Pair[str] = ("", "")
    hidden: bool = False


@dataclass(frozen=True)
class Prepared(Generic[P]):
    """An encounter as it is kept: a GM's own, or one that ships with Feint."""

    id: str
    encounter: Encounter[P]
    has_picture: bool = False
    shipped: bool = False


class ListedEncounter(NamedTuple):
    """An encounter as a line of a list."""

    id: str
    title: str
    game: str
    shipped: bool = False


def folded_title(title: str) -> str:
    """A title as it is compared with others: without its case or its spacing."""
    return plain(title).casefold()


@dataclass(frozen=True)
class Staging(Generic[P]):
    """What a game must provide for its encounters to be read, written and run."""

    keys: tuple[str, ...]
    """The game's keys at the top of an encounter's file."""
    read: Callable[[Section], P]
    """Reads the game's part of a file. With no keys given, the part is empty."""
    write: Callable[[P], dict[str, Any]]
    """Gives the keys that `read` reads back as the same part. Empty values are left out."""
    capture: Callable[[View[Any, Any], Sheets], P]
    """The opposition and rules of a conflict, from its GM's view, with nothing of the players'."""
    board: Callable[[P, ServerSettings], Any]
    """The board of an empty lobby."""
    setup: Callable[[P, Sheets], tuple[Command, ...]]
    """Sets up a lobby that has no opposition. After Next scene, the party is seated already."""


def read_foes(
    top: Section, keys: Sequence[str], read: Callable[[Section], F], besides: int = 0
) -> tuple[F, ...]:
    """Reads each `[[opposition]]` of a file. `besides` counts foes given some other way."""
    tables, foes = top.tables("opposition"), []
    if len(tables) + besides > limits.SIDE_SIZE:
        raise BadInput(f"The opposition can have {limits.SIDE_SIZE} members at most.")
    for number, table in enumerate(tables, 1):
        with located(f"Foe {number}"):
            foes.append(read(Section(table, keys, top)))
    return tuple(foes)
