"""A night's or a day's rest."""

from dataclasses import dataclass, replace
from enum import Enum

from engine.dice import Dice
from engine.survival.character import Condition, StatBlock
from engine.survival.harm import Check, check
from engine.survival.rulebook import POOR_REST


@dataclass(frozen=True)
class Rest:
    whole_day: bool = False
    survival_first: bool = False
    """A good rest restores survival even if there is an injury to heal."""


class CannotRest(Enum):
    """Why a character is left out of a rest, as a phrase with no verb, to suit any name."""

    NOT_YOURS = "not yours to change"
    IN_A_STRUGGLE = "still in a struggle"
    DYING = "dying, until /survival totals says otherwise"
    DELETED = "deleted"
    UNKNOWN = "not saved in this server"
    NOT_THEIRS = "not one of that player’s characters"


@dataclass(frozen=True)
class Rested:
    before: Condition
    after: Condition
    roll: Check | None


def rest(character: StatBlock, before: Condition, how: Rest, dice: Dice, address: str) -> Rested:
    missing = character.survival - before.survival
    roll = None
    if not how.whole_day and (missing or before.injuries):
        roll = check("health", character.health, before.injuries, dice, address)
    after = replace(before, verve=character.verve)
    if roll and not roll.made:
        after = replace(after, survival=before.survival + min(missing, POOR_REST))
    elif before.injuries and not (how.survival_first and missing):
        after = replace(after, injuries=before.injuries - 1)
    else:
        after = replace(after, survival=before.survival + min(missing, character.level))
    return Rested(before, after, roll)
