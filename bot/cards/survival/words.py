"""Words for totals, sums, dice and harm."""

from collections.abc import Iterator

from bot.cards.text import bold, count, escape, listed, plus, signed, unbroken
from engine.survival.board import SurvivalView
from engine.survival.breakdown import Parts, total
from engine.survival.character import Character, Condition, Out
from engine.survival.damage import Throw
from engine.survival.fighter import Obstacle
from engine.survival.harm import Check, Harm
from engine.survival.plan import Allotment
from engine.survival.rulebook import BARRIER_UNIT

MOST_FACES = 8

_OUT = {
    Out.UNCONSCIOUS: "falls unconscious.",
    Out.DYING: "is dying: one last action, then death at the end of the scene.",
    Out.CONCEDED: "concedes sooner than be injured.",
    Out.OVERCOME: "is overcome.",
}
_CHECKS = {
    "fortitude": ("Fortitude", "stays conscious", "fails"),
    "death": ("The Guide, against their injuries", "death threatens", "no danger"),
    "endurance": ("Endurance", "holds on", "fails"),
    "health": ("Health", "a good rest", "a poor rest"),
}


def number(value: int) -> str:
    return str(value).replace("-", "−")


def injuries(many: int) -> str:
    return "1 injury" if many == 1 else f"{many} injuries"


def terms(summed: Parts) -> str:
    """Each part with its sign: `+ 3 field − 2 defense`."""
    return "".join(f" {plus(part.value)} {part.label}".rstrip() for part in summed)


def working(summed: Parts) -> str:
    return f"{terms(summed).removeprefix(' + ')} = **{number(total(summed))}**"


def thrown(throw: Throw) -> str:
    shown = ", ".join(map(str, throw.faces))
    plain_sum = len(throw.faces) <= MOST_FACES
    return f"{throw.dice} ({shown if plain_sum else f'{sum(throw.faces)} on the dice'})"


def totals(character: Character, condition: Condition) -> str:
    shown = (
        f"temporary verve **{condition.temporary}**" if condition.temporary else "",
        f"verve **{condition.verve}**/{character.verve}" if character.verve else "",
        f"survival **{condition.survival}**/{character.survival}",
        f"**{injuries(condition.injuries)}**" if condition.injuries else "",
    )
    return " · ".join(map(unbroken, filter(None, shown)))


def state(character: Character, condition: Condition) -> str:
    return totals(character, condition) + (f" · **{condition.out}**" if condition.out else "")


def size(obstacle: Obstacle) -> str:
    unit = BARRIER_UNIT.get(obstacle.barrier)
    plural = "" if obstacle.size <= 1 else "es" if unit == "inch" else "s"
    return f"{float(obstacle.size):.3g} {unit}{plural}" if unit else ""


def totals_of(view: SurvivalView, seat: int, condition: Condition) -> str:
    """Empty for an obstacle that has not been measured yet."""
    fighter = view.board.fighters[seat]
    if fighter.obstacle:
        return f"survival **{condition.survival}**" if condition.survival or condition.out else ""
    return totals(fighter.character, condition)


def score(view: SurvivalView) -> list[str]:
    conditions = view.board.position.conditions
    return [
        f"{escape(view.table.name(seat.id))}: {shown}" + (f" · **{now.out}**" if now.out else "")
        for seat in sorted(view.table.seats, key=lambda seat: seat.side)
        if (shown := totals_of(view, seat.id, now := conditions[seat.id]))
    ]


def check(rolled: Check) -> str:
    name, made, failed = _CHECKS[rolled.what]
    lowered = f"{number(rolled.base)} − {injuries(rolled.injuries)} = " if rolled.injuries else ""
    outcome = made if rolled.made else failed
    return f"🎲 {name}: {rolled.face} against {lowered}**{number(rolled.target)}**, {outcome}"


def harm(view: SurvivalView, taken: Harm) -> Iterator[str]:
    left = totals_of(view, taken.seat, taken.after)
    yield f"💥 {bold(view.table.name(taken.seat))} takes **{taken.damage}** → {left}"
    yield from aftermath(view, taken)


def aftermath(view: SurvivalView, taken: Harm) -> Iterator[str]:
    yield from map(check, taken.checks)
    if taken.after.out and taken.after.out is not taken.before.out:
        yield f"❗ {bold(view.table.name(taken.seat))} {_OUT[taken.after.out]}"


def allotment(pool: Allotment, purpose: str) -> str:
    uses = (
        f"{signed(pool.defense)} defense" if pool.defense else "",
        f"{signed(pool.damage)} damage" if pool.damage else "",
        count(pool.attacks, "extra attack") if pool.attacks else "",
        f"{pool.purpose} for “{escape(purpose) or 'a purpose'}”" if pool.purpose else "",
    )
    return listed(filter(None, uses))
