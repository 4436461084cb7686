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
from engine.scripted.odds.matrix_games import AT_ONCE, Games, replies
from engine.sides import both

TOLERANCE = 0.001
MOST_SWEEPS = 1000
MOST_PROGRAMS = 50_000
MOST_WORK = 40_000_000
"""In branches swept; looking at a position costs as much as `_VISIT` of them."""
_VISIT = 40
_SCRATCH_BYTES = 2**23
_MOST_GUESSED_ROUNDS = 50
_WIDE, _SMALL = 3, 1000
"""Up to `_SMALL` positions, the payoffs of `_WIDE` levels fit in a few megabytes."""
_ROUGH = 0.02
"""A bold search's first slack, and afterwards its slack as a share of the last change."""


@dataclass(frozen=True)
class Play:
    scores: Floats
    """For the first side, by position."""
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
    play = _Search(chain, guess.copy()).run(slack, boldly=True)
    if play and _can_be_stalled(chain, play):
        # Endless play is a draw, but a guess that has drifted from ½ in a stand-off confirms
        # itself. Exact steps from ½ cannot drift.
        return _Search(chain, chain.final_score.copy()).run(slack / 100, boldly=False)
    return play


def scores_at_random(chain: Chain, rounds: int) -> Floats:
    """What random play scores in so many rounds, if it is a draw after that."""
    scores = chain.final_score
    for _ in range(rounds):
        for _ in range(EXCHANGES):
            scores = chain.expect_at_random(scores)
        scores = np.where(chain.over, chain.final_score, scores)
    return scores


def payoffs_from(chain: Chain, scores: Floats, positions: Numbers, exchanges: int) -> Floats:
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
    games, each = Games(*payoffs.shape[:2]), np.arange(len(payoffs))
    stale = games.stale(each, payoffs, TOLERANCE / 1000)
    games.mend(stale, payoffs[stale], TOLERANCE / 1000)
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
        self._levels = self._in_order(width=1)
        self._wide = self._in_order(_WIDE) if chain.size <= _SMALL else self._levels
        for left in range(1, EXCHANGES):
            for level in self._wide:
                self._refresh(level, left)

    def _in_order(self, width: int) -> list[list[Numbers]]:
        """Levels of `width` totals of strikes each, as their blocks before each exchange."""
        levels = self._chain.total_strikes // width
        slots = [self._chain.blocks(slot) for slot in range(EXCHANGES)]
        return [[each[levels[each] == n] for each in slots] for n in range(int(levels.max()) + 1)]

    def widen(self) -> None:
        """Sweeps by wider levels. Once scores are near, these are quicker and heal further."""
        self._levels = self._wide

    def sweep(self, score: Callable[[Numbers, Floats], Floats]) -> float:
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

    def _refresh(self, level: list[Numbers], *exchanges_left: int) -> None:
        for left in exchanges_left:
            blocks = level[EXCHANGES - left]
            found = self._chain.expect(self._games[left - 1], blocks)
            by_block = self._games[left].reshape(-1, self._chain.edges, *found.shape[1:])
            by_block[blocks] = found.reshape(-1, *by_block.shape[1:])


class _Search:
    def __init__(self, chain: Chain, scores: Floats) -> None:
        self._chain = chain
        self._games = Games(chain.grid.starts, len(ACTIONS) ** EXCHANGES)
        self._sweeper = _Sweeper(chain, scores)
        self._waiting: list[tuple[Numbers, Floats]] = []
        self._changes = [1.0]
        self._rates: list[float] = []
        """By how much each change shrank while the mixes stood still."""

    def run(self, slack: float, boldly: bool) -> Play | None:
        """Sweeps until scores settle. A bold search makes do with rough mixes at first."""
        allowed = _ROUGH if boldly else slack
        while self._may_go_on():
            # Many are mended as quickly as one. But a first sweep passes its mixes on as it goes.
            batch = AT_ONCE if boldly and len(self._changes) > 1 else 1
            change = self._sweep(partial(self._improved, allowed, batch))
            change = self._changes[-1] = max(change, self._mend(allowed))
            if boldly and len(self._changes) == 2:
                self._sweeper.widen()
            if allowed <= slack and change <= 2 * slack and self._still_to_move() <= TOLERANCE / 4:
                return Play(self._sweeper.scores, self._games.mixes)
            allowed = max(slack, min(allowed, change * _ROUGH))
            # Letting scores catch up with the mixes is far cheaper than mending mixes.
            while boldly and change > 8 * allowed and self._may_go_on():
                before, change = change, self._sweep(self._games.values)
                self._rates.append(change / before)
            allowed = max(slack, min(allowed, change))
        return None

    def _sweep(self, score: Callable[[Numbers, Floats], Floats]) -> float:
        self._changes.append(self._sweeper.sweep(score))
        return self._changes[-1]

    def _improved(self, slack: float, batch: int, positions: Numbers, games: Floats) -> Floats:
        """Scores some positions. Stale mixes serve until there are `batch` of them to mend."""
        *_, seconds, edges = self._chain.grid.shape
        if len(self._changes) == 1:
            for fewer_strikes in ((seconds + 1) * edges, seconds * edges, edges):
                self._games.borrow(positions, positions - fewer_strikes)
        if len(stale := self._games.stale(positions, games, slack)):
            self._waiting.append((positions[stale], games[stale]))
        if sum(len(waiting) for waiting, _ in self._waiting) >= batch:
            self._mend(slack)
        return self._games.values(positions, games)

    def _mend(self, slack: float) -> float:
        """Mends the mixes that are waiting. Returns the largest change of score."""
        if not self._waiting:
            return 0
        positions, games = map(np.concatenate, zip(*self._waiting, strict=True))
        self._waiting.clear()
        self._games.mend(positions, games, slack)
        scores, before = self._sweeper.scores, self._sweeper.scores[positions]
        scores[positions] = self._games.values(positions, games)
        return float(np.abs(scores[positions] - before).max(initial=0))

    def _still_to_move(self) -> float:
        """How far scores would yet go, if each change shrank as changes have been seen to."""
        before, change = self._changes[-2:]
        if change < 1e-9:
            return 0
        rate = min(change / max(before, 1e-9), max(self._rates, default=1))
        return change * rate / (1 - rate) if rate < 1 else np.inf

    def _may_go_on(self) -> bool:
        sweeps = len(self._changes)
        return (
            sweeps <= MOST_SWEEPS
            and sweeps * (self._chain.branches + _VISIT * self._chain.grid.starts) <= MOST_WORK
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
    leads[chain.grid.starts :] = 0
    sweeper = _Sweeper(chain, leads)
    while leads.any():
        if not sweeper.sweep(held):
            return True
    return False
