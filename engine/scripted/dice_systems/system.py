"""All that the rules of a scripted conflict ask of its dice."""

from abc import ABC, abstractmethod
from collections.abc import Mapping

from engine.dice import Dice
from engine.scripted.combatant import Combatant
from engine.scripted.dice_systems.spends import PointKind, Spend
from engine.scripted.rolls import Move, Roll
from engine.scripted.ruleset import Cell, Effect, Ruleset
from engine.sides import Pair, Side


class DiceSystem(ABC):
    """What a member's number means, and how a roll is made and totalled."""

    sides: int
    """The number of faces on each die."""
    least_number: int
    most_number: int
    """The limits of a member's number."""
    effects: frozenset[Effect]
    """The effects that a ruleset's cells may have."""
    has_obstacles: bool
    """Whether each lone roll names its own obstacle, and the GM can make two of them a contest."""
    edge_waits: bool
    """Whether pending edge outlasts an exchange in which its side does not roll."""
    help_bonus: int
    """What each helper adds to the actor's number."""
    assumed_helpers: int
    """How many teammates help with every roll unasked. With none, they must offer their Help."""
    rolls_for_strikes: bool
    """Whether a side's starting strikes are rolled at Begin."""
    a_number: str
    """What a member needs before play can begin, for a refusal to name."""
    numbers_name: str
    strikes_name: str
    """What the members' numbers and the strikes are called, for the odds to name them."""
    bonus_worth_a_disarm: int
    """The mean bonus of an item whose loss outweighs the most edge that one roll can win."""
    uses_sheets: bool
    """Whether the stats of a saved character sheet can be rolled."""
    point_kinds: tuple[PointKind, ...]
    """The kinds of point that a GM can give."""

    @abstractmethod
    def read_number(self, text: str) -> int:
        """A member's number, from what someone typed."""

    @abstractmethod
    def write_number(self, number: int) -> str:
        """A member's number, as `read_number` reads it."""

    @abstractmethod
    def check_member(self, member: Combatant) -> None:
        """Refuses numbers or gear that these dice cannot be rolled with."""

    @abstractmethod
    def check_roll(self, modifier: int) -> None:
        """Refuses a number, gear included, that is too large to roll."""

    @abstractmethod
    def starting_strikes(self, modifier: int) -> int | None:
        """The strikes that a lead's number gives their side. None if they are rolled at Begin."""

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

    @abstractmethod
    def possible_rolls(self, edge: int, modifier: int) -> dict[Roll, int]:
        """One roll for each total that can be thrown, and how many equally likely ways give it."""

    @abstractmethod
    def lone_margins(self, move: Move, edge: int, obstacle: int) -> Mapping[int, int]:
        """How many equally likely throws give each margin over an obstacle."""

    @abstractmethod
    def contest_margins(self, moves: Pair[Move], edges: Pair[int]) -> Mapping[int, int]:
        """How many equally likely throws give the first side each margin over the second."""

    @abstractmethod
    def allowed_spends(self, margin: int, used: tuple[Spend, ...]) -> tuple[Spend, ...]:
        """What a point may buy on a roll with this margin, after the spends already made on it."""

    @abstractmethod
    def rethrow(self, dice: Dice, moment: str, side: Side, roll: Roll, spend: Spend) -> Roll:
        """The roll after a spend. `moment` is the spend's own, so its dice are new ones."""

    @abstractmethod
    def at_best(self, roll: Roll, spend: Spend) -> Roll | None:
        """The best that a spend could make of a roll. None if it would throw no dice."""

    def least_if_overtaken(self, roll: Roll) -> Roll:
        """The least that a roll could count for once a reroll beats it, whatever its gear."""
        return roll
