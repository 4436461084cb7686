"""The world as the opponent."""

import re
from dataclasses import dataclass
from fractions import Fraction

from engine import limits
from engine.errors import BadInput
from engine.parsing import parse_text
from engine.survival import damage, rulebook
from engine.survival.board import SurvivalCommand, SurvivalTurn, place_fighter
from engine.survival.character import AttackForm, StatBlock
from engine.survival.fighter import Fighter, Obstacle
from engine.survival.loadout import Origin
from engine.survival.rulebook import Barrier
from engine.table import goals, seating
from engine.table.state import Stage
from engine.table.turn import Role

_INCHES = {
    unit: Fraction(inches)
    for units, inches in (
        ('in inch inches "', "1"),
        ("ft foot feet '", "12"),
        ("yd yds yard yards", "36"),
        ("cm", "50/127"),
        ("m metre metres meter meters", "5000/127"),
    )
    for unit in units.split()
}
_MARKS = str.maketrans("⁄’′”", "/''\"")
_SIZE = re.compile(
    r"(?:(?:(?P<whole>[0-9]{1,3}) )?(?P<part>[0-9]{1,5}/[1-9][0-9]{0,2})"
    r"|(?P<decimal>[0-9]{0,3}[.,][0-9]{1,2}|[0-9]{1,4}))"
    rf"[ -]?(?P<unit>{'|'.join(_INCHES)})?\.?"
)


@dataclass(frozen=True)
class SetObstacle(SurvivalCommand):
    """Makes the world the opponent. What is not given is the rulebook's."""

    by = Role.GM
    stages = (Stage.LOBBY,)
    barrier: Barrier
    name: str | None = None
    size: str | None = None
    survival: str | None = None
    damage: str | None = None
    goal: str | None = None
    """The players' goal."""

    def fighter(self) -> Fighter:
        """The obstacle as it enters. Refuses whatever cannot be read."""
        dice = rulebook.BARRIER_DAMAGE.get(self.barrier, rulebook.UNARMED)
        form = AttackForm("", damage.parse_damage(self.damage) if self.damage else dice)
        survival = (
            parse_text.number(self.survival, "Survival", 1, limits.TOTAL) if self.survival else 0
        )
        obstacle = Obstacle(self.barrier, _size(self.size or "1", self.barrier))
        size = rulebook.DOUBLING * _doublings(obstacle.size)
        character = StatBlock(survival, attacks=(form,))
        return Fighter(character, origin=Origin.OBSTACLE, obstacle=obstacle, size=size)

    def apply(self, turn: SurvivalTurn) -> None:
        unnamed = "The obstacle" if self.barrier is Barrier.OTHER else f"The {self.barrier}"
        seat = seating.rewrite(turn, seating.opposing_seat(turn), self.name or unnamed)
        fighter, old = self.fighter(), turn.board.fighters.get(seat.id)
        if old and old.obstacle and old.obstacle.barrier is self.barrier:
            fighter = fighter.with_modifiers(old.modifiers)
        place_fighter(turn, seat, fighter, fighter.character.unhurt)
        goals.set_goals(turn, (None, self.goal))


def _size(text: str, barrier: Barrier) -> Fraction:
    """Reads a size into the barrier's own unit. One that has none takes it as it is."""
    # Without the space, 1½ would become 11/2.
    spaced = re.sub("[¼-¾⅐-⅞]", r" \g<0>", text[:30])
    found = _SIZE.fullmatch(parse_text.plain(spaced).lower().translate(_MARKS))
    unit, size = rulebook.BARRIER_UNIT.get(barrier), Fraction()
    if found:
        size = Fraction(found["part"] or found["decimal"].replace(",", "."))
        size += int(found["whole"] or 0)
    if found and found["unit"] and unit:
        size = (size * _INCHES[found["unit"]] / _INCHES[unit]).limit_denominator(99)
    if not 0 < size <= limits.OBSTACLE_SIZE:
        raise BadInput(
            f"Write a size like 3, 1.5, 1/2 or 10 feet, of up to {limits.OBSTACLE_SIZE} yards for "
            f"a chasm or inches for a bar, not {parse_text.quoted(text)}."
        )
    return size


def _doublings(size: Fraction) -> int:
    return max(0, int(size).bit_length() - 1)
