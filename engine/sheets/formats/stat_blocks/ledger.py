"""Keeps account of a stat block's text, so that no signed number is passed over in silence."""

import re
from collections.abc import Iterable

from engine.sheets.builder import SheetBuilder

READ = "\0"
"""Stands in for each character that has been accounted for. No imported text can contain it."""

SIGNED_NUMBER = re.compile(r"[+-]\s?[0-9]+")

_DICE = r"[0-9]{0,3}d(?:4|6|8|10|12|100)(?![0-9])"
_NOT_KEPT = re.compile(
    "|".join(
        (
            rf"(?:[+-]\s?)?{_DICE}(?:\s?[+-]\s?(?:{_DICE}|[0-9]{{1,3}}))*",  # Damage and hit dice.
            rf"\+\s?[0-9]{{1,3}}(?=\s?\({_DICE})",  # Average damage: + 3 (1d6).
            r"(?:\bPB|proficiency\s?bonus)\s?:?\s?\+\s?[0-9]+",
            r"[+-]\s?[0-9]+\s?(?:(?:bonus|penalty)\s?)?(?:to\s?)?(?:(?:its|the)\s?)?"
            r"(?:AC\b|armou?r\s?class|damage|HP\b|hit\s?points)"
            r"(?!:|\s?(?:[0-9]|resist|immun|vulner))",  # Not the label of the next line.
            r"\b(?:AC|armou?r\s?class|HP|hit\s?points)\s?:?\s?[0-9]+\s?\([^()]{0,100}\)",
            r"(?:recharges?|levels?)\s?[0-9]{0,2}\s?-\s?[0-9]+",
            r"(?:\bon\sa\s|\n)[0-9]{1,2}-[0-9]{1,2}\s?[.,:]",  # The results of a die.
            r"(?<![0-9])[0-9]{1,3}-[0-9]{1,3}\s?(?:ft|feet|foot)",
        )
    ),
    re.IGNORECASE,
)
_QUOTED_AROUND = 30


class Ledger:
    """One block's text, with the parts that have been read, and the totals that they stated.

    Words in the text are divided by one space or one line break, so `\\s?` matches any gap,
    including one that was lost in copying.
    """

    def __init__(self, builder: SheetBuilder, lines: Iterable[str]) -> None:
        self.builder = builder
        self.text = "\n".join(lines)
        self.totals: dict[str, int] = {}
        self.doubted: set[str] = set()
        """The stats whose own line was not understood. They get no derived value."""
        self.unread: list[tuple[int, str]] = []
        """Where each thing that was not understood is, and its words."""
        self._contradicted: set[str] = set()
        self._characters = list(self.text)

    def remaining(self) -> str:
        """The text with `READ` over all that is accounted for. It is copied: call it sparingly."""
        return "".join(self._characters)

    def mark_read(self, start: int, end: int) -> None:
        self._characters[start:end] = (
            char if char == "\n" else READ for char in self.text[start:end]
        )

    def state(self, stat: str, total: int) -> None:
        """Records a total that the block states. If it states two, neither is kept."""
        if stat in self._contradicted:
            return
        if (earlier := self.totals.setdefault(stat, total)) != total:
            self.builder.skip(f"{stat} is given as both {earlier:+} and {total:+}.")
            self._contradicted.add(stat)
            self.doubted.add(stat)
            del self.totals[stat]

    def report(self, start: int, end: int) -> None:
        """Tells the user that a stretch of text was not understood."""
        self.unread.append((start, self.text[start:end]))
        self._quote(start, end)
        self.mark_read(start, end)

    def report_unread_numbers(self) -> None:
        """Reports each signed number that is neither read nor known to be damage or the like."""
        for recognised in _NOT_KEPT.finditer(self.remaining()):
            self.mark_read(*recognised.span())
        remaining, quoted_to = self.remaining(), 0
        for number in SIGNED_NUMBER.finditer(remaining):
            start, end = max(0, number.start() - _QUOTED_AROUND), number.end() + _QUOTED_AROUND
            self.unread.append((number.start(), remaining[start:end]))
            if number.end() > quoted_to:
                # Quoting what was read would make it seem lost too.
                start = max(start, remaining.rfind(READ, start, number.start()) + 1)
                start, quoted_to = self._whole_words(start, number, end)
                self._quote(start, quoted_to)

    def _quote(self, start: int, end: int) -> None:
        words = " ".join(self.text[start:end].split())
        self.builder.skip(f"Could not read “{words if len(words) <= 200 else words[:199] + '…'}”.")

    def _whole_words(self, start: int, number: re.Match[str], end: int) -> tuple[int, int]:
        """Narrows a quotation to the number's own line, and to whole words."""
        line_start = self.text.rfind("\n", start, number.start())
        if line_start >= 0:
            start = line_start + 1
        elif start > 0:
            start = max(start, self.text.find(" ", start, number.start()))
        line_end = self.text.find("\n", number.end(), end)
        if line_end >= 0:
            end = line_end
        elif end < len(self.text):
            end = max(number.end(), self.text.rfind(" ", number.end(), end))
        return start, min(end, len(self.text))
