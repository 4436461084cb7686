"""A round of a conflict: its story, a line for each roll, and the totals."""

from collections.abc import Iterator, Sequence

from bot.kit.card import Card, Colour, says
from bot.kit.text import escape, listed, numeral, signed, span, unbroken
from bot.survival.cards import rolls, story, words
from engine.survival.board import SurvivalView
from engine.survival.breakdown import total
from engine.survival.character import Out
from engine.survival.clash import Aim, Attack, Participant, Swing
from engine.survival.events import Fought, PurposeNamed
from engine.survival.harm import Harm
from engine.survival.rulebook import Maneuver
from engine.table.history import Entry
from engine.table.story_lines import mid_sentence

ROOM = 3600
"""The most characters for one round, which leaves room for what is asked next."""
ROOM_FOR_A_LINE_OF_PROSE = 100


def fought(view: SurvivalView, event: Fought, earlier: Sequence[Entry]) -> Card:
    """`earlier` are the entries before it on the same card, which hold people's words."""
    details = Card(details=rolls.for_the_transcript(working(view, event)))
    if event.repeated:
        return _repeated(view, event) + details
    purposes = {e.event.seat: e.words for e in earlier if isinstance(e.event, PurposeNamed)}
    prose = words.described(view, earlier)
    told = [
        *(line for m in event.members for line in _deeds(view, event, m, purposes.get(m.seat, ""))),
        *rolls.after_damage(view, event.clash.harms),
    ]
    card = says(*told) + says(*words.score(view, event.clash.after))
    if len("".join(card.lines)) > ROOM - ROOM_FOR_A_LINE_OF_PROSE * len(prose.lines):
        brief = says(*(_in_brief(view, event, member.seat) for member in event.members))
        card = brief + says("*The rolls are under Manage, as The dice.*") + Card(details=(*told,))
    passed = f" · {span(event.elapsed)}" if event.elapsed else ""
    # Where people have told it themselves, a story line might contradict them.
    upshot = story.plainly(view, event) if prose.lines else story.of_a_round(view, event)
    headline = says(f"**Round {event.round}**{passed}: {upshot}{_who_went_out(view, event)}")
    chapter = Card(colour=Colour.RESULT, chapter=f"Round {event.round}")
    return headline + prose + card + details + chapter


def _who_went_out(view: SurvivalView, event: Fought) -> str:
    """The end of the headline, which is all that a notification shows."""
    out = [harm.seat for harm in event.clash.harms if harm.after.out]
    if len(out) == 1 and event.clash.after[out[0]].out is Out.OVERCOME:
        return " That cleared the way."
    if not out:
        return ""
    who = listed(words.name(view, seat) for seat in out) if len(out) < 3 else f"{len(out)} of them"
    return f" That put {mid_sentence(who)} out."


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


def _deeds(view: SurvivalView, event: Fought, member: Participant, purpose: str) -> Iterator[str]:
    """What one member did: a line for each attack form and target, or one if they made none."""
    name, plan = words.name(view, member.seat), member.plan
    attacks = [each for each in event.clash.attacks if each.aim.seat == member.seat]
    chosen = stance(member, purpose)
    if event.clash.after[member.seat].out is Out.LEFT:
        has_a_goal = view.table.goals[member.numbers.side].text
        yield f"🏃 {name} got away{', and gave up the goal' if has_a_goal else ''}."
    elif plan.leave:
        yield f"🏃 {name} tried to leave, and did not make it."
    elif not plan.attacks:
        yield f"🛡️ {name} made a full defense{chosen}."
    elif not attacks:
        yield f"{name} had nobody left to attack."
    for number, attack in enumerate(attacks):
        # The stance holds for all of their attacks, so it is said once.
        yield _attack_line(view, event, member, attack, "" if number else chosen)


def _attack_line(
    view: SurvivalView, event: Fought, member: Participant, attack: Attack, chosen: str
) -> str:
    aim, hits = attack.aim, [swing for swing in attack.swings if swing.throw]
    name, target = words.name(view, aim.seat), mid_sentence(words.name(view, aim.target))
    did = story.verb(view, event, aim, hit=bool(hits))
    line = f"{words.attack_emoji(view, aim.seat)} {name}{chosen} {did} "
    if hits:
        line += f"{target}{words.times(len(hits))} for **{attack.damage}**"
    else:
        line += f"{target}{words.times(len(attack.swings))}"
    if words.hidden(view, aim.seat):
        return line
    # Against a hidden foe, the target is not known.
    needed = None if view.concealed else total(aim.to_hit)
    dice = f"🎲 {rolls.d20([swing.face for swing in attack.swings], needed)}"
    form = weapon(view, member, aim)
    if hits:
        damage = ", ".join(_damage_dice(swing, total(aim.power)) for swing in hits)
        dice += f" · {form or aim.weapon}: {damage}"
    elif form and member.plan.split:
        dice += f" · {form}"
    # On a phone the dice then wrap as one piece, under what they decided.
    return f"{line} {unbroken(dice)}"


def _damage_dice(swing: Swing, bonus: int) -> str:
    """What a hit's weapon rolled, with its bonus: `4+2`."""
    assert swing.throw, "only a hit has damage"
    rolled = f"{numeral(swing.throw.total)}{signed(bonus) if bonus else ''}"
    return rolled if swing.damage == swing.throw.total + bonus else f"{rolled} (at least 1)"


def _in_brief(view: SurvivalView, event: Fought, seat: int) -> str:
    dealt, taken = event.clash.traded(seat)
    (totals,) = words.score(view, {seat: event.clash.after[seat]})
    return f"{totals} · dealt {dealt}, took {taken}"


def _repeated(view: SurvivalView, event: Fought) -> Card:
    """A round that Play on repeated, with the running totals of whoever was hit."""

    def hit(harm: Harm) -> str:
        left = words.totals_of(view, harm.seat, harm.after)
        return f"{words.name(view, harm.seat)} took **{harm.damage}** → {left}"

    harms = event.clash.harms
    return says(
        f"🔁 **Round {event.round}**{'' if harms else ': nobody was hurt.'}",
        *map(hit, harms),
        *rolls.after_damage(view, harms, with_rolls=False),
    )


def working(view: SurvivalView, event: Fought) -> Iterator[str]:
    """Every sum and die of a round, as plain text for The dice and the transcript."""
    for attack in event.clash.attacks:
        aim = attack.aim
        if words.hidden(view, aim.seat):
            continue
        who = f"{words.plain_name(view, aim.seat)} at {words.plain_name(view, aim.target)}"
        rolled = ", ".join(str(swing.face) for swing in attack.swings)
        damage = "".join(f" · {each}" for each in _damage(attack))
        yield f"{who}: rolled {rolled}, needing at most {words.needs(view, aim.to_hit)}{damage}"
    yield from rolls.checks_in_full(view, event.clash.harms)


def _damage(attack: Attack) -> Iterator[str]:
    power = attack.aim.power
    for swing in attack.swings:
        if swing.throw:
            least = "" if swing.damage == swing.throw.total + total(power) else " at the least"
            yield f"{words.thrown(swing.throw)}{words.signed_parts(power)} = {swing.damage}{least}"
