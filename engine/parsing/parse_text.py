"""Reads the short things that people type: text, numbers and lengths of time."""

import re
import unicodedata
from datetime import timedelta

from engine import limits
from engine.errors import BadInput
from engine.sides import Pair, both

_DASHES = str.maketrans(dict.fromkeys("−–—‐‑‒", "-"))
_NUMBER = re.compile(r"([+-]?) ?([0-9]{1,9})")
_TIME_SPAN = re.compile(r"([0-9]{1,6}(?:\.[0-9]{1,3})?) ?([a-z]+)(?: ?,| and)? ?")
_MINUTES = {
    unit: minutes
    for units, minutes in (
        ("s sec secs second seconds", 1 / 60),
        ("m min mins minute minutes", 1),
        ("h hr hrs hour hours", 60),
        ("d day days", 24 * 60),
        ("w wk week weeks", 7 * 24 * 60),
    )
    for unit in units.split()
}
# Emoji and some scripts need the two joiners; other invisible characters only mislead.
_JOINERS = "\u200c\u200d"


def quoted(text: str) -> str:
    """Someone's input, short enough to repeat in an error."""
    return f"“{text if len(text) <= 30 else text[:29] + '…'}”"


def plain(text: str) -> str:
    """Text with ordinary digits, signs and spaces, ready to be matched."""
    return " ".join(unicodedata.normalize("NFKC", text).translate(_DASHES).split())


def line(text: str, what: str, limit: int) -> str:
    """Free text as one line, without invisible characters, refused past its limit."""
    if len(text) <= 4 * limit:
        visible = (
            char
            for char in text
            if char.isspace()
            or char in _JOINERS
            or unicodedata.category(char) not in ("Cc", "Cf", "Cs")
        )
        text = " ".join("".join(visible).split())
    if len(text) > limit:
        raise BadInput(f"{what} can be {limit} characters at most; this has {len(text)}.")
    return text


def number(text: str, what: str, low: int, high: int) -> int:
    """Reads a whole number from `low` to `high`. `what` names it in a refusal."""
    match = _NUMBER.fullmatch(plain(text))
    if not match:
        example = "+5 or -1" if low < 0 else "5"
        raise BadInput(f"{what} must be a number in digits, like {example}, not {quoted(text)}.")
    return within(int(match[1] + match[2]), what, low, high)


def within(value: int, what: str, low: int, high: int) -> int:
    """Gives the value back, or refuses it if it is outside `low` to `high`."""
    if not low <= value <= high:
        raise BadInput(f"{what} must be from {low} to {high}, not {value}.")
    return value


def modifier(text: str) -> int:
    return number(text, "A modifier", -limits.MODIFIER, limits.MODIFIER)


def strikes(text: str, called: str = "strikes", least: int = 1) -> Pair[int | None]:
    """Reads each side's strikes, which a refusal names as they are `called` in the ruleset."""
    return for_each_side(text, called.capitalize(), least, limits.STRIKES)


def for_each_side(text: str, what: str, low: int, high: int) -> Pair[int | None]:
    """Reads a number for each side: `7/5`, `7` for both, or `7/` for only the first."""
    parts = text.split("/")
    if len(parts) > 2:
        raise BadInput(f"Write {what.lower()} as one number for each side, like 7/5.")
    typed = parts[0], parts[-1]
    return both(lambda side: number(typed[side], what, low, high) if typed[side].strip() else None)


def duration(text: str) -> timedelta:
    """A length of time such as `10m`, `2 days` or `1h 30m`."""
    words = plain(text).lower()
    spans = _TIME_SPAN.findall(words)
    if not spans or _TIME_SPAN.sub("", words) or any(unit not in _MINUTES for _, unit in spans):
        raise BadInput(f"Write a length of time like 10m, 6h or 2 days, not {quoted(text)}.")
    minutes = sum(float(count) * _MINUTES[unit] for count, unit in spans)
    if minutes > timedelta(days=3650) / timedelta(minutes=1):
        raise BadInput(f"{quoted(text)} is longer than ten years.")
    return timedelta(minutes=minutes)


def deadline(text: str) -> timedelta | None:
    """The time allowed for each decision; `none` switches it off."""
    if plain(text).lower() in ("", "none", "off", "no", "never", "0"):
        return None
    span = duration(text)
    if not limits.SHORTEST_DEADLINE <= span <= limits.LONGEST_DEADLINE:
        raise BadInput(f"A deadline must be from 1 minute to {limits.LONGEST_DEADLINE.days} days.")
    return span
