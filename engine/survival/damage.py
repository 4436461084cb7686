"""Damage dice: plain sums such as `2d6+1`, in which every die counts."""

import re
from dataclasses import dataclass
from functools import lru_cache

from engine import limits
from engine.dice import Dice
from engine.errors import BadInput
from engine.expression import parse_expression, roll
from engine.parsing import parse_text

DICE = r"[0-9]{0,3}d[0-9]{1,4}(?: ?\+ ?[0-9]{0,3}d[0-9]{1,4}){0,3}(?: ?[+-] ?[0-9]{1,2}(?![0-9]))?"

_parsed = lru_cache(maxsize=256)(parse_expression)


@dataclass(frozen=True)
class Throw:
    dice: str
    faces: tuple[int, ...]
    total: int


class _Highest:
    def roll(self, address: str, sides: int) -> int:
        return sides


def parse_damage(text: str) -> str:
    dice = parse_text.plain(text[:100]).lower()
    if not re.fullmatch(DICE, dice):
        raise BadInput(f"Write damage as dice, like d8 or 2d6+1, not {parse_text.quoted(text)}.")
    pools = [(int(n or 1), int(sides)) for n, sides in re.findall(r"([0-9]*)d([0-9]+)", dice)]
    for count, sides in pools:
        parse_text.within(count, "The number of damage dice", 1, limits.DAMAGE_DICE)
        parse_text.within(sides, "A damage die’s sides", 2, limits.DAMAGE_SIDES)
    parse_text.within(sum(n for n, _ in pools), "The number of damage dice", 1, limits.DAMAGE_DICE)
    return dice.replace(" ", "")


def throw(damage: str, dice: Dice, address: str) -> Throw:
    result = roll(_parsed(damage), dice, address)
    return Throw(damage, tuple(die.value for die in result.dice), result.total)


def most(damage: str) -> int:
    return throw(damage, _Highest(), "").total
