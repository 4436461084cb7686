"""Reads lists of totals, such as `Dex +3, Wis +2` and `+4 Strength, +3 Constitution`."""

import re
from collections.abc import Callable

from engine.sheets.fifth_edition import SECOND_DIGIT, signed
from engine.sheets.formats.stat_blocks.ledger import Ledger
from engine.sheets.stats import ABILITIES, SKILLS, Stat

StatNamed = Callable[[str], str | None]
"""Gives the stat that a name in a list means, or None if the name does not belong there."""

# A dash between spaces is as often a divider as a minus, so `Stealth - 5` is not read.
TOTAL = rf"(?:\+\s?|-)[0-9]{{1,2}}(?![0-9]|d[0-9]|{SECOND_DIGIT})"
_SPLIT_OFF = re.compile(rf"(?<=[0-9]){SECOND_DIGIT}")
_REMARK = r"(?P<remark>\s?\([^()]{0,150}\))?"
_NAME_FIRST = re.compile(
    rf"\s?(?:and\s)?(?P<name>[^\W\d][^\d+]{{0,50}}?)\s?(?:\((?P<bracketed>{TOTAL})\)"
    rf"|(?P<total>{TOTAL})){_REMARK}[\s.:•·]*"
)
_TOTAL_FIRST = re.compile(
    rf"\s?(?:and\s)?(?P<total>{TOTAL})\s?(?:to\s)?(?P<name>[^\W\d][^\d+(-]{{0,50}}){_REMARK}\s?"
)
_BETWEEN_COMMAS = re.compile(r"(?:\([^()]{0,150}\)|[^,;])+")
_SKILLS = {name.replace(" ", ""): name for name in SKILLS}
_LIKE_A_SKILL = 80
"""The likeness, out of 100, at which an unknown name may be a familiar skill misspelt."""


def read_list(ledger: Ledger, start: int, end: int, stat_named: StatNamed) -> bool:
    """Records the totals in a stretch of the block, and tells whether it was all understood."""
    understood = True
    for part in _BETWEEN_COMMAS.finditer(ledger.text, start, end):
        if re.fullmatch(r"(?i)[\s.:-]*(none[\s.]*)?", part[0]):
            continue
        entries = _entries(part[0], _NAME_FIRST) or _entries(part[0], _TOTAL_FIRST)
        stats = [stat for entry in entries if (stat := stat_named(entry["name"]))]
        is_cut_short = _SPLIT_OFF.match(ledger.text, part.start() + len(part[0].rstrip()))
        if not entries or len(stats) < len(entries) or is_cut_short:
            ledger.report(*part.span())
            understood = False
            continue
        for stat, entry in zip(stats, entries, strict=True):
            ledger.state(stat, signed(entry["total"] or entry["bracketed"]))
            if entry["remark"]:
                remark = " ".join(entry["remark"].split())
                ledger.builder.skip(f"“{remark}” is not applied to {stat}.")
    ledger.mark_read(start, end)
    return understood


def ability_named(name: str) -> str | None:
    letters = _letters(name)
    return letters if letters in ABILITIES.values() else ABILITIES.get(letters)


def save_named(name: str) -> str | None:
    ability = ability_named(re.sub("(saves?|savingthrows?)$", "", _letters(name)))
    return f"{ability} save" if ability else None


def skill_named(name: str) -> str | None:
    """A familiar skill however it is spaced, or a skill of the block's own, such as Sailing."""
    from rapidfuzz import fuzz

    letters, words = _letters(name), name.strip(" \n:.=-").split()
    if letters in _SKILLS:
        return _SKILLS[letters]
    written = " ".join(words).lower()
    if Stat(written, 0).kind == "skill":
        return written
    misspelt = any(fuzz.partial_ratio(letters, skill) >= _LIKE_A_SKILL for skill in _SKILLS)
    is_a_name = name[0].isupper() and len(words) <= 3 and not save_named(name)
    return written if is_a_name and not misspelt else None


def _letters(name: str) -> str:
    return "".join(filter(str.isalpha, name.lower()))


def _entries(text: str, pattern: re.Pattern[str]) -> list[re.Match[str]]:
    """The entries that make up the whole text. If anything is left over, there are none."""
    entries, position = [], 0
    while position < len(text):
        if not (entry := pattern.match(text, position)):
            return []
        entries.append(entry)
        position = entry.end()
    return entries
