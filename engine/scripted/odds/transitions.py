"""The distinct changes that an exchange can make, found by giving each result to the resolver."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.scripted.actions import Action
from engine.scripted.exchange import Gains, Standing, advance
from engine.scripted.odds.chances import PAIRINGS, ExchangeResult, usual_chances
from engine.scripted.odds.grid import Grid, disarms_under
from engine.scripted.odds.lineup import Lineup
from engine.sides import Pair, Side


class _Change(NamedTuple):
    """What an exchange does to strikes and gear. Pending edge changes apart from these."""

    first: tuple[int, ...]
    """The first side's strikes afterwards, for each number of strikes that it had before."""
    second: tuple[int, ...]
    disarms: Pair[bool]


class _PairingChances(NamedTuple):
    """The transitions that one pairing can make, for one pair of actors."""

    transitions: NDArray[np.intp]
    chances: NDArray[np.float64]
    """By pending edge and transition."""


class Transitions:
    """Numbers the transitions: each is a change of strikes and gear, and the edges it leaves."""

    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self._strikes, self._edges = cache(self._strikes_after), cache(self._edges_after)
        self._gear_can_go = any(
            len(member) > 1 for lineup in grid.lineups for team in lineup for member in team
        )
        self._changes: dict[_Change, int] = {}
        # Lineups whose next actors roll alike, with the same gear at stake, share their chances.
        actors = [(lineup.next_numbers, lineup.disarm_worth) for lineup in grid.lineups]
        distinct = dict(zip(actors, grid.lineups, strict=True))
        self._actors_by_lineup = [*map(list(distinct).index, actors)]
        self._by_actors = [
            [self._pairing_chances(lineup, actions) for actions in PAIRINGS]
            for lineup in distinct.values()
        ]

    def used_by(self, pairings: slice) -> NDArray[np.intp]:
        """The numbers of the transitions that some pairings can make, in order."""
        found = [each.transitions for row in self._by_actors for each in row[pairings]]
        return np.flatnonzero(np.bincount(np.concatenate(found)))

    def chances(self, pairings: slice, used: NDArray[np.intp]) -> NDArray[np.float64]:
        """By lineup, then pending edge and pairing together, the chance of each `used` one."""
        edges = len(self._grid.edges)
        chances = np.zeros((len(self._by_actors), edges, len(PAIRINGS[pairings]), len(used)))
        for actors, row in enumerate(self._by_actors):
            for pairing, each in enumerate(row[pairings]):
                chances[actors, :, pairing][:, used.searchsorted(each.transitions)] = each.chances
        return chances[self._actors_by_lineup].reshape(len(self._actors_by_lineup), -1, len(used))

    def targets(self, transitions: Sequence[int]) -> NDArray[np.intp]:
        """By block, the position that each of some transitions leads to."""
        _, firsts, seconds, edges = self._grid.shape
        change, edge = np.divmod(transitions, edges)
        first = np.array([each.first for each in self._changes]).T[:, change]
        second = np.array([each.second for each in self._changes]).T[:, change]
        lineup = np.array([self._next_lineups(each) for each in self._grid.lineups])[:, change]
        block = (lineup[:, None, None] * firsts + first[:, None]) * seconds + second
        targets: NDArray[np.intp] = (block * edges + edge).reshape(-1, len(transitions))
        return targets

    def _pairing_chances(self, lineup: Lineup, actions: Pair[Action]) -> _PairingChances:
        edges = len(self._grid.edges)
        results = usual_chances(self._grid.ruleset, lineup, actions, self._grid.edges)
        changes = np.array([[self._number_of_change(result)] for result, _ in results])
        # By result and the pending edge before it.
        made = changes * edges + [self._edges(*_edge_won(result)) for result, _ in results]
        transitions = np.flatnonzero(np.bincount(made.ravel()))
        chances = np.zeros((edges, len(transitions)))
        places = np.arange(edges), transitions.searchsorted(made)
        np.add.at(chances, places, [by_edge for _, by_edge in results])
        return _PairingChances(transitions, chances)

    def _next_lineups(self, lineup: Lineup) -> list[int]:
        """The number of the lineup that follows this one, after each change."""
        numbers, outcomes = self._grid.lineups, disarms_under(self._grid.ruleset)
        after = {disarms: numbers[lineup.after(disarms)] for disarms in outcomes}
        return [after[each.disarms] for each in self._changes]

    def _number_of_change(self, result: ExchangeResult) -> int:
        first, second = result.won
        change = _Change(
            self._strikes(0, first.healing, second.damage),
            self._strikes(1, second.healing, first.damage),
            result.disarms if self._gear_can_go else (False, False),
        )
        return self._changes.setdefault(change, len(self._changes))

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


def _edge_won(result: ExchangeResult) -> tuple[Pair[bool], Pair[int], Pair[int]]:
    first, second = result.won
    return result.rolled, (first.boost, first.hinder), (second.boost, second.hinder)
