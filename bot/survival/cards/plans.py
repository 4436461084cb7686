"""A member's secret plan as the viewer has made it so far, and the words that tell it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.kit.text import clip, escape, listed, numeral, signed
from bot.survival.cards import rounds, words
from engine.survival import clash
from engine.survival.board import SurvivalView, members, participant, standing
from engine.survival.breakdown import total
from engine.survival.clash import Aim, Participant
from engine.survival.plan import Plan
from engine.survival.rulebook import D20
from engine.table.story_lines import mid_sentence

SEATS_IN_FULL = 3
"""The most seats whose plans are told in full. Someone who runs more gets a line for each."""
AIMS_SHOWN = 3


def as_planned(view: SurvivalView, seat: int) -> Participant:
    """A member as the viewer has planned for them so far."""
    secret = view.secret(view.board.plan_key(seat))
    plan = secret.value if secret else view.board.last_plan(seat)
    return participant(view.board, view.table.seat(seat), plan)


def purpose(view: SurvivalView, seat: int) -> str:
    secret, last = view.secret(view.board.plan_key(seat)), view.board.purposes.get(seat)
    return (secret.words if secret else "") or (last.text if last else "")


def opponents(view: SurvivalView) -> list[int]:
    return [seat.id for seat in standing(view.table, view.board) if seat.side != view.side]


def aims(view: SurvivalView, me: Participant) -> list[Aim]:
    """Where a plan's attacks would go, if nobody guards or leaves."""
    others = (replace(m, plan=Plan()) for m in members(view.table, view.board) if m.seat != me.seat)
    return [each for each in clash.aims((me, *others)) if each.seat == me.seat]


def _own_numbers(view: SurvivalView, seat: int, alone: bool) -> str:
    """A member's bonuses before any plan. Their totals are in the score above."""
    numbers = view.board.numbers(view.table.seat(seat))
    shown = [
        f"attack **{signed(total(numbers.attack))}**",
        f"defense **{numeral(numbers.defense)}**",
    ]
    if numbers.pool:
        shown.append(f"pool **{numbers.pool}**")
    return f"{'Your' if alone else words.name(view, seat) + ':'} {' · '.join(shown)}"


def plan_lines(view: SurvivalView, seat: int, own_seats: int) -> Iterator[str]:
    """One member's numbers and plan. Someone who runs many gets a short line for each."""
    name, in_full = words.bold_name(view, seat), own_seats <= SEATS_IN_FULL
    if in_full:
        yield _own_numbers(view, seat, alone=own_seats == 1)
    if view.board.plan_key(seat) in view.unseen and seat in view.board.locked:
        yield f"{name}: chosen before you sat down."
        return
    me, named = as_planned(view, seat), purpose(view, seat)
    aimed = aims(view, me)
    stance = rounds.stance(me, named if own_seats == 1 else clip(named, 12))
    ending = f"{stance}. Playing on." if me.plan.play_on else f"{stance}."
    if me.plan.leave:
        yield f"🏃 {name} will try to leave."
        return
    if not aimed:
        yield f"🛡️ {name} will make a full defense{ending}"
        return
    if in_full and len(aimed) <= AIMS_SHOWN:
        attacks = "; ".join(_aim(view, me, aim) for aim in aimed)
    else:
        attacks = _aims_in_brief(view, me, aimed)
    yield f"{words.attack_emoji(view, seat)} {name} will attack {attacks}{ending}"
    if in_full and (unused := _unused_forms(view, me)):
        yield f"Not using {escape(listed(unused))}: **Attacks** changes that."


def _aim(view: SurvivalView, me: Participant, aim: Aim) -> str:
    chance = min(max(total(aim.to_hit), 0), D20) * 100 // D20
    odds = "" if view.concealed else f": {chance}% to hit"
    form, power = rounds.weapon(view, me, aim), total(aim.power)
    damage = aim.weapon + (signed(power) if power else "")
    target = mid_sentence(words.name(view, aim.target)) + words.times(aim.attacks)
    return f"{target}{f' with {form}' if form else ''}{odds}, for {damage}"


def _aims_in_brief(view: SurvivalView, me: Participant, aimed: Sequence[Aim]) -> str:
    """Whom a member attacks and, if they have a choice of forms, with which."""
    targets = [*dict.fromkeys(aim.target for aim in aimed)]
    whom = f"{len(targets)} foes"
    if len(targets) < AIMS_SHOWN:
        whom = listed(words.name(view, target) for target in targets)
    fighter = view.board.fighters[me.seat]
    if not fighter.may_use_every_form or fighter.loadout.weapon is None:
        return whom
    if not _unused_forms(view, me):
        return f"{whom} with every attack"
    used = (form.name for n, form in enumerate(fighter.character.attacks) if n in _forms(view, me))
    return f"{whom} with {escape(clip(listed(used), 30))} only"


def _forms(view: SurvivalView, me: Participant) -> set[int | None]:
    """The places of the attack forms that a member's plan uses."""
    usual = view.board.fighters[me.seat].loadout.weapon
    return {usual if volley.form is None else volley.form for volley in me.plan.volleys}


def _unused_forms(view: SurvivalView, me: Participant) -> list[str]:
    """The names of the attack forms that an armed NPC could add to this round's plan."""
    fighter, used = view.board.fighters[me.seat], _forms(view, me)
    if not fighter.may_use_every_form or fighter.loadout.weapon is None:
        return []
    return [form.name for n, form in enumerate(fighter.character.attacks) if n not in used]
