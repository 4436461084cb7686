"""Active effects, which Foundry applies on loading and leaves out of the stored numbers."""

import operator
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from engine.parsing import parse_text
from engine.sheets.node import Node

ARITHMETIC: dict[str, Callable[[float, float], float]] = {
    "add": operator.add,
    "multiply": operator.mul,
    "upgrade": max,
    "downgrade": min,
    "override": lambda _, value: value,
}

_MODES = {"1": "multiply", "2": "add", "3": "downgrade", "4": "upgrade", "5": "override"}
_PRIORITIES = {mode: 10 * int(number) for number, mode in _MODES.items()}
# Fields that no modifier is made from. Listing them would bury the notes that matter.
_HARMLESS = re.compile(
    r"attributes\.(ac|hp|hd|movement|senses|encumbrance|attunement|death|concentration)\b.*"
    r"|traits\.(?!weaponProf\.value).*|(spells|currency|ATL|token)\..*"
    r"|.*([.-][dD]amage|\.dc|\.roll\.(mode|min|max)|\.passive)|abilities\.\w+\.max"
    r"|flags\.dnd5e\.(halfling\w+|powerfulBuild|\w+Critical\w+|reliableTalent|initiativeAdv)"
)


@dataclass(eq=False)
class EffectChange:
    effect: str
    path: str
    mode: str
    value: str
    priority: float
    temporary: bool
    """A spell that lasts a minute must not stay on the sheet for ever."""
    applied: bool = False
    target: str = ""
    """The stats that are made from its field, once any has asked for it."""

    def left_out_of(self, stats: str) -> str:
        why = "is temporary" if self.temporary else f"gives {parse_text.quoted(self.value)}"
        return f"{self.effect} is not applied to {stats}: it {why}."


class Effects:
    """The changes in force, by the field that each changes. Whoever applies one marks it."""

    def __init__(self, actor: Node, items: list[tuple[Node, Node]]) -> None:
        self._changes: dict[str, list[EffectChange]] = defaultdict(list)
        self._conditions: list[str] = []
        off = {item["_id"].text() for item, system in items if _is_inactive(item, system)} - {""}
        copied = set()
        for effect in actor["effects"].entries():
            source = re.search(r"Item\.(\w+)", effect["origin"].text())
            copied.add((source[1] if source else None, _name(effect)))
            if not source or source[1] not in off:
                self._add(effect)
        for item, system in items:
            for effect in item["effects"].entries():
                # Before version 3, an item's effect was copied to the actor: count it once.
                if (item["_id"].text(), _name(effect)) in copied or _is_inactive(item, system):
                    continue
                if effect["type"].value != "enchantment" and effect["transfer"].flag():
                    self._add(effect)
        for changes in self._changes.values():
            changes.sort(key=lambda change: change.priority)

    def on(self, path: str, stats: str) -> list[EffectChange]:
        """The lasting changes to a field that `stats` are made from."""
        changes = self._changes.get(path, [])
        for change in changes:
            change.target = stats
        return [change for change in changes if not change.temporary]

    def not_applied(self) -> Iterator[str]:
        unknown = set(self._conditions)
        for path, changes in self._changes.items():
            for change in (change for change in changes if not change.applied):
                if change.target:
                    yield change.left_out_of(change.target)
                elif not _HARMLESS.fullmatch(path):
                    unknown.add(change.effect)
        if unknown:
            yield f"Effects that could change any stat: {', '.join(sorted(unknown))}."

    def _add(self, effect: Node) -> None:
        changes = changes_of(effect)
        if not changes and effect["statuses"] and not effect["disabled"].flag():
            self._conditions.append(_name(effect))
        for change in changes:
            self._changes[change.path].append(change)


def changes_of(effect: Node) -> list[EffectChange]:
    if effect["disabled"].flag():
        return []
    temporary = any(effect["duration"][unit] for unit in ("seconds", "rounds", "turns", "value"))
    changes = []
    for change in (effect["changes"] or effect["system.changes"]).entries():
        mode = _MODES.get(change["mode"].text(), change["type"].text())
        priority = change["priority"].number(_PRIORITIES.get(mode, 0))
        path = re.sub(r"^(system|data)\.", "", change["key"].text()[:200])
        value = str(change["value"].value).strip()
        changes.append(EffectChange(_name(effect), path, mode, value, priority, temporary))
    return changes


def lacks_attunement(system: Node) -> bool:
    return system["attunement"].text() in ("1", "required") and not system["attuned"].flag()


def _is_inactive(item: Node, system: Node) -> bool:
    stowed = "equipped" in system and not system["equipped"].flag()
    return (stowed and item["type"].value != "consumable") or lacks_attunement(system)


def _name(effect: Node) -> str:
    return (effect["name"] or effect["label"]).text()[:60] or "An unnamed effect"
