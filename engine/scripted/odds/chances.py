"""The exact chances of one exchange. The dice count each margin, and the rules say what it wins."""

import itertools
from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache, lru_cache
from typing import NamedTuple, TypeVar

from engine.scripted.actions import ACTIONS, Action
from engine.scripted.dice_systems import system_of
from engine.scripted.dice_systems.system import DiceSystem
from engine.scripted.exchange import (
    IMPEDE_COST,
    POSITION_COST,
    Exchange,
    Gains,
    Move,
    Standing,
    TierChoice,
    advance,
    ends,
    gains,
    tests_of,
)
from engine.scripted.odds.lineup import Lineup
from engine.scripted.ruleset import MOST_EDGE, Cell, Ruleset, Test
from engine.sides import SIDES, Pair, Side, both

Won = TypeVar("Won", bound=Hashable)

PAIRINGS: tuple[Pair[Action], ...] = tuple(itertools.product(ACTIONS, ACTIONS))
EXTREME_EDGES: tuple[Pair[int], ...] = tuple(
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
    won_at = both(lambda side: _gains_by_margin(dice, tests[side], disarm_worth[side]))

    def edges_on_roll(side: Side) -> list[int]:
        added = tests[side].edge + moves[side].granted_edge
        return [dice.edge_on_roll(ruleset, added + edge[side]) for edge in pending]

    def alone(side: Side) -> dict[Gains, list[float]]:
        if not rolled[side]:
            return {won_at[side](0): [1.0] * len(pending)}
        edges = edges_on_roll(side)
        margins = {e: dice.lone_margins(moves[side], e, tests[side].obstacle) for e in set(edges)}
        return _chances([margins[edge] for edge in edges], won_at[side])

    if tests[0].test is Test.CONTEST:
        edges = zip(*map(edges_on_roll, SIDES), strict=True)
        margins = [dice.contest_margins(moves, each) for each in edges]
        if ruleset.options.reroll_ties:
            margins = [_without_ties(each) for each in margins]
        found = _chances(margins, lambda margin: (won_at[0](margin), won_at[1](-margin)))
        return [(ExchangeResult(rolled, won), chances) for won, chances in found.items()]
    return [
        (ExchangeResult(rolled, (mine, theirs)), [a * b for a, b in zip(one, two, strict=True)])
        for (mine, one), (theirs, two) in itertools.product(alone(0).items(), alone(1).items())
    ]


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
            for (rolled, (first, second)), _ in result_chances(ruleset, moves, worth, EXTREME_EDGES)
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


def _without_ties(margins: Mapping[int, int]) -> Mapping[int, int]:
    """The margins of a contest that is thrown again on a tie, unless nothing could break one."""
    return {margin: ways for margin, ways in margins.items() if margin} or margins


def _chances(
    throws: Sequence[Mapping[int, int]], won_at: Callable[[int], Won]
) -> dict[Won, list[float]]:
    """The chance of each thing that can be won, in each throw. A throw counts ways by margin."""
    margins_that_win: dict[Won, list[int]] = defaultdict(list)
    for margin in sorted(set[int]().union(*throws)):
        margins_that_win[won_at(margin)].append(margin)
    totals = [sum(throw.values()) for throw in throws]
    return {
        won: [
            sum([throw.get(margin, 0) for margin in margins]) / total
            for throw, total in zip(throws, totals, strict=True)
        ]
        for won, margins in margins_that_win.items()
    }
