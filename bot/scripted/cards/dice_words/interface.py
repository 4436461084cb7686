"""All that the cards ask about how a roll, a target or a reward is put into words."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.kit.text import escape, listed, signed
from engine.scripted.exchange import Gains
from engine.scripted.rolls import Roll
from engine.scripted.ruleset import Cell, Effect, Ruleset


class NamedBonus(NamedTuple):
    """A part of a roll that is not the member's own number, such as gear or help."""

    source: str
    amount: int
    in_successes: bool = False

    @property
    def size(self) -> str:
        return f"{signed(self.amount)}s" if self.in_successes else signed(self.amount)

    def __str__(self) -> str:
        return f"{self.size} {escape(self.source)}"


class Edges(NamedTuple):
    """Where the edge on a roll comes from."""

    cell: int = 0
    pending: int = 0
    granted: int = 0


class DiceWords(ABC):
    """The words for one kind of dice. Every method returns Markdown."""

    strikes: str
    """What the score is counted in."""
    number: str
    """What a member's number is called."""
    number_hint: str
    proposal_hint: str
    """The hint in the field in which an actor asks to roll another number."""
    gear_hint: str
    by_the_book: str
    """Where the starting strikes come from, with no length."""
    edge_hint: str
    """A menu's explanation of what edge is."""
    next_roll: str
    """What pending edge waits for: `next roll`."""
    one_roll: str
    """The name of the contest that settles everything at once."""
    help_bonus: str
    lower_roll_loses: str
    tier_label: str
    """The label of the button for the top reward that is not a disarm."""
    tier_taken: str

    @abstractmethod
    def amount(self, strikes: int) -> str:
        """A number of strikes as a sentence says it: `a strike`."""

    @abstractmethod
    def score(self, strikes: int) -> str:
        """A number of strikes in figures: `1 strike`."""

    @abstractmethod
    def modifier(self, number: int) -> str:
        """A member's number, with its sign or its unit."""

    @abstractmethod
    def edge(self, edge: int) -> str:
        """An amount of edge, by name."""

    @abstractmethod
    def edge_meaning(self, edge: int) -> str:
        """What an amount of edge does to the dice, if its name does not say."""

    @abstractmethod
    def to_roll(self, number: int, note: str, bonuses: Sequence[NamedBonus], edges: Edges) -> str:
        """What is about to be rolled. `note` follows the member's own number."""

    @abstractmethod
    def total(self, roll: Roll) -> str:
        """All that is shown of a hidden foe's roll."""

    @abstractmethod
    def roll(self, roll: Roll, stat: str, bonuses: Sequence[NamedBonus], edges: Edges) -> str:
        """A roll's total, its dice, and the bonuses that went into it."""

    @abstractmethod
    def dice_kept(self, roll: Roll) -> str:
        """What edge did to a roll, to follow the name of whoever made it."""

    @abstractmethod
    def missed_target(self, cell: Cell, roll: Roll) -> int | None:
        """The total that a lone roll fell short of, where that is worth saying."""

    @abstractmethod
    def edge_won(self, won: Gains) -> list[str]:
        """What a winner did to each side's edge, as phrases to follow their name."""

    def rewards(self, won: Gains) -> Iterator[str]:
        """Sentences for what was won besides strikes, for `Pairing.fill` to put names in."""
        deeds = self.edge_won(won)
        if won.disarm:
            deeds.append("earned a disarm")
        if won.top_tier:
            deeds.append("earned a choice of rewards")
        if deeds:
            yield f"{{name}} {listed(deeds)}."

    @abstractmethod
    def tier_offer(self, won: Gains, ruleset: Ruleset) -> str:
        """The two rewards to choose between, to follow the name of their winner."""

    @abstractmethod
    def outcome(self, effects: Sequence[Effect]) -> str:
        """What success will bring, as a clause for `Pairing.fill`. It may be empty."""

    @abstractmethod
    def stakes(self, cell: Cell, effects: Sequence[Effect], margins: range | None) -> Iterator[str]:
        """Sentences for what a roll can win, for `Pairing.fill` to put names in.

        `margins` is None where they have no limit, or would give away a hidden foe's modifier.
        """

    @abstractmethod
    def uses(self, effects: Sequence[Effect]) -> list[str]:
        """What an action with these effects is good for, besides hitting."""

    @abstractmethod
    def cell_meaning(self, cell: Cell) -> str:
        """What an action needs and gets, told to whoever chose it: `win → regain a strike`."""

    @abstractmethod
    def rules_notes(self, ruleset: Ruleset) -> Iterator[str]:
        """The lines that follow a ruleset's table."""
