"""Fifth-edition stat blocks in the 2014 and 2024 layouts, pasted from a page, a PDF or Markdown."""

import re
from collections.abc import Iterator
from itertools import pairwise

from engine import limits
from engine.errors import BadInput, located
from engine.parsing import parse_text
from engine.sheets.builder import Imported, SheetBuilder
from engine.sheets.fifth_edition import ATTACK, SIGNED, Feature, add_checks, add_features, signed
from engine.sheets.stats import ABILITIES, ability_modifier, stat_key

TITLE = "a 5e stat block"

_SIZE = re.compile(r"(tiny|small|medium|large|huge|gargantuan),? [^\d.]+$", re.IGNORECASE)
_ARMOUR = re.compile(r"(armou?r class|ac):?( [0-9]|$)", re.IGNORECASE)
# Wording that no typed list has, for a block that lacks its size or its armour.
_MARK = re.compile(
    rf"^[^,;\n]{{0,80}}{ATTACK}\s?{SIGNED}(?:\sto\shit)?,\s(?:reach|range)"
    r"|^(?:challenge|cr) \S+ \(",
    re.IGNORECASE | re.MULTILINE,
)
_LOOSE_STAT = re.compile(rf"([^\d,.:()]+):? {SIGNED}")
_LIST = re.compile(r"(?:(saving throws|saves)|skills)\b:? ?(?![a-z]+ [a-z]+ [a-z]+ [a-z])", re.I)
_FIELD = re.compile(
    r"(armou?r class|ac|hit points|hp|speed|initiative|saving throws|saves|skills|senses|languages"
    r"|(damage |condition )?(resistances|immunities|vulnerabilities)|gear|challenge|cr"
    r"|proficiency bonus|mod|save|str|dex|con|int|wis|cha)\b",
    re.IGNORECASE,
)
_SECTION = re.compile(r"traits|((bonus|legendary|mythic|lair) )?actions|reactions", re.IGNORECASE)
_UNNAMED = "Attack"
_TITLE = r"(?:\+[0-9] )?[^\W_a-z][\w'’+/&-]*(?:,? [\w'’+/&-]+){0,5}?(?: \([^()]*\))?"
_PARAGRAPH = re.compile(
    rf"(?P<name>{_TITLE})(?:[.!](?: |$)|:? (?=(?i:melee|ranged) (?i:or|weapon|spell|attack)\b)"
    rf"|(?<!Attack)(?<!Roll): (?={SIGNED} to hit))"
)
_ANY_ATTACK = re.compile(r"(?P<name>[^.:]{1,80})\. (?=(?:melee|ranged) [\w ]{0,20}attack)", re.I)

_NAMES = {key: rf"{key[0]} ?{key[1:]}(?:{name[3:]})?" for key, name in ABILITIES.items()}
_BONUS = rf"(?:{SIGNED}|0\b)"
_SCORE = rf"([0-9]{{1,2}})\b(?: ?\( ?({_BONUS}) ?\))?"
_ACROSS = re.compile(
    rf"\b{' '.join(_NAMES.values())} (?:score )?(?P<scores>(?:{_SCORE} ?){{6}})"
    rf"(?:(?:mod(?:ifier)? )?(?P<modifiers>(?:{_BONUS} ?){{6}}))?"
    rf"(?:saves? (?P<saves>(?:{_BONUS} ?){{6}}))?",
    re.IGNORECASE,
)

_Ability = tuple[str, str, str]
"""A score, with its modifier and save where the block gives them."""


def read(text: str, name: str) -> list[Imported]:
    """The monsters in a text, or none if it is not a stat block."""
    if len(text) > limits.SHEET_LIST:
        return []
    lines = [line for line in map(_unmarked, text.split("\n")) if line.strip(":- ")]
    starts = list(_starts(lines))
    if not starts:
        return [_block(lines, name)] if _MARK.search("\n".join(lines)) and _abilities(lines) else []
    return [_block(lines[start:end], name) for start, end in pairwise([*starts, len(lines)])]


def _unmarked(line: str) -> str:
    """A line without Markdown's emphasis, headings, quotes, bullets and table rules."""
    line = parse_text.plain(re.sub(r"[#>|]", " ", re.sub(r"[*_]", "", line)))
    return re.sub(r"^[-•] (?=\D)", "", line)


def _starts(lines: list[str]) -> Iterator[int]:
    """Where each block begins: its name is above its size, which is just above its armour."""
    floor = 0
    for at, line in enumerate(lines):
        if _ARMOUR.match(line):
            sizes = [above for above in range(max(floor, at - 3), at) if _SIZE.match(lines[above])]
            if sizes:
                yield max(floor, sizes[-1] - 1)
                floor = at + 1


def _block(lines: list[str], name: str) -> Imported:
    untitled = _FIELD.match(lines[0]) and re.search(r"\d|(?i:str dex)", lines[0])
    if not untitled and not (_SIZE.match(lines[0]) and "," in lines[0]):
        name, lines = re.sub(r"(?i)^name: ", "", lines[0]), lines[1:]
    builder = SheetBuilder(name)
    with located(parse_text.quoted(builder.name)):
        if not (abilities := _abilities(lines)):
            raise BadInput("This stat block lacks its six ability scores. Paste all of it.")
        if len(re.findall(r"(?i)\bcha:? [0-9]", " ".join(lines))) > 1:
            raise BadInput("Two stat blocks run together. Give each its size and type line.")
    add_features(builder, _features(lines))
    modifiers, totals = {}, {}
    for key, (score, modifier, save) in abilities.items():
        modifiers[key] = signed(modifier) if modifier else ability_modifier(int(score))
        if modifiers[key] != ability_modifier(int(score)):
            builder.skip(
                f"{ABILITIES[key]} is {modifier}, as stated, which does not fit its {score}."
            )
        if save:
            totals[f"{key} save"] = signed(save)
        elif any(other for *_, other in abilities.values()):
            builder.skip(f"The {ABILITIES[key]} save cannot be read, so it is the bare modifier.")
    totals |= _listed_totals(lines, builder)
    for loose in filter(None, map(_LOOSE_STAT.fullmatch, lines)):
        name = stat_key(loose[1])
        listed = any(total.endswith((name, f"{name} save")) for total in totals)
        if not (listed or _FIELD.match(name) or re.search(r"(?i)attack|roll|bonus|\bdc\b", name)):
            builder.skip(f"{parse_text.quoted(loose[0])} has no place in a stat block.")
    add_checks(builder, modifiers, totals)
    return builder.finish()


def _abilities(lines: list[str]) -> dict[str, _Ability]:
    """All six, whether their names run across the top or stand beside each. Otherwise none."""
    text = " ".join(lines)
    if across := _ACROSS.search(text):
        scores, bracketed = zip(*re.findall(_SCORE, across["scores"]), strict=True)
        modifiers, saves = (re.findall(_BONUS, across[row] or "") for row in ("modifiers", "saves"))
        columns = zip(scores, modifiers or bracketed, saves or [""] * 6, strict=True)
        return dict(zip(ABILITIES, columns, strict=True))
    found = {}
    for key, name in _NAMES.items():
        beside = rf"\b{name}:? {_SCORE}(?: ({_BONUS}))?(?: ({_BONUS}))?"
        if not (match := re.search(beside, text, re.IGNORECASE)):
            return {}
        modifier, save, *_ = [*filter(None, match.groups()[1:]), "", ""]
        found[key] = match[1], modifier, save
    return found


def _listed_totals(lines: list[str], builder: SheetBuilder) -> Iterator[tuple[str, int]]:
    """The totals on the lines for initiative, saves and skills."""
    if initiative := re.search(rf"(?i)\binitiative:? ({SIGNED})", " ".join(lines[:12])):
        yield "initiative", signed(initiative[1])
    for at, line in enumerate(lines):
        # A sentence about saving throws can wrap to the start of a line.
        if not (heading := _LIST.match(line)) or not (line[0].isupper() or re.search(SIGNED, line)):
            continue
        text = line[heading.end() :]
        for wrapped in lines[at + 1 : at + 8]:
            in_brackets = text.count("(") > text.count(")")
            goes_on = in_brackets or re.match(rf"[^\d.]*{SIGNED}(,|$| \()", wrapped)
            ends_in_a_comma = not text or text.endswith(",")
            if not goes_on or (_FIELD.match(wrapped) and not (heading[1] and ends_in_a_comma)):
                break
            text += f" {wrapped}"
        for entry in re.finditer(
            rf"([^\W\d][^\d,;()+]*?):? ?({SIGNED})( ?\([^()]*\)|\+\S+)?|[^,; ][^,;]*", text
        ):
            if not entry[1]:
                builder.skip(
                    f"{parse_text.quoted(entry[0])} in {heading[0].strip(': ')} was not read."
                )
                continue
            name = stat_key(entry[1] + " save" * bool(heading[1]))
            yield name, signed(entry[2])
            if entry[3]:
                builder.skip(f"{parse_text.quoted(entry[3].strip())} is not applied to {name}.")


def _features(lines: list[str]) -> Iterator[Feature]:
    paragraphs: list[tuple[str, list[str], bool]] = [(_UNNAMED, [], False)]
    section = ""
    for line in lines:
        text = paragraphs[-1][1]
        if _SECTION.fullmatch(line):
            section = line.lower()
            paragraphs.append((_UNNAMED, [], False))
        # A wrapped line can begin like a title, but not after an unfinished sentence.
        elif (title := _PARAGRAPH.match(line) or _ANY_ATTACK.match(line)) and not _is_wrapped(
            text if paragraphs[1:] else [], line
        ):
            paragraphs.append((title["name"], [line[title.end() :]], section == "actions"))
        else:
            text.append(line)
    for name, text, is_action in paragraphs:
        yield Feature(name, " ".join(text).strip(), is_action=is_action)


def _is_wrapped(paragraph: list[str], line: str) -> bool:
    if re.match(r"(?i)(melee|ranged) (or|weapon|spell|attack)\b", line):
        return True
    unfinished = paragraph and paragraph[-1] and not paragraph[-1].endswith((".", "!"))
    return bool(unfinished) and not re.search(rf"(?i){ATTACK}|melee|ranged|casting", line)
