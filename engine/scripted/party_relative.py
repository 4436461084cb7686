"""A foe's modifiers given as differences from the party's, like `party +1, defend party`."""

import math
import re
from dataclasses import replace
from statistics import fmean

from engine.errors import BadInput
from engine.parsing import parse_text
from engine.scripted.actions import ACTIONS
from engine.scripted.combatant import WORDS_FOR_BASE, Modifiers, parse_modifiers
from engine.scripted.dice_systems.system import DiceSystem
from engine.scripted.gear import Item

_PARTY = re.compile(r"\bparty\b\s*([+−–-]\s*\d+)?", re.IGNORECASE)
_BASE = re.compile(rf"\b(?:{'|'.join(WORDS_FOR_BASE)})\b[^,;]*", re.IGNORECASE)


def is_relative(text: str) -> bool:
    return _PARTY.search(text) is not None


def parse_differences(text: str, old: Modifiers | None = None) -> Modifiers:
    """Reads `party +1, defend party -1` as how far each modifier is from the party's.

    A base is a plain number, since the party's numbers say nothing of it.
    """
    text = parse_text.line(text, "A modifier", 100)
    if any(is_relative(base) for base in _BASE.findall(text)):
        raise BadInput("A base does not follow the party. Write it plainly, like party +1, base 4.")
    if re.search(r"\d", _PARTY.sub("", _BASE.sub("", text))):
        raise BadInput("Write every number from the party’s, like party +1, defend party -1.")
    return parse_modifiers(_PARTY.sub(lambda match: f" {match[1] or '+0'}", text), old)


def write_differences(differences: Modifiers) -> str:
    """Differences from the party's modifiers, as text that `parse_differences` reads."""
    return differences.written(lambda number: f"party {number:+}" if number else "party")


def party_modifier(party: list[Modifiers]) -> int:
    """The mean of what the members roll for the four actions, before gear. Halves round up."""
    numbers = [member.of(action) for member in party for action in ACTIONS]
    return math.floor(fmean(numbers or [0]) + 0.5)


def against_party(
    differences: Modifiers, party: list[Modifiers], dice: DiceSystem, gear: tuple[Item, ...] = ()
) -> Modifiers:
    """The modifiers that a foe rolls against this party.

    They leave room for its gear, so that no player's move is refused for what it does to the foe.
    """
    level = party_modifier(party)
    from_gear = max(sum(max(0, item.bonus_to(action)) for item in gear) for action in ACTIONS)

    def number(difference: int) -> int:
        return max(dice.least_number, min(dice.most_number - from_gear, level + difference))

    usual = number(differences.usual)
    by_action = ((action, number(difference)) for action, difference in differences.by_action)
    differing = tuple((action, rolled) for action, rolled in by_action if rolled != usual)
    return replace(differences, usual=usual, by_action=differing)
