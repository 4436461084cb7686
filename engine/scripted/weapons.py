"""Which gear is a weapon, and which weapon a stat is rolled with. Only their names can tell."""

import re

from engine.scripted.actions import ACTIONS, Action
from engine.scripted.gear import Item

_SAYS_ONLY_WHAT_KIND_OF_STAT = frozenset({"attack", "attacks", "bonus", "melee", "ranged", "roll"})
_NEVER_A_WEAPON = frozenset(
    {"armor", "armour", "case", "helm", "helmet", "holster", "scabbard", "sheath", "shield", "vest"}
)


def is_named_for(stat: str, item: Item) -> bool:
    """Whether a stat is rolled with an item, as `blaster attack` is with a blaster pistol."""
    stat_words, item_words = _words(stat) - _SAYS_ONLY_WHAT_KIND_OF_STAT, _words(item.name)
    if not stat_words or not item_words:
        return False
    if item_words <= stat_words:
        return True
    # The item's name says more than the stat's, and the rest may make it another kind of thing.
    helps_attacks = not item.all_bonuses or bool(item.listed_for(Action.ATTACK))
    is_protection = not _NEVER_A_WEAPON.isdisjoint(item_words - stat_words)
    return stat_words <= item_words and helps_attacks and not is_protection


def is_an_attack(stat: str) -> bool:
    """Whether a stat's name says that it is a weapon's or a spell's attack."""
    return "attack" in _words(stat)


def is_only_for_attacks(item: Item) -> bool:
    """Whether an item has a bonus for Attack, and for no other action."""
    return [action for action in ACTIONS if item.listed_for(action)] == [Action.ATTACK]


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]+", text.casefold()))
