"""What the winner should give up. It is advice only."""

from typing import Literal, TypeAlias

from engine.scripted.exchange import Standing
from engine.sides import Side

Compromise: TypeAlias = Literal["none", "minor", "real", "major"]


def compromise(standing: Standing, winner: Side) -> Compromise:
    left, full = standing.strikes[winner], standing.full[winner]
    if left >= full:
        return "none"
    if 2 * left > full:
        return "minor"
    return "real" if 4 * left > full else "major"
