"""All that the rules of a scripted conflict ask of its dice."""

from abc import ABC, abstractmethod

from engine.dice import Dice
from engine.scripted.rolls import Move, Roll
from engine.scripted.ruleset import Cell, Ruleset
from engine.sides import Pair, Side


class DiceSystem(ABC):
    """What a member's number means, and how a roll is made and totalled."""

    edge_waits: bool
    """Whether pending edge outlasts an exchange in which its side does not roll."""

    @abstractmethod
    def edge_on_roll(self, ruleset: Ruleset, summed: int) -> int:
        """The edge that a roll is made with, when all its sources add up to `summed`."""

    @abstractmethod
    def throw(
        self, dice: Dice, moment: str, side: Side, attempt: int, edge: int, modifier: int
    ) -> Roll:
        """Throws one side's dice. `attempt` counts the ties that were thrown again."""

    @abstractmethod
    def totalled(
        self, tests: Pair[Cell], moves: Pair[Move], rolls: Pair[Roll | None]
    ) -> Pair[Roll | None]:
        """Both rolls with their final totals, worked out afresh from their faces."""
