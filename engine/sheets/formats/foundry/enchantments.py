"""Enchantments, which change their own item, whether it is in hand or stowed."""

import copy
import re
from dataclasses import dataclass
from typing import Any

from engine.errors import BadInput
from engine.sheets.formats.foundry.effects import ARITHMETIC, EffectChange, changes_of
from engine.sheets.node import Node

_NUMBERS = ("magicalBonus", "proficient")
_WORDS = ("ability", "attunement", "type.value")
_ON_ATTACKS = re.compile(r"(?:activities\[attack\]\.)?attack\.(ability|bonus|flat)")
_HARMLESS = re.compile(
    r"name|img|activities\[(?!attack\]).*|(activities\[attack\]\.)?"
    r"(damage|description|price|rarity|weight|range|target|duration|activation|uses|armor|mastery"
    r"|source|unidentified|(attack\.)?critical)\b.*"
)


@dataclass(frozen=True)
class Enchanted:
    system: Node
    """The item's fields, as its lasting enchantments leave them."""
    left_out: list[EffectChange]
    """The changes that could alter its attack, and were not applied."""


def enchanted(item: Node, system: Node) -> Enchanted:
    own = f"Item.{item['_id'].text()}"
    changes = [
        change
        for effect in item["effects"].entries()
        # One with no origin, or from the item itself, is only what the item can bestow.
        if effect["type"].value == "enchantment"
        and effect["origin"]
        and not effect["origin"].text().endswith(own)
        for change in changes_of(effect)
        if not _HARMLESS.fullmatch(change.path)
    ]
    if not changes or not isinstance(system.value, dict):
        return Enchanted(system, [])
    fields = copy.deepcopy(system.value)
    changes.sort(key=lambda change: change.priority)
    left_out = [change for change in changes if change.temporary or not _apply(change, fields)]
    return Enchanted(Node(fields, system.path), left_out)


def _apply(change: EffectChange, fields: dict[str, Any]) -> bool:
    system, path, value = Node(fields), change.path, change.value
    if path in _NUMBERS and change.mode in ARITHMETIC:
        try:
            fields[path] = ARITHMETIC[change.mode](system[path].number(0), Node(value).number())
        except BadInput:
            return False
    elif path == "properties" and change.mode == "add":
        kept = [each.text() for each in system[path].entries() if f"-{each.text()}" != value]
        fields[path] = [*kept, value]
    elif path in _WORDS and change.mode == "override":
        _set(fields, path, value)
        if path == "ability":
            _change_attacks(system, "ability", value, adding=False)
    elif (field := _ON_ATTACKS.fullmatch(path)) and (
        change.mode == "override" or (change.mode, field[1]) == ("add", "bonus")
    ):
        _change_attacks(system, field[1], value, adding=change.mode == "add")
    else:
        return False
    return True


def _change_attacks(system: Node, field: str, value: str, *, adding: bool) -> None:
    activities = system["activities"].fields().values()
    # Before version 4, an item held its one attack itself.
    for owner in [each for each in activities if each["type"].value == "attack"] or [system]:
        before = owner[f"attack.{field}"].text() if adding else ""
        _set(owner.value, f"attack.{field}", f"{before}+{value}" if before else value)


def _set(fields: Any, path: str, value: str) -> None:
    *parents, last = path.split(".")
    for key in parents:
        if not isinstance(fields.get(key), dict):
            fields[key] = {}
        fields = fields[key]
    fields[last] = value
