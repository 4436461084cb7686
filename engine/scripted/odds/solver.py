"""Answers questions about a matchup in this process. The bot asks through `solver_client`."""

from functools import cached_property, lru_cache

import numpy as np

from engine.errors import BadInput
from engine.scripted.actions import EXCHANGES
from engine.scripted.exchange import Move, Standing
from engine.scripted.odds import forecast
from engine.scripted.odds.answers import Odds, Outcome, Solution
from engine.scripted.odds.best_play import Play, best_play, opening_of_round, rest_of_round
from engine.scripted.odds.caveats import caveats, endless_play
from engine.scripted.odds.chain import Chain
from engine.scripted.odds.chances import Footing, after_any, after_rolling
from engine.scripted.odds.grid import Grid, grid_for
from engine.scripted.odds.matchup import Matchup
from engine.sides import Pair

MOST_STRIKES_FOR_BEST_PLAY = 30
"""For each side; or any two numbers with no greater product."""
MOST_BRANCHES_FOR_BEST_PLAY = 1_500_000


class Study:
    """A grid's positions, and best play in them once it has been asked for."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.chain = Chain(grid)

    def position(self, matchup: Matchup, standing: Standing | None = None) -> int:
        return self.grid.number(self.grid.footing(matchup, standing or matchup.opening))

    def at_random(self, matchup: Matchup) -> Outcome:
        return forecast.at_random(self.chain, {self.position(matchup): 1})

    @cached_property
    def rounds(self) -> float:
        """About how long play lasts."""
        grid = self.grid
        opening = grid.number(Footing(grid.slots[0][0], Standing(grid.full, grid.full)))
        outcome = forecast.at_random(self.chain, {opening: 1}, negligible=0.01)
        return outcome.rounds or forecast.MOST_ROUNDS

    @property
    def small_enough(self) -> bool:
        first, second = self.grid.ceiling
        return (
            first * second <= MOST_STRIKES_FOR_BEST_PLAY**2
            and self.chain.branches <= MOST_BRANCHES_FOR_BEST_PLAY
        )

    @cached_property
    def play(self) -> Play | None:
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
        most = MOST_STRIKES_FOR_BEST_PLAY
        return (
            "Best play is not worked out for this many strikes: "
            f"the limit is {most} against {most}, or fewer where hits go by the margin."
        )

    def needed_play(self) -> Play:
        if self.play is None:
            raise BadInput(self.why_no_best_play)
        return self.play


_recent = lru_cache(maxsize=2)(Study)


def study(matchup: Matchup, *standings: Standing, slot: int = 0) -> Study:
    """A study of play from the opening or some standings, before exchange `slot` of a round."""
    return _recent(grid_for(matchup, standings or (matchup.opening,), slot))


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
    found = study(matchup, *after_any(rules, standing, revealed), slot=slot)
    rolled = after_rolling(rules, found.grid.footing(matchup, standing), revealed)
    start = {found.grid.number(footing): chance for footing, chance in rolled.items()}
    hidden = exchanges_left - len(revealed)
    outcome = forecast.at_random(found.chain, start, hidden)
    notes = caveats(matchup, found.grid) + endless_play(outcome)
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
    found = study(matchup, standing)
    play = found.needed_play()
    columns = play.scores[: found.grid.starts], *play.mixes
    return Solution(found.grid, np.column_stack(columns).astype("<f4").tobytes())
