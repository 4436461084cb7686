"""The field, weapon and calling that a fighter brings to one kind of struggle.

Only what somebody has chosen is stored. The rest is suggested anew from the stat block each time,
so it cannot go stale. A wrong guess would be a free bonus, so Feint suggests only what is plain.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Final, Literal

from engine.survival.character import AttackForm, Field, StatBlock
from engine.survival.terms import StruggleKind

NONE: Final = "none"
ALL: Final = "all"


class Origin(StrEnum):
    """Where a fighter comes from, which decides what Feint suggests for them."""

    PLAYER = "player"
    SAVED_NPC = "saved npc"
    ONE_OFF = "one-off"
    OBSTACLE = "obstacle"


@dataclass(frozen=True)
class Choices:
    """What a player or the Guide has chosen. None means that nobody has said."""

    field: int | Literal["none"] | None = None
    """A place in the stat block's list of fields."""
    weapon: int | Literal["none", "all"] | None = None
    """A place in the stat block's list of attack forms. Only an NPC may use them all."""
    archetypal: bool | None = None

    def carried_over(self, old: StatBlock, new: StatBlock) -> "Choices":
        """The same choices on a rewritten stat block. One whose item has gone is dropped."""
        choices = self
        if isinstance(self.field, int):
            choices = replace(choices, field=_same_item(self.field, old.fields, new.fields))
        if isinstance(self.weapon, int):
            choices = replace(choices, weapon=_same_item(self.weapon, old.attacks, new.attacks))
        return choices


@dataclass(frozen=True)
class Loadout:
    """What a fighter uses: their choices, with Feint's suggestion wherever there is none."""

    field: int | None
    weapon: int | None
    """The attack form that they use or, with `every_form`, the first of them."""
    every_form: bool
    """Whether the fighter attacks with all their forms, unless a round's plan picks fewer."""
    archetypal: bool
    field_unanswered: bool
    """Somebody should say which field applies. Meanwhile `field` is only a suggestion."""


def work_out(character: StatBlock, origin: Origin, kind: StruggleKind, chosen: Choices) -> Loadout:
    combat = kind is StruggleKind.COMBAT
    field = _suggested_field(character, origin, kind) if chosen.field is None else chosen.field
    weapon = _suggested_weapon(origin, combat) if chosen.weapon is None else chosen.weapon
    if origin is Origin.PLAYER:
        usually_archetypal = character.warrior and combat
    else:
        usually_archetypal = origin is not Origin.OBSTACLE
    is_plain = not character.fields or (combat and field is not None)
    return Loadout(
        field=None if field == NONE else field,
        weapon=None if weapon == NONE or not character.attacks else 0 if weapon == ALL else weapon,
        every_form=weapon == ALL and len(character.attacks) > 1,
        archetypal=usually_archetypal if chosen.archetypal is None else chosen.archetypal,
        field_unanswered=chosen.field is None and not is_plain,
    )


def _suggested_field(character: StatBlock, origin: Origin, kind: StruggleKind) -> int | None:
    fighting = [n for n, field in enumerate(character.fields) if "fight" in field.name.lower()]
    if fighting:
        return fighting[0] if kind is StruggleKind.COMBAT else None
    # A one-off lists only what it is using, but nothing on a whole sheet says what leaps a chasm.
    likely = origin is Origin.ONE_OFF or kind is StruggleKind.MIND
    return 0 if likely and len(character.fields) == 1 else None


def _suggested_weapon(origin: Origin, combat: bool) -> int | Literal["none", "all"]:
    if origin is Origin.OBSTACLE:
        return 0
    if not combat:
        return NONE
    return 0 if origin is Origin.PLAYER else ALL


def _same_item(
    place: int, old: Sequence[Field | AttackForm], new: Sequence[Field | AttackForm]
) -> int | None:
    """Where the item at this place of the old list is in the new one, going by its name."""
    names = [item.name.casefold() for item in new]
    wanted = old[place].name.casefold()
    if names[place : place + 1] == [wanted]:
        return place
    return names.index(wanted) if wanted in names else None
