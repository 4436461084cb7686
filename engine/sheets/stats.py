"""Named modifiers, and finding one by what somebody typed."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from engine import limits
from engine.errors import BadInput
from engine.parsing import parse_text

ABILITIES = {
    "str": "strength",
    "dex": "dexterity",
    "con": "constitution",
    "int": "intelligence",
    "wis": "wisdom",
    "cha": "charisma",
}
SKILLS = {
    "acrobatics": "dex",
    "animal handling": "wis",
    "arcana": "int",
    "athletics": "str",
    "deception": "cha",
    "history": "int",
    "insight": "wis",
    "intimidation": "cha",
    "investigation": "int",
    "medicine": "wis",
    "nature": "int",
    "perception": "wis",
    "performance": "cha",
    "persuasion": "cha",
    "religion": "int",
    "sleight of hand": "dex",
    "stealth": "dex",
    "survival": "wis",
}
"""The skills of fifth edition, and the ability that each usually uses."""

_OTHER_SKILLS = re.compile(
    "(.* )?lore|piloting|technology|computers|crafting|diplomacy|occultism|society|thievery"
)
_ABBREVIATIONS = ABILITIES | {
    "atk": "attack",
    "init": "initiative",
    "fort": "fortitude",
    "ref": "reflex",
}
_SPELLINGS = (
    (r"\bsaving throws?\b|\bsaves\b", "save"),
    (r"^save (\w+)$", r"\1 save"),
    (r" (check|skill)$", ""),
    (r"^(fortitude|reflex|will) save$", r"\1"),
)


@dataclass(frozen=True)
class Stat:
    name: str
    modifier: int

    @property
    def kind(self) -> Literal["ability", "save", "skill", "other"]:
        """The group that the stat is shown in on a long sheet, judged by its name alone."""
        key = stat_key(self.name)
        if key in ABILITIES.values():
            return "ability"
        if key.endswith(" save") or key in ("fortitude", "reflex", "will"):
            return "save"
        return "skill" if key in SKILLS or _OTHER_SKILLS.fullmatch(key) else "other"

    def __str__(self) -> str:
        return f"{self.name} {self.modifier:+}"


def ability_modifier(score: int) -> int:
    return (score - 10) // 2


@lru_cache(maxsize=4096)
def stat_name(text: str) -> str:
    """A stat's name as it is stored: lower case, without a typed list's separators."""
    visible = parse_text.line(text, "The name of a stat", limits.STAT_NAME)
    name = " ".join(re.sub(r"[,;:=_]", " ", parse_text.plain(visible).lower()).split())
    if not any(char.isalpha() for char in name):
        raise BadInput(
            f"A stat needs a name in words, like stealth, not {parse_text.quoted(text)}."
        )
    return parse_text.line(name, "The name of a stat", limits.STAT_NAME)


def stat_key(name: str) -> str:
    """The standard spelling of a stat's name: `Dex Saving Throw` gives `dexterity save`."""
    return _key(name[: 4 * limits.STAT_NAME])


@lru_cache(maxsize=4096)
def _key(name: str) -> str:
    key = " ".join(_ABBREVIATIONS.get(word, word) for word in _words(name))
    for spelling, usual in _SPELLINGS:
        key = re.sub(spelling, usual, key)
    return key


def matching_stats(stats: Sequence[Stat], text: str) -> list[Stat]:
    """The stats that `text` could mean, by the strictest reading that fits any."""
    words, key = _words(text), stat_key(text)
    if not words:
        return []
    if same := [stat for stat in stats if stat_key(stat.name) == key]:
        return same
    names = [(stat, _words(stat.name), stat_key(stat.name).split()) for stat in stats]
    begun = [
        (stat, len(full))
        for stat, written, full in names
        if _begins(written, words) or _begins(full, words) or _begins(full, key.split())
    ]
    # `tech` means technology before it means tech attack.
    whole = [stat for stat, length in begun if length == len(words)]
    return whole or [stat for stat, _ in begun]


def find_stat(stats: Sequence[Stat], text: str) -> Stat:
    """The one stat meant by a name, an abbreviation (`dex save`) or a beginning (`ste`)."""
    found = matching_stats(stats, text)
    if len(found) == 1:
        return found[0]
    if found:
        raise BadInput(
            f"{parse_text.quoted(text)} could be {_listed_with_or(found)}. Type more of the name."
        )
    close = suggest_stats(stats, text, 3) if text.strip() else ()
    cure = (
        f"Did you mean {_listed_with_or(close)}?" if close else "Check the sheet, or type a number."
    )
    raise BadInput(f"This sheet has no stat {parse_text.quoted(text)}. {cure}")


def suggest_stats(stats: Sequence[Stat], text: str, most: int = 25) -> tuple[Stat, ...]:
    """For autocomplete: sure matches, then names that hold the text, then near misses."""
    from rapidfuzz import fuzz, process

    wanted = " ".join(_words(text))
    names = [" ".join(_words(stat.name)) for stat in stats]
    holding = [stat for stat, name in zip(stats, names, strict=True) if wanted in name]
    near = process.extract(wanted, names, scorer=fuzz.WRatio, score_cutoff=70, limit=most)
    ranked = [*matching_stats(stats, text), *holding, *(stats[index] for *_, index in near)]
    return tuple(dict.fromkeys(ranked))[:most]


def _words(text: str) -> list[str]:
    text = re.sub("['’]", "", parse_text.plain(text[: 4 * limits.STAT_NAME]).lower())
    return re.findall(r"[^\s!-/:-@\[-`{-~]+", text)


def _begins(name: list[str], words: list[str]) -> bool:
    return len(words) <= len(name) and all(map(str.startswith, name, words))


def _listed_with_or(stats: Sequence[Stat]) -> str:
    names = [stat.name for stat in stats[:5]]
    if len(stats) > len(names):
        names.append("others")
    *others, last = names
    return f"{', '.join(others)} or {last}" if others else last
