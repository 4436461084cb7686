"""One exchange: both sides test, and both results apply at once."""

import itertools
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from engine.dice import Dice
from engine.scripted.actions import Action
from engine.scripted.dice_systems import system_of
from engine.scripted.rolls import Move as Move
from engine.scripted.rolls import Roll as Roll
from engine.scripted.rolls import thrower as thrower
from engine.scripted.ruleset import LONE_TARGET as LONE_TARGET
from engine.scripted.ruleset import Cell, Effect, Ruleset, Test
from engine.sides import Pair, Side, both, other, put

SPECIAL_TOTAL = 21
SPECIAL_MARGIN = 10
SECOND_TIER = 5
TOP_TIER = 10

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
        """The one side with strikes left, once it is decided."""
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
    """The winner has yet to choose between both lower tiers and a disarm."""

    def choosing(self, choice: TierChoice) -> "Gains":
        if not self.top_tier:
            return self
        if choice == "disarm":
            return replace(self, top_tier=False, disarm=True)
        return replace(self, top_tier=False, boost=self.boost + 2, hinder=self.hinder + 1)


@dataclass(frozen=True)
class Exchange:
    """An exchange as it fell."""

    moves: Pair[Move]
    before: Standing
    rolls: Pair[Roll | None]
    gains: Pair[Gains]
    ties: tuple[Pair[Roll | None], ...] = ()
    """Tied rolls that were thrown again."""

    def after(self, ruleset: Ruleset) -> Standing:
        rolled = both(lambda side: self.rolls[side] is not None)
        return advance(ruleset, self.before, rolled, self.gains)

    def choosing(self, side: Side, choice: TierChoice) -> "Exchange":
        return replace(self, gains=put(self.gains, side, self.gains[side].choosing(choice)))


def starting_strikes(modifier: int) -> int:
    return max(1, modifier)


def cells(ruleset: Ruleset, actions: Pair[Action]) -> Pair[Cell]:
    return both(lambda side: ruleset.cell(actions[side], actions[other(side)]))


def resolve(
    ruleset: Ruleset, before: Standing, moves: Pair[Move], dice: Dice, moment: str
) -> Exchange:
    """Rolls an exchange. `moment` begins each address: `2.1` is round 2, exchange 1."""
    system, tests = system_of(ruleset), cells(ruleset, (moves[0].action, moves[1].action))

    def throw(side: Side, attempt: int) -> Roll | None:
        if not tests[side].rolls:
            return None
        summed = tests[side].edge + before.edge[side] + moves[side].granted_edge
        edge = system.edge_on_roll(ruleset, summed)
        return system.throw(dice, moment, side, attempt, edge, moves[side].modifier)

    ties: list[Pair[Roll | None]] = []
    for attempt in itertools.count():
        rolled = judge(ruleset, before, moves, (throw(0, attempt), throw(1, attempt)))
        tied = tests[0].test is Test.CONTEST and margin(tests[0], rolled.rolls, 0) == 0
        if not (tied and ruleset.options.reroll_ties):
            break
        ties.append(rolled.rolls)
    return replace(rolled, ties=tuple(ties))


def judge(
    ruleset: Ruleset, before: Standing, moves: Pair[Move], thrown: Pair[Roll | None]
) -> Exchange:
    """Totals the dice that both sides have thrown, and works out what each side wins."""
    tests = cells(ruleset, (moves[0].action, moves[1].action))
    rolls = system_of(ruleset).totalled(tests, moves, thrown)
    won = both(lambda side: gains(tests[side], margin(tests[side], rolls, side)))
    return Exchange(moves, before, rolls, won)


def margin(cell: Cell, rolls: Pair[Roll | None], side: Side) -> int:
    """By how much a side beat what it rolled against; 0 where it did not roll."""
    mine, theirs = rolls[side], rolls[other(side)]
    if mine is None:
        return 0
    return mine.total - (theirs.total if cell.test is Test.CONTEST and theirs else cell.obstacle)


def gains(cell: Cell, margin: int) -> Gains:
    """What a cell gives at a margin."""
    if cell.test is Test.NONE or (cell.rolls and margin < 1):
        return Gains()
    count = cell.effects.count
    tiers = Effect.TIERS in cell.effects
    special = SPECIAL_MARGIN if cell.test is Test.CONTEST else SPECIAL_TOTAL - cell.obstacle
    return Gains(
        damage=count(Effect.HIT) + margin * count(Effect.HIT_BY_MARGIN),
        healing=count(Effect.HEAL) + margin * count(Effect.HEAL_BY_MARGIN),
        boost=count(Effect.BOOST) + 2 * (tiers and SECOND_TIER <= margin < TOP_TIER),
        hinder=count(Effect.HINDER) + (tiers and margin < SECOND_TIER),
        disarm=Effect.DISARM in cell.effects
        or (Effect.SPECIAL in cell.effects and margin >= special),
        top_tier=tiers and margin >= TOP_TIER,
    )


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
