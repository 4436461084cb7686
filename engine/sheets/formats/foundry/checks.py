"""An actor's ability checks, saves, skills, tools and initiative."""

import math

from engine.sheets.draft import Draft
from engine.sheets.formats.foundry.actor import FoundryActor
from engine.sheets.stats import ABILITIES, SKILLS

_ABILITIES = ABILITIES | {"hon": "honor", "san": "sanity"}
_USUAL_ABILITY = SKILLS | dict.fromkeys(("lore", "piloting", "technology"), "int")
# A skill's key is the first three letters of its name, except for these.
_KEYS = {"intimidation": "itm", "perception": "prc", "performance": "prf", "sleight of hand": "slt"}
_SKILLS = {_KEYS.get(name, name[:3]): name for name in _USUAL_ABILITY}


def add_checks(actor: FoundryActor, draft: Draft) -> None:
    for key in actor.abilities:
        draft.add(_ABILITIES[key], _check(actor, key))
    for key in actor.abilities:
        draft.add(f"{_ABILITIES[key]} save", _save(actor, key))
    for key in sorted(actor.system["skills"].fields(), key=lambda key: _SKILLS.get(key, key)):
        if name := _SKILLS.get(key):
            usual, bonus = _USUAL_ABILITY[name], actor.bonus("bonuses.abilities.skill", "skills")
            _add_skill(actor, draft, name, f"skills.{key}", usual, bonus)
        else:
            draft.skip(f"The skill “{key}” is not one of dnd5e or sw5e.")
    for key in sorted(actor.system["tools"].fields()):
        name = "thieves' tools" if key == "thief" else f"{key} (tool)"
        _add_skill(actor, draft, name, f"tools.{key}", "int")
    ability = actor.system["attributes.init.ability"].text()
    initiative = _check(actor, ability if ability in actor.abilities else "dex")
    draft.add("initiative", initiative + actor.bonus("attributes.init.bonus", "initiative"))
    if actor.flag("initiativeAlert"):
        draft.skip("Alert is not added to initiative: its bonus depends on the edition.")


def _add_skill(
    actor: FoundryActor, draft: Draft, name: str, path: str, usual: str, bonus: int = 0
) -> None:
    ability = actor.system[f"{path}.ability"].text() or usual
    if ability not in actor.abilities:
        draft.skip(f"{name} uses the unknown ability “{ability}”.")
        return
    bonus += actor.bonus(f"{path}.bonuses.check", name)
    draft.add(name, _check(actor, ability, actor.number(f"{path}.value")) + bonus)


def _check(actor: FoundryActor, ability: str, multiplier: float = 0) -> int:
    trained = actor.trained(_multiplier(multiplier))
    if multiplier < 1 and ability in ("str", "dex", "con") and actor.flag("remarkableAthlete"):
        trained = math.ceil(actor.proficiency / 2)
    elif multiplier < 1 and actor.flag("jackOfAllTrades"):
        trained = actor.trained(0.5)
    return (
        actor.abilities[ability]
        + trained
        + actor.bonus(f"abilities.{ability}.bonuses.check", f"{_ABILITIES[ability]} checks")
        + actor.bonus("bonuses.abilities.check", "checks")
    )


def _save(actor: FoundryActor, ability: str) -> int:
    multiplier = _multiplier(actor.number(f"abilities.{ability}.proficient"))
    return (
        actor.abilities[ability]
        + actor.trained(max(multiplier, actor.flag("diamondSoul")))
        + actor.bonus(f"abilities.{ability}.bonuses.save", f"{_ABILITIES[ability]} saves")
        + actor.bonus("bonuses.abilities.save", "saves")
    )


def _multiplier(value: float) -> float:
    """sw5e stores its grades of mastery as 3 to 5; they grant advantage, not a larger bonus."""
    return min(value, 2)
