"""What a dice expression is made of."""

import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass

_COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    ">=": operator.ge,
    ">": operator.gt,
    "<=": operator.le,
    "<": operator.lt,
}


@dataclass(frozen=True)
class StatValue:
    """A modifier that was looked up by name."""

    name: str
    modifier: int


@dataclass(frozen=True)
class Selector:
    """Picks dice: the highest (`h`) or lowest (`l`) few, or those above, below or at a number."""

    kind: str
    number: int

    @property
    def by_rank(self) -> bool:
        return self.kind in ("h", "l")

    def fits(self, value: int) -> bool:
        if self.kind == ">":
            return value > self.number
        return value < self.number if self.kind == "<" else value == self.number


@dataclass(frozen=True)
class Operation:
    """Something done to the dice that any of its selectors picks."""

    code: str
    selectors: tuple[Selector, ...]

    def __str__(self) -> str:
        return "".join(f"{self.code}{each.kind}{each.number}" for each in self.selectors)


@dataclass(frozen=True)
class Target:
    """What a die must show to be a success, such as `>=4`."""

    comparison: str
    number: int

    def is_met(self, value: int) -> bool:
        return _COMPARISONS[self.comparison](value, self.number)

    def __str__(self) -> str:
        return f"{self.comparison}{self.number}"


@dataclass(frozen=True)
class Pool:
    """Dice of one size, such as `4d6kh3`."""

    count: int
    sides: int
    operations: tuple[Operation, ...] = ()
    target: Target | None = None
    """With a target, the pool is worth its number of successes, and not its sum."""

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}{''.join(map(str, self.operations))}{self.target or ''}"


@dataclass(frozen=True)
class Term:
    """One step of a sum: an operator (none on a plain first term) and what it works with."""

    operator: str
    operand: "Pool | StatValue | Sum | str"
    """A string is a number, as it was written."""
    note: str = ""
    """What stood after the term in square brackets, such as a damage type."""


@dataclass(frozen=True)
class Sum:
    terms: tuple[Term, ...]

    def operands(self) -> Iterator[Pool | StatValue | str]:
        for term in self.terms:
            if isinstance(term.operand, Sum):
                yield from term.operand.operands()
            else:
                yield term.operand

    def pools(self) -> Iterator[Pool]:
        return (operand for operand in self.operands() if isinstance(operand, Pool))

    def __str__(self) -> str:
        return "".join(
            term.operator + _written(term.operand) + (f"[{term.note}]" if term.note else "")
            for term in self.terms
        )


@dataclass(frozen=True)
class Expression:
    sum: Sum
    label: str = ""
    remarks: tuple[str, ...] = ()
    """Notes on how Feint read anything that the writer may have meant otherwise."""

    @property
    def names_a_stat(self) -> bool:
        return any(isinstance(each, StatValue) for each in self.sum.operands())

    @property
    def dice_count(self) -> int:
        """The dice as written, before any is dropped or rolled again: 7 in `2d6+5d8`."""
        return sum(pool.count for pool in self.sum.pools())

    def __str__(self) -> str:
        """The dice and numbers without the label, as `parse_expression` reads them."""
        return str(self.sum)


def _written(operand: Pool | StatValue | Sum | str) -> str:
    if isinstance(operand, StatValue):
        return str(operand.modifier) if operand.modifier >= 0 else f"({operand.modifier})"
    return f"({operand})" if isinstance(operand, Sum) else str(operand)
