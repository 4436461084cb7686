"""What losing a contest with weapons costs."""

from dataclasses import dataclass, replace
from enum import StrEnum

from engine.dice import Dice
from engine.survival import damage, rulebook
from engine.survival.clash import Participant
from engine.survival.damage import Throw
from engine.survival.harm import Harm, hurt


class Fate(StrEnum):
    CAPTURED = "captured"
    SEMI_CONSCIOUS = "semi-conscious"
    ROUTED = "routed"
    LEFT_FOR_DEAD = "left for dead"


@dataclass(frozen=True)
class DefeatDamage:
    throws: tuple[Throw, ...]
    damage: int
    injuries: int
    """The part of the damage that is injuries outright."""
    harms: tuple[Harm, ...]


def forms_of(member: Participant) -> tuple[str, ...]:
    return member.numbers.forms or (rulebook.UNARMED,)


def blows(member: Participant) -> tuple[str, ...]:
    """The damage of every attack that they have: twice for a form that attacks twice."""
    each = map(member.numbers.attack_with, range(len(member.numbers.forms)))
    return tuple(dice for dice, times in each for _ in range(times)) or (rulebook.UNARMED,)


def beat(
    winners: tuple[Participant, ...], losers: tuple[Participant, ...], dice: Dice
) -> DefeatDamage:
    """Deals every attack form of every winner, with one point for each die an injury."""
    throws = tuple(
        damage.throw(form, dice, f"defeat.{winner.seat}.{number}")
        for winner in winners
        for number, form in enumerate(blows(winner), 1)
    )
    dealt = sum(max(rulebook.LEAST_DAMAGE, throw.total) for throw in throws)
    injuries = min(dealt, sum(len(throw.faces) for throw in throws))
    return _defeat_damage(throws, dealt, injuries, losers, dice, "defeat")


def kill(form: str, victim: Participant, dice: Dice, first: bool = True) -> DefeatDamage:
    """The one killing attack on someone. It always hits."""
    throw = damage.throw(form, dice, "killing" if first else f"killing{victim.seat}")
    dealt = max(rulebook.LEAST_DAMAGE, throw.total)
    injuries = -(-dealt // rulebook.KILLING_SHARE)
    return _defeat_damage((throw,), dealt, injuries, (victim,), dice, "killing")


def _defeat_damage(
    throws: tuple[Throw, ...],
    dealt: int,
    injuries: int,
    losers: tuple[Participant, ...],
    dice: Dice,
    moment: str,
) -> DefeatDamage:
    # It is too late to concede: the contest is lost.
    bodies = ((loser, replace(loser.numbers.body, gives_in=False)) for loser in losers)
    harms = (hurt(m.seat, body, m.condition, dealt, dice, moment, injuries) for m, body in bodies)
    return DefeatDamage(throws, dealt, injuries, tuple(harms))
