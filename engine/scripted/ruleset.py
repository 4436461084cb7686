"""A ruleset: what each action tests and wins against each other action, and its options."""

from dataclasses import dataclass, field
from enum import StrEnum

from engine.scripted.actions import ACTIONS, Action

MOST_EDGE = 2
LONE_TARGET = 10


class DiceKind(StrEnum):
    """The dice that a ruleset is played with. Each kind has a `DiceSystem`."""

    D20 = "d20"
    POOLS = "pools"


class Test(StrEnum):
    __test__ = False  # The game's word; pytest would collect it.

    CONTEST = "contest"
    ROLL = "roll"
    AUTO = "auto"
    NONE = "none"


class Effect(StrEnum):
    HIT = "hit"
    HEAL = "heal"
    HIT_BY_MARGIN = "hit by margin"
    HEAL_BY_MARGIN = "heal by margin"
    BOOST = "boost"
    HINDER = "hinder"
    DISARM = "disarm"
    SPECIAL = "special"
    TIERS = "tiers"
    SPEND_MARGIN = "spend margin"


@dataclass(frozen=True)
class Cell:
    """What one action does against another."""

    test: Test
    effects: tuple[Effect, ...] = ()
    edge: int = 0
    obstacle: int = LONE_TARGET
    """The total that a lone roll must beat."""

    @property
    def rolls(self) -> bool:
        return self.test in (Test.CONTEST, Test.ROLL)


@dataclass(frozen=True)
class Options:
    """The rulings that a table may change."""

    no_cap: bool = False
    sudden_death: bool = False
    reroll_ties: bool = False
    no_stacking: bool = False
    contested_attacks: bool = False
    no_helping: bool = False


@dataclass(frozen=True)
class Ruleset:
    name: str
    about: str
    table: tuple[tuple[Cell, ...], ...]
    """A row for each action and a column for each opposing one, in the order of `ACTIONS`."""
    options: Options = Options()
    deprecated: bool = False
    title: str = field(default="", compare=False)
    """What cards call the ruleset, where that is not its name."""
    dice: DiceKind = DiceKind.D20

    def cell(self, mine: Action, theirs: Action) -> Cell:
        cell = self.table[ACTIONS.index(mine)][ACTIONS.index(theirs)]
        if self.options.contested_attacks and mine is theirs is Action.ATTACK:
            return Cell(Test.CONTEST, cell.effects)
        return cell

    def bound_edge(self, edge: int) -> int:
        """An amount of edge, held within the ruleset's limit on stacking."""
        most = 1 if self.options.no_stacking else MOST_EDGE
        return max(-most, min(most, edge))
