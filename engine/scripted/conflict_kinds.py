"""The kinds of conflict, such as a fight or a chase. A kind changes the words, and no rule.

Each is one file in `kinds/`, so adding one takes no code. `general.toml` explains the format.
"""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib import resources

from pydantic import TypeAdapter

from engine.errors import BadInput
from engine.scripted.actions import Action
from engine.sides import Side

GENERAL = "general"
"""The kind of a conflict for which nobody has chosen one."""

_FOLDER = resources.files(__package__) / "kinds"


@dataclass(frozen=True)
class ActionWords:
    """How one action is told in one kind of conflict."""

    hint: str
    reveals: tuple[str, ...]
    beats: dict[Action, tuple[str, ...]]
    """Lines with a `{winner}` and a `{loser}`, for each action that this one beats."""
    beats_any: tuple[str, ...] = ()


@dataclass(frozen=True)
class ConflictKind:
    """The words of one kind of conflict. A line with no winner names `{first}` and `{second}`."""

    neither_succeeds: tuple[str, ...]
    both_are_hurt: tuple[str, ...]
    both_gain: tuple[str, ...]
    ends_won: tuple[str, ...]
    """Lines for the closing card, with a `{winner}` and a `{loser}`."""
    ends_drawn: tuple[str, ...]
    actions: dict[Action, ActionWords]
    opposition: dict[Action, ActionWords] | None = None
    """The first side's own words, where it is unlike the second: a storm, and its sailors."""
    ends_won_by_opposition: tuple[str, ...] = ()

    def endings_for(self, winner: Side | None) -> tuple[str, ...]:
        if winner is None:
            return self.ends_drawn
        if winner == 0 and self.ends_won_by_opposition:
            return self.ends_won_by_opposition
        return self.ends_won

    def words_for(self, side: Side, action: Action) -> ActionWords:
        if side == 0 and self.opposition:
            return self.opposition[action]
        return self.actions[action]


@cache
def kind_names() -> tuple[str, ...]:
    """The name of every kind: `general`, then the rest in alphabetical order."""
    files = (file.name for file in _FOLDER.iterdir())
    names = (name.removesuffix(".toml") for name in files if name.endswith(".toml"))
    return tuple(sorted(names, key=lambda name: (name != GENERAL, name)))


def checked_kind(name: str) -> str:
    """Gives a kind's name back, and refuses a name that no kind has."""
    if name not in kind_names():
        raise BadInput(f"The kind must be one of {', '.join(kind_names())}.")
    return name


@cache
def kind_named(name: str) -> ConflictKind:
    """A kind's words. A stored conflict whose kind has lost its file is told in general words."""
    file = _FOLDER / f"{name if name in kind_names() else GENERAL}.toml"
    return TypeAdapter(ConflictKind).validate_python(tomllib.loads(file.read_text("utf-8")))
