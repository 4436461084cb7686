"""One round of a conflict: everyone acts, then everyone takes damage, then the checks are made."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count, islice

from engine.dice import Dice
from engine.survival import damage, rulebook
from engine.survival.breakdown import Part, Parts, parts, total
from engine.survival.character import Condition, Out
from engine.survival.damage import Throw
from engine.survival.fighter import Numbers
from engine.survival.harm import Harm, hurt
from engine.survival.plan import Plan, Volley


@dataclass(frozen=True)
class Participant:
    """Someone still standing, as a roll finds them."""

    numbers: Numbers
    condition: Condition
    plan: Plan = Plan()

    @property
    def seat(self) -> int:
        return self.numbers.seat

    @property
    def defense(self) -> int:
        maneuvers = sum(rulebook.MANEUVER_DEFENSE.get(each, 0) for each in self.plan.maneuvers)
        return self.numbers.defense + self.plan.pool.defense + maneuvers

    @property
    def volleys(self) -> Iterator[tuple[Volley, int]]:
        """Each attack form in use, and how many attacks it makes. The pool's go with the first."""
        for number, volley in enumerate(self.plan.volleys):
            _, times = self.numbers.attack_with(volley.form)
            yield volley, times + (0 if number else self.plan.pool.attacks)

    @property
    def wounds(self) -> Parts:
        """What their injuries take off every target."""
        return parts((-self.condition.injuries, "injuries"))


@dataclass(frozen=True)
class Aim:
    """The attacks of one form at one target, before they are rolled."""

    seat: int
    target: int
    attacks: int
    to_hit: Parts
    weapon: str
    power: Parts
    form: int | None = None
    """Which attack form it is, where the plan has split its attacks."""

    def dealing(self, rolled: int) -> int:
        return max(rulebook.LEAST_DAMAGE, rolled + total(self.power))


@dataclass(frozen=True)
class Swing:
    """One rolled attack."""

    face: int
    throw: Throw | None = None
    """The damage dice, or None for a miss."""
    damage: int = 0


@dataclass(frozen=True)
class Attack:
    aim: Aim
    swings: tuple[Swing, ...]

    @property
    def damage(self) -> int:
        return sum(swing.damage for swing in self.swings)


@dataclass(frozen=True)
class Clash:
    """The result of a round: its attacks, the harm that they did, and everyone's totals."""

    attacks: tuple[Attack, ...]
    harms: tuple[Harm, ...]
    after: dict[int, Condition]

    def traded(self, seat: int) -> tuple[int, int]:
        """The damage that someone dealt, and took."""
        dealt = sum(attack.damage for attack in self.attacks if attack.aim.seat == seat)
        return dealt, sum(harm.damage for harm in self.harms if harm.seat == seat)


def aim(attacker: Participant, target: Participant, form: int | None, attacks: int) -> Aim:
    numbers, plan = attacker.numbers, attacker.plan
    to_hit = (
        Part(rulebook.TO_HIT),
        *numbers.attack,
        *parts(
            (-plan.pool.cost, "pool"),
            *((rulebook.MANEUVER_ATTACK.get(each, 0), each) for each in plan.maneuvers),
            (rulebook.AGAINST_A_LEAVER if target.plan.leave else 0, "leaving"),
        ),
        *attacker.wounds,
        *parts((-target.defense, "defense")),
    )
    weapon, _ = numbers.attack_with(form)
    power = numbers.power + parts((plan.pool.damage, "pool"))
    named = form if plan.split else None
    return Aim(attacker.seat, target.seat, attacks, to_hit, weapon, power, named)


def aims(members: tuple[Participant, ...], easy_to_leave: bool = False) -> Iterator[Aim]:
    """Aims each attack at whom they chose or, failing that, the first opponent still there."""
    there = [each for each in members if not (easy_to_leave and each.plan.leave)]
    for member in there:
        opponents = [each for each in there if each.numbers.side != member.numbers.side]
        if opponents and member.plan.attacks:
            yield from _shared_out(member, opponents)


def _shared_out(member: Participant, opponents: list[Participant]) -> Iterator[Aim]:
    for volley, attacks in member.volleys:
        targets = [each for each in opponents if each.seat in volley.targets] or opponents[:1]
        for place, target in enumerate(targets[:attacks]):
            yield aim(member, target, volley.form, len(range(place, attacks, len(targets))))


def fight(number: int, members: tuple[Participant, ...], easy_to_leave: bool, dice: Dice) -> Clash:
    moment = f"round{number}"
    addresses = {m.seat: map(f"{moment}.{m.seat}.{{}}".format, count(1)) for m in members}
    attacks = tuple(
        Attack(
            each, tuple(_swing(each, dice, a) for a in islice(addresses[each.seat], each.attacks))
        )
        for each in aims(members, easy_to_leave)
    )
    harms: list[Harm] = []
    after: dict[int, Condition] = {}
    for member in members:
        seat, condition = member.seat, member.condition
        if taken := sum(attack.damage for attack in attacks if attack.aim.target == seat):
            harms.append(hurt(seat, member.numbers.body, condition, taken, dice, moment))
            condition = harms[-1].after
        leaves = member.plan.leave and not condition.out
        after[seat] = replace(condition, out=Out.LEFT) if leaves else condition
    return Clash(attacks, tuple(harms), after)


def _swing(aimed: Aim, dice: Dice, address: str) -> Swing:
    face = dice.roll(f"{address}.hit", rulebook.D20)
    if face > total(aimed.to_hit):
        return Swing(face)
    throw = damage.throw(aimed.weapon, dice, f"{address}.damage")
    return Swing(face, throw, aimed.dealing(throw.total))


def is_safe(members: tuple[Participant, ...]) -> bool:
    """Whether this round could be fought with nobody injured, even if every attack hit hard."""
    aimed = tuple(aims(members))
    return all(
        member.numbers.body.obstacle
        or member.numbers.body.damage_before_injury(member.condition)
        >= sum(
            each.attacks * each.dealing(damage.most(each.weapon))
            for each in aimed
            if each.target == member.seat
        )
        for member in members
    )


def can_hit(members: tuple[Participant, ...]) -> bool:
    return any(total(each.to_hit) > 0 for each in aims(members))
