"""Warns of a conflict that is very lopsided or very long, and finds a length that would mend it."""

from engine.scripted.board import Length
from engine.scripted.odds.answers import Advice, BetterLength, Outcome
from engine.scripted.odds.matchup import Matchup
from engine.scripted.odds.solver import analyse
from engine.sides import Pair

LOPSIDED = 0.85
"""The favourite's score."""
LONG = 8
"""The mean number of rounds."""
_IN_ORDER_OF_PREFERENCE = (Length.MEDIUM, Length.SHORT, Length.LONG)


def advise(matchup: Matchup, wounds: Pair[int] = (0, 0)) -> Advice:
    """Judges by random play, which is quick, and nearer than best play to how people script.

    `wounds` are the strikes lost in earlier scenes, which would come off any length's.
    """
    matchup.check(matchup.opening)
    now = _at_random(matchup)
    lopsided, long = _is_lopsided(now), _is_long(now)
    better = _length_that_mends(matchup, wounds) if lopsided or long else None
    return Advice(now, lopsided, long, better)


def _length_that_mends(matchup: Matchup, wounds: Pair[int]) -> BetterLength | None:
    for length in _IN_ORDER_OF_PREFERENCE:
        first, second = (max(1, (length.strikes or 0) - lost) for lost in wounds)
        outcome = _at_random(matchup.starting_at((first, second)))
        if not (_is_lopsided(outcome) or _is_long(outcome)):
            return BetterLength(length, outcome)
    return None


def _at_random(matchup: Matchup) -> Outcome:
    return analyse(matchup).at_random(matchup)


def _is_lopsided(outcome: Outcome) -> bool:
    return max(outcome.score, 1 - outcome.score) >= LOPSIDED


def _is_long(outcome: Outcome) -> bool:
    """Endless play counts for as many rounds as it was followed."""
    followed = len(outcome.lengths)
    return (outcome.rounds or 0) * (1 - outcome.endless) + followed * outcome.endless >= LONG
