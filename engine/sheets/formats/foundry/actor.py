"""An actor's numbers with its effects applied: scores, proficiency and bonus formulas."""

import contextlib
import html
import math
import re
from functools import cache

from engine.errors import BadInput
from engine.parsing import parse_text
from engine.sheets.builder import SheetBuilder
from engine.sheets.formats.foundry.effects import ARITHMETIC, Effects
from engine.sheets.formats.foundry.enchantments import enchanted
from engine.sheets.formats.foundry.formulas import evaluate
from engine.sheets.node import Node
from engine.sheets.stats import ABILITIES, ability_modifier

ATTACK_KINDS = {
    "mwak": "melee weapon attacks",
    "rwak": "ranged weapon attacks",
    "msak": "melee spell attacks",
    "rsak": "ranged spell attacks",
    "mpak": "melee power attacks",
    "rpak": "ranged power attacks",
}


def description(system: Node) -> str:
    """An item's text, without its HTML."""
    return html.unescape(re.sub(r"<[^<>]*>", " ", system["description.value"].text()[:5_000]))


def system_of(document: Node) -> Node:
    return document["system" if "system" in document else "data"]


class FoundryActor:
    def __init__(self, document: Node, builder: SheetBuilder) -> None:
        self._document, self._builder = document, builder
        self.system = system_of(document)
        items = [(item, enchanted(item, system_of(item))) for item in document["items"].entries()]
        self.items = [(item, each.system) for item, each in items]
        self.enchantments_left_out = {item.path: each.left_out for item, each in items}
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
        self.proficiency = int(self.number("attributes.prof", "proficiency", (level + 7) // 4))
        self.edition = self._edition()
        self._variables = {
            "@prof": self.proficiency,
            "@attributes.prof": self.proficiency,
            "@details.level": level,
        } | {f"@abilities.{key}.mod": value for key, value in self.abilities.items()}
        for item, system in self.of_type("class"):
            name = system["identifier"].text() or item["name"].text().lower()
            self._variables[f"@classes.{name}.levels"] = system["levels"].whole(1)

    def of_type(self, *types: str) -> list[tuple[Node, Node]]:
        return [(item, system) for item, system in self.items if item["type"].value in types]

    def number(self, path: str, what: str, stored: float | None = None) -> float:
        value = self.system[path].number(0) if stored is None else stored
        for change in self.effects.on(path, what):
            with contextlib.suppress(BadInput, KeyError):
                changed = ARITHMETIC[change.mode](value, Node(change.value).number())
                value, change.applied = Node(changed).number(), True
        return value

    def keys(self, path: str, what: str) -> set[str]:
        """A set of names, such as the weapons that the actor is proficient with."""
        keys = {entry.text() for entry in self.system[path].entries()}
        for change in self.effects.on(path, what):
            if change.mode == "add" and not change.value.startswith("-"):
                keys.add(change.value)
                change.applied = True
        return keys

    def trained(self, multiplier: float) -> int:
        return math.floor(multiplier * self.proficiency)

    def formula(self, text: str, what: str, ability: int | None = None) -> int:
        """The sum of a formula's plain terms. Dice and the like are listed as skipped."""
        variables = self._variables | ({} if ability is None else {"@mod": ability})
        total, left_out = evaluate(text, variables)
        for term in left_out:
            self._builder.skip(f"{parse_text.quoted(term)} in {what} is not a plain number.")
        return total

    def attack_bonus(self, kind: str) -> int:
        # `All-Attacks` is a module's field, which sw5e's monsters use.
        every = self.bonus("bonuses.All-Attacks", "attacks")
        return every + self.bonus(f"bonuses.{kind}.attack", ATTACK_KINDS[kind])

    def _edition(self) -> str | None:
        """`2014` or `2024`, if the file tells. Foundry keeps it in the world, not in the actor."""
        sources = [system for _, system in self.of_type("class")] or [self.system]
        marks = {system["source.rules"].text() for system in sources} - {""}
        if marks:
            return marks.pop() if marks in ({"2014"}, {"2024"}) else None
        version = self._document["_stats.systemVersion"].text()
        is_sw5e = self._document["_stats.systemId"].value == "sw5e"
        return "2014" if is_sw5e or not version or re.match(r"[0-3]\.", version) else None

    def _ability(self, key: str) -> int:
        path = f"abilities.{key}.value"
        what = f"{ABILITIES.get(key, key)} and all that uses it"
        return ability_modifier(int(self.number(path, what, self.system[path].whole())))

    def _bonus(self, path: str, what: str) -> int:
        total = self.formula(self.system[path].text(), f"the bonus to {what}")
        for change in self.effects.on(path, what):
            # Mode 0 is left to modules, and the usual one treats it as adding.
            if (mode := change.mode or "add") in ARITHMETIC and mode != "multiply":
                value = self.formula(change.value, f"{change.effect}’s bonus to {what}")
                total, change.applied = int(ARITHMETIC[mode](total, value)), True
        return total

    def _flag(self, name: str, what: str) -> bool:
        on = False
        for path in (f"flags.dnd5e.{name}", f"flags.sw5e.{name}"):
            on = on or self._document[path].flag()
            for change in self.effects.on(path, what):
                on, change.applied = Node(change.value).flag(), True
        return on
