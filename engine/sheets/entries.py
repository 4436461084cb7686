"""Reads stats as people write them, in a typed list or the cells of a table."""

import re
from collections.abc import Iterable

from engine import limits
from engine.errors import BadInput
from engine.parsing import parse_text
from engine.sheets.numbers import VALUE, written_number
from engine.sheets.scores import SURELY_A_MODIFIER, Labelled, with_scores_labelled
from engine.sheets.stats import ABILITIES, Stat, ability_modifier, stat_key, stat_name

_LONGEST_LINE = 10_000

_NUMBER = r"[+-]? ?[0-9]+(?:\.[0-9]+)?"
_SCORE_AND_MODIFIER = re.compile(r"[0-9]* ?\(([+-] ?[0-9]+|0)\)")
_KIND = re.compile(r"(.+?) \(?(score|mod|modifier|bonus)\)?")
_ENTRIES = (
    re.compile(r"(?P<name>[^:=]+?) ?[:=] ?(?P<value>.+)"),
    re.compile(rf"(?P<name>\D+?) (?P<value>[0-9]+ ?\({_NUMBER}\))"),
    re.compile(rf"(?P<name>.+?) ?\((?P<value>{_NUMBER})\)"),
    re.compile(rf"(?P<name>.+?)(?: |(?=[+-]))(?P<value>{_NUMBER})"),
    re.compile(rf"(?P<value>{_NUMBER}) (?:to )?(?P<name>.+)"),
)
_RUN_ON = re.compile(
    r"(?:[^\d+:=]+[+-][0-9]+|(?i:str|dex|con|int|wis|cha)[a-zA-Z]*:? [0-9]+(?: ?\([+-][0-9]+\))?)"
    r"(?: |$)"
)


class Ambiguous(BadInput):
    """The value could be read in two ways, so that even an import must stop and ask."""


def read_stat(label: str, value: str) -> Stat:
    """One stat, from a label such as `dex score` and a value such as `+5`, `5.0` or `14 (+2)`."""
    name, kind = stat_name(label), ""
    if (named := _KIND.fullmatch(name)) and (named[2] != "score" or _is_ability(named[1])):
        name, kind = named.groups()
    text = parse_text.plain(value[:50])
    if both := _SCORE_AND_MODIFIER.fullmatch(text):
        text, kind = both[1], "modifier"
    elif bracketed := re.fullmatch(r"\(([0-9]{1,9})(?:\.0+)?\)", text):
        # Accountants' brackets mean a minus; a stat block's do not.
        raise BadInput(f"{name} {text} could be +{bracketed[1]} or -{bracketed[1]}. Give its sign.")
    if not (written := written_number(text)):
        raise BadInput(
            f"{name} must be a whole number, like +5 or -1, not {parse_text.quoted(value)}."
        )
    sign, size = written
    number = -size if sign == "-" else size
    if kind == "score":
        return Stat(name, ability_modifier(parse_text.within(number, f"{name} score", 1, 99)))
    if not kind and not sign and number > SURELY_A_MODIFIER and _is_ability(name):
        raise Ambiguous(
            f"{name} {number} is ambiguous: it could be a score or a modifier. "
            f"Call it “{name} score” or “{name} modifier”."
        )
    return Stat(name, parse_text.within(number, name, -limits.MODIFIER, limits.MODIFIER))


def is_value(text: str) -> bool:
    text = parse_text.plain(text[:50])
    return bool(VALUE.fullmatch(text) or _SCORE_AND_MODIFIER.fullmatch(text))


def split_entries(text: str) -> list[Labelled]:
    """The labels and values in `attack +5, tech: 3; wis save = -1`."""
    if len(text) > _LONGEST_LINE:
        raise BadInput(f"A list of stats can be {_LONGEST_LINE:,} characters at most.")
    entries = (parse_text.plain(entry) for entry in re.split(r"[,;\n]", text))
    return [pair for entry in entries if entry for pair in _pairs(entry)]


def parse_stats(text: str) -> tuple[Stat, ...]:
    """A typed list, refused whole if any of it cannot be read."""
    stats: dict[str, Stat] = {}
    for label, value in with_scores_labelled(split_entries(text)):
        stat = read_stat(label, value)
        check_agrees(stats.setdefault(stat_key(stat.name), stat), stat)
    return tuple(stats.values())


def check_agrees(first: Stat, second: Stat) -> None:
    if first.modifier != second.modifier:
        raise Ambiguous(
            f"{first.name} is given twice, as {first.modifier:+} and {second.modifier:+}. Keep one."
        )


def write_stats(stats: Iterable[Stat]) -> str:
    """One stat on each line, as `parse_stats` reads them: the text for an edit form."""
    return "\n".join(f"{stat.name}: {stat.modifier:+}" for stat in stats)


def _pairs(entry: str) -> list[Labelled]:
    entry = re.sub(r"^[*•·-] (?=\D)|\.$", "", entry)
    if len(entry) <= 500:
        run_on = _RUN_ON.findall(entry)
        if len(run_on) > 1 and "".join(run_on) == entry:
            return [pair for part in run_on for pair in _pairs(part.strip())]
        # A dash between spaces is as often a divider as a minus.
        if dashed := re.fullmatch(r"([^:=]+) - ([0-9]+)", entry):
            raise Ambiguous(
                f"Write {parse_text.quoted(entry)} with +{dashed[2][:9]} or -{dashed[2][:9]}."
            )
        for shape in _ENTRIES:
            match = shape.fullmatch(entry)
            if match and (shape is _ENTRIES[0] or not re.search(r" [0-9]+\b", match["name"])):
                return [(match["name"].removesuffix(" -"), match["value"])]
    raise BadInput(
        f"{parse_text.quoted(entry)} is not a name and one number. "
        "Write stats like attack +5, tech +3."
    )


def _is_ability(name: str) -> bool:
    return name in ABILITIES or name in ABILITIES.values()
