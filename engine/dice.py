"""Dice that anyone can check: each is an HMAC of its address, keyed by a secret seed."""

import hashlib
import hmac
import itertools
import secrets
from dataclasses import dataclass
from typing import Protocol

_DIGESTS = 2**256


class Dice(Protocol):
    """Dice are handed in. The same address always gives the same face."""

    def roll(self, address: str, sides: int) -> int: ...


@dataclass(frozen=True)
class Die:
    """One die as it fell."""

    address: str
    sides: int
    face: int


class SeededDice:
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


def new_seed() -> str:
    return secrets.token_hex(32)


def commitment(seed: str) -> str:
    """What is shown at the start, so that the seed cannot be swapped later."""
    return hashlib.sha256(seed.encode()).hexdigest()
