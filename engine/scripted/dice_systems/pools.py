"""A pool of d6, of which each 4, 5 or 6 is a success. Edge adds or takes away dice."""

import itertools
import math
import re
from collections import Counter
from dataclasses import replace
from functools import lru_cache

from engine import limits
from engine.dice import Dice
from engine.errors import BadInput
from engine.parsing import parse_text
from engine.scripted.actions import ACTIONS
from engine.scripted.combatant import Combatant
from engine.scripted.dice_systems.spends import PointKind, Spend
from engine.scripted.dice_systems.system import DiceSystem
from engine.scripted.rolls import Move, Roll, die_address
from engine.scripted.ruleset import Cell, Effect, Ruleset, Test
from engine.sides import Pair, Side, both, other

SIDES = 6
LEAST_SUCCESS = 4

_LONG_RUN_OF_SIXES = 200
"""Stands for the best that open sixes can do, which has no limit."""
_UNIT = re.compile(r"(?<=\d) ?(?:d6?|dice|die)$", re.IGNORECASE)


def is_success(face: int) -> bool:
    return face >= LEAST_SUCCESS


def pool_size(edge: int, modifier: int) -> int:
    """How many dice are thrown. Dice from help and edge stop at the limit."""
    return max(0, min(limits.POOL_DICE, modifier + edge))


class Pools(DiceSystem):
    sides = SIDES
    least_number, most_number = 0, limits.POOL_DICE
    effects = frozenset(Effect) - {Effect.SPECIAL, Effect.TIERS}
    has_obstacles = True
    edge_waits = False
    help_bonus = 1
    assumed_helpers = 2
    rolls_for_strikes = True
    a_number = "a number of dice"
    numbers_name, strikes_name = "numbers of dice", "disposition"
    bonus_worth_a_disarm = 1
    uses_sheets = False
    point_kinds = (PointKind.FATE, PointKind.PERSONA)

    def read_number(self, text: str) -> int:
        digits = _UNIT.sub("", parse_text.plain(text))
        return parse_text.number(digits, "The number of dice", 0, limits.POOL_DICE)

    def write_number(self, number: int) -> str:
        return str(number)

    def check_member(self, member: Combatant) -> None:
        if (numbers := member.modifiers) is None:
            return
        for action in ACTIONS:
            dice = parse_text.within(numbers.of(action), "The number of dice", 0, limits.POOL_DICE)
            # Penalties are left out, since a disarm could take them away.
            self.check_roll(dice + sum(max(0, item.bonus_to(action)) for item in member.gear))

    def check_roll(self, modifier: int) -> None:
        if modifier > limits.POOL_DICE:
            raise BadInput(
                f"A pool holds {limits.POOL_DICE} dice at most, and with gear this has {modifier}."
            )

    def starting_strikes(self, modifier: int) -> None:
        return None

    def edge_on_roll(self, ruleset: Ruleset, summed: int) -> int:
        return summed

    def throw(
        self, dice: Dice, moment: str, side: Side, attempt: int, edge: int, modifier: int
    ) -> Roll:
        # Each attempt has its own block of numbers, so one die more moves no other die.
        first = attempt * limits.POOL_DICE + 1
        numbers = range(first, first + pool_size(edge, modifier))
        faces = tuple(dice.roll(die_address(moment, side, number), SIDES) for number in numbers)
        return Roll(faces, edge, modifier, sum(map(is_success, faces)))

    def totalled(
        self, tests: Pair[Cell], moves: Pair[Move], rolls: Pair[Roll | None]
    ) -> Pair[Roll | None]:
        compared = both(lambda side: _before_comparing(rolls[side], moves[side]))

        def total(side: Side) -> Roll | None:
            if (roll := rolls[side]) is None:
                return None
            cell, successes = tests[side], compared[side]
            needed = compared[other(side)] if cell.test is Test.CONTEST else cell.obstacle
            # Gear's successes never rescue a loss, nor a pool with no dice.
            if roll.faces and successes >= needed:
                successes += moves[side].bonus_successes
            return replace(roll, successes=successes)

        return both(total)

    def possible_rolls(self, edge: int, modifier: int) -> dict[Roll, int]:
        size = pool_size(edge, modifier)

        def with_successes(count: int) -> Roll:
            faces = (LEAST_SUCCESS,) * count + (1,) * (size - count)
            return Roll(faces, edge, modifier, count)

        # Half of the faces succeed, so each die is a coin.
        return {with_successes(count): math.comb(size, count) for count in range(size + 1)}

    def lone_margins(self, move: Move, edge: int, obstacle: int) -> dict[int, int]:
        size = pool_size(edge, move.modifier)
        bonus = move.bonus_successes if size else 0
        return {
            successes - obstacle + (bonus if successes >= obstacle else 0): ways
            for successes, ways in _compared_successes(size, move.lost_successes).items()
        }

    def contest_margins(self, moves: Pair[Move], edges: Pair[int]) -> Counter[int]:
        sizes = both(lambda side: pool_size(edges[side], moves[side].modifier))
        bonuses = both(lambda side: moves[side].bonus_successes if sizes[side] else 0)
        margins = Counter[int]()
        for lead, ways in _leads(sizes, both(lambda side: moves[side].lost_successes)).items():
            gained, conceded = bonuses[0] if lead >= 0 else 0, bonuses[1] if lead <= 0 else 0
            margins[lead + gained - conceded] += ways
        return margins

    def allowed_spends(self, margin: int, used: tuple[Spend, ...]) -> tuple[Spend, ...]:
        if Spend.OPEN_SIXES in used:
            return ()
        spends = Spend.REROLL_FAILURES, Spend.REROLL_ONE_FAILURE, Spend.OPEN_SIXES
        return tuple(spend for spend in spends if spend not in used)

    def rethrow(self, dice: Dice, moment: str, side: Side, roll: Roll, spend: Spend) -> Roll:
        numbers = itertools.count(1)

        def new_die() -> int:
            return dice.roll(die_address(moment, side, next(numbers)), SIDES)

        faces = list(roll.faces)
        for place in _rerolled(roll, spend):
            faces[place] = new_die()
        if spend is Spend.OPEN_SIXES:
            while len(faces) - len(roll.faces) < faces.count(SIDES):
                faces.append(new_die())
        return replace(roll, faces=tuple(faces))

    def at_best(self, roll: Roll, spend: Spend) -> Roll | None:
        faces = list(roll.faces)
        for place in _rerolled(roll, spend):
            faces[place] = SIDES
        if spend is Spend.OPEN_SIXES and SIDES in faces:
            faces += [SIDES] * _LONG_RUN_OF_SIXES
        return None if tuple(faces) == roll.faces else replace(roll, faces=tuple(faces))

    def least_if_overtaken(self, roll: Roll) -> Roll:
        return replace(roll, successes=0)  # Gear's successes go with the lead.


def _rerolled(roll: Roll, spend: Spend) -> list[int]:
    """The places of the failed dice that a spend throws again."""
    failures = [place for place, face in enumerate(roll.faces) if not is_success(face)]
    if spend is Spend.REROLL_FAILURES:
        return failures
    return failures[:1] if spend is Spend.REROLL_ONE_FAILURE else []


def _before_comparing(roll: Roll | None, move: Move) -> int:
    """A roll's successes, less those that gear takes away."""
    thrown = sum(map(is_success, roll.faces)) if roll else 0
    return max(0, thrown - move.lost_successes)


def _compared_successes(size: int, lost: int) -> Counter[int]:
    """In how many throws a pool has each number of successes, once gear has taken `lost` away."""
    ways = Counter[int]()
    for thrown in range(size + 1):
        ways[max(0, thrown - lost)] += math.comb(size, thrown)
    return ways


@lru_cache(maxsize=256)
def _leads(sizes: Pair[int], lost: Pair[int]) -> Counter[int]:
    """In how many throws the first pool leads the second by each amount, before any bonus."""
    leads = Counter[int]()
    compared = both(lambda side: _compared_successes(sizes[side], lost[side]).items())
    for (first, first_ways), (second, second_ways) in itertools.product(*compared):
        leads[first - second] += first_ways * second_ways
    return leads
