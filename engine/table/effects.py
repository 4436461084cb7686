"""What a decision reads and writes outside its conflict, in the same transaction.

The rules only name a load or an effect. `engine.store.effects` reads or writes each kind.
"""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Load(Generic[T]):
    """Names something stored that a rule needs to read. Each kind of thing is a subclass."""

    key: Hashable


class StoreEffect:
    """Something that a decision writes outside its conflict. Subclasses are frozen dataclasses."""

    def changed_loads(self) -> Mapping[Load[Any], object]:
        """The loads that this effect changes, for later decisions of the same transaction."""
        return {}
