"""SRD monsters in the shape of the 5e-bits database, where totals are stored."""

import re
from collections.abc import Iterator

from engine.sheets.draft import Draft, Imported
from engine.sheets.node import Node
from engine.sheets.stats import ABILITIES, SKILLS, ability_modifier

TITLE = "SRD monsters"

# Claws and bites cannot be dropped, so only these attacks are also gear.
_CARRIED = re.compile(
    r"(sword|axe|bow|club|hammer|staff|dagger|dart|fork|glaive|halberd|harpoon|javelin|lance|mace"
    r"|maul|morningstar|\bpike|pick|rapier|scimitar|shield|sickle|sling|spear|trident|whip)$",
    re.IGNORECASE,
)


def fits(document: Node) -> bool:
    return "name" in document and "strength" in document and "dexterity" in document


def read(monster: Node) -> Iterator[Imported]:
    draft = Draft(monster["name"].text())
    without_roll = []
    for action in monster["actions"].entries():
        name, bonus, about = action["name"].text(), action["attack_bonus"], action["desc"].text()
        # The database puts a bonus of 0 on some actions that make no attack.
        if bonus.missing or (bonus.whole() == 0 and about and "to hit" not in about):
            without_roll.append(name)
            continue
        draft.add(name, bonus.whole())
        if _CARRIED.search(name[:100]):
            draft.add_weapon(name)
    for ability in monster["special_abilities"].entries():
        modifier = ability["spellcasting.modifier"]
        if not modifier.missing and (modifier.whole() or "+0 to hit" in ability["desc"].text()):
            draft.add("spell attack", modifier.whole())
    _add_checks(draft, monster)
    if without_roll:
        draft.skip(f"Actions with no attack roll: {', '.join(without_roll)}.")
    yield draft.finish()


def _add_checks(draft: Draft, monster: Node) -> None:
    modifiers = {key: ability_modifier(monster[name].whole()) for key, name in ABILITIES.items()}
    totals = {
        (entry["proficiency.index"].text() or entry["index"].text()): entry["value"].whole()
        for entry in monster["proficiencies"].entries()
    }
    for key, name in ABILITIES.items():
        draft.add(name, modifiers[key])
    for key, name in ABILITIES.items():
        draft.add(f"{name} save", totals.pop(f"saving-throw-{key}", modifiers[key]))
    for name, key in SKILLS.items():
        draft.add(name, totals.pop(f"skill-{name.replace(' ', '-')}", modifiers[key]))
    for index, total in totals.items():
        if index.startswith("skill-"):
            draft.add(index.removeprefix("skill-").replace("-", " "), total)
        else:
            draft.skip(f"The proficiency “{index}” is neither a save nor a skill.")
