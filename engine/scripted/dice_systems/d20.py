"""A d20 plus a modifier. Edge throws more d20s, and keeps the best or the worst."""

import itertools
from collections import Counter
from dataclasses import replace
from functools import cache

from engine import limits
from engine.dice import Dice
from engine.errors import BadInput
from engine.parsing import parse_text
from engine.scripted.combatant import Combatant
from engine.scripted.dice_systems.spends import PointKind, Spend
from engine.scripted.dice_systems.system import DiceSystem
from engine.scripted.rolls import Move, Roll, die_address
from engine.scripted.ruleset import MOST_EDGE, Cell, Effect, Ruleset
from engine.sides import Pair, Side

SIDES = 20
MOST_DICE = 1 + MOST_EDGE


class D20(DiceSystem):
    sides = SIDES
    least_number, most_number = -limits.MODIFIER, limits.MODIFIER
    effects = frozenset(Effect) - {Effect.SPEND_MARGIN}
    has_obstacles = False
    edge_waits = True
    help_bonus = 2
    assumed_helpers = 0
    rolls_for_strikes = False
    a_number = "a modifier"
    numbers_name, strikes_name = "modifiers", "strikes"
    bonus_worth_a_disarm = 3
    uses_sheets = True
    point_kinds = (PointKind.PLAIN,)

    def read_number(self, text: str) -> int:
        return parse_text.modifier(text)

    def write_number(self, number: int) -> str:
        return f"{number:+}"

    def check_member(self, member: Combatant) -> None:
        if member.modifiers and member.modifiers.base is not None:
            raise BadInput("A base is only for dice pools. Give just the modifier, like +5.")
        for item in member.gear:
            if any(bonus.in_successes for bonus in item.all_bonuses):
                raise BadInput(
                    f"{parse_text.quoted(str(item))} changes successes, which only dice pools "
                    "have. Write a bonus like sabre +1."
                )

    def check_roll(self, modifier: int) -> None:
        """Any number can be added to a d20."""

    def starting_strikes(self, modifier: int) -> int:
        return max(1, modifier)

    def edge_on_roll(self, ruleset: Ruleset, summed: int) -> int:
        return ruleset.bound_edge(summed)

    def throw(
        self, dice: Dice, moment: str, side: Side, attempt: int, edge: int, modifier: int
    ) -> Roll:
        # Each attempt has its own block of numbers, so a change of edge moves no other die.
        first = attempt * MOST_DICE + 1
        numbers = range(first, first + 1 + abs(edge))
        faces = tuple(dice.roll(die_address(moment, side, number), SIDES) for number in numbers)
        return Roll(faces, edge, modifier)

    def totalled(
        self, tests: Pair[Cell], moves: Pair[Move], rolls: Pair[Roll | None]
    ) -> Pair[Roll | None]:
        return rolls

    def possible_rolls(self, edge: int, modifier: int) -> dict[Roll, int]:
        thrown, kept = 1 + abs(edge), _kept_faces(edge)
        return {Roll((face,) * thrown, edge, modifier): ways for face, ways in kept.items()}

    def lone_margins(self, move: Move, edge: int, obstacle: int) -> dict[int, int]:
        return {face + move.modifier - obstacle: ways for face, ways in _kept_faces(edge).items()}

    def contest_margins(self, moves: Pair[Move], edges: Pair[int]) -> dict[int, int]:
        ahead = moves[0].modifier - moves[1].modifier
        return {lead + ahead: ways for lead, ways in _leads(*edges).items()}

    def allowed_spends(self, margin: int, used: tuple[Spend, ...]) -> tuple[Spend, ...]:
        return (Spend.REROLL,) if margin < 1 and not used else ()

    def rethrow(self, dice: Dice, moment: str, side: Side, roll: Roll, spend: Spend) -> Roll:
        return self.throw(dice, moment, side, 0, roll.edge, roll.modifier)

    def at_best(self, roll: Roll, spend: Spend) -> Roll:
        return replace(roll, faces=(SIDES,) * len(roll.faces))


@cache
def _kept_faces(edge: int) -> dict[int, int]:
    """In how many throws each face is the one that is kept."""
    thrown, faces = 1 + abs(edge), range(1, SIDES + 1)
    least_often_kept_first = reversed(faces) if edge < 0 else faces
    return {
        face: rank**thrown - (rank - 1) ** thrown
        for rank, face in enumerate(least_often_kept_first, 1)
    }


@cache
def _leads(first_edge: int, second_edge: int) -> Counter[int]:
    """In how many throws the first side's kept face leads the second's by each amount."""
    leads = Counter[int]()
    throws = itertools.product(_kept_faces(first_edge).items(), _kept_faces(second_edge).items())
    for (first, first_ways), (second, second_ways) in throws:
        leads[first - second] += first_ways * second_ways
    return leads
