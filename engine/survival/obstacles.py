"""The world as the opponent."""

import re
from dataclasses import dataclass
from fractions import Fraction

from engine import limits
from engine.errors import BadInput
from engine.parsing import parse_text
from engine.survival import damage, rulebook
from engine.survival.board import SurvivalCommand, SurvivalTurn, enter
from engine.survival.character import AttackForm, Character
from engine.survival.fighter import Fighter, Obstacle
from engine.survival.rulebook import Barrier
from engine.table import goals, seating
from engine.table.state import Stage
from engine.table.turn import Role

_SIZE = re.compile(
    r"([0-9]{1,3}/[1-9][0-9]?|[0-9]{0,3}[.,][0-9]{1,2}|[0-9]{1,3}) ?(?:yards?|yds?|inch(?:es)?|in)?"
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
    """The players'."""

    def apply(self, turn: SurvivalTurn) -> None:
        unnamed = "The obstacle" if self.barrier is Barrier.OTHER else f"The {self.barrier}"
        seat = seating.rewrite(turn, seating.opposing_seat(turn), self.name or unnamed)
        dice = rulebook.BARRIER_DAMAGE.get(self.barrier, rulebook.UNARMED)
        form = AttackForm("", damage.parse_damage(self.damage) if self.damage else dice)
        survival = (
            parse_text.number(self.survival, "Survival", 1, limits.TOTAL) if self.survival else 0
        )
        character = Character(survival, attacks=(form,))
        obstacle = Obstacle(self.barrier, _size(self.size or "1"))
        enter(turn, seat, Fighter(character, weapon=0, obstacle=obstacle), character.unhurt)
        goals.set_goals(turn, (None, self.goal))


def _size(text: str) -> Fraction:
    words = parse_text.plain(text[:30]).lower().replace("⁄", "/")
    found = _SIZE.fullmatch(words)
    size = Fraction(found[1].replace(",", ".")) if found else 0
    if not 0 < size <= limits.OBSTACLE_SIZE:
        raise BadInput(
            f"Write a size in yards or inches, up to {limits.OBSTACLE_SIZE}, like 3, 1.5 or 1/2, "
            f"not {parse_text.quoted(text)}."
        )
    return Fraction(size)
