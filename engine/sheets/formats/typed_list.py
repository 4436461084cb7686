"""A typed list in a text file: `attack +5, tech +3`, with optional `name:` and `gear:` lines."""

import re

from engine import limits
from engine.errors import BadInput, located
from engine.parsing import parse_text
from engine.sheets.builder import Imported
from engine.sheets.entries import split_entries
from engine.sheets.markdown import plain_text
from engine.sheets.written import WrittenBuilder, as_save, finish_written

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
            f"Stat blocks or a typed list can be {limits.SHEET_LIST:,} characters at most, "
            "and a table needs a name column."
        )
    lines = {
        number: " ".join(plain_text(line).split())
        for number, line in enumerate(text.split("\n"), 1)
        if line.strip() and not line.lstrip().startswith(("#", "//"))
    }
    has_stat = any(_A_STAT.search(parse_text.plain(line)) for line in lines.values())
    if not has_stat or _TABLE_HEADER.fullmatch(lines[min(lines)]):
        return []
    builders: list[WrittenBuilder] = []
    saves = _SavesHeading()
    for number, line in lines.items():
        with located(place := f"Line {number}"):
            gear, section = _GEAR.fullmatch(line), _SECTION.match(line)
            if not gear and not section and (named := _named(line, first=not builders)):
                builders.append(WrittenBuilder(named[1]))
                line, saves = named[2], _SavesHeading()
            builders = builders or [WrittenBuilder(name)]
            if gear:
                builders[-1].add_written_gear(gear[1])
                saves = _SavesHeading()
                continue
            if section:
                line = line[section.end() :]
                saves = _SavesHeading(number, alone=not line) if section[1] else _SavesHeading()
            among_saves = saves.covers(number, line)
            for label, value in split_entries(line):
                builders[-1].write(place, as_save(label) if among_saves else label, value)
    return finish_written(builders)


class _SavesHeading:
    """Tracks the lines under a Saves heading: its own or, if it is alone, those up to a gap."""

    def __init__(self, heading: int | None = None, *, alone: bool = False) -> None:
        self._last, self._alone = heading, alone
        self._spacing: int | None = None

    def covers(self, number: int, line: str) -> bool:
        """Whether this line's stats are saves. Call it for each line in turn."""
        if self._last is None:
            return False
        if step := number - self._last:
            # Text pasted from a page can have an empty line after every line.
            self._spacing = self._spacing or step
            if step > self._spacing:
                self._last = None
                return False
        self._last = number if self._alone or line.endswith(",") else None
        return True


def _named(line: str, *, first: bool) -> re.Match[str] | None:
    """A character's name, and the stats after it."""
    title = _TITLE.fullmatch(line) if first else None
    return _NAME.fullmatch(line) or _NAME_AND_STATS.fullmatch(line) or title
