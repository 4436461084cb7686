"""A round of a conflict: what happened, the totals, and how each target was reached."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from bot.kit.card import Card, Colour, says
from bot.kit.text import escape, listed, span
from bot.survival.cards import words
from engine.sides import SIDES, Side
from engine.survival.board import SurvivalView
from engine.survival.breakdown import total
from engine.survival.character import Out
from engine.survival.clash import Aim, Attack, Participant
from engine.survival.events import Fought, PurposeNamed
from engine.survival.harm import Harm
from engine.survival.rulebook import Maneuver
from engine.table.history import Entry

ROOM = 3600
"""The most characters for one round, which leaves room for what is asked next."""
ROOM_FOR_A_LINE_OF_PROSE = 100


def fought(view: SurvivalView, event: Fought, earlier: Sequence[Entry]) -> Card:
    if event.repeated:
        return _repeated(view, event)
    purposes = {e.event.seat: e.words for e in earlier if isinstance(e.event, PurposeNamed)}
    told = [_deed(view, event, each, purposes.get(each.seat, "")) for each in event.members]
    after = says(*(words.aftermath(view, harm) for harm in event.clash.harms))
    score = says(*words.score(view, event.clash.after))
    card = says(*told) + after + score
    prose = words.described(view, earlier)
    if len("".join(card.lines)) > ROOM - ROOM_FOR_A_LINE_OF_PROSE * len(prose.lines):
        brief = says(*(_in_brief(view, event, member.seat) for member in event.members))
        card = brief + Card(details=(*told, *after.lines))
    passed = f" · {span(event.elapsed)}" if event.elapsed else ""
    headline = says(f"**Round {event.round}**{passed}: {_upshot(view, event)}.")
    sums = words.arithmetic([*working(view, event)], instead=_faces(view, event))
    return (
        headline + prose + card + sums + Card(colour=Colour.RESULT, chapter=f"Round {event.round}")
    )


def _upshot(view: SurvivalView, event: Fought) -> str:
    """The round in a few words, for a notification."""
    out = [seat for seat, condition in event.clash.after.items() if condition.out]
    if out:
        who = listed(words.name(view, s) for s in out) if len(out) < 3 else f"{len(out)} of them"
        return f"{who} {'is' if len(out) == 1 else 'are'} out"
    taken = Counter[Side]()
    for harm in event.clash.harms:
        taken[view.table.seat(harm.seat).side] += harm.damage
    sides = (f"{escape(view.table.side_name(s))} takes {taken[s]}" for s in SIDES if taken[s])
    return listed(sides) or "nobody is hit"


def _in_the_open(view: SurvivalView, event: Fought) -> Iterator[Attack]:
    return (each for each in event.clash.attacks if not words.hidden(view, each.aim.seat))


def _faces(view: SurvivalView, event: Fought) -> str:
    """Everyone's d20 in one line, where the sums are too many."""
    line = " · ".join(
        f"{words.plain_name(view, each.aim.seat)} {', '.join(str(s.face) for s in each.swings)} "
        f"(needing at most {words.needs(view, each.aim.to_hit, in_full=False)})"
        for each in _in_the_open(view, event)
    )
    return f"Rolled: {line}" if 0 < len(line) <= 400 else ""


def weapon(view: SurvivalView, member: Participant, aim: Aim) -> str:
    """The name of the attack form behind an aim. Empty if it has none, or has changed since."""
    fighter = view.board.fighters[member.seat]
    number = aim.form if member.plan.split else member.plan.form
    forms = dict(enumerate(fighter.character.attacks))
    form = fighter.form_in_use if number is None else forms.get(number)
    return escape(form.name) if form and form.damage == aim.weapon else ""


def stance(member: Participant, purpose: str) -> str:
    """The maneuvers and uses of the pool that someone chose, in brackets."""
    maneuvers = [each.value for each in member.plan.maneuvers if each is not Maneuver.FULL_DEFENSE]
    chosen = "; ".join(filter(None, (*maneuvers, words.allotment(member.plan.pool, purpose))))
    return chosen and f" ({chosen})"


def _deed(view: SurvivalView, event: Fought, member: Participant, purpose: str) -> str:
    name, plan = words.bold_name(view, member.seat), member.plan
    if event.clash.after[member.seat].out is Out.LEFT:
        return f"🏃 {name} gets away, and gives up the goal."
    if plan.leave:
        return f"🏃 {name} tries to leave, and does not make it."
    if not plan.attacks:
        return f"🛡️ {name} makes a full defense{stance(member, purpose)}."
    attacks = [each for each in event.clash.attacks if each.aim.seat == member.seat]
    by_form = [
        (form, listed(_blow(view, each) for each in made))
        for form, made in groupby(attacks, lambda each: weapon(view, member, each.aim))
    ]
    if not by_form:
        return f"{name} has nobody left to attack."
    chosen = member.plan.split or member.plan.form is not None
    did = ", and ".join(
        f"{blows} with {form}" if chosen and form else blows for form, blows in by_form
    )
    return f"⚔️ {name} {did}{stance(member, purpose)}."


def _blow(view: SurvivalView, attack: Attack) -> str:
    target, hits = words.name(view, attack.aim.target), sum(bool(s.throw) for s in attack.swings)
    if not hits:
        return f"misses {target}{words.times(len(attack.swings))}"
    return f"hits {target}{words.times(hits)} for **{attack.damage}**"


def _in_brief(view: SurvivalView, event: Fought, seat: int) -> str:
    dealt, taken = event.clash.traded(seat)
    (totals,) = words.score(view, {seat: event.clash.after[seat]})
    return f"{totals} · dealt {dealt}, took {taken}"


def _repeated(view: SurvivalView, event: Fought) -> Card:
    """A round that Play on repeated, with the running totals of whoever was hit."""

    def hit(harm: Harm) -> str:
        left = words.totals_of(view, harm.seat, harm.after)
        return f"{words.name(view, harm.seat)} takes **{harm.damage}** → {left}"

    harms = event.clash.harms
    return says(
        f"🔁 **Round {event.round}**{'' if harms else ': nobody is hit.'}",
        *map(hit, harms),
        *(words.aftermath(view, harm) for harm in harms),
    ) + words.arithmetic([*working(view, event)], shown=0)


def working(view: SurvivalView, event: Fought) -> Iterator[str]:
    """Every sum and die of a round."""
    for attack in _in_the_open(view, event):
        aim = attack.aim
        who = f"{words.plain_name(view, aim.seat)} at {words.plain_name(view, aim.target)}"
        rolled = ", ".join(str(swing.face) for swing in attack.swings)
        damage = "".join(f" · {each}" for each in _damage(attack))
        yield f"{who}: rolled {rolled}, needing at most {words.needs(view, aim.to_hit)}{damage}"
    yield from words.checks(view, event.clash.harms)


def _damage(attack: Attack) -> Iterator[str]:
    power = attack.aim.power
    for swing in attack.swings:
        if swing.throw:
            least = "" if swing.damage == swing.throw.total + total(power) else " at the least"
            yield f"{words.thrown(swing.throw)}{words.terms(power)} = {swing.damage}{least}"
