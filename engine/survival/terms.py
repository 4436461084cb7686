"""The Guide's terms for one struggle."""

from dataclasses import dataclass
from datetime import timedelta
from enum import StrEnum
from typing import TypeAlias

from engine.survival.character import Ability
from engine.survival.rulebook import COMBAT_ROUND, ROUNDS_IN_A_CONTEST, Difficulty

Contributors: TypeAlias = tuple[Ability | None, Ability | None]
"""A major and a minor one."""
UNTIMED = timedelta()


class StruggleKind(StrEnum):
    COMBAT = "combat"
    MIND = "mind"
    BODY = "body"
    """Physical, but not a fight: a race, a climb, a barred door."""

    @classmethod
    def implied(cls, ability: Ability | None, otherwise: "StruggleKind") -> "StruggleKind":
        """The kind of a struggle whose Guide has named none."""
        return cls.MIND if ability and ability.mental else otherwise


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
    """How long it would last as a contest, or `UNTIMED` if nobody has said."""
    major: Ability | None = None
    minor: Ability | None = None
    """Like `major`, contributes to attack, in place of the usual."""
    easy_to_leave: bool = False
    npcs_concede: bool = True
    in_a_contest: Contributors | None = None
    """None where the contest came first, and shares `major` and `minor` with its conflict."""
    needs_scores: bool = False
    """False in a struggle that 0.1.0 opened, whose contest takes a missing score as average."""

    @classmethod
    def usual(cls, kind: StruggleKind) -> "Terms":
        combat, mind = kind is StruggleKind.COMBAT, kind is StruggleKind.MIND
        return cls(
            kind,
            ability=Ability.CHARISMA if mind else Ability.STRENGTH,
            defense=Ability.INTELLIGENCE if mind else Ability.AGILITY,
            difficulty=Difficulty.VERY_DIFFICULT if combat else Difficulty.DIFFICULT,
            weapons=combat,
            takes=COMBAT_ROUND * ROUNDS_IN_A_CONTEST if combat else UNTIMED,
            easy_to_leave=mind,
            needs_scores=True,
        )

    @property
    def round_lasts(self) -> timedelta:
        return self.takes / ROUNDS_IN_A_CONTEST

    @property
    def contest_contributors(self) -> Contributors:
        return self.in_a_contest or (self.major, self.minor)

    @property
    def player_picks_major(self) -> bool:
        return self.kind is StruggleKind.COMBAT and not any(self.contest_contributors)
