"""The Guide's terms for one struggle."""

from dataclasses import dataclass
from datetime import timedelta
from enum import StrEnum

from engine.survival.character import Ability
from engine.survival.rulebook import ROUNDS_IN_A_CONTEST, Difficulty


class StruggleKind(StrEnum):
    COMBAT = "combat"
    MIND = "mind"
    BODY = "body"
    """Physical, but not a fight: a race, a climb, a barred door."""


@dataclass(frozen=True)
class Terms:
    kind: StruggleKind
    ability: Ability
    """Plays strength's part: a contest's base, and the major contributor to damage."""
    defense: Ability
    difficulty: Difficulty
    weapons: bool
    """Losing a contest costs damage."""
    takes: timedelta
    """How long it would last as a contest."""
    major: Ability | None = None
    minor: Ability | None = None
    """Like `major`, contributes to a contest's target and to attack, in place of the usual."""
    easy_to_leave: bool = False
    npcs_concede: bool = True

    @classmethod
    def usual(cls, kind: StruggleKind) -> "Terms":
        combat, mind = kind is StruggleKind.COMBAT, kind is StruggleKind.MIND
        return cls(
            kind,
            ability=Ability.CHARISMA if mind else Ability.STRENGTH,
            defense=Ability.INTELLIGENCE if mind else Ability.AGILITY,
            difficulty=Difficulty.VERY_DIFFICULT if combat else Difficulty.DIFFICULT,
            weapons=combat,
            takes=timedelta(minutes=1) if combat else timedelta(hours=1),
        )

    @property
    def round_lasts(self) -> timedelta:
        return self.takes / ROUNDS_IN_A_CONTEST

    @property
    def player_picks_major(self) -> bool:
        return self.kind is StruggleKind.COMBAT and not (self.major or self.minor)
