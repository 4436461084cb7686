"""Where one exchange leads from each position of a grid, and with what chance.

A block is the positions that differ only in their pending edges. A roll spends edge, so they
mostly lead to the same places, and one matrix product serves them all.
"""

import itertools
import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from engine.errors import BadInput
from engine.scripted.actions import ACTIONS
from engine.scripted.exchange import Standing, ends
from engine.scripted.odds.chances import PAIRINGS
from engine.scripted.odds.grid import Grid
from engine.scripted.odds.ways import Ways

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Numbers = NDArray[np.intp]

MOST_POSITIONS = 100_000
MOST_BRANCHES = 4_000_000
"""Blocks times the ways that an exchange can move one. Each takes 8 bytes."""
_AT_ONCE = 50_000
"""Numbers gathered in one step: few enough to stay in the processor's cache."""
_FEW_WAYS = 80
"""Up to here, one product for all pairings is quicker than a smaller one for each."""


class TooLarge(BadInput):
    def __init__(self, full: tuple[int, int]) -> None:
        super().__init__(
            f"{full[0]} strikes against {full[1]} has too many positions to work out under these "
            "rules. Try fewer strikes."
        )


@dataclass(frozen=True)
class _PairingGroup:
    """The ways of some pairings."""

    pairings: slice
    ways: slice
    chances: Floats
    """By lineup, pending edge and pairing together, and way. Strikes never change the dice."""


class Chain:
    """Positions are numbered by the grid, and pairings in the order of `PAIRINGS`."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.size = math.prod(grid.shape)
        if self.size > MOST_POSITIONS:
            raise TooLarge(grid.full)
        lineups, firsts, seconds, self.edges = grid.shape
        self._cells = firsts * seconds

        ways = Ways(grid)
        each = [slice(n, n + 1) for n in range(len(PAIRINGS))]
        groups = [slice(0, len(PAIRINGS))] if len(ways.table) <= _FEW_WAYS else each
        self._parts, used = list[_PairingGroup](), list[int]()
        for pairings in groups:
            numbers, chances = ways.of(pairings)
            self._parts.append(
                _PairingGroup(pairings, slice(len(used), len(used) + len(numbers)), chances)
            )
            used += numbers
        self.branches = lineups * self._cells * len(used)
        if self.branches > MOST_BRANCHES:
            raise TooLarge(grid.full)
        self._to = ways.targets(used)
        """By block and way."""
        self._at_random = np.concatenate(
            [
                part.chances.reshape(lineups, self.edges, -1, part.chances.shape[2]).sum(axis=2)
                for part in self._parts
            ],
            axis=2,
        ) / len(PAIRINGS)

        strikes = itertools.product(range(firsts), range(seconds))
        facts = [_facts(grid, Standing(each, grid.full)) for each in strikes]
        total, over, cut_short, score = np.tile(facts, (lineups, 1)).T
        self.total_strikes: Floats = total
        """By block."""
        self.over: Flags = np.repeat(over > 0, self.edges)
        """Where a round's end is the conflict's."""
        self.final_score: Floats = np.where(self.over, np.repeat(score, self.edges), 0.5)
        # Once it is cut short the turns pass on, but the strikes stand.
        stopped, per_lineup = np.flatnonzero(cut_short), self._cells * self.edges
        self._to[stopped] = (
            self._to[stopped] // per_lineup * per_lineup
            + (stopped % self._cells * self.edges)[:, None]
        )

    def blocks(self, slot: int) -> Numbers:
        """Those that can stand before an exchange of a round."""
        lineups = np.sort([self.grid.lineups[each] for each in self.grid.slots[slot]])
        return _runs(lineups, self._cells)

    def positions(self, blocks: Numbers) -> Numbers:
        return _runs(blocks, self.edges)

    def reached(self, blocks: Numbers) -> Numbers:
        """The blocks that one exchange can lead to."""
        return np.flatnonzero(np.bincount(self._to[blocks].ravel() // self.edges))

    def expect(self, games: Floats, blocks: Numbers) -> Floats:
        """One exchange back: from each position's payoffs for the exchanges that follow it, the
        payoffs of some blocks' positions for scripts that are one action longer."""
        actions, rest = len(ACTIONS), games.shape[1]
        flat = games.reshape(len(games), -1)
        before = np.empty((len(blocks), self.edges, actions, rest, actions, rest))
        by_pairing = before.swapaxes(3, 4)
        to, lineups = self._to[blocks], blocks // self._cells
        for part in self._parts:
            whole = len(self._parts) == 1
            into = by_pairing if whole else by_pairing[:, :, *divmod(part.pairings.start, actions)]
            step = max(1, _AT_ONCE // (max(part.chances.shape[1:]) * rest**2))
            for start in range(0, len(blocks), step):
                some = slice(start, start + step)
                chances = part.chances if len(part.chances) == 1 else part.chances[lineups[some]]
                paid = chances @ flat.take(to[some, part.ways], axis=0)
                into[some] = paid.reshape(-1, *into.shape[1:])
        return before.reshape(-1, actions * rest, actions * rest)

    def expect_at_random(self, scores: Floats) -> Floats:
        """One exchange back, when pairings fall at random."""
        reached = scores[self._to].reshape(len(self._at_random), self._cells, -1)
        return np.ravel(reached @ self._at_random.swapaxes(1, 2))

    def spread(self, chances: Floats) -> Floats:
        """One exchange on: the chance of each position after it, from the chance before it of
        each position and pairing, or of each position alone when pairings fall at random."""
        shape = len(self._at_random), self._cells, -1
        if chances.ndim == 1:
            spread = chances.reshape(shape) @ self._at_random
        else:
            parts = [chances[:, p.pairings].reshape(shape) @ p.chances for p in self._parts]
            spread = np.concatenate(parts, axis=2)
        return np.bincount(self._to.ravel(), spread.ravel(), self.size).astype(float)


def _runs(numbers: Numbers, length: int) -> Numbers:
    """The members of some groups, where each group is a run of consecutive numbers."""
    return np.ravel(numbers[:, None] * length + np.arange(length))


def _facts(grid: Grid, standing: Standing) -> tuple[float, ...]:
    return (
        sum(standing.strikes),
        ends(grid.ruleset, standing, last_of_round=True),
        ends(grid.ruleset, standing, last_of_round=False),
        {0: 1.0, None: 0.5, 1: 0.0}[standing.survivor],
    )
