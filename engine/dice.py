"""Dice that anyone can check: each is an HMAC of its address, keyed by a secret seed."""

import hashlib
import hmac
import itertools
import secrets
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Protocol

from engine.errors import Mismatch

_DIGESTS = 2**256


class Dice(Protocol):
    """A source of dice, handed in to the rules. The same address always gives the same face."""

    def roll(self, address: str, sides: int) -> int: ...


@dataclass(frozen=True)
class Die:
    """One die as it fell."""

    address: str
    sides: int
    face: int


class SeededDice:
    """Dice whose every face follows from the seed and the die's address."""

    def __init__(self, seed: str) -> None:
        self._key = seed.encode()

    def roll(self, address: str, sides: int) -> int:
        # Digests past the last whole multiple would favour the low faces.
        fair = _DIGESTS - _DIGESTS % sides
        digests = (
            int.from_bytes(hmac.digest(self._key, f"{address}:{attempt}".encode(), "sha256"))
            for attempt in itertools.count()
        )
        return next(digest for digest in digests if digest < fair) % sides + 1


class ShownDice:
    """The dice that a record lists for one event, to play that event again."""

    def __init__(self, dice: Iterable[Die]) -> None:
        self._unused = list(dice)

    def roll(self, address: str, sides: int) -> int:
        for die in self._unused:
            if (die.address, die.sides) == (address, sides):
                self._unused.remove(die)
                return die.face
        raise Mismatch(f"the rules call for a d{sides} at {address}, and none is listed")

    def expect_all_used(self) -> None:
        if self._unused:
            raise Mismatch("it lists a die that the rules do not call for")


def new_seed() -> str:
    return secrets.token_hex(32)


def commitment(seed: str) -> str:
    """The seed's hash, which is shown at the start so that the seed cannot be swapped later."""
    return hashlib.sha256(seed.encode()).hexdigest()


def percent(chance: float) -> str:
    """Writes a chance, never rounding a long shot to impossible or a near thing to certain."""
    if 1e-9 < chance < 0.001:
        return "<0.1%"
    if 0.999 < chance < 1 - 1e-9:
        return ">99.9%"
    return f"{chance:.1%}"


def fingerprint(committed: str) -> str:
    """A commitment as people read it: in groups of four, which a phone can wrap."""
    return " ".join(committed[start : start + 4] for start in range(0, len(committed), 4))
