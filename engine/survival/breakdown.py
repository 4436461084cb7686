"""A number kept as the parts that made it, so that a card can show its working."""

from dataclasses import dataclass
from typing import TypeAlias


@dataclass(frozen=True)
class Part:
    value: int
    label: str = ""
    """One of the game's own words, never a user's."""


Parts: TypeAlias = tuple[Part, ...]


def parts(*named: tuple[int, str]) -> Parts:
    """Leaves out whatever adds nothing."""
    return tuple(Part(value, str(label)) for value, label in named if value)


def total(summed: Parts) -> int:
    return sum(part.value for part in summed)
