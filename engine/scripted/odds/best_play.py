"""Best play. Each round is a zero-sum game whose payoffs are the scores of the next positions.

Scores start from those of random play. Sweeps go in order of strikes, fewest first, so that
most of what a position leads to is already up to date.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

import numpy as np

from engine.scripted.actions import ACTIONS, EXCHANGES
from engine.scripted.odds.answers import BestPlay, Mix
from engine.scripted.odds.chain import Chain, Floats, Numbers
from engine.scripted.odds.matrix_games import Games, replies
from engine.sides import both

TOLERANCE = 0.001
MOST_SWEEPS = 1000
MOST_PROGRAMS = 20_000
MOST_WORK = 30_000_000
"""In branches swept; looking at a position costs as much as `_VISIT` of them."""
_VISIT = 40
_MOST_GUESSED_ROUNDS = 50
_ROUGH = 0.02
"""A bold search's first slack, and afterwards its slack as a share of the last change."""


@dataclass(frozen=True)
class Play:
    scores: Floats
    """For the first side, by position."""
    mixes: Floats
    """By side, position and script."""


def best_play(chain: Chain, rounds: float) -> Play | None:
    """None if it does not settle in the work allowed. `rounds` is about how long play lasts."""
    # Slack adds up over the rounds.
    slack = TOLERANCE / (2 * max(2, rounds))
    play = _Search(chain, _guess(chain, rounds)).run(slack, boldly=True)
    if play and _can_be_stalled(chain, play):
        # Endless play is a draw, but a guess that has drifted from ½ in a stand-off confirms
        # itself. Exact steps from ½ cannot drift.
        return _Search(chain, chain.final_score.copy()).run(slack / 100, boldly=False)
    return play


def _guess(chain: Chain, rounds: float) -> Floats:
    """About what random play scores. From there, most first mixes need no second program."""
    scores, everywhere = chain.final_score, np.arange(chain.size)
    for _ in range(min(_MOST_GUESSED_ROUNDS, round(2 * rounds))):
        for _ in range(EXCHANGES):
            scores = chain.expect(scores[:, None, None], everywhere).mean(axis=(1, 2))
        scores = np.where(chain.over, chain.final_score, scores)
    return scores


def opening_of_round(chain: Chain, play: Play, position: int) -> BestPlay:
    """Best play at one position, solved more finely than the sweeps need."""
    scores, mixes = _solve(chain, play, [position], EXCHANGES)
    return BestPlay(float(scores[0]), both(lambda side: Mix.of(mixes[side, 0].tolist())))


def rest_of_round(chain: Chain, play: Play, start: Mapping[int, float], exchanges: int) -> BestPlay:
    """The score over some likely positions, if the exchanges left were scripted now."""
    positions = list(start)
    scores = _solve(chain, play, positions, exchanges)[0] if exchanges else play.scores[positions]
    return BestPlay(float(scores @ np.array(list(start.values()))), (Mix(()), Mix(())))


def _solve(chain: Chain, play: Play, positions: list[int], exchanges: int) -> tuple[Floats, Floats]:
    after = _Sweeper(chain, play.scores).games[exchanges - 1]
    payoffs = chain.expect(after, np.array(positions))
    games, each = Games(len(positions), len(ACTIONS) ** exchanges), np.arange(len(positions))
    games.improve(each, payoffs, TOLERANCE / 1000)
    return games.values(each, payoffs).clip(0, 1), games.mixes


class _Sweeper:
    """Holds each position's score, and its payoffs with one and with two exchanges left."""

    def __init__(self, chain: Chain, scores: Floats) -> None:
        self.scores = scores
        self._chain = chain
        self.games = [scores[:, None, None]]
        for _ in range(EXCHANGES - 1):
            self.games.append(chain.expect(self.games[-1], np.arange(chain.size)))
        totals = chain.total_strikes
        self._levels = [np.flatnonzero(totals == total) for total in np.unique(totals)]

    def sweep(self, score: Callable[[Numbers, Floats], Floats]) -> float:
        """Scores each undecided position afresh from its payoffs. Returns the largest change."""
        before = self.scores.copy()
        for level in self._levels:
            undecided = level[~self._chain.over[level]]
            self._refresh(level)
            if len(undecided):
                games = self._chain.expect(self.games[-1], undecided)
                self.scores[undecided] = score(undecided, games)
                self._refresh(level)
        return float(np.abs(self.scores - before).max())

    def _refresh(self, level: Numbers) -> None:
        for left in range(1, EXCHANGES):
            self.games[left][level] = self._chain.expect(self.games[left - 1], level)


class _Search:
    def __init__(self, chain: Chain, scores: Floats) -> None:
        self._chain = chain
        self._games = Games(chain.size, len(ACTIONS) ** EXCHANGES)
        self._sweeper = _Sweeper(chain, scores)
        self._changes = [1.0]

    def run(self, slack: float, boldly: bool) -> Play | None:
        """A bold search is content with rough mixes until the scores are near."""
        allowed = _ROUGH if boldly else slack
        while self._may_go_on():
            change = self._sweep(partial(self._improved, allowed))
            if allowed <= slack and change <= 2 * slack and self._still_to_move() <= TOLERANCE / 4:
                return Play(self._sweeper.scores, self._games.mixes)
            allowed = max(slack, min(allowed, change * _ROUGH))
            # Letting scores catch up with the mixes is far cheaper than mending mixes.
            while boldly and change > 3 * allowed and self._may_go_on():
                change = self._sweep(self._games.values)
        return None

    def _sweep(self, score: Callable[[Numbers, Floats], Floats]) -> float:
        self._changes.append(self._sweeper.sweep(score))
        return self._changes[-1]

    def _improved(self, slack: float, positions: Numbers, games: Floats) -> Floats:
        _, seconds, edges = self._chain.grid.shape
        for fewer_strikes in ((seconds + 1) * edges, seconds * edges, edges):
            self._games.borrow(positions, positions - fewer_strikes)
        self._games.improve(positions, games, slack)
        return self._games.values(positions, games)

    def _still_to_move(self) -> float:
        """How far scores would yet go, if each change shrank as the last one did."""
        before, change = self._changes[-2:]
        if change < 1e-9:
            return 0
        return change * change / (before - change) if change < before else np.inf

    def _may_go_on(self) -> bool:
        sweeps = len(self._changes)
        return (
            sweeps <= MOST_SWEEPS
            and sweeps * (self._chain.branches + _VISIT * self._chain.size) <= MOST_WORK
            and self._games.programs <= MOST_PROGRAMS
        )


def _can_be_stalled(chain: Chain, play: Play) -> bool:
    """Whether the side that is behind could hold off the leader's mixes for ever."""

    def held(positions: Numbers, games: Floats) -> Floats:
        rows, columns = replies(games, play.mixes[:, positions])
        lead = leads[positions]
        best = np.where(lead > 0, columns.max(axis=1), -rows.min(axis=1))
        return np.where(best > 1 - TOLERANCE, lead, 0)

    # 1 where the first side leads and -1 where the second does, until play is seen to leave.
    lead = play.scores - 0.5
    leads = np.sign(lead) * (~chain.over & (np.abs(lead) > TOLERANCE / 2))
    sweeper = _Sweeper(chain, leads)
    while leads.any():
        if not sweeper.sweep(held):
            return True
    return False
