"""A d20 plus a modifier. Edge throws more d20s, and keeps the best or the worst."""

from engine.dice import Dice
from engine.scripted.dice_systems.system import DiceSystem
from engine.scripted.rolls import Move, Roll, die_address
from engine.scripted.ruleset import MOST_EDGE, Cell, Ruleset
from engine.sides import Pair, Side

MOST_DICE = 1 + MOST_EDGE


class D20(DiceSystem):
    edge_waits = True

    def edge_on_roll(self, ruleset: Ruleset, summed: int) -> int:
        return ruleset.bound_edge(summed)

    def throw(
        self, dice: Dice, moment: str, side: Side, attempt: int, edge: int, modifier: int
    ) -> Roll:
        # Each attempt has its own block of numbers, so a change of edge moves no other die.
        first = attempt * MOST_DICE + 1
        numbers = range(first, first + 1 + abs(edge))
        faces = tuple(dice.roll(die_address(moment, side, number), 20) for number in numbers)
        return Roll(faces, edge, modifier)

    def totalled(
        self, tests: Pair[Cell], moves: Pair[Move], rolls: Pair[Roll | None]
    ) -> Pair[Roll | None]:
        return rolls
