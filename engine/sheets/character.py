"""A character, and the edits that its owner can make. Each edit gives a new character."""

import re
from dataclasses import dataclass, replace

from engine import limits
from engine.errors import BadInput
from engine.parsing import parse_text
from engine.scripted.gear import Item, parse_gear
from engine.sheets.entries import parse_stats
from engine.sheets.stats import Stat, find_stat, matching_stats, stat_key


@dataclass(frozen=True)
class Character:
    """A d20 sheet: a name, named modifiers and gear."""

    name: str
    stats: tuple[Stat, ...] = ()
    gear: tuple[Item, ...] = ()

    @classmethod
    def from_typed(cls, name: str, stats: str = "", gear: str = "") -> "Character":
        """A whole character from the three fields of a form."""
        return cls(_name(name)).with_stats(stats).with_gear(gear)

    @property
    def typed_gear(self) -> str:
        """The gear as a typed list, which `with_gear` reads back."""
        return ", ".join(map(str, self.gear))

    def stat(self, text: str) -> Stat:
        """The one stat that a typed name means, or a refusal that offers the likely ones."""
        return find_stat(self.stats, text)

    def stat_names(self) -> tuple[str, ...]:
        return tuple(stat.name for stat in self.stats)

    def could_mean(self, text: str) -> bool:
        return bool(matching_stats(self.stats, text))

    def look_up(self, text: str) -> tuple[str, int]:
        """The name and modifier of the stat that a word in a dice expression means."""
        stat = self.stat(text)
        return stat.name, stat.modifier

    def renamed(self, name: str) -> "Character":
        return replace(self, name=_name(name))

    def with_stats(self, text: str) -> "Character":
        """Sets the stats in a typed list. One that is already there keeps its place and name."""
        stats = {stat_key(stat.name): stat for stat in self.stats}
        for stat in parse_stats(text):
            key = stat_key(stat.name)
            stats[key] = replace(stats.get(key, stat), modifier=stat.modifier)
        if len(stats) > limits.STATS:
            raise BadInput(f"A sheet holds {limits.STATS} stats at most; this makes {len(stats)}.")
        return replace(self, stats=tuple(stats.values()))

    def without_stats(self, text: str) -> "Character":
        """Removes the stats in a list of names, such as `stealth, dex save`."""
        gone = {self.stat(name) for name in re.split(r"[,;\n]", text) if name.strip()}
        return replace(self, stats=tuple(stat for stat in self.stats if stat not in gone))

    def with_gear(self, text: str) -> "Character":
        """Replaces all the gear with a typed list."""
        return replace(self, gear=sheet_gear(text))


def _name(text: str) -> str:
    if not (name := parse_text.line(text, "A name", limits.NAME)):
        raise BadInput("A character needs a name.")
    return name


def sheet_gear(text: str) -> tuple[Item, ...]:
    """Reads the gear of a d20 sheet, on which an item has one plain bonus at most."""
    items = parse_gear(text)
    for item in items:
        if item.more:
            raise BadInput(
                f"On a sheet, {parse_text.quoted(item.name)} can have only one plain bonus, like "
                "+1 attack. Give it the rest when you join a conflict."
            )
    return items
