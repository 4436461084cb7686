"""Answers questions about a matchup in this process. The bot asks through `solver_client`."""

from functools import cached_property, lru_cache

import numpy as np

from engine.errors import BadInput
from engine.scripted.actions import EXCHANGES
from engine.scripted.exchange import Move, Standing
from engine.scripted.odds import forecast
from engine.scripted.odds.answers import Grid, Odds, Outcome, Solution
from engine.scripted.odds.best_play import Play, best_play, opening_of_round, rest_of_round
from engine.scripted.odds.chain import Chain, grid_for, heals_without_end
from engine.scripted.odds.chances import after_rolling
from engine.scripted.odds.matchup import Matchup
from engine.sides import Pair

MOST_STRIKES_FOR_BEST_PLAY = 30
"""For each side; or any two numbers with no greater product."""
MOST_BRANCHES_FOR_BEST_PLAY = 1_500_000


class Study:
    """A matchup's positions, and best play in them once it has been asked for."""

    def __init__(self, matchup: Matchup, grid: Grid) -> None:
        self.matchup = matchup
        self.chain = Chain(matchup, grid)

    def position(self, standing: Standing) -> int:
        number = self.chain.grid.number(standing)
        assert number is not None, "The grid was made for another standing."
        return number

    def at_random(self, standing: Standing) -> Outcome:
        return forecast.at_random(self.chain, {self.position(standing): 1})

    @property
    def small_enough(self) -> bool:
        first, second = self.chain.grid.ceiling
        return (
            first * second <= MOST_STRIKES_FOR_BEST_PLAY**2
            and self.chain.branches <= MOST_BRANCHES_FOR_BEST_PLAY
        )

    @cached_property
    def play(self) -> Play | None:
        if not self.small_enough:
            return None
        opening = {self.position(self.matchup.opening): 1.0}
        rounds = (
            forecast.at_random(self.chain, opening, negligible=0.01).rounds or forecast.MOST_ROUNDS
        )
        try:
            return best_play(self.chain, rounds)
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

    def caveats(self, outcome: Outcome) -> tuple[str, ...]:
        caveats = list(self.matchup.caveats)
        if heals_without_end(self.matchup):
            first, second = self.chain.grid.ceiling
            caveats.append(f"Strikes have no cap, but are counted only up to {first} and {second}.")
        if outcome.sometimes_endless:
            caveats.append(
                f"Play that outlasts {len(outcome.lengths):,} rounds counts as endless: "
                "it scores as a draw, and is left out of the mean length."
            )
        return tuple(caveats)


_recent = lru_cache(maxsize=2)(Study)


def study(matchup: Matchup, *standings: Standing) -> Study:
    for standing in standings:
        matchup.check(standing)
    return _recent(matchup, grid_for(matchup, *standings))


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
    standings = after_rolling(matchup, standing, revealed)
    hidden = exchanges_left - len(revealed)
    found = study(matchup, *standings)
    start = {found.position(each): chance for each, chance in standings.items()}
    outcome = forecast.at_random(found.chain, start, hidden)
    caveats = found.caveats(outcome)
    if 0 < hidden < EXCHANGES:
        caveats += ("Scripts are secret, so actions not yet revealed count as not yet chosen.",)
    if found.play is None:
        return Odds(outcome, None, (*caveats, found.why_no_best_play))
    if hidden < EXCHANGES:
        return Odds(outcome, rest_of_round(found.chain, found.play, start, hidden), caveats)
    return Odds(
        outcome, opening_of_round(found.chain, found.play, found.position(standing)), caveats
    )


def solve(matchup: Matchup, standing: Standing | None = None) -> Solution:
    """Best play wherever a conflict can go from a standing. Refused past the size for best play."""
    found = study(matchup, standing or matchup.opening)
    play = found.needed_play()
    packed = np.column_stack([play.scores, *play.mixes]).astype("<f4").tobytes()
    return Solution(matchup, found.chain.grid, packed)
