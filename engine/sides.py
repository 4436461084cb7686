"""The two sides, and pairs that hold one value for each."""

from collections.abc import Callable
from typing import Literal, TypeAlias, TypeVar

T = TypeVar("T")

Side: TypeAlias = Literal[0, 1]
Pair: TypeAlias = tuple[T, T]

SIDES: Pair[Side] = (0, 1)


def other(side: Side) -> Side:
    return 1 if side == 0 else 0


def both(value_for: Callable[[Side], T]) -> Pair[T]:
    """A pair of what the function gives for each side."""
    return value_for(0), value_for(1)


def put(pair: Pair[T], side: Side, value: T) -> Pair[T]:
    """The pair with one side's value changed."""
    return (value, pair[1]) if side == 0 else (pair[0], value)
