"""A typed list in a text file: `attack +5, tech +3`, with optional `name:` and `gear:` lines."""

import re

from engine import limits
from engine.errors import BadInput, located
from engine.parsing import parse_text
from engine.sheets.draft import Draft, Imported, finish_written
from engine.sheets.entries import split_entries
from engine.sheets.stats import ABILITIES, stat_key

TITLE = "a typed list (attack +5, tech +3)"

_NAME = re.compile(r"(?:name|character) ?[:=] ?([^,;]+)[,;]?(.*)", re.IGNORECASE)
_NAME_AND_STATS = re.compile(r"([^,;:=+]+): ?([^\W\d][^,;:=+]*[+-] ?[0-9].*)")
_TITLE = re.compile(r"([^\d,;:=]+):?()")
_GEAR = re.compile(r"(?:gear|equipment|powers) ?[:=](.*)", re.IGNORECASE)
_SECTION = re.compile(
    r"(?:(saves|saving throws)|skills|attacks|abilities|stats|modifiers)"
    r"(?::? |:|$)(?![-+\d]| [-+\d])",
    re.IGNORECASE,
)
_TABLE_HEADER = re.compile(r"[^\d:=,;]+([,;][^\d:=,;]*)+")
_A_STAT = re.compile(r"[^\W\d]\)? ?[ :=(+-][ (+-]{0,3}[0-9]|^[+-][0-9]+ \w|[:=] ?[+-]?[0-9]")


def read(text: str, name: str) -> list[Imported]:
    """The characters in a list, or none if the text is not one."""
    if len(text) > limits.SHEET_LIST:
        raise BadInput(
            f"A typed list can be {limits.SHEET_LIST:,} characters at most, "
            "and a table needs a name column."
        )
    lines = {
        number: " ".join(line.split())
        for number, line in enumerate(text.split("\n"), 1)
        if line.strip() and not line.lstrip().startswith(("#", "//"))
    }
    has_stat = any(_A_STAT.search(parse_text.plain(line)) for line in lines.values())
    if not has_stat or _TABLE_HEADER.fullmatch(lines[min(lines)]):
        return []
    drafts: list[Draft] = []
    suffix = ""
    for number, line in lines.items():
        with located(f"Line {number}"):
            gear, section = _GEAR.fullmatch(line), _SECTION.match(line)
            if not gear and not section and (named := _named(line, first=not drafts)):
                drafts.append(Draft(named[1]))
                line, suffix = named[2], ""
            drafts = drafts or [Draft(name)]
            if gear:
                drafts[-1].add_written_gear(gear[1])
                continue
            if section:
                line, suffix = line[section.end() :], " save" if section[1] else ""
            for label, value in split_entries(line):
                drafts[-1].add_written(label + suffix * _lacks_save(label), value)
    return finish_written(drafts)


def _named(line: str, *, first: bool) -> re.Match[str] | None:
    """A character's name, and the stats after it."""
    title = _TITLE.fullmatch(line) if first else None
    return _NAME.fullmatch(line) or _NAME_AND_STATS.fullmatch(line) or title


def _lacks_save(label: str) -> bool:
    """Under the heading Saves, `dex +4` is a save and not a check."""
    return stat_key(label) in ABILITIES.values()
