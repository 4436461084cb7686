"""A contest: both sides roll until one succeeds while the other fails."""

import itertools
import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import floor
from typing import TypeAlias

from engine.dice import Dice
from engine.errors import NotNow
from engine.sides import Pair, Side
from engine.survival.rulebook import D20, TEAM_SIZES

Targets: TypeAlias = Pair[int | None]
"""None for a side that does not roll, which leaves the other unopposed."""
Faces: TypeAlias = Pair[int | None]


@dataclass(frozen=True)
class Chances:
    win: Fraction
    loss: Fraction
    pairs: Fraction
    """How many pairs of rolls it takes, on average."""


def teamwork(members: int) -> int:
    return sum(members >= size for size in TEAM_SIZES)


def team_target(targets: Sequence[int]) -> int:
    return floor(statistics.median(targets)) + teamwork(len(targets))


def deadlock(targets: Targets) -> str | None:
    """Why no pair of rolls could ever decide it, if that is so."""
    first, second = targets
    if first is None or second is None:
        return None
    if min(first, second) >= D20:
        return f"Neither side can fail, at {first} and {second}. It needs a harder difficulty."
    if max(first, second) < 1:
        return f"Neither side can succeed, at {first} and {second}. It needs an easier difficulty."
    return None


def chances(target: int, against: int | None = None) -> Chances:
    """The exact chances of whoever rolls against `target`. Refuses a contest that cannot end."""
    if reason := deadlock((target, against)):
        raise NotNow(reason)
    mine = _success(target)
    if against is None:
        return Chances(mine, 1 - mine, Fraction(1))
    theirs = _success(against)
    win, loss = mine * (1 - theirs), theirs * (1 - mine)
    return Chances(win / (win + loss), loss / (win + loss), 1 / (win + loss))


def _success(target: int) -> Fraction:
    return Fraction(min(max(target, 0), D20), D20)


def succeeded(targets: Targets, faces: Faces, side: Side) -> bool | None:
    target, face = targets[side], faces[side]
    return None if target is None or face is None else face <= target


def winner(targets: Targets, faces: Faces) -> Side | None:
    first, second = succeeded(targets, faces, 0), succeeded(targets, faces, 1)
    if first == second:
        return None
    return 0 if first or (first is None and not second) else 1


def roll_pairs(targets: Targets, dice: Dice, rolled: int, to_the_end: bool) -> tuple[Faces, ...]:
    """The next pair after `rolled` of them, or all that it takes."""
    if reason := deadlock(targets):
        raise NotNow(reason)
    pairs: list[Faces] = []
    for number in itertools.count(rolled + 1):
        first, second = (
            None if target is None else dice.roll(f"pair{number}.{side}", D20)
            for side, target in enumerate(targets, 1)
        )
        pairs.append((first, second))
        if not to_the_end or winner(targets, pairs[-1]) is not None:
            break
    return tuple(pairs)
