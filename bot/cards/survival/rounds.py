"""A round of a conflict, with how each target was reached."""

from collections.abc import Iterator, Sequence

from bot.cards.card import Card, Colour, says
from bot.cards.survival import words
from bot.cards.text import bold, clip, count, escape, span
from engine.survival.board import SurvivalView
from engine.survival.breakdown import total
from engine.survival.character import Out
from engine.survival.clash import Attack, Participant, Swing
from engine.survival.events import Fought, Purposed
from engine.survival.rulebook import MANEUVER_DEFENSE, Maneuver
from engine.table.history import Entry


def intention(
    view: SurvivalView, member: Participant, target: int | None, purpose: str
) -> list[str]:
    """What a member does with their round."""
    plan, name = member.plan, bold(view.table.name(member.seat))
    if plan.leave:
        does = f"🏃 {name} tries to leave."
    elif Maneuver.FULL_DEFENSE in plan.maneuvers:
        does = f"🛡️ {name} makes a full defense."
    elif target is None:
        does = f"{name} has nobody left to attack."
    else:
        does = f"⚔️ {name} attacks {escape(clip(view.table.name(target), 24))}."
    guarded = plan.pool.defense or not MANEUVER_DEFENSE.keys().isdisjoint(plan.maneuvers)
    if Maneuver.HIGH_DEFENSE in plan.maneuvers:
        does += " They hold the high ground."
    does += f" Defense {words.number(member.defense)}." if guarded else ""
    pool = words.allotment(plan.pool, purpose)
    return [does, f"Pool: {pool}" if pool else ""]


def fought(view: SurvivalView, event: Fought, earlier: Sequence[Entry]) -> Card:
    if event.repeated:
        return _repeated(view, event)
    purposes = {e.event.seat: e.words for e in earlier if isinstance(e.event, Purposed)}
    attacks = {attack.aim.seat: attack for attack in event.clash.attacks}
    card = Card(f"Round {event.round} · {span(event.elapsed)}", colour=Colour.RESULT)
    for member in event.members:
        attack = attacks.get(member.seat)
        target = attack.aim.target if attack else None
        card += says(
            *intention(view, member, target, purposes.get(member.seat, "")),
            *(_rolls(attack) if attack else ()),
        )
    left = (seat for seat, condition in event.clash.after.items() if condition.out is Out.LEFT)
    return card + says(
        *(line for harm in event.clash.harms for line in words.harm(view, harm)),
        *(f"🏃 {bold(view.table.name(seat))} gets away, and gives up the goal." for seat in left),
    )


def _faces(swings: Sequence[Swing]) -> str:
    return ", ".join(f"{s.face}" if s.throw else f"~~{s.face}~~" for s in swings)


def _rolls(attack: Attack) -> Iterator[str]:
    yield f"To hit: {words.working(attack.aim.to_hit)}"
    power, hits = words.terms(attack.aim.power), [s for s in attack.swings if s.throw]
    match attack.swings:
        case [Swing(face, None)]:
            yield f"🎲 {face} misses."
        case [Swing(face, throw, damage)] if throw:
            least = (
                ", the least for a hit" if damage != throw.total + total(attack.aim.power) else ""
            )
            yield f"🎲 {face} hits: {words.thrown(throw)}{power} = **{damage}**{least}"
        case swings:
            amounts = [swing.damage for swing in hits]
            summed = f"{' + '.join(map(str, amounts))} = " if len(hits) > 1 else ""
            dealt = f"{summed}**{sum(amounts)}**"
            each = f" of {attack.aim.weapon}{power}: {dealt}" if hits else ""
            yield f"🎲 {_faces(swings)}: {count(len(hits), 'hit')}{each}"


def _repeated(view: SurvivalView, event: Fought) -> Card:
    def brief(attack: Attack) -> str:
        dealt = sum(swing.damage for swing in attack.swings)
        did = f"deals **{dealt}**" if dealt else "misses"
        return f"{escape(view.table.name(attack.aim.seat))} ({_faces(attack.swings)}) {did}"

    return says(
        f"🔁 **Round {event.round}**: {' · '.join(map(brief, event.clash.attacks))}",
        *(line for harm in event.clash.harms for line in words.aftermath(view, harm)),
    )
