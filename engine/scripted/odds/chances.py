"""The exact chances of one exchange. The dice count each margin, and the rules say what it wins."""

import itertools
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache, lru_cache
from typing import NamedTuple, TypeAlias, TypeVar

from engine.scripted.actions import ACTIONS, Action
from engine.scripted.dice_systems import system_of
from engine.scripted.dice_systems.system import DiceSystem
from engine.scripted.exchange import (
    IMPEDE_COST,
    POSITION_COST,
    Exchange,
    Gains,
    Standing,
    TierChoice,
    advance,
    ends,
    gains,
    tests_of,
)
from engine.scripted.odds.lineup import Lineup
from engine.scripted.rolls import Move
from engine.scripted.ruleset import MOST_EDGE, Cell, Ruleset, Test
from engine.sides import Pair, Side, both

Won = TypeVar("Won")
Throw: TypeAlias = Mapping[int, int]
"""For each margin, how many equally likely ways the dice can give it."""

PAIRINGS: tuple[Pair[Action], ...] = tuple(itertools.product(ACTIONS, ACTIONS))
_EXTREME_EDGES: tuple[Pair[int], ...] = tuple(
    itertools.product((-MOST_EDGE, MOST_EDGE), (-MOST_EDGE, MOST_EDGE))
)
"""Any result that some pending edge makes possible is possible under one of these."""
_EDGE_OF_BOTH_TIERS = POSITION_COST + IMPEDE_COST


class ExchangeResult(NamedTuple):
    """Which sides rolled in an exchange and what each won, as `advance` takes them."""

    rolled: Pair[bool]
    won: Pair[Gains]

    @property
    def disarms(self) -> Pair[bool]:
        return self.won[0].disarm, self.won[1].disarm


class GridPosition(NamedTuple):
    """All that the rest of a conflict depends on, between two exchanges."""

    lineup: Lineup
    standing: Standing

    def after(self, ruleset: Ruleset, result: ExchangeResult) -> "GridPosition":
        standing = advance(ruleset, self.standing, *result)
        return GridPosition(self.lineup.after(result.disarms), standing)


def tier_choice(dice: DiceSystem, won: Gains, disarm_worth: int) -> TierChoice:
    """The top reward that the odds assume: a disarm, if the item outweighs the edge given up."""
    share_given_up = 1 - sum(won.beside_disarm) / _EDGE_OF_BOTH_TIERS
    needed = dice.bonus_worth_a_disarm * len(ACTIONS) * share_given_up
    return "disarm" if disarm_worth >= needed else "both"


def result_of(ruleset: Ruleset, exchange: Exchange, lineup: Lineup) -> ExchangeResult:
    """The result of a real exchange, with an open choice of reward made as the odds assume."""

    def won(side: Side) -> Gains:
        return _chosen(system_of(ruleset), exchange.gains[side], lineup.disarm_worth[side])

    return ExchangeResult(both(lambda side: exchange.rolls[side] is not None), both(won))


def contest_odds(dice: DiceSystem, modifiers: Pair[int], edges: Pair[int] = (0, 0)) -> Fraction:
    """The chance that the first side wins one opposed roll, which is thrown again on a tie."""
    margins = dice.contest_margins(both(lambda side: Move(Action.ATTACK, modifiers[side])), edges)
    wins = sum(ways for margin, ways in margins.items() if margin > 0)
    losses = sum(ways for margin, ways in margins.items() if margin < 0)
    if not wins + losses:
        # Two pools with no dice would tie for ever, so `contest.throw` gives each one more.
        return contest_odds(dice, (modifiers[0] + 1, modifiers[1] + 1), edges)
    return Fraction(wins, wins + losses)


def result_chances(
    ruleset: Ruleset, moves: Pair[Move], disarm_worth: Pair[int], pending: Sequence[Pair[int]]
) -> list[tuple[ExchangeResult, list[float]]]:
    """Each result that two moves can have, with its chance under each pair of pending edges."""
    dice, tests = system_of(ruleset), tests_of(ruleset, moves)
    rolled = tests[0].rolls, tests[1].rolls
    if tests[0].test is Test.CONTEST:
        throws = _contest_throws(ruleset, tests, moves, pending)
        found = _chances(throws, _contest_gains(dice, tests, disarm_worth, _margins_in(throws)))
        return [(ExchangeResult(rolled, won), chances) for won, chances in found]

    def alone(side: Side) -> list[tuple[Gains, list[float]]]:
        throws = _lone_throws(ruleset, tests, moves, side, pending)
        margins = _margins_in(throws)
        return _chances(throws, _lone_gains(dice, tests[side], disarm_worth[side], margins))

    return [
        (ExchangeResult(rolled, (mine, theirs)), [a * b for a, b in zip(one, two, strict=True)])
        for (mine, one), (theirs, two) in itertools.product(*both(alone))
    ]


def possible_results(
    ruleset: Ruleset, moves: Pair[Move], disarm_worth: Pair[int]
) -> list[ExchangeResult]:
    """Each result that two moves can have, under any pending edges."""
    dice, tests = system_of(ruleset), tests_of(ruleset, moves)
    rolled = tests[0].rolls, tests[1].rolls
    if tests[0].test is Test.CONTEST:
        margins = _margins_in(_contest_throws(ruleset, tests, moves, _EXTREME_EDGES))
        found = _contest_gains(dice, tests, disarm_worth, margins)
        return [ExchangeResult(rolled, won) for won in found]

    def alone(side: Side) -> Iterable[Gains]:
        margins = _margins_in(_lone_throws(ruleset, tests, moves, side, _EXTREME_EDGES))
        return _lone_gains(dice, tests[side], disarm_worth[side], margins)

    return [ExchangeResult(rolled, won) for won in itertools.product(alone(0), alone(1))]


def usual_chances(
    ruleset: Ruleset, lineup: Lineup, actions: Pair[Action], pending: Sequence[Pair[int]]
) -> list[tuple[ExchangeResult, list[float]]]:
    """As `result_chances`, when the two members who act next roll their usual numbers."""
    return result_chances(ruleset, lineup.moves(actions), lineup.disarm_worth, pending)


def after_rolling(
    ruleset: Ruleset, start: GridPosition, revealed: Sequence[Pair[Move]]
) -> dict[GridPosition, float]:
    """The chance of each position, once some exchanges whose moves are known have been rolled."""
    chances = {start: 1.0}
    for moves in revealed:
        after: dict[GridPosition, float] = defaultdict(float)
        for before, so_far in chances.items():
            for position, chance in _after_one_roll(ruleset, before, moves):
                after[position] += so_far * chance
        chances = dict(after)
    return chances


def standings_to_cover(
    ruleset: Ruleset, standing: Standing, revealed: Sequence[Pair[Move]]
) -> set[Standing]:
    """Standings with every edge, and the most strikes, that some revealed exchanges can lead to.

    A grid holds all strikes up to its ceiling, so damage never leaves it and is left out.
    """
    found = {standing}
    never, always = 0, system_of(ruleset).bonus_worth_a_disarm * len(ACTIONS)
    for moves in revealed:
        results = {
            ExchangeResult(rolled, (replace(first, damage=0), replace(second, damage=0)))
            for worth in itertools.product((never, always), (never, always))
            for rolled, (first, second) in possible_results(ruleset, moves, worth)
        }
        found |= {advance(ruleset, before, *result) for before in found for result in results}
    return found


def _after_one_roll(
    ruleset: Ruleset, before: GridPosition, moves: Pair[Move]
) -> list[tuple[GridPosition, float]]:
    if ends(ruleset, before.standing, last_of_round=False):
        return [(before._replace(lineup=before.lineup.after((False, False))), 1.0)]
    results = result_chances(ruleset, moves, before.lineup.disarm_worth, [before.standing.edge])
    return [(before.after(ruleset, result), chance) for result, (chance,) in results]


def _chosen(dice: DiceSystem, won: Gains, disarm_worth: int) -> Gains:
    return won.choosing(tier_choice(dice, won, disarm_worth)) if won.top_tier else won


@lru_cache(maxsize=256)
def _gains_by_margin(dice: DiceSystem, cell: Cell, disarm_worth: int) -> Callable[[int], Gains]:
    """A function from a margin to what it wins in this cell, which remembers its answers."""
    return cache(lambda margin: _chosen(dice, gains(cell, margin), disarm_worth))


@lru_cache(maxsize=256)
def _lone_gains(
    dice: DiceSystem, cell: Cell, disarm_worth: int, margins: tuple[int, ...]
) -> dict[Gains, list[int]]:
    """Each thing that a lone roll can win, with those of the margins that win it."""
    found, won_at = defaultdict(list), _gains_by_margin(dice, cell, disarm_worth)
    for margin in margins:
        found[won_at(margin)].append(margin)
    return found


@lru_cache(maxsize=256)
def _contest_gains(
    dice: DiceSystem, tests: Pair[Cell], disarm_worth: Pair[int], margins: tuple[int, ...]
) -> dict[Pair[Gains], list[int]]:
    """What both sides can win in a contest, with those of the first's margins that give it."""
    found = defaultdict(list)
    first, second = both(lambda side: _gains_by_margin(dice, tests[side], disarm_worth[side]))
    for margin in margins:
        found[first(margin), second(-margin)].append(margin)
    return found


def _edges_on_roll(
    ruleset: Ruleset, cell: Cell, move: Move, side: Side, pending: Sequence[Pair[int]]
) -> list[int]:
    dice, added = system_of(ruleset), cell.edge + move.granted_edge
    return [dice.edge_on_roll(ruleset, added + edge[side]) for edge in pending]


def _lone_throws(
    ruleset: Ruleset, tests: Pair[Cell], moves: Pair[Move], side: Side, pending: Sequence[Pair[int]]
) -> list[Throw]:
    """A side's throw against its obstacle, under each pair of pending edges."""
    dice, cell, move = system_of(ruleset), tests[side], moves[side]
    if not cell.rolls:
        return [{0: 1} for _ in pending]
    edges = _edges_on_roll(ruleset, cell, move, side, pending)
    throws = {edge: dice.lone_margins(move, edge, cell.obstacle) for edge in set(edges)}
    return [throws[edge] for edge in edges]


def _contest_throws(
    ruleset: Ruleset, tests: Pair[Cell], moves: Pair[Move], pending: Sequence[Pair[int]]
) -> list[Throw]:
    """The first side's throw against the second's, under each pair of pending edges."""
    edges = both(lambda side: _edges_on_roll(ruleset, tests[side], moves[side], side, pending))
    throws = [system_of(ruleset).contest_margins(moves, each) for each in zip(*edges, strict=True)]
    if not ruleset.options.reroll_ties:
        return throws
    # A tie that no throw could break stands.
    return [{margin: ways for margin, ways in each.items() if margin} or each for each in throws]


def _margins_in(throws: Sequence[Throw]) -> tuple[int, ...]:
    """The margins that any of some throws can give, in order."""
    return tuple(sorted(set[int]().union(*throws)))


def _chances(
    throws: Sequence[Throw], margins_that_win: Mapping[Won, list[int]]
) -> list[tuple[Won, list[float]]]:
    """Each thing that can be won, with its chance in each throw."""
    totals = [sum(throw.values()) for throw in throws]

    def chances(margins: list[int]) -> list[float]:
        ways = (sum(map(throw.get, margins, itertools.repeat(0))) for throw in throws)
        return [each / total for each, total in zip(ways, totals, strict=True)]

    return [(won, chances(margins)) for won, margins in margins_that_win.items()]
