"""The lines that tell a round or a contest in the words of its kind, from `stories/`."""

import tomllib
from functools import cache
from importlib import resources
from typing import Literal, TypeAlias

from engine.sides import Side

OBSTACLE = "obstacle"
"""The story of any struggle against an obstacle. The others are named for their `StruggleKind`."""

Outcome: TypeAlias = Literal[
    "hit", "miss", "nobody_hurt", "both_hurt", "one_hurt", "contest_undecided", "contest_won"
]
"""`hit` and `miss` are verbs, which go between an attacker and their target. Lines for `one_hurt`
and `contest_won` name a `{winner}` and a `{loser}`, and the rest the `{first}` and `{second}` side.
"""


@cache
def _lines_by_outcome(story: str) -> dict[str, list[str]]:
    file = resources.files(__package__) / "stories" / f"{story}.toml"
    return tomllib.loads(file.read_text("utf-8"))


def lines_for(story: str, outcome: Outcome, by: Side | None = None) -> list[str]:
    """The lines to choose from. A file may have lines of its own for the opposition's deeds."""
    lines = _lines_by_outcome(story)
    if by == 0:
        return lines.get(f"{outcome}_by_the_opposition", lines[outcome])
    return lines[outcome]
