"""What one member means to do in a round. It is secret until the round is fought."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import cycle, islice

from engine.survival.rulebook import EXTRA_ATTACK, Maneuver

EXCLUSIVE = (
    (Maneuver.CALLED_SHOT, Maneuver.FULL_DEFENSE),
    (Maneuver.HIGH_ATTACK, Maneuver.HIGH_DEFENSE),
    (Maneuver.UNAWARE, Maneuver.IMMOBILE, Maneuver.UNSEEN),
)
"""A plan takes at most one maneuver from each group."""


@dataclass(frozen=True)
class Allotment:
    """Where points of the conflict pool go, instead of to attack."""

    defense: int = 0
    damage: int = 0
    attacks: int = 0
    """How many extra attacks are bought. Each costs `EXTRA_ATTACK` points."""
    purpose: int = 0

    @property
    def cost(self) -> int:
        return self.defense + self.damage + self.attacks * EXTRA_ATTACK + self.purpose

    def within(self, pool: int) -> "Allotment":
        """This allotment, cut down to a pool that the Guide has since made smaller."""
        attacks = min(self.attacks, pool // EXTRA_ATTACK)
        left = pool - attacks * EXTRA_ATTACK
        defense = min(self.defense, left)
        damage = min(self.damage, left - defense)
        return Allotment(defense, damage, attacks, min(self.purpose, left - defense - damage))


@dataclass(frozen=True)
class Volley:
    """The attacks of one attack form, which go to its targets in turn."""

    form: int | None
    """A place in the list of attack forms, or None for the fighter's usual weapon."""
    targets: tuple[int, ...]


@dataclass(frozen=True)
class Plan:
    pool: Allotment = Allotment()
    maneuvers: tuple[Maneuver, ...] = ()
    target: int | None = None
    form: int | None = None
    """An attack form to use in place of the usual weapon."""
    leave: bool = False
    play_on: bool = False
    """The plan repeats by itself until someone is within one hit of injury."""
    split: tuple[Volley, ...] = ()
    """Several forms or several targets, in place of `form` and `target`."""

    @property
    def attacks(self) -> bool:
        return not (self.leave or Maneuver.FULL_DEFENSE in self.maneuvers)

    @property
    def volleys(self) -> tuple[Volley, ...]:
        return self.split or (Volley(self.form, () if self.target is None else (self.target,)),)

    def with_volleys(self, volleys: tuple[Volley, ...]) -> "Plan":
        """The plan with these attacks. One form at one target is stored without a split."""
        match volleys:
            case [Volley(form, [target])]:
                return replace(self, form=form, target=target, split=())
        return replace(self, split=volleys)

    @property
    def names_forms(self) -> bool:
        """Whether the plan picks its own attack forms, in place of the fighter's usual ones."""
        return any(volley.form is not None for volley in self.volleys)

    def with_every_form(self, times: Sequence[int]) -> "Plan":
        """The plan with its targets shared among forms that make these numbers of attacks."""
        in_turn = cycle(self.volleys[0].targets)
        attacks = (times[0] + self.pool.attacks, *times[1:])
        split = (Volley(form, next_targets(in_turn, many)) for form, many in enumerate(attacks))
        return replace(self, split=tuple(split))

    @property
    def unarmed(self) -> "Plan":
        """The plan with the same targets, for someone who has no weapon that fits."""
        return replace(self, form=None, split=tuple(replace(v, form=None) for v in self.split[:1]))

    @property
    def repeated(self) -> "Plan":
        """The plan as the next round starts with it: leaving and playing on are not kept."""
        return replace(self, leave=False, play_on=False)


def next_targets(in_turn: Iterator[int], attacks: int) -> tuple[int, ...]:
    """Takes a target for each of these attacks, and lists each of them once."""
    return tuple(dict.fromkeys(islice(in_turn, attacks)))
