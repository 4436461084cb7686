"""An actor's ability checks, saves, skills, tools and initiative."""

import math

from engine.sheets.builder import SheetBuilder
from engine.sheets.formats.foundry.actor import FoundryActor
from engine.sheets.stats import ABILITIES, SKILLS

_ABILITIES = ABILITIES | {"hon": "honor", "san": "sanity"}
_USUAL_ABILITY = SKILLS | dict.fromkeys(("lore", "piloting", "technology"), "int")
# A skill's key is the first three letters of its name, except for these.
_KEYS = {"intimidation": "itm", "perception": "prc", "performance": "prf", "sleight of hand": "slt"}
_SKILLS = {_KEYS.get(name, name[:3]): name for name in _USUAL_ABILITY}
# The features that the 2024 rules changed, and the stats that each can touch.
_BY_EDITION = {
    "initiativeAlert": ("Alert", "initiative"),
    "jackOfAllTrades": ("Jack of All Trades", "checks and untrained skills"),
    "remarkableAthlete": ("Remarkable Athlete", "strength, dexterity and constitution checks"),
}


def add_checks(actor: FoundryActor, builder: SheetBuilder) -> None:
    for key in actor.abilities:
        builder.add(_ABILITIES[key], _check(actor, key))
    for key in actor.abilities:
        builder.add(f"{_ABILITIES[key]} save", _save(actor, key))
    for key in sorted(actor.system["skills"].fields(), key=lambda key: _SKILLS.get(key, key)):
        if name := _SKILLS.get(key):
            usual, bonus = _USUAL_ABILITY[name], actor.bonus("bonuses.abilities.skill", "skills")
            _add_skill(actor, builder, name, f"skills.{key}", usual, bonus)
        else:
            builder.skip(f"The skill “{key}” is not one of dnd5e or sw5e.")
    for key in sorted(actor.system["tools"].fields()):
        name = "thieves' tools" if key == "thief" else f"{key} (tool)"
        _add_skill(actor, builder, name, f"tools.{key}", "int")
    builder.add("initiative", _initiative(actor))
    if actor.edition is None:
        for flag, (name, stats) in _BY_EDITION.items():
            if _has(actor, flag):
                builder.skip(
                    f"{name} is not added to {stats}: "
                    "the file does not say whether it follows the 2014 or the 2024 rules."
                )
    if actor.system["attributes.exhaustion"].flag() and actor.edition != "2014":
        builder.skip("Exhaustion is not taken off any stat.")


def _has(actor: FoundryActor, flag: str) -> bool:
    return actor.flag(flag, _BY_EDITION[flag][1])


def _initiative(actor: FoundryActor) -> int:
    ability = actor.system["attributes.init.ability"].text()
    alert = actor.edition if _has(actor, "initiativeAlert") else None
    check = _check(actor, ability if ability in actor.abilities else "dex", alert == "2024")
    if alert == "2014":
        check += 5
    return check + actor.bonus("attributes.init.bonus", "initiative")


def _add_skill(
    actor: FoundryActor, builder: SheetBuilder, name: str, path: str, usual: str, bonus: int = 0
) -> None:
    ability = actor.system[f"{path}.ability"].text() or usual
    if ability not in actor.abilities:
        builder.skip(f"{name} uses the unknown ability “{ability}”.")
        return
    bonus += actor.bonus(f"{path}.bonuses.check", name)
    multiplier = actor.number(f"{path}.value", name)
    is_skill = path.startswith("skills.")
    if not is_skill and multiplier == 1 and actor.flag("toolExpertise", "tools"):
        multiplier = 2
    builder.add(name, _check(actor, ability, multiplier, is_skill=is_skill) + bonus)


def _check(
    actor: FoundryActor, ability: str, multiplier: float = 0, *, is_skill: bool = False
) -> int:
    trained = actor.trained(_multiplier(multiplier))
    athlete, jack = _has(actor, "remarkableAthlete"), _has(actor, "jackOfAllTrades")
    # In 2024 a Champion gets advantage instead, and a Bard's half counts only for skills.
    old = actor.edition == "2014"
    if multiplier < 1 and athlete and old and ability in ("str", "dex", "con"):
        trained = math.ceil(actor.proficiency / 2)
    elif multiplier < 1 and jack and (old or (is_skill and actor.edition)):
        trained = actor.trained(0.5)
    return (
        actor.abilities[ability]
        + trained
        + actor.bonus(f"abilities.{ability}.bonuses.check", f"{_ABILITIES[ability]} checks")
        + actor.bonus("bonuses.abilities.check", "checks")
    )


def _save(actor: FoundryActor, ability: str) -> int:
    multiplier = _multiplier(
        actor.number(f"abilities.{ability}.proficient", f"the {_ABILITIES[ability]} save")
    )
    return (
        actor.abilities[ability]
        + actor.trained(max(multiplier, actor.flag("diamondSoul", "saves")))
        + actor.bonus(f"abilities.{ability}.bonuses.save", f"{_ABILITIES[ability]} saves")
        + actor.bonus("bonuses.abilities.save", "saves")
    )


def _multiplier(value: float) -> float:
    """Caps proficiency at double. sw5e's masteries, stored as 3 to 5, grant only advantage."""
    return min(value, 2)
