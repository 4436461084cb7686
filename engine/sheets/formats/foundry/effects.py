"""Active effects, which Foundry applies on loading and leaves out of the stored numbers."""

import re
from collections import defaultdict
from dataclasses import dataclass

from engine.sheets.node import Node

_MODES = {"1": "multiply", "2": "add", "3": "downgrade", "4": "upgrade", "5": "override"}
_PRIORITIES = {mode: 10 * int(number) for number, mode in _MODES.items()}


@dataclass(eq=False)
class EffectChange:
    effect: str
    mode: str
    value: str
    priority: float
    applied: bool = False


class Effects:
    """The changes in force, by the field that each changes. Whoever applies one marks it."""

    def __init__(self, actor: Node, items: list[tuple[Node, Node]]) -> None:
        self._changes: dict[str, list[EffectChange]] = defaultdict(list)
        self._left_out: list[str] = []
        off = {item["_id"].text() for item, system in items if _is_off(item, system)} - {""}
        copied = set()
        for effect in actor["effects"].entries():
            source = re.search(r"Item\.(\w+)", effect["origin"].text())
            copied.add((source[1] if source else None, _name(effect)))
            if not source or source[1] not in off:
                self._add(effect)
        for item, system in items:
            for effect in item["effects"].entries():
                # Before version 3, an item's effect was copied to the actor: count it once.
                if (item["_id"].text(), _name(effect)) in copied or _is_off(item, system):
                    continue
                if effect["type"].value == "enchantment":
                    if effect["origin"] and not effect["disabled"].flag():
                        self._left_out.append(_name(effect))
                elif effect["transfer"].flag():
                    self._add(effect)
        for changes in self._changes.values():
            changes.sort(key=lambda change: change.priority)

    def on(self, path: str) -> list[EffectChange]:
        return self._changes.get(path, [])

    def not_applied(self) -> list[str]:
        unused = (c.effect for changes in self._changes.values() for c in changes if not c.applied)
        return sorted({*unused, *self._left_out})

    def _add(self, effect: Node) -> None:
        if effect["disabled"].flag():
            return
        # A spell that lasts a minute must not stay on the sheet for ever.
        if any(effect["duration"][unit] for unit in ("seconds", "rounds", "turns", "value")):
            self._left_out.append(f"{_name(effect)} (temporary)")
            return
        changes = (effect["changes"] or effect["system.changes"]).entries()
        if not changes and effect["statuses"]:
            self._left_out.append(_name(effect))
        for change in changes:
            mode = _MODES.get(change["mode"].text(), change["type"].text())
            priority = change["priority"].number(_PRIORITIES.get(mode, 0))
            path = re.sub(r"^(system|data)\.", "", change["key"].text())
            value = str(change["value"].value).strip()
            self._changes[path].append(EffectChange(_name(effect), mode, value, priority))


def lacks_attunement(system: Node) -> bool:
    return system["attunement"].text() in ("1", "required") and not system["attuned"].flag()


def _is_off(item: Node, system: Node) -> bool:
    stowed = "equipped" in system and not system["equipped"].flag()
    return (stowed and item["type"].value != "consumable") or lacks_attunement(system)


def _name(effect: Node) -> str:
    return (effect["name"] or effect["label"]).text()[:60] or "an unnamed effect"
