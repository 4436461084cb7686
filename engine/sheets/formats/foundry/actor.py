"""An actor's numbers with its effects applied: scores, proficiency and bonus formulas."""

import contextlib
import math
import operator
import re
from collections.abc import Callable
from functools import cache

from engine.errors import BadInput
from engine.parsing import parse_text
from engine.sheets.draft import Draft
from engine.sheets.formats.foundry.effects import Effects
from engine.sheets.node import Node
from engine.sheets.stats import ABILITIES, ability_modifier

_ARITHMETIC: dict[str, Callable[[float, float], float]] = {
    "add": operator.add,
    "multiply": operator.mul,
    "upgrade": max,
    "downgrade": min,
    "override": lambda _, value: value,
}
_LONGEST_FORMULA = 200


def system_of(document: Node) -> Node:
    return document["system" if "system" in document else "data"]


class FoundryActor:
    def __init__(self, document: Node, draft: Draft) -> None:
        self._document, self._draft = document, draft
        self.system = system_of(document)
        self.items = [(item, system_of(item)) for item in document["items"].entries()]
        self.effects = Effects(document, self.items)
        self.is_npc = document["type"].value == "npc"
        # Every weapon asks for these, and a file may hold very many of both.
        self.bonus, self.flag = cache(self._bonus), cache(self._flag)

        extra = (key for key in ("hon", "san") if key in self.system["abilities"])
        self.abilities = {key: self._ability(key) for key in (*ABILITIES, *extra)}
        level = sum(system["levels"].whole(1) for _, system in self.of_type("class"))
        if self.is_npc:
            rating = self.system["details.cr"]
            level = max(level, 0 if "/" in rating.text() else int(rating.number(0)))
        level = max(1, level or self.system["details.level"].whole(0))
        self.proficiency = int(self.number("attributes.prof", stored=(level + 7) // 4))
        self._variables = {
            "@prof": self.proficiency,
            "@attributes.prof": self.proficiency,
            "@details.level": level,
        } | {f"@abilities.{key}.mod": value for key, value in self.abilities.items()}

    def of_type(self, *types: str) -> list[tuple[Node, Node]]:
        return [(item, system) for item, system in self.items if item["type"].value in types]

    def number(self, path: str, stored: float | None = None) -> float:
        value = self.system[path].number(0) if stored is None else stored
        for change in self.effects.on(path):
            with contextlib.suppress(BadInput, KeyError):
                changed = _ARITHMETIC[change.mode](value, Node(change.value).number())
                value, change.applied = Node(changed).number(), True
        return value

    def keys(self, path: str) -> set[str]:
        """A set of names, such as the weapons that the actor is proficient with."""
        keys = {entry.text() for entry in self.system[path].entries()}
        for change in self.effects.on(path):
            if change.mode == "add" and not change.value.startswith("-"):
                keys.add(change.value)
                change.applied = True
        return keys

    def trained(self, multiplier: float) -> int:
        return math.floor(multiplier * self.proficiency)

    def formula(self, text: str, what: str, ability: int | None = None) -> int:
        """The sum of a formula's plain terms. Dice and the like are listed as skipped."""
        variables = self._variables | ({} if ability is None else {"@mod": ability})
        bare = re.sub(r"\[[^\[\]]*\]| ", "", parse_text.plain(text[:_LONGEST_FORMULA]))
        is_sum = len(text) <= _LONGEST_FORMULA and not re.search(r"[(*/]", bare)
        total = 0
        for signs, term in re.findall(r"([+-]*)([^+-]+)", bare) if is_sum else [("", text)]:
            whole = re.fullmatch(r"([0-9]{1,9})(\.0*)?", term)
            if (value := int(whole[1]) if whole else variables.get(term)) is None:
                self._draft.skip(f"{parse_text.quoted(term)} in {what} is not a plain number.")
            else:
                total += -value if signs.count("-") % 2 else value
        return total

    def _ability(self, key: str) -> int:
        path = f"abilities.{key}.value"
        return ability_modifier(int(self.number(path, stored=self.system[path].whole())))

    def _bonus(self, path: str, what: str) -> int:
        total = self.formula(self.system[path].text(), f"the bonus to {what}")
        for change in self.effects.on(path):
            # Mode 0 is left to modules, and the usual one treats it as adding.
            if (mode := change.mode or "add") in _ARITHMETIC and mode != "multiply":
                value = self.formula(change.value, f"{change.effect}’s bonus to {what}")
                total, change.applied = int(_ARITHMETIC[mode](total, value)), True
        return total

    def _flag(self, name: str) -> bool:
        on = False
        for path in (f"flags.dnd5e.{name}", f"flags.sw5e.{name}"):
            on = on or self._document[path].flag()
            for change in self.effects.on(path):
                on, change.applied = Node(change.value).flag(), True
        return on
