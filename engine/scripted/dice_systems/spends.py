"""The kinds of point that a member can hold, and what each can be spent on after a roll."""

from dataclasses import dataclass
from enum import StrEnum

from engine.scripted.rolls import Roll
from engine.sides import Side


class PointKind(StrEnum):
    PLAIN = "point"
    FATE = "fate"
    PERSONA = "persona"


class Spend(StrEnum):
    """One use of a point. Its value is also a part of the address of the dice that it throws."""

    REROLL = "reroll"
    REROLL_FAILURES = "failures"
    REROLL_ONE_FAILURE = "failure"
    OPEN_SIXES = "sixes"

    @property
    def cost(self) -> PointKind:
        return _COSTS[self]


_COSTS = {
    Spend.REROLL: PointKind.PLAIN,
    Spend.REROLL_FAILURES: PointKind.PERSONA,
    Spend.REROLL_ONE_FAILURE: PointKind.FATE,
    Spend.OPEN_SIXES: PointKind.FATE,
}


@dataclass(frozen=True)
class SpentPoint:
    """A point that was spent on one side's roll."""

    side: Side
    spend: Spend
    replaced: Roll
    """The roll as it stood before."""
