"""The terms of one struggle: those that the Guide chose, and the usual ones for the rest."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import timedelta
from enum import StrEnum
from typing import Any, TypeAlias

from engine.survival.character import Ability
from engine.survival.rulebook import COMBAT_ROUND, ROUNDS_IN_A_CONTEST, Difficulty

Contributors: TypeAlias = tuple[Ability | None, Ability | None]
"""A major and a minor contributor."""
UNTIMED = timedelta()
ASSUMABLE = ("kind", "ability", "defense", "difficulty", "weapons", "takes", "easy_to_leave")
"""The terms whose usual value depends on the other terms, or on the opposition."""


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
    """How long the struggle would last as a contest, or `UNTIMED`."""
    major: Ability | None = None
    """An ability that adds to attack as a major contributor."""
    minor: Ability | None = None
    """An ability that adds to attack as a minor contributor, in place of `ability`."""
    easy_to_leave: bool = False
    npcs_concede: bool = True
    in_a_contest: Contributors | None = None
    """A contest's own contributors. None where it came first, and shares `major` and `minor`."""
    needs_scores: bool = False
    """False in a struggle that 0.1.0 opened, whose contest takes a missing score as average."""
    assumed: tuple[str, ...] = ()
    """The terms that the Guide has not chosen. `worked_out` keeps each at its usual value."""

    @classmethod
    def usual(cls, kind: StruggleKind | None = None) -> "Terms":
        """The terms of a struggle whose Guide has chosen nothing but, perhaps, its kind."""
        combat, mind = kind in (None, StruggleKind.COMBAT), kind is StruggleKind.MIND
        return cls(
            kind or StruggleKind.COMBAT,
            ability=Ability.CHARISMA if mind else Ability.STRENGTH,
            defense=Ability.INTELLIGENCE if mind else Ability.AGILITY,
            difficulty=Difficulty.VERY_DIFFICULT if combat else Difficulty.DIFFICULT,
            weapons=combat,
            takes=COMBAT_ROUND * ROUNDS_IN_A_CONTEST if combat else UNTIMED,
            easy_to_leave=mind,
            needs_scores=True,
            assumed=tuple(name for name in ASSUMABLE if kind is None or name != "kind"),
        )

    def choosing(self, **chosen: Any) -> "Terms":
        """These terms with the Guide's own values, which no later change of kind replaces."""
        assumed = tuple(name for name in self.assumed if name not in chosen)
        return replace(self, **chosen, assumed=assumed)

    def assuming(self, names: Collection[str]) -> "Terms":
        """These terms with the Guide's choice of the named ones taken back."""
        return replace(self, assumed=tuple(n for n in ASSUMABLE if n in (*self.assumed, *names)))

    def worked_out(self, against_the_world: bool, kind_is_fixed: bool = False) -> "Terms":
        """These terms with each assumed one at its usual value.

        A struggle is `against_the_world` if its opponent is an obstacle, or it has none.
        """
        kind = self.kind
        if "kind" in self.assumed and not kind_is_fixed:
            kind = StruggleKind.BODY if against_the_world else StruggleKind.COMBAT
            if "ability" not in self.assumed and self.ability.mental:
                kind = StruggleKind.MIND
        usual = Terms.usual(kind)
        if against_the_world:
            usual = replace(usual, easy_to_leave=True)
        return replace(self, **{name: getattr(usual, name) for name in self.assumed})

    @property
    def round_lasts(self) -> timedelta:
        return self.takes / ROUNDS_IN_A_CONTEST

    @property
    def contest_contributors(self) -> Contributors:
        return self.in_a_contest or (self.major, self.minor)

    @property
    def player_picks_major(self) -> bool:
        """Whether a contest's contributors are agility and endurance, in the player's order."""
        return self.kind is StruggleKind.COMBAT and not any(self.contest_contributors)
