"""Best play. Each round is a zero-sum game whose payoffs are the scores of the next positions.

Scores start from those of random play. Sweeps go in order of strikes, fewest first, so that
most of what a position leads to is already up to date. *Slack* is how much the two sides together
may still gain by leaving their mixes.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

import numpy as np

from engine.scripted.actions import ACTIONS, EXCHANGES
from engine.scripted.odds.answers import BestPlay, Mix
from engine.scripted.odds.chain import Chain, Floats, Indices
from engine.scripted.odds.matrix_games import BATCH_SIZE, MatrixGames, reply_payoffs
from engine.sides import both

TOLERANCE = 0.001
MOST_SWEEPS = 1000
MOST_PROGRAMS = 50_000
MOST_WORK = 40_000_000
"""The most branches that may be swept. Scoring a position counts as `_BRANCHES_PER_VISIT`."""
_BRANCHES_PER_VISIT = 40
_SCRATCH_BYTES = 2**23
_MOST_GUESSED_ROUNDS = 50
_WIDE_LEVEL, _SMALL_CHAIN = 3, 1000
"""Up to `_SMALL_CHAIN` positions, a level of `_WIDE_LEVEL` totals fits in a few megabytes."""
_ROUGH_SLACK = 0.02
"""The slack of a rough first sweep, and afterwards the slack as a share of the last change."""


@dataclass(frozen=True)
class Play:
    """Best play in every position of a grid."""

    scores: Floats
    """The first side's score, by position."""
    mixes: Floats
    """By side, position that can begin a round, and script."""


def best_play(chain: Chain, rounds: float) -> Play | None:
    """Solves play of about so many `rounds`. None if it does not settle in the work allowed."""
    # Once glibc has freed a block this large, it keeps smaller ones instead of handing each back
    # to the system, only to fault it in again. That is a fifth of the time.
    np.empty(_SCRATCH_BYTES, dtype=np.uint8)
    # Slack adds up over the rounds.
    slack = TOLERANCE / (2 * max(2, rounds))
    # From random play's scores, most first mixes need no second program.
    guess = scores_at_random(chain, min(_MOST_GUESSED_ROUNDS, round(2 * rounds)))
    play = _Search(chain, guess.copy()).run(slack, rough_first=True)
    if play and _can_be_stalled(chain, play):
        # Endless play is a draw, but a guess that has drifted from ½ in a stand-off confirms
        # itself. Exact steps from ½ cannot drift.
        return _Search(chain, chain.final_score.copy()).run(slack / 100, rough_first=False)
    return play


def scores_at_random(chain: Chain, rounds: int) -> Floats:
    """What random play scores in so many rounds, if it is a draw after that."""
    scores = chain.final_score
    for _ in range(rounds):
        for _ in range(EXCHANGES):
            scores = chain.expect_at_random(scores)
        scores = np.where(chain.over, chain.final_score, scores)
    return scores


def payoffs_from(chain: Chain, scores: Floats, positions: Indices, exchanges: int) -> Floats:
    """Some positions' payoffs for each pair of scripts, with so many exchanges left."""
    if not exchanges:
        return scores[positions, None, None]
    ahead = [np.flatnonzero(np.bincount(positions // chain.edges))]
    for _ in range(exchanges - 1):
        ahead.append(chain.reached(ahead[-1]))
    games = scores[:, None, None]
    for blocks in reversed(ahead[1:]):
        found = chain.expect(games, blocks)
        games = np.zeros((chain.size, *found.shape[1:]))
        games[chain.positions(blocks)] = found
    return chain.expect(games, ahead[0])[chain.positions(ahead[0]).searchsorted(positions)]


def solve_finely(payoffs: Floats) -> tuple[Floats, Floats]:
    """Some games' values and mixes, more finely than the sweeps need."""
    games, each = MatrixGames(*payoffs.shape[:2]), np.arange(len(payoffs))
    stale = games.stale(each, payoffs, TOLERANCE / 1000)
    games.update_mixes(stale, payoffs[stale], TOLERANCE / 1000)
    return games.values(each, payoffs).clip(0, 1), games.mixes


def opening_of_round(chain: Chain, play: Play, position: int) -> BestPlay:
    """Best play at one position."""
    scores, mixes = solve_finely(payoffs_from(chain, play.scores, np.array([position]), EXCHANGES))
    return BestPlay(float(scores[0]), both(lambda side: Mix.of(mixes[side, 0].tolist())))


def rest_of_round(chain: Chain, play: Play, start: Mapping[int, float], exchanges: int) -> BestPlay:
    """The score over some likely positions, if the exchanges left were scripted now."""
    scores, _ = solve_finely(payoffs_from(chain, play.scores, np.array(list(start)), exchanges))
    return BestPlay(float(scores @ np.array(list(start.values()))), (Mix(()), Mix(())))


class _Sweeper:
    """Holds each position's score, and its payoffs with one and with two exchanges left."""

    def __init__(self, chain: Chain, scores: Floats) -> None:
        self.scores = scores
        self._chain = chain
        self._games = [scores[:, None, None]]
        self._games += [np.zeros((chain.size, n, n)) for n in (len(ACTIONS), len(ACTIONS) ** 2)]
        self._levels = self._levels_by_strikes(width=1)
        self._wide = (
            self._levels_by_strikes(_WIDE_LEVEL) if chain.size <= _SMALL_CHAIN else self._levels
        )
        for left in range(1, EXCHANGES):
            for level in self._wide:
                self._refresh(level, left)

    def _levels_by_strikes(self, width: int) -> list[list[Indices]]:
        """Levels of `width` totals of strikes each, as their blocks before each exchange."""
        levels = self._chain.total_strikes // width
        slots = [self._chain.blocks(slot) for slot in range(EXCHANGES)]
        return [[each[levels[each] == n] for each in slots] for n in range(int(levels.max()) + 1)]

    def widen(self) -> None:
        """Switches to wider levels, which settle sooner once the scores are nearly right."""
        self._levels = self._wide

    def sweep(self, score: Callable[[Indices, Floats], Floats]) -> float:
        """Scores each undecided position afresh from its payoffs. Returns the largest change."""
        before, chain = self.scores.copy(), self._chain
        for level in self._levels:
            undecided = level[0][~chain.over[level[0] * chain.edges]]
            self._refresh(level, 1, 2)
            if len(undecided):
                positions = chain.positions(undecided)
                self.scores[positions] = score(positions, chain.expect(self._games[-1], undecided))
                self._refresh(level, 1, 2)
        return float(np.abs(self.scores - before).max())

    def _refresh(self, level: list[Indices], *exchanges_left: int) -> None:
        for left in exchanges_left:
            blocks = level[EXCHANGES - left]
            found = self._chain.expect(self._games[left - 1], blocks)
            by_block = self._games[left].reshape(-1, self._chain.edges, *found.shape[1:])
            by_block[blocks] = found.reshape(-1, *by_block.shape[1:])


class _Search:
    """Alternates between sweeping the scores and updating the mixes, until both settle."""

    def __init__(self, chain: Chain, scores: Floats) -> None:
        self._chain = chain
        self._games = MatrixGames(chain.grid.starts, len(ACTIONS) ** EXCHANGES)
        self._sweeper = _Sweeper(chain, scores)
        self._waiting: list[tuple[Indices, Floats]] = []
        self._changes = [1.0]
        self._rates: list[float] = []
        """By how much each change shrank while the mixes stood still."""

    def run(self, slack: float, rough_first: bool) -> Play | None:
        """Sweeps until scores settle. With `rough_first`, early sweeps allow more slack."""
        allowed = _ROUGH_SLACK if rough_first else slack
        while self._within_budget():
            # A batch takes no longer than one game, but the first sweep needs each answer at once.
            batch = BATCH_SIZE if rough_first and len(self._changes) > 1 else 1
            change = self._sweep(partial(self._improved, allowed, batch))
            change = self._changes[-1] = max(change, self._update_mixes(allowed))
            if rough_first and len(self._changes) == 2:
                self._sweeper.widen()
            if (
                allowed <= slack
                and change <= 2 * slack
                and self._remaining_error() <= TOLERANCE / 4
            ):
                return Play(self._sweeper.scores, self._games.mixes)
            allowed = max(slack, min(allowed, change * _ROUGH_SLACK))
            # Letting scores catch up with the mixes is far cheaper than updating mixes.
            while rough_first and change > 8 * allowed and self._within_budget():
                before, change = change, self._sweep(self._games.values)
                self._rates.append(change / before)
            allowed = max(slack, min(allowed, change))
        return None

    def _sweep(self, score: Callable[[Indices, Floats], Floats]) -> float:
        self._changes.append(self._sweeper.sweep(score))
        return self._changes[-1]

    def _improved(self, slack: float, batch: int, positions: Indices, games: Floats) -> Floats:
        """Scores some positions. Stale mixes serve until `batch` of them are waiting."""
        *_, seconds, edges = self._chain.grid.shape
        if len(self._changes) == 1:
            for fewer_strikes in ((seconds + 1) * edges, seconds * edges, edges):
                self._games.warm_start(positions, positions - fewer_strikes)
        if len(stale := self._games.stale(positions, games, slack)):
            self._waiting.append((positions[stale], games[stale]))
        if sum(len(waiting) for waiting, _ in self._waiting) >= batch:
            self._update_mixes(slack)
        return self._games.values(positions, games)

    def _update_mixes(self, slack: float) -> float:
        """Updates the mixes that are waiting. Returns the largest change of score."""
        if not self._waiting:
            return 0
        positions, games = map(np.concatenate, zip(*self._waiting, strict=True))
        self._waiting.clear()
        self._games.update_mixes(positions, games, slack)
        scores, before = self._sweeper.scores, self._sweeper.scores[positions]
        scores[positions] = self._games.values(positions, games)
        return float(np.abs(scores[positions] - before).max(initial=0))

    def _remaining_error(self) -> float:
        """How far scores would yet go, if each change shrank as changes have been seen to."""
        before, change = self._changes[-2:]
        if change < 1e-9:
            return 0
        rate = min(change / max(before, 1e-9), max(self._rates, default=1))
        return change * rate / (1 - rate) if rate < 1 else np.inf

    def _within_budget(self) -> bool:
        sweeps = len(self._changes)
        return (
            sweeps <= MOST_SWEEPS
            and sweeps * (self._chain.branches + _BRANCHES_PER_VISIT * self._chain.grid.starts)
            <= MOST_WORK
            and self._games.programs <= MOST_PROGRAMS
        )


def _can_be_stalled(chain: Chain, play: Play) -> bool:
    """Whether the side that is behind could hold off the leader's mixes for ever."""

    def lead_if_stalled(positions: Indices, games: Floats) -> Floats:
        rows, columns = reply_payoffs(games, play.mixes[:, positions])
        lead = leads[positions]
        best = np.where(lead > 0, columns.max(axis=1), -rows.min(axis=1))
        return np.where(best > 1 - TOLERANCE, lead, 0)

    # 1 where the first side leads and -1 where the second does, until play is seen to leave.
    lead = play.scores - 0.5
    leads = np.sign(lead) * (~chain.over & (np.abs(lead) > TOLERANCE / 2))
    leads[chain.grid.starts :] = 0
    sweeper = _Sweeper(chain, leads)
    while leads.any():
        if not sweeper.sweep(lead_if_stalled):
            return True
    return False
