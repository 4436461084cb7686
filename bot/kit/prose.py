"""Reads the italics, bold and spoilers of someone's prose, and writes them back as safe Markdown.

All other Markdown is escaped. Each mark is closed on the line that opens it, so the prose can be
cut anywhere and a spoiler stays covered.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple

from markdown_it import MarkdownIt

from bot.kit.text import clean, escape

GAP = "\N{ZERO WIDTH SPACE}"
MOST_MARKS = 120
"""Markdown takes time to read for each mark. Prose with more than this is shown as it was typed."""

_EMPHASIS = MarkdownIt("zero").enable(["emphasis", "escape"])
_EMPHASIS_MARKS = {"em": "*", "strong": "**"}
_ANY_MARK = "\n!#$%&*+-:<=>@[\\]^_`{|}~"
_LIST_MARK = re.compile(r"(\d+(?=[.)]\s|[.)]$)|(?=[-+=]))")
# As on Discord, bars that are escaped or inside code open no spoiler.
_SPOILER = re.compile(r"\\.|```.+?```|``.+?``|`[^`]+`|\|\|(.+?)\|\|", re.DOTALL)
_SPOILER_OR_BAR = re.compile(r"\|\|(?!\|).+?\|\||\|")
_SPOILER_EDGE = "|\x01|"
"""Stands for a spoiler's bars while emphasis is read. Stored prose holds no control character."""


class Run(NamedTuple):
    """A stretch of plain text in one style."""

    text: str
    emphasis: str = ""
    """The Markdown marks that go on each side of the text."""
    spoiler: bool = False


@lru_cache(maxsize=64)
def read(text: str) -> tuple[Run, ...]:
    """The runs that make up some prose. A mark with no partner is plain text."""
    if sum(map(text.count, _ANY_MARK)) > MOST_MARKS:
        return _as_typed(text)
    runs: list[Run] = []
    open_tags: list[str] = []
    spoiler = False
    for token in _EMPHASIS.parseInline(_SPOILER.sub(_mark_edges, text))[0].children or ():
        if token.nesting > 0:
            open_tags.append(token.tag)
        elif token.nesting < 0:
            open_tags.pop()
        else:
            emphasis = "".join(mark for tag, mark in _EMPHASIS_MARKS.items() if tag in open_tags)
            content = "\n" if token.type == "hardbreak" else token.content
            first, *after_each_edge = content.split(_SPOILER_EDGE)
            runs.append(Run(first, emphasis, spoiler))
            for part in after_each_edge:
                spoiler = not spoiler
                runs.append(Run(part, emphasis, spoiler))
    return tuple(run for run in runs if run.text)


def _mark_edges(match: re.Match[str]) -> str:
    return f"{_SPOILER_EDGE}{match[1]}{_SPOILER_EDGE}" if match[1] else match[0]


def _as_typed(text: str) -> tuple[Run, ...]:
    """Prose with too many marks: no emphasis, and one spoiler from the first bars to the last.

    Each line takes time to write, so those past `MOST_MARKS` are joined into one.
    """
    *lines, last_lines = text.split("\n", MOST_MARKS)
    text = "\n".join((*lines, last_lines.replace("\n", " ")))
    before, _, rest = text.partition("||")
    covered, closed, after = rest.rpartition("||")
    if not closed:
        return (Run(text),)
    return Run(before), Run(covered, spoiler=True), Run(after)


def phrase(text: str) -> str:
    """A line such as a goal, as Markdown that shows it as typed but keeps its spoilers covered."""
    parts = _SPOILER.sub(_mark_edges, clean(text)).split(_SPOILER_EDGE)
    return _markdown([Run(part, spoiler=n % 2 == 1) for n, part in enumerate(parts)])


def split_at_bars(text: str) -> tuple[str, ...]:
    """The parts of some prose between each `|` and the next. A spoiler's bars divide nothing."""
    cuts = [found.start() for found in _SPOILER_OR_BAR.finditer(text) if found[0] == "|"]
    return tuple(text[start + 1 : end] for start, end in pairwise((-1, *cuts, len(text))))


def start_of(runs: Iterable[Run], characters: int) -> Iterator[Run]:
    """The runs, cut off after so many characters of plain text."""
    for run in runs:
        if characters > 0:
            yield run._replace(text=run.text[:characters])
        characters -= len(run.text)


def markdown_lines(runs: Iterable[Run]) -> Iterator[str]:
    line: list[Run] = []
    for text, emphasis, spoiler in runs:
        *ended, last = text.split("\n")
        for part in ended:
            yield _markdown([*line, Run(part, emphasis, spoiler)])
            line = []
        line.append(Run(last, emphasis, spoiler))
    yield _markdown(line)


def _markdown(line: list[Run]) -> str:
    written = ""
    for spoiler, runs in groupby(line, lambda run: run.spoiler):
        text = _emphasised(runs)
        written += f"||{text}||" if spoiler and text.strip() else text
    written = written.lstrip()
    if number := _LIST_MARK.match(written):
        return f"{number[0]}\\{written[number.end() :]}"
    return written


def _emphasised(runs: Iterable[Run]) -> str:
    written = ""
    for text, emphasis, _spoiler in runs:
        if core := text.strip():
            before, _, after = text.partition(core)
            if emphasis and not before and written.endswith("*"):
                before = GAP  # Otherwise two runs' marks would be read as one.
            text = f"{before}{emphasis}{escape(core)}{emphasis}{after}"
        written += text
    return written
