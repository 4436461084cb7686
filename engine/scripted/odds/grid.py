"""Which positions a conflict can reach, how they are numbered, and what to drop if too many."""

import itertools
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from functools import cached_property, lru_cache

from engine.scripted.actions import EXCHANGES
from engine.scripted.exchange import Gains, Standing, advance
from engine.scripted.odds.chances import (
    PAIRINGS,
    ExchangeResult,
    GridPosition,
    possible_results,
)
from engine.scripted.odds.lineup import Lineup
from engine.scripted.odds.matchup import Matchup
from engine.scripted.ruleset import Effect, Ruleset
from engine.sides import Pair, both

HEADROOM = 10
"""With no cap, how far past their start strikes are followed."""
EXACT_POSITIONS = 10_000
EXACT_LINEUPS = 100
"""Gear and turns are exact while no more positions and lineups than these can begin a round."""

_DISARMING = Effect.DISARM, Effect.SPECIAL, Effect.TIERS, Effect.SPEND_MARGIN


class Detail(Enum):
    """How much of a lineup is followed."""

    EXACT = "gear and turns"
    TURNS = "turns alone"
    AVERAGE = "neither"

    def of(self, lineup: Lineup) -> Lineup:
        """The lineup, simplified to this much detail."""
        if self is Detail.EXACT:
            return lineup
        return lineup.keeping_gear() if self is Detail.TURNS else lineup.averaged()


@dataclass(frozen=True)
class Grid:
    """Numbers the positions: by lineup, then each side's strikes, then the pending edges."""

    ruleset: Ruleset
    full: Pair[int]
    detail: Detail
    slots: tuple[tuple[Lineup, ...], ...]
    """The lineups that can stand before each exchange of a round."""
    ceiling: Pair[int]
    """The most strikes that are followed for each side."""
    edges: tuple[Pair[int], ...]
    """The pairs of pending edges that play can reach."""
    heals_without_end: bool

    @cached_property
    def lineups(self) -> dict[Lineup, int]:
        """Each lineup's number. The lineups that can begin a round come first."""
        return {each: n for n, each in enumerate(dict.fromkeys(itertools.chain(*self.slots)))}

    @property
    def shape(self) -> tuple[int, int, int, int]:
        """How many lineups there are, how many strikes for each side, and how many edges."""
        return len(self.lineups), self.ceiling[0] + 1, self.ceiling[1] + 1, len(self.edges)

    @property
    def starts(self) -> int:
        """How many positions can begin a round. They have the lowest numbers."""
        return len(self.slots[0]) * math.prod(self.shape[1:])

    def starting_at(self, full: Pair[int]) -> "Grid":
        """The same lineups and edges, for a conflict that opens with other strikes."""
        ceiling = both(lambda side: self.ceiling[side] - self.full[side] + full[side])
        return replace(self, full=full, ceiling=ceiling)

    def position(self, matchup: Matchup, standing: Standing) -> GridPosition:
        return GridPosition(self.detail.of(matchup.lineup), standing)

    def covers(self, matchup: Matchup, standings: Iterable[Standing]) -> bool:
        """Whether a round can begin here with this matchup, and any of these standings."""
        return (
            (matchup.ruleset, matchup.full) == (self.ruleset, self.full)
            and self.detail.of(matchup.lineup) in self.slots[0]
            and all(
                each.edge in self.edges
                and all(n <= most for n, most in zip(each.strikes, self.ceiling, strict=True))
                for each in standings
            )
        )

    def number(self, position: GridPosition) -> int:
        _, firsts, seconds, edges = self.shape
        first, second = position.standing.strikes
        block = (self.lineups[position.lineup] * firsts + first) * seconds + second
        return block * edges + self.edges.index(position.standing.edge)


def grid_for(matchup: Matchup, standings: Sequence[Standing], slot: int = 0) -> Grid:
    """The positions that play can reach from some standings, or from any strikes with no edge.

    The matchup's lineup stands before exchange `slot`, counted from 0.
    """
    for detail in Detail:
        slots = _reachable_lineups(matchup.ruleset, detail.of(matchup.lineup), slot)
        if slots is None:
            continue
        grid = _grid(matchup, detail, slots, standings)
        if grid.starts <= EXACT_POSITIONS or len(grid.lineups) == 1:
            return grid
    raise AssertionError("An average is one lineup.")


def disarms_under(ruleset: Ruleset) -> list[Pair[bool]]:
    """Which sides may have won a disarm after an exchange."""
    effects = {effect for row in ruleset.table for cell in row for effect in cell.effects}
    each = (False,) if effects.isdisjoint(_DISARMING) else (False, True)
    return list(itertools.product(each, each))


def _reachable_lineups(
    ruleset: Ruleset, start: Lineup, slot: int
) -> tuple[tuple[Lineup, ...], ...] | None:
    """The lineups that can stand before each exchange of a round. None if there are too many."""
    slots: list[set[Lineup]] = [set() for _ in range(EXCHANGES)]
    found, outcomes = {start}, disarms_under(ruleset)
    while new := found - slots[slot]:
        slots[slot] |= new
        if len(slots[slot]) > EXACT_LINEUPS:
            return None
        found = {lineup.after(disarms) for lineup in new for disarms in outcomes}
        slot = (slot + 1) % EXCHANGES
    return tuple(tuple(sorted(each)) for each in slots)


def _grid(
    matchup: Matchup,
    detail: Detail,
    slots: tuple[tuple[Lineup, ...], ...],
    standings: Sequence[Standing],
) -> Grid:
    ruleset, full = matchup.ruleset, matchup.full
    distinct = {(each.next_numbers, each.disarm_worth): each for each in itertools.chain(*slots)}
    results = {each for lineup in distinct.values() for each in _edge_and_healing(ruleset, lineup)}
    heals = ruleset.options.no_cap and any(won.healing for each in results for won in each.won)
    ceiling = both(lambda side: max(full[side], *(each.strikes[side] for each in standings)))
    if heals:
        # In whole steps, so that most standings of one conflict share a grid.
        steps = both(lambda side: 1 + math.ceil((ceiling[side] - full[side]) / HEADROOM))
        ceiling = both(lambda side: full[side] + HEADROOM * steps[side])
    edges: set[Pair[int]] = set()
    found = {(0, 0), *(each.edge for each in standings)}
    while new := found - edges:
        edges |= new
        before = [replace(matchup.opening, edge=edge) for edge in new]
        found = {advance(ruleset, each, *result).edge for each in before for result in results}
    return Grid(ruleset, full, detail, slots, ceiling, tuple(sorted(edges)), heals)


@lru_cache(maxsize=64)
def _edge_and_healing(ruleset: Ruleset, lineup: Lineup) -> frozenset[ExchangeResult]:
    """The results that can happen, reduced to the edge that they give and whether they heal."""

    def reduced(won: Gains) -> Gains:
        return Gains(healing=min(1, won.healing), boost=won.boost, hinder=won.hinder)

    worth = lineup.disarm_worth
    return frozenset(
        ExchangeResult(rolled, (reduced(first), reduced(second)))
        for actions in PAIRINGS
        for rolled, (first, second) in possible_results(ruleset, lineup.moves(actions), worth)
    )
