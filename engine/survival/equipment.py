"""Makes fighters from characters, and reads the field and weapon that someone names for one."""

from collections.abc import Sequence
from typing import Literal

from engine.errors import BadInput
from engine.parsing import parse_text
from engine.survival.character import AttackForm, Field
from engine.survival.fighter import Fighter
from engine.survival.loadout import ALL, NONE, Origin
from engine.survival.reader import Sheet
from engine.survival.terms import StruggleKind


def one_off(sheet: Sheet, kind: StruggleKind) -> Fighter:
    """An opponent who is only the numbers that the Guide typed."""
    return Fighter(sheet.character, origin=Origin.ONE_OFF, kind=kind, stated=sheet.states_attack)


def equipped(
    fighter: Fighter, field: str | None, weapon: str | None, archetypal: bool | None = None
) -> Fighter:
    """The fighter with these choices, as typed or picked. None leaves a choice as it is."""
    character = fighter.character
    if field:
        fighter = fighter.choosing(field=_item_named(character.fields, field, "field"))
    if weapon and fighter.may_use_every_form and parse_text.plain(weapon).casefold() == ALL:
        fighter = fighter.choosing(weapon=ALL)
    elif weapon:
        fighter = fighter.choosing(weapon=_item_named(character.attacks, weapon, "weapon"))
    if archetypal is not None:
        fighter = fighter.choosing(archetypal=archetypal)
    return fighter


def name_of_choice(listed: Sequence[Field | AttackForm], choice: int | str | None) -> str:
    """A chosen field or weapon in the words that `equipped` reads. Empty if nobody chose."""
    if not isinstance(choice, int):
        return choice or ""
    name = listed[choice].name
    is_unique = [item.name.casefold() for item in listed].count(name.casefold()) == 1
    return name if name and is_unique and name.casefold() != ALL else f"#{choice + 1}"


def _item_named(
    listed: Sequence[Field | AttackForm], text: str, what: str
) -> int | Literal["none"]:
    """The place of the field or attack form that was typed, or picked from a list as `#2`."""
    wanted = parse_text.plain(text).casefold()
    for number, item in enumerate(listed):
        if wanted in (f"#{number + 1}", item.name.casefold()):
            return number
    if wanted != NONE:
        names = ", ".join((*(item.name for item in listed if item.name), NONE))
        raise BadInput(f"{parse_text.quoted(text)} is not their {what}. Choose from: {names}.")
    return NONE
