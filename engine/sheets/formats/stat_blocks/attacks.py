"""Reads a fifth-edition block's attacks: finds each total, then the title that stands before it."""

import re
from itertools import pairwise

from engine.sheets.fifth_edition import AN_ATTACK, add_attack, stated_totals
from engine.sheets.formats.stat_blocks.ledger import READ, Ledger

FIELD_NAMES = (
    r"armou?r\s?class|ac\b|hit\s?points|hp\b|speed|initiative|saving\s?throws|saves|skills|senses"
    r"|(?:damage\s?|condition\s?)?(?:resistances|immunities|vulnerabilities)|languages|gear"
    r"|challenge|cr(?![a-z])|proficiency\s?bonus|passive\s?perception|habitat|treasure"
)
"""The labels of the lines above a block's traits."""

_SECTION = re.compile(
    r"(?:^|(?<=[.)])\s?)(?=[A-Z])(?P<title>(?i:traits|attacks|reactions"
    r"|(?:(?:bonus|legendary|mythic|lair)\s?)?actions))(?::|$| ?(?=[A-Z]))",
    re.MULTILINE,
)
_LONGEST_TITLE = 160
_MOST_WORDS = 6
_QUALIFIER = re.compile(r"[\s.]*(\([^()]*\))$")
# Matched against reversed text, so that it runs back from the end of the title.
_WORDS_REVERSED = re.compile(
    r"(?:[0-9]\+?)?(?:[^\W\d]|[\s'’/&,-])*(?:(?<= )[1-3]\+(?![^\n\0]))?",
)
_SMALL_WORDS = {"a", "an", "and", "from", "in", "of", "or", "the", "to", "with", "&", "-"}
_ACTION_TITLE = re.compile(
    rf"(?<=[.!{READ}])\n(?P<name>[A-Z][\w'’\s-]{{1,60}}?(?:\s?\([^()]{{0,80}}\))?)[.!](?=\s|$)"
)
_OPENED_ALREADY = re.compile(rf"{AN_ATTACK.pattern}\s?\Z", re.IGNORECASE)
_ENDS_AN_ATTACK = re.compile(r"\s?(?:[,.;(]|reach|range|$)", re.IGNORECASE | re.MULTILINE)


def read_attacks(ledger: Ledger) -> None:
    """Adds each attack that has a title, and the spell attack. Other totals stay unread."""
    sections = list(_SECTION.finditer(ledger.remaining()))
    for section in sections:
        ledger.mark_read(*section.span())
    text = ledger.remaining()
    for total in stated_totals(text):
        if total.casting:
            ledger.builder.add(total.casting, total.value)
            ledger.mark_read(total.start, total.end)
            continue
        # `+2 to hit while mounted` is a bonus to some other attack.
        is_an_attack = total.opens_an_attack or _ENDS_AN_ATTACK.match(text, total.end)
        if is_an_attack and (title := _title_before(text, total.start)):
            start, name = title
            if _OPENED_ALREADY.search(text, max(0, start - _LONGEST_TITLE), start):
                continue  # In `Attack: PB + 4 to hit`, PB is part of a sum and no title.
            add_attack(ledger.builder, name, total.value)
            ledger.mark_read(start, total.end)
    text = ledger.remaining()
    for attack in AN_ATTACK.finditer(text):
        if title := _title_before(text, attack.start()):
            start, name = title
            ledger.builder.skip(f"{name} is an attack, but gives no plain total. Add it yourself.")
            ledger.mark_read(start, start + 1)
    _note_other_actions(ledger, sections)


def _note_other_actions(ledger: Ledger, sections: list[re.Match[str]]) -> None:
    text = ledger.remaining()
    bounds = pairwise([*(section.start() for section in sections), len(text)])
    names = [
        " ".join(title["name"].split())
        for section, (start, end) in zip(sections, bounds, strict=True)
        if section["title"].lower() == "actions"
        for title in _ACTION_TITLE.finditer(text, start, end)
        if _is_title_case(title["name"].partition("(")[0].split())
    ]
    if names:
        ledger.builder.skip(f"Actions with no attack roll: {', '.join(names)}.")


def _title_before(text: str, position: int) -> tuple[int, str] | None:
    """Where the title of the attack at `position` starts, and its words. None if it has none."""
    window_start = max(0, position - _LONGEST_TITLE)
    window = text[window_start:position]
    before = window.rstrip(" \n.:!-")
    gap = window[len(before) :]
    is_punctuated = bool(gap.strip())
    if "\n" in gap and not is_punctuated:
        return None
    qualifier = ""
    if bracket := _QUALIFIER.search(before):
        before, qualifier = before[: bracket.start()], " ".join(bracket[1].split())
    run = _WORDS_REVERSED.match(before[::-1])
    run_start = len(before) - run.end() if run else len(before)
    words = _title_words(before[run_start:], before[run_start - 1 : run_start], is_punctuated)
    if not 0 < len(words) <= _MOST_WORDS or not any(map(str.isalpha, "".join(words))):
        return None
    start = len(before)
    for word in reversed(words):
        start = before.rindex(word, 0, start)
    return window_start + start, " ".join([*words, qualifier]).strip()


def _title_words(run: str, mark_before: str, is_punctuated: bool) -> list[str]:
    """The title at the end of a run of words, which may begin with the end of other text."""
    *earlier_lines, last_line = run.split("\n")
    words = last_line.split()
    is_wrapped_title = (
        mark_before in (".", "!", ")", READ)
        and _is_title_case(run.split())
        and not re.match(rf"\s?(?:{FIELD_NAMES})\b", run, re.IGNORECASE)
    )
    if is_wrapped_title:
        return run.split()
    if _is_title_case(words):
        return words
    if not is_punctuated or not words or words[-1] == "damage":
        return []
    starts_a_line = bool(earlier_lines) or mark_before in ("", READ)
    if starts_a_line and (words[0][0].isupper() or last_line.islower()):
        return words
    # The sentence before the title has lost its full stop.
    return next((words[at:] for at in range(len(words)) if _is_title_case(words[at:])), [])


def _is_title_case(words: list[str]) -> bool:
    if not words or words[0] in _SMALL_WORDS or words[-1] in _SMALL_WORDS:
        return False
    return all(word in _SMALL_WORDS or not word[0].islower() for word in words)
