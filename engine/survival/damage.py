"""Damage dice: plain sums such as `2d6+1`, in which every die counts."""

from dataclasses import dataclass
from functools import lru_cache

from engine import limits
from engine.dice import Dice
from engine.errors import BadInput
from engine.expression import parse_expression, roll
from engine.expression.terms import Pool, Sum, Term
from engine.parsing import parse_text

_parsed = lru_cache(maxsize=256)(parse_expression)


@dataclass(frozen=True)
class Throw:
    dice: str
    faces: tuple[int, ...]
    total: int


NO_THROW = Throw("", (), 0)


@dataclass(frozen=True)
class _LoadedDice:
    highest: bool

    def roll(self, address: str, sides: int) -> int:
        return sides if self.highest else 1


LOWEST, HIGHEST = _LoadedDice(highest=False), _LoadedDice(highest=True)
"""Dice for working out the range of a roll."""


def parse_damage(text: str) -> str:
    """Damage as it is stored: as typed, in lower case and without spaces."""
    typed = parse_text.plain(text[:100]).lower()
    try:
        pools = _plain_pools(_parsed(typed).sum)
    except BadInput:
        pools = []
    if not pools:
        raise BadInput(f"Write damage as dice, like d8 or 2d6+1, not {parse_text.quoted(text)}.")
    for pool in pools:
        parse_text.within(pool.sides, "A damage die’s sides", 2, limits.DAMAGE_SIDES)
    count = sum(pool.count for pool in pools)
    parse_text.within(count, "The number of damage dice", 1, limits.DAMAGE_DICE)
    return typed.replace(" ", "")


def _plain_pools(total: Sum) -> list[Pool]:
    """The dice of a sum that only adds them and may end in a small bonus; of any other, none."""
    *terms, last = total.terms
    bonus = isinstance(last.operand, str) and last.operand.isdigit() and len(last.operand) <= 2
    if not (bonus and last.operator in "+-" and not last.note):
        terms.append(last)
    pools = [Pool(pool.count, pool.sides) for pool in total.pools()]
    added = [Term("+" if index else "", pool) for index, pool in enumerate(pools)]
    return pools if terms == added else []


def throw(damage: str, dice: Dice, address: str) -> Throw:
    result = roll(_parsed(damage), dice, address)
    return Throw(damage, tuple(die.value for die in result.dice), result.total)


def most(damage: str) -> int:
    """The highest total that these dice can roll."""
    return throw(damage, HIGHEST, "").total
