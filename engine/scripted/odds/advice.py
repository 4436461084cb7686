"""Warns of a conflict that is very lopsided or very long, and finds strikes that would mend it."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import replace
from functools import cache

from engine.scripted.odds.answers import Advice, FairerStrikes, Outcome
from engine.scripted.odds.chain import TooLarge
from engine.scripted.odds.grid import grid_for
from engine.scripted.odds.matchup import Matchup
from engine.scripted.odds.solver import Study, study
from engine.sides import Pair

LOPSIDED = 0.85
"""The favourite's score."""
LONG = 8
"""The mean number of rounds."""
MOST_SUGGESTED = 30
_GOOD_LENGTH = 5
_LINEUPS_IN_A_SEARCH = 16
"""It tries many strikes while the GM waits, so it approximates large teams sooner."""


def advise(matchup: Matchup) -> Advice:
    """Judges by random play, which is quick, and nearer than best play to how people script."""

    @cache
    def outcome(strikes: Pair[int]) -> Outcome:
        tried = replace(matchup, full=strikes)
        grid = grid_for(tried, [tried.opening], most_lineups=_LINEUPS_IN_A_SEARCH)
        return Study(grid).at_random(tried)

    matchup.check(matchup.opening)
    now = study(matchup).at_random(matchup)
    try:
        suggestion = _mend(matchup.full, outcome) if _lopsided(now) or _long(now) else None
    except TooLarge:
        suggestion = None
    return Advice(now, _lopsided(now), _long(now), suggestion)


def _lopsided(outcome: Outcome) -> bool:
    return max(outcome.score, 1 - outcome.score) >= LOPSIDED


def _length(outcome: Outcome) -> float:
    """The mean length, with endless play counted for as long as it was followed."""
    followed = len(outcome.lengths)
    return (outcome.rounds or 0) * (1 - outcome.endless) + followed * outcome.endless


def _long(outcome: Outcome) -> bool:
    return _length(outcome) >= LONG


def _mend(strikes: Pair[int], outcome: Callable[[Pair[int]], Outcome]) -> FairerStrikes | None:
    # A conflict that is only long keeps the balance that the GM gave it.
    aim = 0.5 if _lopsided(outcome(strikes)) else outcome(strikes).score
    total = min(sum(strikes), MOST_SUGGESTED)
    while True:
        ladder = _ladder(total)
        above = bisect_left(ladder, aim, key=lambda rung: outcome(rung).score)
        near = ladder[max(0, above - 1) : above + 1]
        best = min(near, key=lambda rung: abs(outcome(rung).score - aim))
        found = outcome(best)
        if not _long(found):
            return None if _lopsided(found) else FairerStrikes(best, found)
        if total == 2:
            return None
        total = max(2, int(total * _GOOD_LENGTH / _length(found)))


def _ladder(total: int) -> list[Pair[int]]:
    """Strikes that add up to about `total`, each rung one strike better for the first side."""
    rungs = [(1, second) for second in range(MOST_SUGGESTED, total - 1, -1)]
    for first in range(1, total):
        rungs += [(first, total - first), (first + 1, total - first)]
    return rungs + [(first, 1) for first in range(total + 1, MOST_SUGGESTED + 1)]
