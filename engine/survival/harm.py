"""Taking damage, and the rolls that follow it."""

from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from engine.dice import Dice
from engine.survival.character import Condition, Out
from engine.survival.rulebook import D20

Checked: TypeAlias = Literal["fortitude", "death", "endurance", "health"]


@dataclass(frozen=True)
class Check:
    what: Checked
    base: int
    injuries: int
    face: int

    @property
    def target(self) -> int:
        return self.base - self.injuries

    @property
    def made(self) -> bool:
        return self.face <= self.target


def check(what: Checked, base: int, injuries: int, dice: Dice, address: str) -> Check:
    return Check(what, base, injuries, dice.roll(f"{address}.{what}", D20))


@dataclass(frozen=True)
class Toughness:
    """The numbers that decide how a member takes damage."""

    fortitude: int = 0
    endurance: int = 0
    archetypal: bool = False
    gives_in: bool = False
    """Whether the member concedes sooner than be injured."""
    obstacle: bool = False

    def damage_before_injury(self, condition: Condition) -> int:
        """The most ordinary damage that would leave them without a new injury."""
        verve = condition.verve if self.archetypal else 0
        return condition.temporary + verve + condition.survival


@dataclass(frozen=True)
class Harm:
    """Damage taken: exactly what was lost, plus the injuries gained, plus what was `spared`."""

    seat: int
    damage: int
    before: Condition
    after: Condition
    spared: int = 0
    """The injuries that were not taken, because they conceded or are an obstacle."""
    checks: tuple[Check, ...] = ()


def take(before: Condition, damage: int, archetypal: bool, injuries: int = 0) -> Condition:
    """The totals after damage, of which `injuries` is the part that nothing can absorb."""
    ordinary = damage - injuries
    temporary = min(ordinary, before.temporary)
    verve = min(ordinary - temporary, before.verve) if archetypal else 0
    survival = min(ordinary - temporary - verve, before.survival)
    overflow = ordinary - temporary - verve - survival
    return replace(
        before,
        temporary=before.temporary - temporary,
        verve=before.verve - verve,
        survival=before.survival - survival,
        injuries=before.injuries + injuries + overflow,
    )


def hurt(
    seat: int,
    body: Toughness,
    before: Condition,
    damage: int,
    dice: Dice,
    moment: str,
    direct: int = 0,
) -> Harm:
    """Deals damage, of which `direct` is injuries outright, and makes the checks that follow."""
    after = take(before, damage, body.archetypal, direct)
    injured = after.injuries - before.injuries
    if (body.obstacle and not after.survival) or (body.gives_in and injured):
        out = Out.OVERCOME if body.obstacle else Out.CONCEDED
        after = replace(after, injuries=before.injuries, out=out)
        return Harm(seat, damage, before, after, spared=injured)

    checks: list[Check] = []

    def made(what: Checked, base: int, injuries: int) -> bool:
        checks.append(check(what, base, injuries, dice, f"{moment}.{seat}"))
        return checks[-1].made

    shaken = injured or (before.survival and not after.survival)
    if shaken and not before.out and not made("fortitude", body.fortitude, after.injuries):
        after = replace(after, out=Out.UNCONSCIOUS)
    at_risk = injured and after.injuries > after.survival and before.out is not Out.DYING
    if (
        at_risk
        and made("death", after.injuries, 0)
        and not made("endurance", body.endurance, after.injuries)
    ):
        after = replace(after, out=Out.DYING)
    return Harm(seat, damage, before, after, checks=tuple(checks))
