"""The distinct ways that an exchange moves play, found by putting each fall to the resolver."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.scripted.exchange import Gains, Standing, advance
from engine.scripted.odds.chances import PAIRINGS, Fall, usual_falls
from engine.scripted.odds.grid import Grid, disarms_under
from engine.scripted.odds.lineup import Lineup
from engine.sides import Pair, Side


class _Way(NamedTuple):
    """Strikes, edges and the lineup move apart from one another."""

    first: tuple[int, ...]
    """What becomes of each of the first side's strikes."""
    second: tuple[int, ...]
    disarms: Pair[bool]


class Ways:
    """A way is a change of strikes and of gear, with the pending edges that it leaves."""

    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self._strikes, self._edges = cache(self._strikes_after), cache(self._edges_after)
        self._gear_can_go = any(len(m) > 1 for each in grid.lineups for team in each for m in team)
        self._changes: dict[_Way, int] = {}
        alike = {(each.modifiers, each.tier_choices): each for each in grid.lineups}
        self._kinds = [list(alike).index((e.modifiers, e.tier_choices)) for e in grid.lineups]
        found = [
            (kind, pairing, self._change(fall), self._edges(*_edge_won(fall)), chances)
            for kind, lineup in enumerate(alike.values())
            for pairing, actions in enumerate(PAIRINGS)
            for fall, chances in usual_falls(grid.ruleset, lineup, actions, grid.edges)
        ]
        kind, pairing, change, edge, chances = map(np.array, zip(*found, strict=True))
        self._kind, self._pairing, self._chances = kind, pairing, chances
        self._way = change[:, None] * len(grid.edges) + edge
        """By fall and the pending edge before it."""
        self.table = np.flatnonzero(np.bincount(self._way.ravel()))

    def of(self, pairings: slice) -> tuple[list[int], NDArray[np.float64]]:
        """Some pairings' ways, and their chances by lineup, edge and pairing together, and way."""
        falls = (pairings.start <= self._pairing) & (self._pairing < pairings.stop)
        used = np.bincount(self._way[falls].ravel()) > 0
        edges, count = len(self._grid.edges), pairings.stop - pairings.start
        chances = np.zeros((max(self._kinds) + 1, edges, count, used.sum()))
        pairing, way = self._pairing[falls, None] - pairings.start, used.cumsum() - 1
        at = self._kind[falls, None], np.arange(edges), pairing, way[self._way[falls]]
        np.add.at(chances, at, self._chances[falls])
        by_lineup = chances[self._kinds].reshape(len(self._kinds), edges * count, -1)
        return np.flatnonzero(used).tolist(), by_lineup

    def targets(self, ways: Sequence[int]) -> NDArray[np.intp]:
        """By block, the position that each of some ways leads to."""
        _, firsts, seconds, edges = self._grid.shape
        change, edge = np.divmod(ways, edges)
        first = np.array([each.first for each in self._changes]).T[:, change]
        second = np.array([each.second for each in self._changes]).T[:, change]
        lineup = np.array([self._next(each) for each in self._grid.lineups])[:, change]
        block = (lineup[:, None, None] * firsts + first[:, None]) * seconds + second
        targets: NDArray[np.intp] = (block * edges + edge).reshape(-1, len(ways))
        return targets

    def _next(self, lineup: Lineup) -> list[int]:
        numbers, outcomes = self._grid.lineups, disarms_under(self._grid.ruleset)
        after = {disarms: numbers[lineup.after(disarms)] for disarms in outcomes}
        return [after[each.disarms] for each in self._changes]

    def _change(self, fall: Fall) -> int:
        first, second = fall.won
        way = _Way(
            self._strikes(0, first.healing, second.damage),
            self._strikes(1, second.healing, first.damage),
            fall.disarms if self._gear_can_go else (False, False),
        )
        return self._changes.setdefault(way, len(self._changes))

    def _strikes_after(self, side: Side, healing: int, damage: int) -> tuple[int, ...]:
        grid, won = self._grid, (Gains(healing=healing), Gains(damage=damage))
        full, ceiling = (grid.full[side], 1), grid.ceiling[side]
        before = (Standing((level, 1), full) for level in range(ceiling + 1))
        after = (advance(grid.ruleset, each, (False, False), won) for each in before)
        return tuple(min(each.strikes[0], ceiling) for each in after)

    def _edges_after(self, rolled: Pair[bool], *won: Pair[int]) -> list[int]:
        grid = self._grid
        first, second = (Gains(boost=boost, hinder=hinder) for boost, hinder in won)
        before = (Standing(grid.full, grid.full, edge) for edge in grid.edges)
        after = (advance(grid.ruleset, each, rolled, (first, second)) for each in before)
        return [grid.edges.index(each.edge) for each in after]


def _edge_won(fall: Fall) -> tuple[Pair[bool], Pair[int], Pair[int]]:
    first, second = fall.won
    return fall.rolled, (first.boost, first.hinder), (second.boost, second.hinder)
