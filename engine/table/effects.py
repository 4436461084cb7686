"""What a decision reads and writes outside its conflict, in the same transaction.

The rules only name these. `engine.store.effects` says how each kind is read or written.
"""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Load(Generic[T]):
    """Names something stored. Each kind of thing is a subclass."""

    key: Hashable


class StoreEffect:
    """Something to be written. Subclasses are frozen dataclasses."""

    def leaves(self) -> Mapping[Load[Any], object]:
        """What it changes, as later decisions of the same transaction must see it."""
        return {}
