"""Reads a fifth-edition block's six abilities, with their modifiers and saves."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from engine.errors import BadInput
from engine.sheets.fifth_edition import SIGNED, signed
from engine.sheets.formats.stat_blocks.ledger import Ledger
from engine.sheets.scores import SURELY_A_MODIFIER
from engine.sheets.stats import ABILITIES, ability_modifier

# Small capitals come out of a PDF as `S tr`.
_NAME = "|".join(rf"{key[0]} ?{key[1:]}(?:{name[3:]})?" for key, name in ABILITIES.items())
_BONUS = rf"(?:{SIGNED}|(?<![0-9])0(?![0-9]))"
_SCORE = r"[0-9]{1,2}(?![0-9])"
_MODIFIER_LABEL = r"(?:mod(?:ifier)?s?|bonus)[.:]?\s?"
_SAVE_LABEL = r"(?:saves?|saving\s?throws?)[.:]?\s?"
_CELL = rf"({_SCORE})(?:\s?\(\s?({_BONUS})\s?\))?"
_CELL_WITHOUT_BRACKETS = rf"({_SCORE})\s?({SIGNED})"

_NAMES_ACROSS = re.compile(
    rf"(?P<names>(?:(?:{_NAME})[.:]?\s?){{6}})(?:scores?:?\s?)?"
    rf"(?P<scores>(?:{_CELL_WITHOUT_BRACKETS}\s?){{6}}|(?:{_CELL}\s?){{6}})(?<![0-9] (?=[1-9]))"
    rf"(?:(?:{_MODIFIER_LABEL}|(?<!\))(?<!\)\s))(?P<modifiers>(?:\(?{_BONUS}\)?\s?){{6}}))?"
    rf"(?:{_SAVE_LABEL}(?P<saves>(?:{_BONUS}\s?){{6}})"
    rf"|(?P<broken_saves>{_SAVE_LABEL}(?:[-+0-9]\s?){{4,30}}(?![^\n])))?",
    re.IGNORECASE,
)
_NAME_BESIDE = re.compile(
    rf"(?P<name>{_NAME})[.:]?\s?(?P<score>{_SCORE})"
    rf"(?P<bonuses>(?:\s?[(/]?\s?(?:{_MODIFIER_LABEL}|save:?\s?)?{_BONUS}\)?){{0,4}})",
    re.IGNORECASE,
)
_LONGEST_GAP = 100
"""Between two abilities there may be column headings, or the foot of a page."""


@dataclass(frozen=True)
class Ability:
    score: int
    modifier: int | None
    """As the block states it, if it does."""
    save: int | None
    understood: bool = True


@dataclass(frozen=True)
class AbilityTable:
    abilities: dict[str, Ability]
    """By the keys of `ABILITIES`."""
    spans: dict[str, tuple[int, int]]
    """Where each ability is in the text."""
    names_across: bool
    broken_saves: tuple[int, int] | None = None
    """Where there is a row of saves that does not have six."""

    @property
    def span(self) -> tuple[int, int]:
        return min(self.spans.values())[0], max(self.spans.values())[1]

    @property
    def plainly_scores(self) -> bool:
        return sum(each.score > SURELY_A_MODIFIER for each in self.abilities.values()) > 3


def ability_tables(text: str) -> list[AbilityTable]:
    """Each set of six abilities, whether their names run across the top or stand beside each."""
    return [*_with_names_across(text), *_with_names_beside(text)]


def read_abilities(ledger: Ledger) -> tuple[dict[str, int], tuple[int, int]]:
    """Records the abilities and stated saves. Gives the modifiers, and where the table is."""
    tables = ability_tables(ledger.text)
    if not tables:
        raise BadInput("Feint cannot find this stat block’s six ability scores. Paste all of it.")
    if len(tables) > 1:
        raise BadInput("Two stat blocks run together. Give each its size and type line.")
    (table,) = tables
    if table.broken_saves:
        ledger.report(*table.broken_saves)
    modifiers = {}
    for key, name in ABILITIES.items():
        ability = table.abilities[key]
        modifier = ability_modifier(ability.score)
        if not ability.understood:
            ledger.report(*table.spans[key])
            if ability.modifier != modifier:
                continue
        elif ability.modifier is not None and ability.modifier != modifier:
            modifier = ability.modifier
            ledger.builder.skip(
                f"{name} is {modifier:+}, as stated, which does not fit its {ability.score}."
            )
        if ability.understood and ability.save is not None:
            ledger.state(f"{name} save", ability.save)
        ledger.mark_read(*table.spans[key])
        modifiers[key] = modifier
    return modifiers, table.span


def _key(name: str) -> str:
    return name.replace(" ", "")[:3].lower()


def _bonuses(text: str | None) -> list[int]:
    return [signed(bonus) for bonus in re.findall(_BONUS, text or "")]


def _with_names_across(text: str) -> Iterator[AbilityTable]:
    for match in _NAMES_ACROSS.finditer(text):
        keys = [_key(name) for name in re.findall(_NAME, match["names"], re.IGNORECASE)]
        if set(keys) != ABILITIES.keys():
            continue
        cells = re.findall(rf"({_SCORE})(?:\s?\(?\s?({SIGNED}|0(?=\s?\))))?", match["scores"])
        modifiers, saves = _bonuses(match["modifiers"]), _bonuses(match["saves"])
        abilities = {}
        for column, (key, (score, beside)) in enumerate(zip(keys, cells, strict=True)):
            modifier = signed(beside) if beside else None
            abilities[key] = Ability(
                int(score),
                modifiers[column] if modifiers else modifier,
                saves[column] if saves else None,
            )
        broken_saves = match.span("broken_saves") if match["broken_saves"] else None
        spans = dict.fromkeys(keys, match.span())
        yield AbilityTable(abilities, spans, names_across=True, broken_saves=broken_saves)


def _with_names_beside(text: str) -> Iterator[AbilityTable]:
    run: dict[str, re.Match[str]] = {}
    previous_end = 0
    for match in _NAME_BESIDE.finditer(text):
        key = _key(match["name"])
        if key in run or match.start() - previous_end > _LONGEST_GAP:
            run = {}
        run[key], previous_end = match, match.end()
        if len(run) == len(ABILITIES):
            yield _table_from(run)
            run = {}


def _table_from(matches: dict[str, re.Match[str]]) -> AbilityTable:
    """Where any ability has a save, one that lacks its own is not understood."""
    most = min(2, max(len(_bonuses(match["bonuses"])) for match in matches.values()))
    abilities = {}
    for key, match in matches.items():
        bonuses = _bonuses(match["bonuses"])
        complete = len(bonuses) == 2 or most < 2
        # A lone number after the word Save is not the modifier.
        only_a_save = len(bonuses) == 1 and "sav" in match["bonuses"].lower()
        # In `14 +2 2` the save has lost its sign.
        cut_short = re.match(r" [0-9]", match.string[match.end() : match.end() + 2])
        abilities[key] = Ability(
            int(match["score"]),
            modifier=bonuses[0] if bonuses else None,
            save=bonuses[1] if len(bonuses) > 1 else None,
            understood=complete and not only_a_save and not cut_short,
        )
    spans = {key: match.span() for key, match in matches.items()}
    return AbilityTable(abilities, spans, names_across=False)
