"""What one member means to do in a round. It is secret until the round is fought."""

from dataclasses import dataclass, replace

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
    """Extra attacks, not their cost."""
    purpose: int = 0

    @property
    def cost(self) -> int:
        return self.defense + self.damage + self.attacks * EXTRA_ATTACK + self.purpose

    def within(self, pool: int) -> "Allotment":
        """Cut down to a pool that the Guide has made smaller since."""
        pool -= EXTRA_ATTACK * (attacks := min(self.attacks, pool // EXTRA_ATTACK))
        pool -= (defense := min(self.defense, pool))
        pool -= (damage := min(self.damage, pool))
        return Allotment(defense, damage, attacks, min(self.purpose, pool))


@dataclass(frozen=True)
class Volley:
    """The attacks of one attack form, which go to its targets in turn."""

    form: int | None
    """None for the usual weapon."""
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
    split: tuple[Volley, ...] = ()
    """Several forms or several targets, in place of `form` and `target`."""

    @property
    def attacks(self) -> bool:
        return not (self.leave or Maneuver.FULL_DEFENSE in self.maneuvers)

    @property
    def volleys(self) -> tuple[Volley, ...]:
        return self.split or (Volley(self.form, () if self.target is None else (self.target,)),)

    def with_volleys(self, volleys: tuple[Volley, ...]) -> "Plan":
        """With these attacks. One form at one target is no split."""
        match volleys:
            case [Volley(form, [target])]:
                return replace(self, form=form, target=target, split=())
        return replace(self, split=volleys)

    @property
    def unarmed(self) -> "Plan":
        """With the same targets, for someone who has no weapon that fits."""
        return replace(self, form=None, split=tuple(replace(v, form=None) for v in self.split[:1]))

    @property
    def repeated(self) -> "Plan":
        """What “as last round” repeats."""
        return replace(self, leave=False, play_on=False)
