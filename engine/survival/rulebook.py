"""Every number taken from the game, in one place, so that another edition is a small correction."""

from datetime import timedelta
from enum import StrEnum

D20 = 20
AVERAGE_SCORE = 10
"""Stands for an ability that was not given: it contributes nothing."""

# The major and minor contributor of each score from 1 to 15.
_MAJOR = (-5, -4, -3, -2, -2, -1, -1, -1, 0, 0, 0, 1, 1, 1, 2)
_MINOR = (-3, -2, -2, -1, -1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1)


def major(score: int) -> int:
    return _MAJOR[score - 1] if score <= len(_MAJOR) else score - 14


def minor(score: int) -> int:
    return _MINOR[score - 1] if score <= len(_MINOR) else (score - 11) // 3


REACTION = 4
"""The base of fortitude and health."""
LEVELS_FOR_A_REACTION_POINT = 2
FIRST_LEVEL_SURVIVAL = 5
POOR_REST = 1


class Difficulty(StrEnum):
    INCREDIBLY_EASY = "incredibly easy"
    A_SNAP = "a snap"
    VERY_EASY = "very easy"
    EASY = "easy"
    DIFFICULT = "difficult"
    VERY_DIFFICULT = "very difficult"
    EXTREMELY_DIFFICULT = "extremely difficult"
    NEARLY_IMPOSSIBLE = "nearly impossible"
    PRACTICALLY_IMPOSSIBLE = "practically impossible"


DIFFICULTY = dict(zip(Difficulty, (16, 8, 4, 2, 0, -2, -4, -8, -16), strict=True))
TEAM_SIZES = (2, 4, 8)
"""A team’s target is one higher for each of these that it reaches."""
KILLING_SHARE = 2
"""One part in this many of a killing attack, rounded up, is injuries."""

TO_HIT = 11
UNARMED = "d3"
LEAST_DAMAGE = 1
POOL_FOR_A_LEVEL = 2
EXTRA_ATTACK = 4
AGAINST_A_LEAVER = 4
TEMPORARY_VERVE_DIE = 10
ROUNDS_IN_A_CONTEST = 4
COMBAT_ROUND = timedelta(seconds=10)


class Maneuver(StrEnum):
    CALLED_SHOT = "called shot"
    FULL_DEFENSE = "full defense"
    HIGH_ATTACK = "high ground"
    HIGH_DEFENSE = "high ground, defending"
    UNAWARE = "unaware target"
    IMMOBILE = "immobile target"
    UNSEEN = "unseen target"


MANEUVER_ATTACK = {
    Maneuver.CALLED_SHOT: -3,
    Maneuver.HIGH_ATTACK: 1,
    Maneuver.UNAWARE: 4,
    Maneuver.IMMOBILE: 10,
    Maneuver.UNSEEN: -3,
}
MANEUVER_DEFENSE = {Maneuver.FULL_DEFENSE: 2, Maneuver.HIGH_DEFENSE: 1}


class Barrier(StrEnum):
    CHASM = "chasm"
    IRON_BAR = "iron bar"
    PAPER = "paper"
    OTHER = "other"


BARRIER_SURVIVAL = {Barrier.CHASM: "10", Barrier.IRON_BAR: "d10"}
"""For each unit of size. The rest are the Guide's choice."""
BARRIER_UNIT = {Barrier.CHASM: "yard", Barrier.IRON_BAR: "inch"}
DOUBLING = -1
"""What each doubling of an obstacle’s size adds to the target of a contest against it."""
BARRIER_DAMAGE = {Barrier.CHASM: "d6", Barrier.IRON_BAR: "d8", Barrier.PAPER: "d2"}
