"""What a side brings to an exchange, and the roll that it makes."""

from dataclasses import dataclass

from engine.scripted.actions import Action
from engine.sides import Side


@dataclass(frozen=True)
class Move:
    """What one side brings to an exchange."""

    action: Action
    modifier: int
    """The member's number with gear and help: a bonus to a d20, or the dice of a pool."""
    granted_edge: int = 0
    bonus_successes: int = 0
    """What gear adds to a pool that has at least tied, or reached its obstacle."""
    lost_successes: int = 0
    """What gear takes from a pool before it is compared."""
    versus: bool = False
    """This side's adjustment makes a contest of two lone rolls."""


@dataclass(frozen=True)
class Roll:
    """One side's dice as they fell."""

    faces: tuple[int, ...]
    edge: int
    modifier: int
    successes: int | None = None
    """What a pool came to, gear included. A d20 roll has none."""

    @property
    def kept(self) -> int:
        """The face of a d20 roll that counts."""
        return min(self.faces) if self.edge < 0 else max(self.faces)

    @property
    def total(self) -> int:
        """The number that is compared with the other side's, or with the obstacle."""
        return self.kept + self.modifier if self.successes is None else self.successes


@dataclass(frozen=True)
class StrikesRoll:
    """A lead's roll for their side's starting strikes."""

    seat: int
    roll: Roll
    base: int
    lenders: tuple[int, ...] = ()
    """The seats that each lent a die."""

    @property
    def strikes(self) -> int:
        return max(1, self.base + self.roll.total)


def die_address(moment: str, side: Side, number: int) -> str:
    """Where a die is drawn from the seed: `2.1.1.3` is the first side's third die at `2.1`."""
    return f"{moment}.{side + 1}.{number}"


def thrower(address: str) -> Side:
    """The side whose die has this address."""
    return 1 if address.split(".")[-2] == "2" else 0
