"""How a struggle reads and writes saved characters."""

from dataclasses import dataclass
from typing import Any

from engine.survival.character import Survivor
from engine.table.effects import Load, StoreEffect


class SavedSurvivor(Load[Survivor]):
    key: str


@dataclass(frozen=True)
class SaveSurvivor(StoreEffect):
    survivor: Survivor

    def changed_loads(self) -> dict[Load[Any], object]:
        return {SavedSurvivor(self.survivor.id): self.survivor}
