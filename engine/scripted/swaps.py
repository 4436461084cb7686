"""The order in which a side takes its turns of one round, which is as secret as its picks.

Turns are dealt in public, and picks and locks stay filed under those dealt turns. A swap only says
in which exchange each turn is taken, so nothing public changes until that exchange is revealed.
"""

from dataclasses import dataclass
from typing import TypeAlias

from engine.scripted.actions import EXCHANGES, Action

Order: TypeAlias = tuple[int, ...]
"""For each exchange of a round, the dealt turn that is taken in it."""

AS_DEALT: Order = tuple(range(EXCHANGES))


@dataclass(frozen=True)
class Swaps:
    order: Order = AS_DEALT
    asked: Order | None = None
    """An order that waits for a teammate to agree. The secret's author asked for it."""


ScriptSecret: TypeAlias = Action | Swaps


def swaps_key(round_number: int) -> str:
    return f"{round_number}.swaps"


def swapped(order: Order, first: int, second: int) -> Order:
    """The order after the turns in two exchanges have traded places."""
    traded = list(order)
    traded[first], traded[second] = order[second], order[first]
    return tuple(traded)


def traded_turns(old: Order, new: Order) -> tuple[int, ...]:
    """The dealt turns that are taken in another exchange under the new order."""
    return tuple(was for was, now in zip(old, new, strict=True) if was != now)
