"""Someone's prose as a quotation on a card, cut short where the card has no room for it."""

import re
from dataclasses import replace
from functools import lru_cache
from typing import Self

from bot.kit import prose
from bot.kit.card import Card
from engine import limits
from engine.table.people import Words

_START_OF_A_POST = 280
_MOST_LINES = 60
_LONGEST_QUOTATION = 2_600
"""The longest quotation, with its escapes, so that a card can be split between two embeds."""
_ROOM_ON_A_CARD = 5_200
_LENGTHS = (limits.INTENT, 1_600, 1_200, 900, 600, 400, 200, 80)


class Quotation(str):
    """A quoted line of a card that keeps its source, so that it can be drawn shorter, or whole.

    It ends in an empty line, or some readers of Markdown would quote the rest of the card.
    """

    words: Words

    def __new__(cls, words: Words, most: int = limits.INTENT) -> Self:
        most = min(most, _START_OF_A_POST) if words.link else most
        drawings = (_for_a_card(words, min(most, length)) for length in _LENGTHS)
        quotation = super().__new__(cls, next(d for d in drawings if len(d) <= _LONGEST_QUOTATION))
        quotation.words = words
        return quotation

    @property
    def whole(self) -> str:
        """The quotation with nothing cut, for the transcript."""
        lines = [*prose.markdown_lines(prose.read(self.words.text))]
        if self.words.link:
            lines.append(f"[The post]({self.words.link})")
        return "\n" + "  \n".join(f"> {line}".strip() for line in lines) + "\n"


def quoted(words: Words) -> str:
    """A description as a line of a card, which must follow a line that says whose it is."""
    return Quotation(words) if words.text else ""


def excerpt(text: str, most: int = limits.INTENT) -> str:
    """The start of a description on one line, to go inside a sentence."""
    runs = [run._replace(text=run.text.replace("\n", " ")) for run in prose.read(text)]
    (line,) = prose.markdown_lines(prose.start_of(runs, most))
    return f"{line}…" if sum(len(run.text) for run in runs) > most else line


def with_quotations_shortened(card: Card) -> Card:
    """Shortens a card's quotations, the longest first, until Discord will take all the rest."""
    room = _ROOM_ON_A_CARD - sum(map(len, card.fine_print))
    for most in _LENGTHS:
        if sum(len(line) + 2 for line in card.lines) <= room:
            break
        lines = (Quotation(q.words, most) if isinstance(q, Quotation) else q for q in card.lines)
        card = replace(card, lines=tuple(lines))
    return card


@lru_cache(maxsize=64)
def _for_a_card(words: Words, most: int) -> str:
    runs = prose.read(words.text)
    text = "".join(run.text for run in runs)
    kept = "\n".join(text[:most].split("\n")[:_MOST_LINES])
    if cut := len(kept) < len(text):
        kept = re.sub(r"(?<=\S)\s+\S{0,20}$", "", kept) if len(kept) == most else kept.rstrip()
    lines = [*prose.markdown_lines(prose.start_of(runs, len(kept)))]
    if words.link:
        lines[-1] += f"{'… [Read on]' if cut else ' [↗ Post]'}({words.link})"
    elif cut:
        lines[-1] += "… (the rest is in the export)"
    return "".join(f"> {line or prose.GAP}\n" for line in lines)
