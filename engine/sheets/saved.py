"""Characters as they are kept for a person: their own, and apart from those a GM's NPCs."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from engine import limits
from engine.errors import BadInput
from engine.scripted.actions import Action
from engine.scripted.gear import Item
from engine.sheets.builder import printable_line
from engine.sheets.character import Character
from engine.sheets.stats import Stat


class ListKind(StrEnum):
    """Which of a person's two lists. Each value is the name of its command."""

    CHARACTER = "character"
    NPC = "npc"

    @property
    def noun(self) -> str:
        return "NPC" if self is ListKind.NPC else "character"

    def expect_room(self, count: int) -> None:
        """Refuses if a list of this kind may not hold `count` sheets."""
        most = limits.SAVED_NPCS if self is ListKind.NPC else limits.SAVED_CHARACTERS
        if count > most:
            cure = "" if self is ListKind.NPC else " Monsters belong in /npc import."
            raise BadInput(
                f"You can keep {most:,} {self.noun}s at most, and this would make {count:,}.{cure}"
            )


@dataclass(frozen=True)
class Saved:
    """A character in one of a person's two lists."""

    id: str
    kind: ListKind
    character: Character


def folded(name: str) -> str:
    """A name without case or invisible characters, so that its spellings compare equal."""
    return printable_line(name, 2 * limits.NAME).casefold()


def matching_names(names: Iterable[str], text: str) -> list[str]:
    """The names that hold every word typed: the very name first, then those that begin so."""
    wanted = folded(text)
    keys = {name: folded(name) for name in names}
    found = [name for name, key in keys.items() if all(word in key for word in wanted.split())]
    return sorted(found, key=lambda name: (keys[name] != wanted, not keys[name].startswith(wanted)))


def fingerprint(ids: Iterable[str]) -> str:
    """A hash of a list's sheet ids, so that “delete all” cannot take a sheet added since."""
    return hashlib.sha256(" ".join(sorted(ids)).encode()).hexdigest()[:16]


def to_json(character: Character) -> dict[str, object]:
    """The shape of both a stored sheet and an exported one."""
    return {
        "name": character.name,
        "stats": {stat.name: stat.modifier for stat in character.stats},
        "gear": [
            {"name": item.name, "bonus": item.bonus, "actions": list(item.actions)}
            for item in character.gear
        ],
    }


def pack(character: Character) -> str:
    """A character as one line of JSON, as it is stored."""
    return json.dumps(to_json(character), ensure_ascii=False, separators=(",", ":"))


def unpack(text: str) -> Character:
    """Reads a character that `pack` wrote. It trusts the text: uploads go through `importing`."""
    fields = json.loads(text)
    return Character(
        fields["name"],
        tuple(Stat(name, modifier) for name, modifier in fields["stats"].items()),
        tuple(
            Item(item["name"], item["bonus"], tuple(map(Action, item["actions"])))
            for item in fields["gear"]
        ),
    )
