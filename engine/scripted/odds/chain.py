"""Every position of a matchup, and where one exchange leads from each."""

import itertools
import math
from collections import defaultdict
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from engine.errors import BadInput
from engine.scripted.actions import ACTIONS
from engine.scripted.exchange import Standing, advance, ends
from engine.scripted.odds.answers import Grid
from engine.scripted.odds.chances import PAIRINGS, Fall, falls
from engine.scripted.odds.matchup import Matchup
from engine.sides import Pair, both

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Numbers = NDArray[np.intp]

HEADROOM = 10
"""With no cap, how far past their start strikes are followed."""
MOST_POSITIONS = 100_000
MOST_BRANCHES = 8_000_000
"""Positions times the ways that an exchange can fall. Each takes 4 bytes."""
_AT_ONCE = 50_000
"""Numbers gathered in one step: few enough to stay in the processor's cache."""


class TooLarge(BadInput):
    def __init__(self, matchup: Matchup) -> None:
        super().__init__(
            f"{matchup.full[0]} strikes against {matchup.full[1]} has too many positions to work "
            "out under these rules. Try fewer strikes."
        )


def heals_without_end(matchup: Matchup) -> bool:
    return matchup.ruleset.options.no_cap and any(
        won.healing for fall in _all_falls(matchup) for won in fall.won
    )


def grid_for(matchup: Matchup, *standings: Standing) -> Grid:
    """The positions that play can reach from some standings, or from any strikes with no edge."""
    ceiling = both(lambda side: max(matchup.full[side], *(s.strikes[side] for s in standings)))
    if heals_without_end(matchup):
        # In whole steps, so that most standings of one conflict share a grid.
        steps = both(lambda side: 1 + math.ceil((ceiling[side] - matchup.full[side]) / HEADROOM))
        ceiling = both(lambda side: matchup.full[side] + HEADROOM * steps[side])
    # Falls that differ only in strikes move the edges alike, so one of each kind will do.
    kinds = {
        (fall.rolled, *((won.boost, won.hinder) for won in fall.won)): fall
        for fall in _all_falls(matchup)
    }
    edges: set[Pair[int]] = set()
    found = {(0, 0), *(standing.edge for standing in standings)}
    while new := found - edges:
        edges |= new
        found = {_edge_after(matchup, edge, fall) for edge in new for fall in kinds.values()}
    return Grid(ceiling, tuple(sorted(edges)))


class Chain:
    """Positions are numbered by the grid, and pairings in the order of `PAIRINGS`."""

    def __init__(self, matchup: Matchup, grid: Grid) -> None:
        self.grid = grid
        self.size = math.prod(grid.shape)
        if self.size > MOST_POSITIONS:
            raise TooLarge(matchup)
        ways = _ways(matchup, grid)
        self.branches = self.size * len(ways)
        if self.branches > MOST_BRANCHES:
            raise TooLarge(matchup)

        strikes = itertools.product(range(grid.shape[0]), range(grid.shape[1]))
        standings = [Standing(each, matchup.full) for each in strikes]
        facts = [
            (
                sum(standing.strikes),
                ends(matchup.ruleset, standing, last_of_round=True),
                ends(matchup.ruleset, standing, last_of_round=False),
                {0: 1.0, None: 0.5, 1: 0.0}[standing.survivor],
            )
            for standing in standings
        ]
        total, over, cut_short, score = np.repeat(facts, len(grid.edges), axis=0).T
        self.total_strikes: Floats = total
        self.over: Flags = over > 0
        """Where a round's end is the conflict's."""
        self.final_score: Floats = np.where(self.over, score, 0.5)

        first, second, edge = (np.array(part, dtype=np.int32).T for part in zip(*ways, strict=True))
        to = (first[:, None, None] * grid.shape[1] + second[:, None]) * grid.shape[2] + edge
        self._to = to.reshape(self.size, len(ways))
        self._to[cut_short > 0] = np.flatnonzero(cut_short)[:, None]
        self._chances = np.stack(list(ways.values()), axis=2)
        """By pending edge, pairing and way: strikes never change the dice."""
        self._merged: dict[int, tuple[Numbers, Floats]] = {}

    def expect(self, games: Floats, positions: Numbers) -> Floats:
        """One exchange back: from each position's payoffs for the exchanges that follow it, some
        positions' payoffs for scripts that are one action longer."""
        actions, rest = len(ACTIONS), games.shape[1]
        flat = games.reshape(self.size, -1)
        before = np.empty((len(positions), actions, rest, actions, rest))
        step = max(1, _AT_ONCE // (self._to.shape[1] * rest**2))
        for start in range(0, len(positions), step):
            some = positions[start : start + step]
            if step > 1:
                paid = self._chances[some % len(self._chances)] @ flat[self._to[some]]
            else:
                to, chances = self._leads_to(int(some[0]))
                paid = chances @ flat[to]
            before[start : start + step] = paid.reshape(-1, actions, actions, rest, rest).swapaxes(
                2, 3
            )
        return before.reshape(len(positions), actions * rest, actions * rest)

    def _leads_to(self, position: int) -> tuple[Numbers, Floats]:
        """Where a position leads, each place once: hits by the margin mostly overshoot zero."""
        if position not in self._merged:
            order = self._to[position].argsort()
            to = self._to[position, order]
            firsts = np.flatnonzero(np.concatenate(([True], to[1:] != to[:-1])))
            chances = self._chances[position % len(self._chances)][:, order]
            self._merged[position] = to[firsts], np.add.reduceat(chances, firsts, axis=1)
        return self._merged[position]

    def spread(self, chances: Floats) -> Floats:
        """One exchange on: the chance of each position after it, from the chance before it of
        each position and pairing, or of each position alone when pairings fall at random."""
        odds = self._chances if chances.ndim == 2 else self._chances.mean(axis=1, keepdims=True)
        edges, pairings, ways = odds.shape
        by_strikes = chances.reshape(-1, edges, pairings)
        reached = by_strikes.any(axis=(1, 2))
        spread = (by_strikes[reached].swapaxes(0, 1) @ odds).swapaxes(0, 1)
        to = self._to.reshape(-1, edges, ways)[reached]
        return np.bincount(to.ravel(), spread.ravel(), self.size).astype(float)


_Way = tuple[tuple[int, ...], tuple[int, ...], tuple[int, ...]]
"""What a fall makes of each of the first side's strikes, the second's, and the grid's edges."""


def _ways(matchup: Matchup, grid: Grid) -> dict[_Way, Floats]:
    """The distinct ways that an exchange moves a position, with chances by edge and pairing."""
    ways: dict[_Way, Floats] = defaultdict(lambda: np.zeros((len(grid.edges), len(PAIRINGS))))
    for n, actions in enumerate(PAIRINGS):
        for fall, chances in falls(matchup, actions, grid.edges).items():
            ways[_way(matchup, grid, fall)][:, n] += chances
    return ways


def _way(matchup: Matchup, grid: Grid, fall: Fall) -> _Way:
    # Each side's strikes, and the edges, move apart from the rest, so `advance` is asked about
    # each level of strikes and not about each position.
    after = [
        advance(matchup.ruleset, Standing((level, level), matchup.full), *fall).strikes
        for level in range(max(grid.ceiling) + 1)
    ]
    first, second = both(
        lambda side: tuple(
            min(each[side], grid.ceiling[side]) for each in after[: grid.shape[side]]
        )
    )
    edges = tuple(grid.edges.index(_edge_after(matchup, edge, fall)) for edge in grid.edges)
    return first, second, edges


def _edge_after(matchup: Matchup, edge: Pair[int], fall: Fall) -> Pair[int]:
    return advance(matchup.ruleset, Standing(matchup.full, matchup.full, edge), *fall).edge


@lru_cache(maxsize=4)
def _all_falls(matchup: Matchup) -> set[Fall]:
    return {fall for actions in PAIRINGS for fall in falls(matchup, actions, ())}
