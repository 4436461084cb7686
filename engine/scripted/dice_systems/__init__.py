"""The kinds of dice that a ruleset can be played with. The rules know only `DiceSystem`."""

from engine.scripted.dice_systems.d20 import D20
from engine.scripted.dice_systems.pools import Pools
from engine.scripted.dice_systems.system import DiceSystem
from engine.scripted.ruleset import DiceKind, Ruleset

SYSTEMS: dict[DiceKind, DiceSystem] = {DiceKind.D20: D20(), DiceKind.POOLS: Pools()}


def system_of(ruleset: Ruleset) -> DiceSystem:
    return SYSTEMS[ruleset.dice]
