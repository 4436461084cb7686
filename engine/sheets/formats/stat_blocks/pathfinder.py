"""Pathfinder 2e stat blocks. They state every total, so nothing is derived."""

import re
from itertools import pairwise

from engine.errors import BadInput
from engine.parsing import parse_text
from engine.sheets.builder import Imported, SheetBuilder
from engine.sheets.fifth_edition import add_attack, signed
from engine.sheets.formats.stat_blocks.ledger import READ, SIGNED_NUMBER, Ledger
from engine.sheets.formats.stat_blocks.lists import TOTAL, read_list
from engine.sheets.markdown import Line
from engine.sheets.stats import Stat, stat_key

_TITLE = re.compile(r"(?P<name>.{0,100}?)[ (-]*(?:Creature|CREATURE) ?-?[0-9]{1,2}\)?")
_SAVE = re.compile(rf"(Fort(?:itude)?|Ref(?:lex)?|Will)\s?:?\s?({TOTAL})")
_PERCEPTION = re.compile(rf"Perception\s?:?\s?({TOTAL})")
_ABILITY = re.compile(rf"(Str|Dex|Con|Int|Wis|Cha|STR|DEX|CON|INT|WIS|CHA)\s?:?\s?({TOTAL})")
_SKILLS = re.compile(
    r"Skills\s?:?(?P<list>.{0,600}?)(?=S(?:tr|TR)\s?:?\s?[+-]|Items|AC\s?[0-9]|\Z)", re.S
)
_ACTION_COST = (
    r"(?:\[[^\[\]]{0,20}\]|\(?(?i:(?:single|one|1)[\s-]?action)\)?|[^\w\s+]{1,3}|1(?=\s))"
)
_STRIKE = re.compile(
    rf"(?:Melee|Ranged)\s?{_ACTION_COST}?\s?(?:\+[1-4]\s?)?"
    rf"(?P<name>[^\W\d](?:[^\W\d]|[\s'’-]){{0,50}}?)\s?(?P<total>{TOTAL})"
    rf"(?:\s?\[{TOTAL}/{TOTAL}\]|/{TOTAL}/{TOTAL})?"  # The totals of a second and third strike.
)
_BRACKETS = re.compile(r"\([^()]{0,150}\)")
_SPELL_ATTACK = re.compile(rf"Spells\s?DC\s?[0-9]+\s?[,;]\s?(?:spell\s?)?attack\s?({TOTAL})")


def read(lines: list[Line]) -> list[Imported]:
    """The creatures in a text, each under a title such as `Marsh Stalker Creature 2`."""
    starts = []
    for at, line in enumerate(lines):
        if title := _TITLE.fullmatch(line.text):
            if title["name"]:
                starts.append((at, title["name"]))
            elif at > 0:
                starts.append((at - 1, lines[at - 1].text))
    if not starts or not _SAVE.search("\n".join(line.text for line in lines)):
        return []
    bounds = pairwise([*(at for at, _ in starts), len(lines)])
    first, *others = (
        _read_block(name, lines[start:end])
        for (_, name), (start, end) in zip(starts, bounds, strict=True)
    )
    if any(SIGNED_NUMBER.search(line.text) for line in lines[: starts[0][0]]):
        first = first.with_notes([f"The numbers above {first.character.name} were not read."])
    return [first, *others]


def _read_block(name: str, lines: list[Line]) -> Imported:
    builder = SheetBuilder(name)
    ledger = Ledger(builder, (line.text for line in lines if not _TITLE.fullmatch(line.text)))
    for strike in _STRIKE.finditer(ledger.text):
        add_attack(builder, " ".join(strike["name"].split()), signed(strike["total"]))
        ledger.mark_read(*strike.span())
    for casting in _SPELL_ATTACK.finditer(ledger.text):
        builder.add("spell attack", signed(casting[1]))
        ledger.mark_read(*casting.span())
    if perception := _PERCEPTION.search(_outside_brackets(ledger.remaining())):
        ledger.state("perception", signed(perception[1]))
        ledger.mark_read(*perception.span())
    if skills := _SKILLS.search(ledger.remaining()):
        read_list(ledger, *skills.span("list"), _skill_named)
    for pattern in (_ABILITY, _SAVE):
        for match in pattern.finditer(_outside_brackets(ledger.remaining())):
            stat = stat_key(match[1])
            # A later mention, such as `Will +9 against fear`, is reported as unread.
            if stat not in ledger.totals:
                ledger.state(stat, signed(match[2]))
                ledger.mark_read(*match.span())
    ledger.report_unread_numbers()
    if not ledger.totals:
        raise BadInput(f"{parse_text.quoted(builder.name)} has no numbers. Paste all of its block.")
    for stat, total in ledger.totals.items():
        builder.add(stat, total)
    return builder.finish()


def _outside_brackets(text: str) -> str:
    """The text with its remarks blanked, since a total in one holds only sometimes."""
    return _BRACKETS.sub(lambda remark: READ * len(remark[0]), text)


def _skill_named(name: str) -> str | None:
    written = " ".join(re.sub("(?<=[a-z])Lore", " Lore", name).strip(" \n:").lower().split())
    is_skill = Stat(written, 0).kind == "skill" or written.startswith("lore")
    return written if is_skill else None
