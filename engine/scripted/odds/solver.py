"""Answers questions about a matchup in this process. The bot asks through `solver_client`."""

from functools import cached_property, lru_cache

import numpy as np

from engine.errors import BadInput
from engine.scripted.actions import EXCHANGES
from engine.scripted.dice_systems import system_of
from engine.scripted.exchange import Standing
from engine.scripted.odds import forecast
from engine.scripted.odds.answers import Odds, Outcome, Solution
from engine.scripted.odds.best_play import Play, best_play, opening_of_round, rest_of_round
from engine.scripted.odds.caveats import caveats, endless_play, unrolled_strikes
from engine.scripted.odds.chain import Chain
from engine.scripted.odds.chances import GridPosition, after_rolling, standings_to_cover
from engine.scripted.odds.grid import Grid, grid_for
from engine.scripted.odds.matchup import Matchup
from engine.scripted.rolls import Move
from engine.sides import Pair

MOST_STRIKES_FOR_BEST_PLAY = 30
"""The limit for each side. Any two numbers with no greater product are solved too."""
MOST_BRANCHES_FOR_BEST_PLAY = 1_500_000
MOST_BRANCHES_FOR_ALL_STARTS = 3_000_000
"""Past this, strikes that have yet to be rolled are counted as a middling roll alone."""
_NEGLIGIBLE_IN_A_SAMPLE = 1e-6


class Analysis:
    """A grid's chain of positions, and best play in them once it has been asked for."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.chain = Chain(grid)

    def opening(self, matchup: Matchup) -> int:
        """The number of the position in which a matchup begins."""
        return self.grid.number(self.grid.position(matchup, matchup.opening))

    def averages_starts(self, matchup: Matchup) -> bool:
        """Whether `at_random` follows several rolls for the starting strikes."""
        starts = len(matchup.possible_starts())
        return starts > 1 and starts * self.chain.branches <= MOST_BRANCHES_FOR_ALL_STARTS

    def at_random(self, matchup: Matchup) -> Outcome:
        """How random play ends, from the opening."""
        if not self.averages_starts(matchup):
            return forecast.at_random(self.chain, {self.opening(matchup): 1})

        def starting_at(full: Pair[int]) -> Outcome:
            # Healing stops at the starting strikes, so each start has a chain of its own.
            other = Analysis(self.grid.starting_at(full))
            start = {other.opening(matchup.starting_at(full)): 1.0}
            return forecast.at_random(other.chain, start, negligible=_NEGLIGIBLE_IN_A_SAMPLE)

        starts = matchup.possible_starts()
        return forecast.averaged([*map(starting_at, starts)], [*starts.values()])

    @cached_property
    def rounds(self) -> float:
        """About how many rounds play lasts."""
        grid = self.grid
        opening = grid.number(GridPosition(grid.slots[0][0], Standing(grid.full, grid.full)))
        outcome = forecast.at_random(self.chain, {opening: 1}, negligible=0.01)
        return outcome.rounds or forecast.MOST_ROUNDS

    @property
    def small_enough(self) -> bool:
        """Whether best play is attempted."""
        first, second = self.grid.ceiling
        return (
            first * second <= MOST_STRIKES_FOR_BEST_PLAY**2
            and self.chain.branches <= MOST_BRANCHES_FOR_BEST_PLAY
        )

    @cached_property
    def play(self) -> Play | None:
        """Best play, or None if it is too large or does not settle."""
        if not self.small_enough:
            return None
        try:
            return best_play(self.chain, self.rounds)
        except ArithmeticError:
            return None

    @property
    def why_no_best_play(self) -> str:
        if self.small_enough:
            return "Best play did not settle in the work allowed: these rules can drag on."
        most, strikes = MOST_STRIKES_FOR_BEST_PLAY, system_of(self.grid.ruleset).strikes_name
        return (
            f"Best play is not worked out at this size: the limit is {most} {strikes} "
            f"against {most}, or less where hits go by the margin."
        )

    def play_or_refuse(self) -> Play:
        if self.play is None:
            raise BadInput(self.why_no_best_play)
        return self.play


_recent_analysis = lru_cache(maxsize=2)(Analysis)


def analyse(matchup: Matchup, *standings: Standing, slot: int = 0) -> Analysis:
    """Analyses play from the opening or some standings, before exchange `slot` of a round."""
    return _recent_analysis(grid_for(matchup, standings or (matchup.opening,), slot))


def odds(
    matchup: Matchup,
    standing: Standing | None = None,
    exchanges_left: int = EXCHANGES,
    revealed: tuple[Pair[Move], ...] = (),
) -> Odds:
    """The first side's odds, from the opening or from a standing with a round still to finish.

    `revealed` holds the first of the exchanges left, where they are shown but not yet rolled.
    """
    standing = standing or matchup.opening
    matchup.check(standing, exchanges_left)
    rules, slot = matchup.ruleset, EXCHANGES - exchanges_left
    found = analyse(matchup, *standings_to_cover(rules, standing, revealed), slot=slot)
    rolled = after_rolling(rules, found.grid.position(matchup, standing), revealed)
    start = {found.grid.number(position): chance for position, chance in rolled.items()}
    hidden = exchanges_left - len(revealed)
    notes = caveats(matchup, found.grid)
    if any(matchup.unrolled):
        outcome = found.at_random(matchup)
        notes += (unrolled_strikes(matchup, found.averages_starts(matchup)),)
    else:
        outcome = forecast.at_random(found.chain, start, hidden)
    notes += endless_play(outcome)
    if 0 < hidden < EXCHANGES:
        notes += ("Scripts are secret, so actions not yet revealed count as not yet chosen.",)
    if found.play is None:
        return Odds(outcome, None, (*notes, found.why_no_best_play))
    if hidden < EXCHANGES:
        return Odds(outcome, rest_of_round(found.chain, found.play, start, hidden), notes)
    return Odds(outcome, opening_of_round(found.chain, found.play, *start), notes)


def solve(matchup: Matchup, standing: Standing | None = None) -> Solution:
    """Best play wherever a conflict can go from a standing. Refused past the size for best play."""
    standing = standing or matchup.opening
    matchup.check(standing)
    found = analyse(matchup, standing)
    play = found.play_or_refuse()
    columns = play.scores[: found.grid.starts], *play.mixes
    return Solution(found.grid, np.column_stack(columns).astype("<f4").tobytes())
