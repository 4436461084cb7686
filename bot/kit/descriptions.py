"""Someone's prose, set apart as a quotation. Only its paragraphs, italics and bold are kept."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple, Self

from markdown_it import MarkdownIt

from bot.kit.card import Card
from bot.kit.text import escape
from engine import limits
from engine.table.state import Words

_EMPHASIS = MarkdownIt("zero").enable(["emphasis", "escape"])
_MARKS = {"em": "*", "strong": "**"}
_LIST_MARK = re.compile(r"^(\d+(?=[.)]\s|[.)]$)|(?=[-+=]))(.)")
_GAP = "\N{ZERO WIDTH SPACE}"

_START_OF_A_POST = 280
_MOST_LINES = 60
_LONGEST = 2_600
"""A quotation with its escapes. A long card can then always be split between two embeds."""
_CARD = 5_200
_LENGTHS = (limits.INTENT, 1_600, 1_200, 900, 600, 400, 200, 80)


class _Run(NamedTuple):
    text: str
    marks: str


class Quotation(str):
    """A line of a card that keeps its source, so that it can be drawn shorter, or whole.

    An empty line ends it. Without one, some readers of Markdown would quote the rest of the card.
    """

    words: Words

    def __new__(cls, words: Words, most: int = limits.INTENT) -> Self:
        most = min(most, _START_OF_A_POST) if words.link else most
        drawings = (_for_a_card(words, min(most, length)) for length in _LENGTHS)
        quotation = super().__new__(cls, next(d for d in drawings if len(d) <= _LONGEST))
        quotation.words = words
        return quotation

    @property
    def whole(self) -> str:
        """For the transcript."""
        lines = [*_lines(_runs(self.words.text))]
        lines += [f"[The post]({self.words.link})"] if self.words.link else []
        return "\n" + "  \n".join(f"> {line}".strip() for line in lines) + "\n"


def quoted(words: Words) -> str:
    """A description as a line of a card, which must follow a line that says whose it is."""
    return Quotation(words) if words.text else ""


def fitted(card: Card) -> Card:
    """Shortens a card's quotations, the longest first, until Discord will take all the rest."""
    room = _CARD - sum(map(len, card.fine_print))
    for most in _LENGTHS:
        if sum(len(line) + 2 for line in card.lines) <= room:
            break
        lines = (Quotation(q.words, most) if isinstance(q, Quotation) else q for q in card.lines)
        card = replace(card, lines=tuple(lines))
    return card


def _for_a_card(words: Words, most: int) -> str:
    runs = _runs(words.text)
    text = "".join(run.text for run in runs)
    kept = "\n".join(text[:most].split("\n")[:_MOST_LINES])
    if cut := len(kept) < len(text):
        kept = re.sub(r"(?<=\S)\s+\S{0,20}$", "", kept) if len(kept) == most else kept.rstrip()
    lines = [*_lines(tuple(_first(runs, len(kept))))]
    if words.link:
        lines[-1] += f"{'… [Read on]' if cut else ' [↗ Post]'}({words.link})"
    elif cut:
        lines[-1] += "… (the rest is in the export)"
    return "".join(f"> {line or _GAP}\n" for line in lines)


@lru_cache(maxsize=64)
def _runs(text: str) -> tuple[_Run, ...]:
    """Stretches of plain text, each with its emphasis. A mark with no partner is plain text."""
    runs, within = [], list[str]()
    for token in _EMPHASIS.parseInline(text)[0].children or ():
        if token.nesting > 0:
            within.append(token.tag)
        elif token.nesting < 0:
            within.pop()
        else:
            marks = "".join(mark for tag, mark in _MARKS.items() if tag in within)
            runs.append(_Run("\n" if token.type == "hardbreak" else token.content, marks))
    return tuple(runs)


def _first(runs: tuple[_Run, ...], count: int) -> Iterator[_Run]:
    for run in runs:
        yield run._replace(text=run.text[: max(0, count)])
        count -= len(run.text)


def _lines(runs: tuple[_Run, ...]) -> Iterator[str]:
    """Markdown in which every mark is closed on the line that opens it."""
    line = ""
    for run in runs:
        for n, part in enumerate(run.text.split("\n")):
            if n:
                yield _not_a_list(line)
                line = ""
            if core := part.strip():
                before, _, after = part.partition(core)
                touching = run.marks and not before and line.endswith("*")
                part = f"{_GAP if touching else before}{run.marks}{escape(core)}{run.marks}{after}"
            line += part
    yield _not_a_list(line)


def _not_a_list(line: str) -> str:
    return _LIST_MARK.sub(r"\1\\\2", line.lstrip())
