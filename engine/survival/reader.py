"""Reads a character from a pasted line or a text file: `str 12, survival 7, chess +3, sword d8`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath

from engine import limits
from engine.errors import BadInput
from engine.parsing import files, parse_text
from engine.survival.character import Ability, AttackForm, Field, StatBlock, Totals
from engine.survival.damage import parse_damage
from engine.survival.rulebook import FIRST_LEVEL_SURVIVAL

EXAMPLE = "str 12, agi 10, end 13, survival 7, verve 9, chess +3 (openings), sword d8"
ONE_OFF = "survival 12, fighting +2, defense 1, club d6"

_RANGES: dict[str, tuple[int, int]] = {
    **dict.fromkeys(Ability, (1, limits.ABILITY)),
    **dict.fromkeys(("fortitude", "health"), (-limits.MODIFIER, limits.MODIFIER)),
    **dict.fromkeys(("armor", "attack", "defense"), (-limits.MODIFIER, limits.MODIFIER)),
    **dict.fromkeys(("verve", "injuries"), (0, limits.TOTAL)),
    "survival": (1, limits.TOTAL),
    "level": (1, limits.LEVEL),
}
_KEYS = {
    **{key: key for key in _RANGES},
    **{ability[:3]: ability for ability in Ability},
    **dict.fromkeys(("agl", "dex", "dexterity"), Ability.AGILITY),
    **dict.fromkeys(("con", "constitution"), Ability.ENDURANCE),
    **dict.fromkeys(("lvl", "lv"), "level"),
    **dict.fromkeys(("defence", "def"), "defense"),
    **dict.fromkeys(("surv", "survival points"), "survival"),
    **dict.fromkeys(("injury", "injury points"), "injuries"),
    "chr": Ability.CHARISMA,
    "armour": "armor",
    "fort": "fortitude",
}
_ARCHETYPES = ("warrior", "thief", "sorceror", "sorcerer", "prophet", "monk")

# Separators count only outside brackets, which hold a field's skills.
_ITEM = re.compile(r"(?:\([^()]*\)|[^,;|\t])+")
# Only finds where the dice end: `parse_damage` reads them.
_DICE = r"[0-9]*d[0-9]+(?: ?[+-] ?(?:[0-9]*d)?[0-9]+)*"
_NUMBER = r"[+-]? ?[0-9]+(?:\.0+)?(?: ?/ ?[0-9]+)?"
_ATTACKS = rf"(?:(?P<times>[0-9]+) ?[x×] ?)?(?P<dice>{_DICE})(?: ?[x×] ?(?P<after>[0-9]+))?"
_VALUE = rf"(?:{_ATTACKS}|(?P<number>{_NUMBER}))(?![\w.])"
_ENTRY = re.compile(
    r"(?:(?P<before>[0-9]+)(?: ?[x×])? )?"
    rf"(?P<label>[^\W\d][^\d():=+]*?)(?: ?[:=] ?| |(?=[+-] ?[0-9])){_VALUE}"
    r"(?: ?\((?P<skills>[^()]*)\))? ?",
    re.IGNORECASE,
)
_ONLY_A_VALUE = re.compile(rf"{_VALUE}(?: ?\([^()]*\))?", re.IGNORECASE)
_ORDINAL_LEVEL = re.compile(r"\b([0-9]{1,3})(?:st|nd|rd|th)[ -](?:level|lvl)\b", re.IGNORECASE)
_ARCHETYPE = "|".join(_ARCHETYPES)
_WITH_A_LEVEL = re.compile(
    rf"((?:level|lvl) [0-9]+) ({_ARCHETYPE})|({_ARCHETYPE}) ((?:level|lvl) [0-9]+)", re.IGNORECASE
)
_NAMED = re.compile(r"name(?: ?[:=] ?| )(.+)", re.IGNORECASE)
_DECORATION = re.compile(r"[\"“”`*_{}]|^\s*(?:[-•>]|[0-9]+[.)]) +")


@dataclass(frozen=True)
class Sheet:
    name: str
    character: StatBlock
    totals: Totals
    """Any running totals that were written, as in `survival 3/7`."""
    states_attack: bool = False
    """`attack` was written, even as +0."""


@dataclass
class _Found:
    name: str = ""
    warrior: bool = False
    numbers: dict[str, int] = field(default_factory=dict)
    now: dict[str, int] = field(default_factory=dict)
    fields: dict[str, Field] = field(default_factory=dict)
    attacks: list[AttackForm] = field(default_factory=list)


def read_file(data: bytes, filename: str = "") -> Sheet:
    """A sheet with no name in it takes the file's."""
    sheet = read(files.decode_text(data))
    stem = PurePosixPath(filename).stem.replace("_", " ")[: limits.NAME]
    return replace(sheet, name=sheet.name or parse_text.line(stem, "A name", limits.NAME))


def read(text: str) -> Sheet:
    """Reads a character. Whatever is not understood is refused, never skipped."""
    if len(text) > limits.SURVIVOR_TEXT:
        raise BadInput(f"A character can be {limits.SURVIVOR_TEXT} characters of text at most.")
    found = _Found()
    for position, item in enumerate(_items(text)):
        word = re.sub(r"^(?:archetype|class) ?[:=]? ?", "", item.lower())
        if named := _NAMED.fullmatch(item):
            found.name = named[1]
        elif word in _ARCHETYPES:
            found.warrior |= word == "warrior"
        elif position == 0 and not re.search("[0-9]", item) and word not in _KEYS:
            found.name = item.rstrip(":")
        else:
            _read_entries(found, item)
    return _sheet(found)


def _items(text: str) -> Iterator[str]:
    for line in text.splitlines():
        if line.lstrip().startswith(("#", "//", "```", "sep=")):
            continue
        cells = (parse_text.plain(cell).rstrip(".") for cell in _ITEM.findall(_undecorated(line)))
        items: list[str] = []
        for cell in filter(None, cells):
            # A spreadsheet keeps a label and its value in two cells.
            if items and (_ONLY_A_VALUE.fullmatch(cell) or items[-1].lower() == "name"):
                if re.search("[0-9]$", items[-1]) and items[-1].lower() != "name":
                    raise BadInput(
                        f"{parse_text.quoted(cell)} has no label. Write it like: {EXAMPLE}"
                    )
                items[-1] += f" {cell}"
            else:
                items.append(cell)
        for item in items:
            plain = _ORDINAL_LEVEL.sub(r"level \1", item)
            both = _WITH_A_LEVEL.fullmatch(plain)
            yield from filter(None, both.groups()) if both else [plain]


def _undecorated(line: str) -> str:
    # Here a star means “times”, and dropping it would turn two attacks into one of 2d6.
    line = re.sub(r"(?<=[0-9]) ?\* ?(?=[0-9]*[dD][0-9])", " x ", line)
    return _DECORATION.sub("", line.replace("\u200b", "").replace("\ufeff", ""))


def _read_entries(found: _Found, item: str) -> None:
    position = 0
    while position < len(item):
        entry = _ENTRY.match(item, position)
        if entry is None:
            raise BadInput(
                f"Feint cannot read {parse_text.quoted(item[position:])}. Write it like: {EXAMPLE}"
            )
        _read_entry(found, entry)
        position = entry.end()


def _read_entry(found: _Found, entry: re.Match[str]) -> None:
    label, number, skills = entry["label"].strip(), entry["number"], entry["skills"]
    key = _KEYS.get(label.lower())
    shown = parse_text.quoted(entry[0].strip())
    if number:
        number = re.sub(r"\.0+", "", number).strip()
    # Survival is also the name of a field, and a field is known by its sign.
    is_field = bool(number) and number[0] == "+" and key in (None, "survival")
    if skills is not None and not is_field:
        raise BadInput(f"In {shown}, brackets are only for a field’s skills: chess +3 (openings).")
    times = [each for each in entry.group("before", "times", "after") if each]
    if len(times) > bool(entry["dice"]):
        raise BadInput(f"Feint cannot read {shown}. Write several attacks like: claws 2 x d6")
    if is_field:
        _read_field(found, label, number, skills or "")
    elif key and number:
        _read_number(found, key, number)
    elif entry["dice"] and key in (None, "attack"):
        many = (
            parse_text.number(times[0], "The number of attacks", 1, limits.ATTACKS) if times else 1
        )
        found.attacks.append(AttackForm(_word(label), parse_damage(entry["dice"]), many))
    elif key:
        raise BadInput(f"In {shown}, {key} must be a number, not dice.")
    else:
        raise BadInput(
            f"Feint does not know {shown}. Check its spelling. A field takes a plus sign "
            "(chess +3), an attack takes dice (sword d8), and a name goes first, with a comma."
        )


def _read_number(found: _Found, key: str, text: str) -> None:
    if text[0] in "+-" and key in list(Ability):
        raise BadInput(f"{key.capitalize()} takes its score, like {key[:3]} 12, not a modifier.")
    now, slash, most = text.rpartition("/")
    value = parse_text.number(most, key.capitalize(), *_RANGES[key])
    if found.numbers.setdefault(key, value) != value:
        raise BadInput(f"{key.capitalize()} is given as both {found.numbers[key]} and {value}.")
    if slash and key not in ("verve", "survival"):
        raise BadInput(f"{key.capitalize()} takes one number, not {parse_text.quoted(text)}.")
    if slash:
        found.now[key] = parse_text.number(now, f"The {key} that is left", 0, value)


def _read_field(found: _Found, label: str, level: str, skills: str) -> None:
    listed = tuple(_word(skill) for skill in re.split("[,;|\t]", skills) if skill.strip())
    if len(listed) > limits.SKILLS:
        raise BadInput(f"A field can have {limits.SKILLS} skills at most.")
    new = Field(
        _word(label), parse_text.number(level, "A field’s level", 0, limits.FIELD_LEVEL), listed
    )
    if found.fields.setdefault(label.casefold(), new) != new:
        raise BadInput(f"The field {parse_text.quoted(label)} is given twice. Keep one.")


def _word(text: str) -> str:
    return parse_text.line(text, "The name of a field, skill or attack", limits.ITEM_NAME)


def _sheet(found: _Found) -> Sheet:
    given = found.numbers.get
    if not (found.numbers or found.fields or found.attacks):
        raise BadInput(f"That has no numbers. Write it like: {EXAMPLE}")
    if len(found.fields) > limits.FIELDS or len(found.attacks) > limits.ATTACK_FORMS:
        raise BadInput(f"The most is {limits.FIELDS} fields and {limits.ATTACK_FORMS} attacks.")
    if sum(form.times for form in found.attacks) > limits.ATTACKS:
        raise BadInput(f"A creature can have {limits.ATTACKS} attacks in all, at most.")
    if given("level", 1) > 1 and not given("survival"):
        raise BadInput("Past level 1, survival cannot be worked out. Add it, like: survival 12")
    character = StatBlock(
        survival=given("survival", 0),
        verve=given("verve", 0),
        level=given("level", 1),
        abilities={each: found.numbers[each] for each in Ability if each in found.numbers},
        fields=tuple(found.fields.values()),
        attacks=tuple(found.attacks),
        warrior=found.warrior,
        armor=given("armor", 0),
        attack=given("attack", 0),
        defense=given("defense", 0),
        given_fortitude=given("fortitude"),
        given_health=given("health"),
    )
    if not character.survival:
        survival = max(1, FIRST_LEVEL_SURVIVAL + character.major(Ability.ENDURANCE))
        character = replace(character, survival=survival)
    totals = Totals(found.now.get("verve"), found.now.get("survival"), given("injuries"))
    name = parse_text.line(found.name, "A name", limits.NAME)
    return Sheet(name, character, totals, states_attack="attack" in found.numbers)
