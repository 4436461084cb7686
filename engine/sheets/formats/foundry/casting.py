"""An actor's attacks with spells, and with sw5e's force and tech powers."""

import re

from engine.sheets.builder import SheetBuilder
from engine.sheets.fifth_edition import stated_casting
from engine.sheets.formats.foundry.actor import FoundryActor, description

# Each school of powers: its stat, and the abilities of which it uses the best.
_SCHOOLS = {
    "tec": ("tech attack", ("int",)),
    "uni": ("force attack", ("wis", "cha")),
    "lgt": ("light force attack", ("wis",)),
    "drk": ("dark force attack", ("cha",)),
}
_FORCE_ABILITY = re.compile(r"force\w*-? ?(?:casting )?ability is (wis|cha|int)", re.IGNORECASE)


def add_casting(actor: FoundryActor, builder: SheetBuilder) -> None:
    totals = _spells(actor) | _powers(actor)
    features = actor.of_type("feat") if actor.is_npc else []
    texts = [f"{item['name'].text()}. {description(system)}" for item, system in features]
    stated = [pair for text in texts for pair in stated_casting(text)]
    # A monster casts all its force powers with one ability, whichever side they are of.
    if force := next(filter(None, map(_FORCE_ABILITY.search, texts)), None):
        total = actor.abilities[force[1].lower()] + actor.proficiency + _power_bonus(actor)
        totals |= {name: total for name in totals if name.endswith("force attack")}
    for name, total in stated:
        for own in [own for own in totals if own.endswith(name)]:
            if (worked_out := totals.pop(own)) != total and own == name:
                builder.skip(f"{name} is {total:+}, as its text says, and not {worked_out:+}.")
            if own != name:
                builder.add(own, total)
        builder.add(name, total)
    for name, total in totals.items():
        builder.add(name, total)


def casting_ability(actor: FoundryActor) -> str:
    chosen, classes = actor.system["attributes.spellcasting"].text(), _class_abilities(actor)
    if classes and chosen not in classes:
        return next(iter(classes))
    return chosen if chosen in actor.abilities else "int"


def _spells(actor: FoundryActor) -> dict[str, int]:
    schools = {system["school"].text() for _, system in actor.of_type("spell")}
    # `attributes.spellcasting` is set on everyone, so it does not make a caster.
    if not (schools - _SCHOOLS.keys() or _class_abilities(actor)):
        return {}
    first, bonus = casting_ability(actor), actor.attack_bonus("rsak")
    base = actor.abilities[first] + actor.proficiency
    totals = {"spell attack": base + bonus}
    if actor.attack_bonus("msak") != bonus:
        totals["melee spell attack"] = base + actor.attack_bonus("msak")
    for ability, name in _class_abilities(actor).items():
        if ability != first:
            totals[f"{name} spell attack"] = actor.abilities[ability] + actor.proficiency + bonus
    return totals


def _powers(actor: FoundryActor) -> dict[str, int]:
    """Attacks with powers. The sw5e system types them `power`, and its dnd5e module `spell`."""
    schools = {system["school"].text() for _, system in actor.of_type("power", "spell")}
    return {
        name: max(actor.abilities[key] for key in keys) + actor.proficiency + _power_bonus(actor)
        for school, (name, keys) in _SCHOOLS.items()
        if school in schools
    }


def _power_bonus(actor: FoundryActor) -> int:
    return actor.attack_bonus("rpak") or actor.attack_bonus("rsak")


def _class_abilities(actor: FoundryActor) -> dict[str, str]:
    """The casting ability of each class that casts, with the name of the class."""
    abilities = {}
    for item, system in actor.of_type("class", "subclass"):
        casting = system["spellcasting"]
        ability = casting["ability"].text()
        if casting["progression"].text() not in ("", "none") and ability in actor.abilities:
            abilities[ability] = item["name"].text()
    return abilities
