"""Pathbuilder 2e's JSON export."""

import math
import re
from collections.abc import Iterator

from engine.errors import BadInput
from engine.sheets.builder import Imported, SheetBuilder
from engine.sheets.node import Node
from engine.sheets.stats import ABILITIES, ability_modifier

TITLE = "Pathbuilder 2e"

_CHECKS = {
    "perception": "wis",
    "fortitude": "con",
    "reflex": "dex",
    "will": "wis",
    "acrobatics": "dex",
    "arcana": "int",
    "athletics": "str",
    "crafting": "int",
    "deception": "cha",
    "diplomacy": "cha",
    "intimidation": "cha",
    "medicine": "wis",
    "nature": "wis",
    "occultism": "int",
    "performance": "cha",
    "religion": "wis",
    "society": "int",
    "stealth": "dex",
    "survival": "wis",
    "thievery": "dex",
}
_STARFINDER = {"computers": "int", "piloting": "dex"}
_RANKS = {"trained": 2, "expert": 4, "master": 6, "legendary": 8}
_RESILIENT = {"resilient": 1, "greaterResilient": 2, "majorResilient": 3}
# The Strength modifier that lifts the check penalty of any armour in a group.
_STRENGTH_FOR = {"light": 1, "medium": 3, "heavy": 4}
# Older files say nothing of a weapon's traits, so its name must tell which ability it uses.
_WEAPONS = {
    r".*bow|.*pistol|.*musket|arquebus|blowgun|dart|javelin|shuriken|(halfling )?sling( staff)?": (
        "dex",
    ),
    r"dagger|dogslicer|elven curve blade|fist|kukri|light mace|main-gauche|rapier|shortsword"
    r"|sickle|spiked chain|starknife|whip": ("str", "dex"),
    r"bastard sword|battle axe|(great)?club|falchion|(war )?flail|glaive|greataxe|greatsword"
    r"|guisarme|halberd|hatchet|katana|lance|longsword|(long)?spear|mace|maul|morningstar"
    r"|(great)?pick|ranseur|scimitar|scythe|(bo )?staff|trident|warhammer": ("str",),
}


def fits(document: Node) -> bool:
    build = document["build"]
    failed = "success" in document and document.fields().keys() <= {"success", "error", "build"}
    return failed or "keyability" in document or "abilities" in build or "proficiencies" in build


def read(document: Node) -> Iterator[Imported]:
    root = document if "keyability" in document else document["build"]
    if not root:
        raise BadInput("This Pathbuilder file holds no build. Export the character again.")
    build = _Build(_with_plain_keys(root))
    yield build.read()


def _with_plain_keys(node: Node) -> Node:
    """An object with its keys in lower case and without spaces: real files hold `f ortitude`."""
    return Node({_key(key): field.value for key, field in node.fields().items()}, node.path)


def _key(name: str) -> str:
    return "".join(name.lower().split())


class _Build:
    def __init__(self, build: Node) -> None:
        self._build = build
        self._builder = SheetBuilder(build["name"].text())
        self._level = build["level"].whole()
        self._ranks = _with_plain_keys(build["proficiencies"])
        scores = _with_plain_keys(build["abilities"])
        self._abilities = {key: ability_modifier(scores[key].whole()) for key in ABILITIES}
        self._bonuses = _with_plain_keys(build["mods"]).fields()
        self._weapon_ranks = {
            _key(weapon.text()): rank
            for title, rank in _RANKS.items()
            for weapon in build["specificproficiencies"][title].entries()
        }

    def read(self) -> Imported:
        for weapon in self._build["weapons"].entries():
            self._add_weapon(_with_plain_keys(weapon))
        self._add_casting()
        self._add_checks()
        for key, name in ABILITIES.items():
            self._builder.add(name, self._abilities[key])
        for name in self._bonuses:
            self._builder.skip(f"The bonus to {name} belongs to no stat here.")
        if "Untrained Improvisation" in str(self._build["feats"].value):
            self._builder.skip("Untrained Improvisation is not added to untrained skills.")
        return self._builder.finish()

    def _trained(self, rank: int) -> int:
        return rank + self._level if rank > 0 else 0

    def _add_checks(self) -> None:
        worn = [armor for armor in self._build["armor"].entries() if armor["worn"].flag()]
        for armor in worn:
            if self._abilities["str"] < _STRENGTH_FOR.get(armor["prof"].text(), -math.inf):
                self._builder.skip(
                    f"Any check penalty of {armor['name'].text() or 'the armour'} is not taken "
                    "off acrobatics, athletics, stealth or thievery."
                )
        resilient = max((_RESILIENT.get(armor["res"].text(), 0) for armor in worn), default=0)
        extra = {name: key for name, key in _STARFINDER.items() if self._ranks[name]}
        for name, key in (_CHECKS | extra).items():
            if self._ranks[name].missing:
                self._builder.skip(f"The file gives no rank for {name}.")
                continue
            rune = resilient if name in ("fortitude", "reflex", "will") else 0
            self._add_check(name, key, self._ranks[name].whole(), rune)
        for lore in self._build["lores"].entries():
            if len(pair := lore.entries()) < 2:
                lore.refuse("a name and a rank")
            topic = pair[0].text().lower().removesuffix(" lore")
            self._add_check(f"{topic} lore", "int", pair[1].whole())

    def _add_check(self, name: str, ability: str, rank: int, item_bonus: int = 0) -> None:
        for kind, bonus in self._bonuses.pop(_key(name), Node(None)).fields().items():
            if _key(kind) in ("itembonus", "potencybonus"):
                # Bonuses of one type do not stack, and a rune is usually listed here as well.
                item_bonus = max(item_bonus, bonus.whole())
            else:
                self._builder.skip(f"The {kind.lower()} to {name} is not added.")
        self._builder.add(name, self._abilities[ability] + self._trained(rank) + item_bonus)

    def _add_casting(self) -> None:
        totals: dict[int, str] = {}
        for caster in self._build["spellcasters"].entries():
            name, ability = caster["name"].text(), caster["ability"].text().lower()
            if ability in ABILITIES and not caster["proficiency"].missing:
                total = self._abilities[ability] + self._trained(caster["proficiency"].whole())
                totals.setdefault(total, f"{name} spell attack" if totals else "spell attack")
            else:
                self._builder.skip(f"The spell attack of {name} has no ability or no rank.")
        # A champion or a monk casts only focus spells, and is not among the casters.
        for tradition, abilities in self._build["focus"].fields().items():
            # Some files keep the number of focus points among the traditions.
            for focus in abilities.fields().values() if isinstance(abilities.value, dict) else ():
                total = focus["abilityBonus"].whole() + focus["itemBonus"].whole(0)
                total += self._trained(focus["proficiency"].whole())
                totals.setdefault(total, f"{tradition} focus attack" if totals else "spell attack")
        for total, name in totals.items():
            self._builder.add(name, total)

    def _add_weapon(self, weapon: Node) -> None:
        name = weapon["name"].text()
        self._builder.add_weapon(name)
        if not weapon["attack"].missing:
            return self._builder.add(name, weapon["attack"].whole())
        group = self._ranks[_key(weapon["prof"].text())]
        if group.missing:
            return self._builder.skip(
                f"{name} has neither an attack total nor a known proficiency."
            )
        rank = max(group.whole(), self._weapon_ranks.get(_key(name), 0))
        totals = {
            key: self._abilities[key] + self._trained(rank) + weapon["pot"].whole(0)
            for key in ("str", "dex")
        }
        known = (keys for names, keys in _WEAPONS.items() if re.fullmatch(names, name[:50].lower()))
        if keys := next(known, ("str",) if totals["str"] == totals["dex"] else ()):
            return self._builder.add(name, max(totals[key] for key in keys))
        return self._builder.skip(
            f"{name} is {totals['str']:+} with Strength or {totals['dex']:+} with Dexterity, "
            "and the file does not say which. Add the right one yourself."
        )
