"""One exchange: both sides test, and both results apply at once."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from engine.dice import Dice
from engine.scripted.actions import Action
from engine.scripted.dice_systems import system_of
from engine.scripted.dice_systems.spends import SpentPoint
from engine.scripted.rolls import Move, Roll
from engine.scripted.ruleset import Cell, Effect, Ruleset, Test
from engine.sides import Pair, Side, both, other, put

SPECIAL_TOTAL = 21
SPECIAL_MARGIN = 10
SECOND_TIER = 5
TOP_TIER = 10
IMPEDE_COST = 1
POSITION_COST = 2
DISARM_COST = 3

TierChoice: TypeAlias = Literal["both", "disarm"]


@dataclass(frozen=True)
class Standing:
    """Each side's strikes, what it started with, and its pending edge."""

    strikes: Pair[int]
    full: Pair[int]
    edge: Pair[int] = (0, 0)

    @property
    def decided(self) -> bool:
        return 0 in self.strikes

    @property
    def survivor(self) -> Side | None:
        """The side with more strikes left, which wins once the conflict is decided."""
        if self.strikes[0] == self.strikes[1]:
            return None
        return 0 if self.strikes[0] > self.strikes[1] else 1


@dataclass(frozen=True)
class Gains:
    """What one side won."""

    damage: int = 0
    healing: int = 0
    boost: int = 0
    hinder: int = 0
    disarm: bool = False
    top_tier: bool = False
    """The winner has yet to choose: a double boost with a hinder, or a disarm."""
    beside_disarm: tuple[int, int] = (0, 0)
    """The boost and the hinder that come with that choice of a disarm."""

    def choosing(self, choice: TierChoice) -> "Gains":
        if not self.top_tier:
            return self
        boost, hinder = self.beside_disarm if choice == "disarm" else (2, 1)
        return Gains(
            self.damage,
            self.healing,
            self.boost + boost,
            self.hinder + hinder,
            self.disarm or choice == "disarm",
        )


_NO_GAINS = Gains()


@dataclass(frozen=True)
class Exchange:
    """An exchange as it fell."""

    moves: Pair[Move]
    before: Standing
    rolls: Pair[Roll | None]
    gains: Pair[Gains]
    ties: tuple[Pair[Roll | None], ...] = ()
    """Tied rolls that were thrown again."""
    spent: tuple[SpentPoint, ...] = ()
    """The points that were spent on the exchange, in order. `rolls` is what they led to."""

    def after(self, ruleset: Ruleset) -> Standing:
        rolled = both(lambda side: self.rolls[side] is not None)
        return advance(ruleset, self.before, rolled, self.gains)

    def choosing(self, side: Side, choice: TierChoice) -> "Exchange":
        return replace(self, gains=put(self.gains, side, self.gains[side].choosing(choice)))


def cells(ruleset: Ruleset, actions: Pair[Action], versus: bool = False) -> Pair[Cell]:
    """Each side's cell for a pairing. `versus` makes a contest of two lone rolls."""
    listed = both(lambda side: ruleset.cell(actions[side], actions[other(side)]))
    return both(lambda side: replace(listed[side], test=Test.CONTEST)) if versus else listed


def tests_of(ruleset: Ruleset, moves: Pair[Move]) -> Pair[Cell]:
    """The cell that each side plays in one exchange."""
    first, second = moves
    return cells(ruleset, (first.action, second.action), first.versus or second.versus)


def edges_rolled(ruleset: Ruleset, before: Standing, moves: Pair[Move]) -> Pair[int]:
    """The edge that each side rolls with: its cell's, what was pending, and what is granted."""
    tests = tests_of(ruleset, moves)
    summed = both(lambda side: tests[side].edge + before.edge[side] + moves[side].granted_edge)
    return both(lambda side: system_of(ruleset).edge_on_roll(ruleset, summed[side]))


def resolve(
    ruleset: Ruleset, before: Standing, moves: Pair[Move], dice: Dice, moment: str
) -> Exchange:
    """Rolls an exchange. `moment` begins each address: `2.1` is round 2, exchange 1."""
    tests, edges = tests_of(ruleset, moves), edges_rolled(ruleset, before, moves)

    def throw(side: Side, attempt: int) -> Roll | None:
        if not tests[side].rolls:
            return None
        modifier = moves[side].modifier
        return system_of(ruleset).throw(dice, moment, side, attempt, edges[side], modifier)

    ties: list[Pair[Roll | None]] = []
    for attempt in itertools.count():
        rolled = judge(ruleset, before, moves, (throw(0, attempt), throw(1, attempt)))
        if not is_thrown_again(ruleset, rolled) or _always_ties(ruleset, before, moves):
            break
        ties.append(rolled.rolls)
    return replace(rolled, ties=tuple(ties))


def judge(
    ruleset: Ruleset, before: Standing, moves: Pair[Move], thrown: Pair[Roll | None]
) -> Exchange:
    """Totals the dice that both sides have thrown, and works out what each side wins."""
    rolls = system_of(ruleset).totalled(tests_of(ruleset, moves), moves, thrown)
    return compare(ruleset, before, moves, rolls)


def compare(
    ruleset: Ruleset, before: Standing, moves: Pair[Move], rolls: Pair[Roll | None]
) -> Exchange:
    """Works out what each side wins, from rolls that have their final totals."""
    tests = tests_of(ruleset, moves)
    won = both(lambda side: gains(tests[side], margin(tests[side], rolls, side)))
    return Exchange(moves, before, rolls, won)


def is_thrown_again(ruleset: Ruleset, rolled: Exchange) -> bool:
    """Whether an exchange is a tied contest, under rules that reroll ties."""
    if not ruleset.options.reroll_ties:
        return False
    cell = tests_of(ruleset, rolled.moves)[0]
    return cell.test is Test.CONTEST and margin(cell, rolled.rolls, 0) == 0


def possible_exchanges(
    ruleset: Ruleset, before: Standing, moves: Pair[Move]
) -> Iterator[tuple[Exchange, int]]:
    """An exchange for each pair of totals, and how many equally likely ways give that pair."""
    tests, edges = tests_of(ruleset, moves), edges_rolled(ruleset, before, moves)

    def throws(side: Side) -> Sequence[tuple[Roll | None, int]]:
        if not tests[side].rolls:
            return [(None, 1)]
        return [*system_of(ruleset).possible_rolls(edges[side], moves[side].modifier).items()]

    for (first, first_ways), (second, second_ways) in itertools.product(*both(throws)):
        yield judge(ruleset, before, moves, (first, second)), first_ways * second_ways


def _always_ties(ruleset: Ruleset, before: Standing, moves: Pair[Move]) -> bool:
    """Whether no throw could break a tie, as between two pools with no dice."""
    possible = possible_exchanges(ruleset, before, moves)
    return all(is_thrown_again(ruleset, rolled) for rolled, _ in possible)


def margin(cell: Cell, rolls: Pair[Roll | None], side: Side) -> int:
    """By how much a side beat what it rolled against; 0 where it did not roll."""
    mine, theirs = rolls[side], rolls[other(side)]
    if mine is None:
        return 0
    return mine.total - (theirs.total if cell.test is Test.CONTEST and theirs else cell.obstacle)


def gains(cell: Cell, margin: int) -> Gains:
    """What a cell gives at a margin."""
    if cell.test is Test.NONE or (cell.rolls and margin < 1):
        return _NO_GAINS
    bought = _NO_GAINS
    if Effect.TIERS in cell.effects:
        bought = _tier(margin)
    elif Effect.SPEND_MARGIN in cell.effects:
        bought = _spent(margin)
    count = cell.effects.count
    special = SPECIAL_MARGIN if cell.test is Test.CONTEST else SPECIAL_TOTAL - cell.obstacle
    is_special = Effect.SPECIAL in cell.effects and margin >= special
    return Gains(
        damage=count(Effect.HIT) + margin * count(Effect.HIT_BY_MARGIN),
        healing=count(Effect.HEAL) + margin * count(Effect.HEAL_BY_MARGIN),
        boost=count(Effect.BOOST) + bought.boost,
        hinder=count(Effect.HINDER) + bought.hinder,
        disarm=Effect.DISARM in cell.effects or is_special or bought.disarm,
        top_tier=bought.top_tier,
        beside_disarm=bought.beside_disarm,
    )


def _tier(margin: int) -> Gains:
    """The reward of the effect `tiers`."""
    if margin >= TOP_TIER:
        return Gains(top_tier=True)
    return Gains(boost=2) if margin >= SECOND_TIER else Gains(hinder=1)


def _spent(margin: int) -> Gains:
    """What the effect `spend margin` buys: impede costs 1, position 2 and a disarm 3."""
    if margin >= IMPEDE_COST + POSITION_COST + DISARM_COST:
        return Gains(boost=2, hinder=1, disarm=True)
    if margin >= DISARM_COST:
        rest = _spent(margin - DISARM_COST)
        return Gains(top_tier=True, beside_disarm=(rest.boost, rest.hinder))
    if margin >= POSITION_COST:
        return Gains(boost=2)
    return Gains(hinder=1) if margin >= IMPEDE_COST else Gains()


def advance(ruleset: Ruleset, before: Standing, rolled: Pair[bool], won: Pair[Gains]) -> Standing:
    """Applies both sides' gains at once, and spends the edge that was pending."""
    edge_waits = system_of(ruleset).edge_waits

    def strikes(side: Side) -> int:
        left = max(0, before.strikes[side] + won[side].healing - won[other(side)].damage)
        return left if ruleset.options.no_cap else min(left, before.full[side])

    def edge(side: Side) -> int:
        unspent = before.edge[side] if edge_waits and not rolled[side] else 0
        return ruleset.bound_edge(unspent + won[side].boost - won[other(side)].hinder)

    return Standing(both(strikes), before.full, both(edge))


def ends(ruleset: Ruleset, standing: Standing, last_of_round: bool) -> bool:
    """Whether the conflict is over after an exchange."""
    return standing.decided and (last_of_round or ruleset.options.sudden_death)
