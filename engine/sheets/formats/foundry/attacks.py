"""An actor's attacks with weapons and features."""

from dataclasses import dataclass

from engine.sheets.builder import SheetBuilder
from engine.sheets.fifth_edition import stated_attack, uses_a_summoners_bonus
from engine.sheets.formats.foundry.actor import ATTACK_KINDS, FoundryActor, description
from engine.sheets.formats.foundry.casting import casting_ability
from engine.sheets.formats.foundry.effects import lacks_attunement
from engine.sheets.node import Node

_RANGED = ("simpleR", "martialR", "siege", "simpleB", "martialB", "exoticB")
_SW5E_GROUPS = {
    "simpleB": "smb",
    "simpleLW": "slw",
    "simpleVW": "svb",
    "martialB": "mrb",
    "martialLW": "mlw",
    "martialVW": "mvb",
    "exoticB": "exb",
    "exoticLW": "elw",
    "exoticVW": "evw",
}


@dataclass(frozen=True)
class _AttackRoll:
    """What an item of any version says about its attack roll."""

    kind: str
    ability: str
    bonus: str
    flat: bool
    name: str = ""
    natural_finesse: bool = False


def add_weapons(actor: FoundryActor, builder: SheetBuilder) -> None:
    proficiencies = actor.keys("traits.weaponProf.value", "weapon attacks")
    casting = casting_ability(actor)
    items = actor.of_type("weapon", "feat")
    for item, system in sorted(items, key=lambda pair: not pair[1]["equipped"].flag()):
        name, is_weapon = item["name"].text(), item["type"].value == "weapon"
        # A player's weapon keeps its text as they gain levels, so only a monster's is believed.
        text = description(system) if actor.is_npc else ""
        attacks, stated = _attacks(system), stated_attack(text)
        if not attacks and stated is None:
            if is_weapon:
                builder.skip(f"{name} has no attack roll.")
            continue
        if is_weapon and _group(system) != "natural" and "unarmed" not in name.lower():
            builder.add_weapon(name)
        if stated is None and uses_a_summoners_bonus(text):
            builder.skip(f"{name} uses its summoner’s attack bonus. Add that yourself.")
            continue
        totals: dict[int, str] = {}
        for attack in attacks:
            if (ability := _ability(actor, system, attack, casting)) is None:
                builder.skip(f"{name} uses the unknown ability “{attack.ability}”.")
                continue
            total = _total(actor, builder, name, system, attack, ability)
            if not attack.flat:
                total += actor.trained(_proficient(actor, item, system, proficiencies))
            totals.setdefault(total, f"{name} ({attack.name})" if totals and attack.name else name)
        if stated is not None and stated not in totals:
            if totals:
                builder.skip(
                    f"{name} is {stated:+}, as its text says, and not {next(iter(totals)):+}."
                )
            totals = {stated: name}
        for total, stat in totals.items():
            builder.add(stat, total)
        for change in actor.enchantments_left_out[item.path]:
            builder.skip(change.left_out_of(name))
    _note_ammunition(actor, builder)


def _total(
    actor: FoundryActor,
    builder: SheetBuilder,
    name: str,
    system: Node,
    attack: _AttackRoll,
    ability: int,
) -> int:
    """An attack's total, all but its proficiency."""
    total = actor.formula(attack.bonus, f"the bonus of {name}", ability)
    if attack.flat:
        return total
    return total + ability + _magic(actor, builder, name, system) + actor.attack_bonus(attack.kind)


def _note_ammunition(actor: FoundryActor, builder: SheetBuilder) -> None:
    for item, system in actor.of_type("consumable"):
        if system["type.value"].value == "ammo" and system["magicalBonus"].flag():
            builder.skip(f"The bonus of {item['name'].text()} is not added to ranged attacks.")


def _attacks(system: Node) -> list[_AttackRoll]:
    if not system["activities"]:
        kind, bonus = system["actionType"].text(), system["attack.bonus"] or system["attackBonus"]
        attack = _AttackRoll(
            kind, system["ability"].text(), bonus.text(), system["attack.flat"].flag()
        )
        return [attack] if kind in ATTACK_KINDS else []
    attacks = []
    for activity in system["activities"].fields().values():
        if activity["type"].value == "attack" or activity["attack"]:
            roll = activity["attack"]
            reach = roll["type.value"].text() or (
                "ranged" if _group(system) in _RANGED else "melee"
            )
            spell = roll["type.classification"].value == "spell"
            attacks.append(
                _AttackRoll(
                    ("r" if reach == "ranged" else "m") + ("sak" if spell else "wak"),
                    roll["ability"].text(),
                    roll["bonus"].text(),
                    roll["flat"].flag(),
                    activity["name"].text(),
                    # From version 4, a claw or a bite uses the better of Strength and Dexterity.
                    natural_finesse=_group(system) == "natural",
                )
            )
    return attacks


def _ability(actor: FoundryActor, system: Node, attack: _AttackRoll, casting: str) -> int | None:
    if attack.ability == "none":
        return 0
    if attack.ability == "spellcasting" or not (attack.ability or attack.kind.endswith("wak")):
        return actor.abilities[casting]
    if attack.ability:
        return actor.abilities.get(attack.ability)
    if attack.natural_finesse or _is_finesse(system["properties"]):
        return max(actor.abilities["str"], actor.abilities["dex"])
    # A thrown handaxe is a ranged attack with a melee weapon, and still uses Strength.
    group = _group(system)
    ranged = group in _RANGED or (attack.kind == "rwak" and group not in ("simpleM", "martialM"))
    return actor.abilities["dex" if ranged else "str"]


def _is_finesse(properties: Node) -> bool:
    return (
        "fin" in properties.value
        if isinstance(properties.value, list)
        else properties["fin"].flag()
    )


def _group(system: Node) -> str:
    return (system["type.value"] or system["weaponType"]).text()


def _proficient(actor: FoundryActor, item: Node, system: Node, proficiencies: set[str]) -> float:
    if not system["proficient"].missing:
        return system["proficient"].number()
    group = _group(system)
    if actor.is_npc or group == "natural" or item["type"].value == "feat":
        return 1
    if group == "improv" and actor.flag("tavernBrawlerFeat", "improvised weapons"):
        return 1
    base = (system["type.baseItem"] or system["baseItem"]).text()
    return not proficiencies.isdisjoint({base, group[:3], _SW5E_GROUPS.get(group)} - {""})


def _magic(actor: FoundryActor, builder: SheetBuilder, name: str, system: Node) -> int:
    magic = actor.formula(system["magicalBonus"].text(), f"the magic bonus of {name}")
    if magic and lacks_attunement(system):
        builder.skip(f"{name} is not attuned, so its {magic:+} is not added.")
        return 0
    return magic
