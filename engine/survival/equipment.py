"""Which field and weapon someone brings to a struggle, and when somebody must be asked.

A wrong guess would be a free bonus, so Feint suggests only what is plain.
"""

from collections.abc import Sequence
from dataclasses import replace

from engine.errors import BadInput
from engine.parsing import parse_text
from engine.survival.character import AttackForm, Field, StatBlock, Survivor
from engine.survival.fighter import Fighter
from engine.survival.reader import Sheet
from engine.survival.terms import StruggleKind

NONE = "none"


def entering(survivor: Survivor, kind: StruggleKind) -> Fighter:
    """A saved character, with what Feint suggests."""
    archetypal = survivor.character.warrior and kind is StruggleKind.COMBAT
    return suited(Fighter(survivor.character, survivor.id, archetypal=archetypal), kind)


def one_off(sheet: Sheet, kind: StruggleKind) -> Fighter:
    """An opponent who is only the numbers that the Guide typed."""
    return suited(Fighter(sheet.character, archetypal=True, stated=sheet.states_attack), kind)


def suited(fighter: Fighter, kind: StruggleKind) -> Fighter:
    """With the field and weapon that Feint suggests for this kind of struggle."""
    character, combat = fighter.character, kind is StruggleKind.COMBAT
    if fighter.obstacle:
        return fighter
    field = _suggested_field(character, kind, saved=fighter.saved is not None)
    return replace(
        fighter,
        field=field,
        weapon=0 if combat and character.attacks else None,
        in_doubt=bool(character.fields) and (field is None or not combat),
    )


def _suggested_field(character: StatBlock, kind: StruggleKind, saved: bool) -> int | None:
    fighting = [n for n, field in enumerate(character.fields) if "fight" in field.name.lower()]
    only = len(character.fields) == 1
    if kind is StruggleKind.COMBAT:
        # A one-off lists only what it is using, whatever the field is called.
        return fighting[0] if fighting else 0 if only and not saved else None
    # Nothing on a whole sheet says which field leaps a chasm.
    return 0 if only and not fighting and (kind is StruggleKind.MIND or not saved) else None


def equipped(fighter: Fighter, field: str | None, weapon: str | None) -> Fighter:
    """With the field and weapon that were named. None leaves one as it is."""
    if field:
        chosen = _pick(fighter.character.fields, field, "field")
        fighter = replace(fighter, field=chosen, in_doubt=False)
    if weapon:
        fighter = replace(fighter, weapon=_pick(fighter.character.attacks, weapon, "weapon"))
    return fighter


def _pick(listed: Sequence[Field | AttackForm], text: str, what: str) -> int | None:
    """The field or attack form that was typed, or chosen from a list as `#2`."""
    wanted = parse_text.plain(text).casefold()
    for number, each in enumerate(listed):
        if wanted in (f"#{number + 1}", each.name.casefold()):
            return number
    if wanted != NONE:
        names = ", ".join((*(each.name for each in listed if each.name), NONE))
        raise BadInput(f"{parse_text.quoted(text)} is not their {what}. Choose from: {names}.")
    return None
