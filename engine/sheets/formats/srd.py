"""SRD monsters in the shape of the 5e-bits database, where totals are stored."""

import re
from collections.abc import Iterator

from engine.sheets.builder import Imported, SheetBuilder
from engine.sheets.fifth_edition import Feature, add_checks, add_features, stated_casting
from engine.sheets.node import Node
from engine.sheets.stats import ABILITIES, SKILLS, ability_modifier

TITLE = "SRD monsters (5e-bits)"

_PARAGRAPHS = ("actions", "bonus_actions", "reactions", "legendary_actions", "special_abilities")


def fits(document: Node) -> bool:
    """Whether the monster is 5e-bits'. Other formats have these scores, beside saves or skills."""
    return all(key in document for key in ("name", "strength", "dexterity")) and not any(
        re.search("sav(e|ing)|skill", key.lower()) or key in SKILLS for key in document.fields()
    )


def read(monster: Node) -> Iterator[Imported]:
    builder = SheetBuilder(monster["name"].text())
    add_features(builder, features(monster))
    for ability in monster["special_abilities"].entries():
        modifier = ability["spellcasting.modifier"].whole(0)
        if modifier and not any(stated_casting(ability["desc"].text())):
            builder.add("spell attack", modifier)
    totals = {}
    for entry in monster["proficiencies"].entries():
        index = entry["proficiency.index"].text() or entry["index"].text()
        if index.startswith(("skill-", "saving-throw-")):
            totals[index.removeprefix("skill-")] = entry["value"].whole()
        else:
            builder.skip(f"The proficiency “{index}” is neither a save nor a skill.")
    add_checks(builder, modifiers(monster), totals)
    yield builder.finish()


def modifiers(scores: Node) -> dict[str, int]:
    return {key: ability_modifier(scores[name].whole()) for key, name in ABILITIES.items()}


def features(monster: Node) -> Iterator[Feature]:
    for kind in _PARAGRAPHS:
        for entry in monster[kind].entries():
            bonus = entry["attack_bonus"]
            stored = None if bonus.missing or kind == "special_abilities" else bonus.whole()
            yield Feature(entry["name"].text(), entry["desc"].text(), stored, kind == "actions")
