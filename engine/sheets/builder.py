"""A character that is being imported, and what had to be left out of it."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, replace

from engine import limits
from engine.errors import BadInput
from engine.parsing import parse_text
from engine.scripted.gear import Item
from engine.sheets.character import Character, sheet_gear
from engine.sheets.entries import check_agrees
from engine.sheets.stats import Stat, stat_key, stat_name

MOST_NOTES = 50
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")


@dataclass(frozen=True)
class Imported:
    """A character that was read from a file, with notes on what was left out."""

    character: Character
    skipped: tuple[str, ...] = ()
    """Plain sentences for the preview: what was left out or changed, and why."""

    def with_notes(self, notes: Iterable[str]) -> "Imported":
        skipped = [*self.skipped, *(printable_line(note, 300) for note in notes)]
        if len(skipped) > MOST_NOTES:
            skipped[MOST_NOTES - 1 :] = ["More was skipped than can be listed."]
        return replace(self, skipped=tuple(skipped))


class SheetBuilder:
    """Collects a character's stats, gear and notes. Every format fills one, within the limits."""

    def __init__(self, name: str) -> None:
        self._stats: dict[str, Stat] = {}
        self._gear: dict[str, Item] = {}
        self._gear_offered = 0
        self._skipped: dict[str, None] = {}
        self.name = self._cut_to_fit(name, limits.NAME)
        if not self.name:
            raise BadInput("A character in this file has no name. Give it one.")

    def skip(self, note: str) -> None:
        """Notes, for the preview, something that was left out or changed."""
        if len(self._skipped) <= MOST_NOTES:
            self._skipped[note] = None

    def skip_first(self, note: str) -> None:
        """Adds a note above the others, where a long list cannot crowd it out."""
        self._skipped = {note: None} | self._skipped

    def add(self, name: str, modifier: int) -> None:
        """Adds a stat. A second of that name with another modifier is kept as `dagger (2)`."""
        try:
            name = stat_name(self._cut_to_fit(name, limits.STAT_NAME))
            parse_text.within(modifier, name, -limits.MODIFIER, limits.MODIFIER)
        except BadInput as refusal:
            return self.skip(str(refusal))
        stat, copy = Stat(name, modifier), 1
        while self._stats.get(stat_key(stat.name), stat).modifier != modifier:
            copy += 1
            stat = Stat(with_copy_number(name, copy, limits.STAT_NAME), modifier)
        return self._keep(stat)

    def add_weapon(self, name: str) -> None:
        """Adds gear with no bonus, since the weapon's attack stat already counts its magic."""
        name = re.sub(r"\(?[+−-] ?[0-9]+\)?|[,;]", " ", printable_line(name, 100))
        self.add_written_gear(printable_line(name, limits.ITEM_NAME))

    def add_written_gear(self, text: str) -> None:
        for entry in re.split(r"[,;\n]", text, maxsplit=MOST_NOTES):
            self._gear_offered += 1
            if self._gear_offered > MOST_NOTES:
                self.skip("The rest of the gear was not read.")
                return
            try:
                items = sheet_gear(entry)
            except BadInput as refusal:
                self.skip(str(refusal))
                continue
            for item in items:
                if str(item).lower() in self._gear or len(self._gear) < limits.ITEMS:
                    self._gear[str(item).lower()] = item
                else:
                    self.skip(f"{item.name} is not in the gear, which holds {limits.ITEMS} pieces.")

    def finish(self) -> Imported:
        character = Character(self.name, tuple(self._stats.values()), tuple(self._gear.values()))
        return Imported(character).with_notes(self._skipped)

    def _keep(self, stat: Stat) -> None:
        check_agrees(self._stats.setdefault(stat_key(stat.name), stat), stat)
        if len(self._stats) > limits.STATS:
            raise BadInput(f"{self.name} has more than the limit of {limits.STATS} stats.")

    def _cut_to_fit(self, name: str, limit: int) -> str:
        shortened = printable_line(name, limit)
        if len(name) > limit and shortened != printable_line(name, limit + 1):
            self.skip(f"The name “{shortened}” was cut to {limit} characters.")
        return shortened


def check_character_count(characters: int) -> None:
    if characters > limits.SHEET_CHARACTERS:
        raise BadInput(f"A file can hold {limits.SHEET_CHARACTERS:,} characters at most. Split it.")


def with_copy_number(name: str, copy: int, limit: int) -> str:
    mark = f" ({copy})"
    return name[: limit - len(mark)].rstrip() + mark


def printable_line(text: str, limit: int) -> str:
    """Text from a file as one printable line, cut to fit."""
    if text.isascii() and text.isprintable():
        return " ".join(text[: 4 * limit].split())[:limit].rstrip()
    text = _COLOUR_CODE.sub("", text[: 4 * limit])
    text = unicodedata.normalize("NFC", parse_text.line(text, "Text", 4 * limit))
    return text[:limit].rstrip()
