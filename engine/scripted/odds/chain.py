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
from engine.scripted.dice_systems import system_of
from engine.scripted.exchange import Standing, ends
from engine.scripted.odds.chances import PAIRINGS
from engine.scripted.odds.grid import Grid
from engine.scripted.odds.transitions import Transitions

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Indices = NDArray[np.intp]

MOST_POSITIONS = 100_000
MOST_BRANCHES = 4_000_000
"""The number of blocks, times the transitions that each can make. Each takes 8 bytes."""
_NUMBERS_PER_STEP = 50_000
"""Numbers gathered in one step: few enough to stay in the processor's cache."""
_FEW_TRANSITIONS = 80
"""With no more than these, one product for all pairings is quicker than a smaller one for each."""


class TooLarge(BadInput):
    """A refusal of a conflict whose positions would take too much time or memory."""

    def __init__(self, grid: Grid) -> None:
        first, second = grid.full
        super().__init__(
            f"{first} {system_of(grid.ruleset).strikes_name} against {second} has too many "
            "positions to work out under these rules. Try smaller numbers."
        )


@dataclass(frozen=True)
class _PairingGroup:
    """Some pairings, and the transitions that they can make."""

    pairings: slice
    transitions: slice
    chances: Floats
    """By lineup, pending edge and pairing together, and transition. Strikes change no dice."""


class Chain:
    """Positions are numbered by the grid, and pairings in the order of `PAIRINGS`."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.size = math.prod(grid.shape)
        if self.size > MOST_POSITIONS:
            raise TooLarge(grid)
        lineups, firsts, seconds, self.edges = grid.shape
        self._strike_pairs = firsts * seconds

        transitions, everything = Transitions(grid), slice(0, len(PAIRINGS))
        groups = [everything]
        if len(transitions.used_by(everything)) > _FEW_TRANSITIONS:
            groups = [slice(n, n + 1) for n in range(len(PAIRINGS))]
        numbers_by_group = [transitions.used_by(pairings) for pairings in groups]
        self.branches = lineups * self._strike_pairs * sum(map(len, numbers_by_group))
        if self.branches > MOST_BRANCHES:
            raise TooLarge(grid)
        self._groups, used = list[_PairingGroup](), list[int]()
        for pairings, numbers in zip(groups, numbers_by_group, strict=True):
            places = slice(len(used), len(used) + len(numbers))
            chances = transitions.chances(pairings, numbers)
            self._groups.append(_PairingGroup(pairings, places, chances))
            used += numbers.tolist()
        self._to = transitions.targets(used)
        """The position that is reached, by block and transition."""
        self._at_random = np.concatenate(
            [
                group.chances.reshape(lineups, self.edges, -1, group.chances.shape[2]).sum(axis=2)
                for group in self._groups
            ],
            axis=2,
        ) / len(PAIRINGS)

        strikes = itertools.product(range(firsts), range(seconds))
        facts = [_total_ending_and_score(grid, Standing(each, grid.full)) for each in strikes]
        total, over, cut_short, score = np.tile(facts, (lineups, 1)).T
        self.total_strikes: Floats = total
        """Both sides' strikes added up, by block."""
        self.over: Flags = np.repeat(over > 0, self.edges)
        """By position, whether the conflict is over if a round ends there."""
        self.final_score: Floats = np.where(self.over, np.repeat(score, self.edges), 0.5)
        # After a sudden death the turns still pass on, but the strikes no longer change.
        stopped, per_lineup = np.flatnonzero(cut_short), self._strike_pairs * self.edges
        self._to[stopped] = (
            self._to[stopped] // per_lineup * per_lineup
            + (stopped % self._strike_pairs * self.edges)[:, None]
        )

    def blocks(self, slot: int) -> Indices:
        """The blocks that can stand before exchange `slot` of a round."""
        lineups = np.sort([self.grid.lineups[each] for each in self.grid.slots[slot]])
        return _members(lineups, self._strike_pairs)

    def positions(self, blocks: Indices) -> Indices:
        return _members(blocks, self.edges)

    def reached(self, blocks: Indices) -> Indices:
        """The blocks that one exchange can lead to."""
        return np.flatnonzero(np.bincount(self._to[blocks].ravel() // self.edges))

    def expect(self, games: Floats, blocks: Indices) -> Floats:
        """Steps one exchange back, and gives the payoffs of the positions in `blocks`.

        `games` holds every position's payoffs for scripts that are one action shorter.
        """
        actions, rest = len(ACTIONS), games.shape[1]
        flat = games.reshape(len(games), -1)
        before = np.empty((len(blocks), self.edges, actions, rest, actions, rest))
        by_pairing = before.swapaxes(3, 4)
        to, lineups = self._to[blocks], blocks // self._strike_pairs
        for group in self._groups:
            single_group = len(self._groups) == 1
            into = (
                by_pairing
                if single_group
                else by_pairing[:, :, *divmod(group.pairings.start, actions)]
            )
            step = max(1, _NUMBERS_PER_STEP // (max(group.chances.shape[1:]) * rest**2))
            for start in range(0, len(blocks), step):
                some = slice(start, start + step)
                chances = group.chances if len(group.chances) == 1 else group.chances[lineups[some]]
                paid = chances @ flat.take(to[some, group.transitions], axis=0)
                into[some] = paid.reshape(-1, *into.shape[1:])
        return before.reshape(-1, actions * rest, actions * rest)

    def expect_at_random(self, scores: Floats) -> Floats:
        """Each position's score one exchange earlier, when actions are chosen at random."""
        reached = scores[self._to].reshape(len(self._at_random), self._strike_pairs, -1)
        return np.ravel(reached @ self._at_random.swapaxes(1, 2))

    def spread(self, chances: Floats) -> Floats:
        """The chance of each position one exchange later.

        `chances` is by position and pairing, or by position alone if actions are chosen at random.
        """
        shape = len(self._at_random), self._strike_pairs, -1
        if chances.ndim == 1:
            spread = chances.reshape(shape) @ self._at_random
        else:
            by_group = [chances[:, p.pairings].reshape(shape) @ p.chances for p in self._groups]
            spread = np.concatenate(by_group, axis=2)
        return np.bincount(self._to.ravel(), spread.ravel(), self.size).astype(float)


def _members(numbers: Indices, length: int) -> Indices:
    """The members of some groups, where each group is a run of consecutive numbers."""
    return np.ravel(numbers[:, None] * length + np.arange(length))


def _total_ending_and_score(grid: Grid, standing: Standing) -> tuple[float, ...]:
    """The total strikes, whether play ends after the round or at once, and the final score."""
    return (
        sum(standing.strikes),
        ends(grid.ruleset, standing, last_of_round=True),
        ends(grid.ruleset, standing, last_of_round=False),
        {0: 1.0, None: 0.5, 1: 0.0}[standing.survivor],
    )
