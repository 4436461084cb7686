"""An actor's attacks with weapons, spells and powers."""

from dataclasses import dataclass

from engine.sheets.draft import Draft
from engine.sheets.formats.foundry.actor import FoundryActor
from engine.sheets.formats.foundry.effects import lacks_attunement
from engine.sheets.node import Node

_KINDS = {
    "mwak": "melee weapon attacks",
    "rwak": "ranged weapon attacks",
    "msak": "melee spell attacks",
    "rsak": "ranged spell attacks",
    "mpak": "melee power attacks",
    "rpak": "ranged power attacks",
}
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
class _Attack:
    """What an item of any version says about its attack roll."""

    kind: str
    ability: str
    bonus: str
    flat: bool
    name: str = ""
    natural_finesse: bool = False


def add_weapons(actor: FoundryActor, draft: Draft) -> None:
    proficiencies, casting = actor.keys("traits.weaponProf.value"), _casting_ability(actor)
    items = actor.of_type("weapon", "feat")
    for item, system in sorted(items, key=lambda pair: not pair[1]["equipped"].flag()):
        name, is_weapon = item["name"].text(), item["type"].value == "weapon"
        attacks = _attacks(system)
        if is_weapon and not attacks:
            draft.skip(f"{name} has no attack roll.")
        elif is_weapon and _group(system) != "natural" and "unarmed" not in name.lower():
            draft.add_weapon(name)
        totals: set[int] = set()
        for attack in attacks:
            ability = _ability(actor, system, attack, casting)
            if ability is None:
                draft.skip(f"{name} uses the unknown ability “{attack.ability}”.")
                continue
            total = actor.formula(attack.bonus, f"the bonus of {name}", ability)
            if not attack.flat:
                trained = actor.trained(_proficient(actor, item, system, proficiencies))
                total += ability + trained + _magic(actor, draft, name, system)
                total += _bonus(actor, attack.kind)
            if total not in totals:
                draft.add(f"{name} ({attack.name})" if totals and attack.name else name, total)
                totals.add(total)


def add_casting(actor: FoundryActor, draft: Draft) -> None:
    # `attributes.spellcasting` is set on everyone, so it does not make a caster.
    if actor.of_type("spell") or _class_abilities(actor):
        first = _casting_ability(actor)
        base = actor.abilities[first] + actor.proficiency
        draft.add("spell attack", base + _bonus(actor, "rsak"))
        if _bonus(actor, "msak") != _bonus(actor, "rsak"):
            draft.add("melee spell attack", base + _bonus(actor, "msak"))
        for ability, name in _class_abilities(actor).items():
            if ability != first:
                total = actor.abilities[ability] + actor.proficiency + _bonus(actor, "rsak")
                draft.add(f"{name} spell attack", total)
    schools = {system["school"].text() for _, system in actor.of_type("power")}
    wisdom, charisma = actor.abilities["wis"], actor.abilities["cha"]
    for school, name, modifier in (
        ("tec", "tech attack", actor.abilities["int"]),
        ("uni", "force attack", max(wisdom, charisma)),
        ("lgt", "light force attack", wisdom),
        ("drk", "dark force attack", charisma),
    ):
        if school in schools:
            draft.add(name, modifier + actor.proficiency + _bonus(actor, "rpak"))


def _attacks(system: Node) -> list[_Attack]:
    if not system["activities"]:
        kind, bonus = system["actionType"].text(), system["attack.bonus"] or system["attackBonus"]
        attack = _Attack(kind, system["ability"].text(), bonus.text(), system["attack.flat"].flag())
        return [attack] if kind in _KINDS else []
    attacks = []
    for activity in system["activities"].fields().values():
        if activity["type"].value == "attack" or activity["attack"]:
            roll = activity["attack"]
            reach = roll["type.value"].text() or (
                "ranged" if _group(system) in _RANGED else "melee"
            )
            spell = roll["type.classification"].value == "spell"
            attacks.append(
                _Attack(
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


def _ability(actor: FoundryActor, system: Node, attack: _Attack, casting: str) -> int | None:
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
    if group == "improv" and actor.flag("tavernBrawlerFeat"):
        return 1
    base = (system["type.baseItem"] or system["baseItem"]).text()
    return not proficiencies.isdisjoint({base, group[:3], _SW5E_GROUPS.get(group)} - {""})


def _magic(actor: FoundryActor, draft: Draft, name: str, system: Node) -> int:
    magic = actor.formula(system["magicalBonus"].text(), f"the magic bonus of {name}")
    if magic and lacks_attunement(system):
        draft.skip(f"{name} is not attuned, so its {magic:+} is not added.")
        return 0
    return magic


def _bonus(actor: FoundryActor, kind: str) -> int:
    return actor.bonus(f"bonuses.{kind}.attack", _KINDS[kind])


def _class_abilities(actor: FoundryActor) -> dict[str, str]:
    """The casting ability of each class that casts, with the name of the class."""
    abilities = {}
    for item, system in actor.of_type("class", "subclass"):
        casting = system["spellcasting"]
        ability = casting["ability"].text()
        if casting["progression"].text() not in ("", "none") and ability in actor.abilities:
            abilities[ability] = item["name"].text()
    return abilities


def _casting_ability(actor: FoundryActor) -> str:
    chosen, classes = actor.system["attributes.spellcasting"].text(), _class_abilities(actor)
    if classes and chosen not in classes:
        return next(iter(classes))
    return chosen if chosen in actor.abilities else "int"
