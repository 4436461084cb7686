"""Tells ability scores from modifiers, by the numbers that stand beside them."""

import re
from collections.abc import Sequence

from engine.parsing import parse_text
from engine.sheets.numbers import written_number
from engine.sheets.stats import ABILITIES, stat_key

SURELY_A_MODIFIER = 5
"""An ability alone with no sign and no more than this is a modifier: spreadsheets drop the plus."""

Labelled = tuple[str, str]
"""A label and a value, as they were written."""

_ABILITY = re.compile(rf"({'|'.join(ABILITIES.values())})(?: (score|mod|modifier|bonus))?")
_WITH_MODIFIER = re.compile(r"[0-9]+ ?\(")


def are_scores(entries: Sequence[Labelled]) -> bool:
    """Whether there are six unsigned abilities, most over 5, or one written `12 (+1)`."""
    abilities = _abilities(entries)
    bare = [
        number for _, kind, value in abilities.values() if not kind and (number := _unsigned(value))
    ]
    high = sum(number > SURELY_A_MODIFIER for number in bare)
    return (len(bare) == len(ABILITIES) and 2 * high > len(bare)) or any(
        _WITH_MODIFIER.match(value) for _, _, value in abilities.values()
    )


def with_scores_labelled(
    entries: Sequence[Labelled], *, among_scores: bool = False
) -> list[Labelled]:
    """The entries, with each unsigned ability that is plainly a score labelled as one."""
    abilities = _abilities(entries)
    kinds = {(name, kind) for name, kind, _ in abilities.values()}
    # A sign or a zero shows that this character is written in modifiers, whatever the others are.
    signed = any(
        not kind and value.startswith(("+", "-", "0")) for _, kind, value in abilities.values()
    )
    labelled = any(kind == "score" for _, kind in kinds)
    scores = are_scores(entries) or ((among_scores or labelled) and not signed)
    result = list(entries)
    for at, (name, kind, value) in abilities.items():
        if kind or not (number := _unsigned(value)) or (name, "score") in kinds:
            continue
        beside_its_modifier = any((name, word) in kinds for word in ("mod", "modifier", "bonus"))
        if scores or (beside_its_modifier and number > SURELY_A_MODIFIER):
            result[at] = f"{entries[at][0]} score", value
    return result


def _abilities(entries: Sequence[Labelled]) -> dict[int, tuple[str, str, str]]:
    """For the index of each ability: its name, any word such as `score`, and its value."""
    return {
        at: (match[1], match[2] or "", parse_text.plain(value[:50]))
        for at, (label, value) in enumerate(entries)
        if (match := _ABILITY.fullmatch(stat_key(label)))
    }


def _unsigned(value: str) -> int:
    """The value if it is a whole number written with no sign, or else 0."""
    sign, number = written_number(value) or ("", 0)
    return 0 if sign else number
