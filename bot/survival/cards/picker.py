"""The private card on which someone plans their round, and the one that confirms a contest."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.kit.card import Button, Card, Menu, Option, buttons, fine_print, menus, says
from bot.kit.custom_id import control
from bot.kit.phone import in_rows
from bot.kit.text import clip, listed, signed
from bot.survival.cards import contest, rounds, words
from bot.table.cards import frame
from engine.survival import clash, contesting, narration
from engine.survival.board import Phase, SurvivalView, choosers, members, participant, standing
from engine.survival.breakdown import total
from engine.survival.clash import Aim, Participant
from engine.survival.plan import Plan
from engine.survival.rulebook import AGAINST_A_LEAVER, D20, EXTRA_ATTACK
from engine.survival.terms import StruggleKind

SPREAD = "spread"
SEATS_WITH_BUTTONS = 3
"""The most seats that get a row of buttons each. Someone who runs more picks one from a menu."""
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


def _own_seats(view: SurvivalView) -> list[int]:
    return [seat for seat in choosers(view.table, view.board) if seat in view.my_seats]


def picker(view: SurvivalView, focus: int | None = None) -> Card | None:
    """The viewer's plans. `focus` is the seat whose buttons show, if all cannot have their own."""
    table, board = view.table, view.board
    if (
        board.position.phase is not Phase.CHOOSING
        or not table.began
        or not (mine := _own_seats(view))
    ):
        return None
    now = {seat: board.position.conditions[seat] for seat in (*opponents(view), *mine)}
    card = (
        Card(f"Round {board.position.rounds + 1}: your secret plan")
        + says(*_last_round(view, mine))
        + says(*words.score(view, now))
        + says(*(line for seat in mine for line in _plan(view, seat, alone=len(mine) == 1)))
    )
    if narration.own_description(view).text:
        card += says("📝 Your description will be shown with this round.")
    plays_a_character = any(not table.seat(seat).npc for seat in mine)
    switch = Button("Make it a contest", control(view, "stakes")) if plays_a_character else None
    unlocked = [seat for seat in mine if seat not in board.locked]
    if not unlocked:
        unlock = buttons(Button("Unlock", control(view, "unplan")), switch)
        return card + says("🔒 Locked in.", frame.waiting(view)) + unlock
    card += says(frame.due_line(table)) + fine_print(*_help(view, unlocked))
    return card + _controls(view, unlocked, focus, switch) + _target_menu(view, unlocked)


def _controls(
    view: SurvivalView, unlocked: Sequence[int], focus: int | None, switch: Button | None
) -> Card:
    table = view.table
    locks = [
        Button("Fight on", control(view, "fight"), "success"),
        *([] if table.hidden else [Button("Play on", control(view, "fight", "on"))]),
        Button("Describe", control(view, "narrate", "picker")),
    ]
    if len(unlocked) == 1:
        *changes, leave = _choices(view, unlocked[0], alone=True)
        if switch:
            return in_rows([*locks, *changes], 3) + buttons(leave, switch)
        return in_rows([*locks, *changes, leave], 3)
    card, rows = in_rows([*locks, switch]), {seat: _choices(view, seat) for seat in unlocked}
    if len(rows) <= SEATS_WITH_BUTTONS and all(len(row) <= 2 for row in rows.values()):
        for seat, row in rows.items():
            whose = clip(table.name(seat), 20)
            card += buttons(*(replace(each, label=f"{whose}: {each.label}") for each in row))
        return card
    shown = focus if focus in rows else unlocked[0]
    options = tuple(Option(f"Plan for {table.name(s)}", f"{s}", chosen=s == shown) for s in rows)
    menu = Menu("Whose plan", control(view, "planfor"), options)
    return card + menus(menu) + in_rows(rows[shown], 3)


def _last_round(view: SurvivalView, mine: Sequence[int]) -> Iterator[str]:
    position = view.board.position
    if traded := [position.traded[seat] for seat in mine if seat in position.traded]:
        dealt, taken = map(sum, zip(*traded, strict=True))
        yield f"Last round you dealt **{dealt}** damage, and took **{taken}**."
    stances = [
        f"{words.name(view, member.seat)} {did}"
        for member in members(view.table, view.board)
        if member.numbers.side != view.side and (did := _did(member))
    ]
    if 0 < len(stances) <= SEATS_WITH_BUTTONS:
        yield f"{listed(stances)}."


def _did(member: Participant) -> str:
    """An opponent's revealed plan, if it was more than a plain attack."""
    stance = rounds.stance(member, "")
    return (stance and f"attacked{stance}") if member.plan.attacks else f"only defended{stance}"


def _plan(view: SurvivalView, seat: int, alone: bool) -> Iterator[str]:
    name = words.bold_name(view, seat)
    if view.board.plan_key(seat) in view.unseen and seat in view.board.locked:
        yield f"{name}: chosen before you sat down."
        return
    me = as_planned(view, seat)
    aimed = aims(view, me)
    stance = rounds.stance(me, purpose(view, seat) if alone else clip(purpose(view, seat), 12))
    repeats = " Playing on." if me.plan.play_on else ""
    if me.plan.leave:
        yield f"🏃 {name} tries to leave."
    elif not aimed:
        yield f"🛡️ {name} makes a full defense{stance}.{repeats}"
    elif len(_own_seats(view)) > SEATS_WITH_BUTTONS or len(aimed) > AIMS_SHOWN:
        targets = [*dict.fromkeys(aim.target for aim in aimed)]
        few = len(targets) < AIMS_SHOWN
        whom = listed(words.name(view, t) for t in targets) if few else f"{len(targets)} foes"
        yield f"⚔️ {name} attacks {whom}{stance}.{repeats}"
    else:
        yield f"⚔️ {name} attacks {'; '.join(_aim(view, me, a) for a in aimed)}{stance}.{repeats}"


def _aim(view: SurvivalView, me: Participant, aim: Aim) -> str:
    chance = min(max(total(aim.to_hit), 0), D20) * 100 // D20
    odds = "" if view.concealed else f": {chance}% to hit"
    form, power = rounds.weapon(view, me, aim), total(aim.power)
    damage = aim.weapon + (signed(power) if power else "")
    target = f"{words.name(view, aim.target)}{words.times(aim.attacks)}"
    return f"{target}{form and ' with '}{form}{odds}, for {damage}"


def _help(view: SurvivalView, unlocked: Sequence[int]) -> Iterator[str]:
    if len(unlocked) == 1 and (aimed := aims(view, as_planned(view, unlocked[0]))):
        yield f"To hit, unless they guard, roll at most {words.needs(view, aimed[0].to_hit)}."
    if pools := [pool for seat in unlocked if (pool := as_planned(view, seat).numbers.pool)]:
        points = f"up to {pools[0]}" if len(unlocked) == 1 else "some"
        yield (
            f"Pool trades {points} of your attack bonus for defense, damage or, at "
            f"{EXTRA_ATTACK} each, more attacks."
        )
    leaving = "" if view.board.terms.easy_to_leave else f", and they strike at +{AGAINST_A_LEAVER}"
    repeats = (
        "" if view.table.hidden else " Play on repeats it until someone is one hit from injury."
    )
    yield f"Fight on locks this in.{repeats} Leave gives up the goal{leaving}."


def _has_several_attacks(view: SurvivalView, me: Participant) -> bool:
    fighter = view.board.fighters[me.seat]
    forms = view.table.seat(me.seat).npc and fighter.loadout.weapon is not None
    shared = sum(attacks for _, attacks in me.volleys) > 1 and len(opponents(view)) > 1
    return shared or bool(me.plan.split) or (forms and len(fighter.character.attacks) > 1)


def _choices(view: SurvivalView, seat: int, alone: bool = False) -> list[Button]:
    """The buttons that change one member's plan. Leaving is the last."""
    me = as_planned(view, seat)
    if me.plan.leave:
        leave = Button("Stay", control(view, "leaving", seat, 0))
    else:
        verb = control(view, "flee") if alone else control(view, "leaving", seat, 1)
        leave = Button("Leave", verb, "danger")
    offered = (
        Button("Attacks", control(view, "split", seat)) if _has_several_attacks(view, me) else None,
        Button("Pool", control(view, "pool", seat)) if me.numbers.pool else None,
        Button("Maneuver", control(view, "maneuver", seat)),
        leave,
    )
    return [each for each in offered if each]


def _target_menu(view: SurvivalView, unlocked: Sequence[int]) -> Card:
    if len(offered := opponents(view)) < 2:
        return Card()
    options = [Option(view.table.name(seat), f"{seat}") for seat in offered]
    if sum(attacks for seat in unlocked for _, attacks in as_planned(view, seat).volleys) > 1:
        options.insert(0, Option("Spread the attacks", SPREAD, "Shares them out evenly"))
    return menus(Menu("Target", control(view, "target"), tuple(options)))


def confirm_contest(view: SurvivalView) -> Card:
    """The odds and the stakes, before a player commits their whole side."""
    table, board, side = view.table, view.board, view.side or 0
    missing = (
        [] if view.concealed else [seat.id for seat in contesting.without_a_score(table, board)]
    )
    if missing:
        told = "has been asked for" if board.scores_asked else "has yet to give"
        whose = words.names(view, missing)
        chances = f"No odds yet: the Guide {told} the {board.terms.ability} of {whose}."
    else:
        chances = contest.chances(view, side)
    alone = len([seat for seat in standing(table, board) if seat.side == side]) == 1
    fated = board.terms.weapons or board.terms.kind is StruggleKind.COMBAT
    ask = Button("Ask the Guide", control(view, "askodds"), "primary")
    return (
        Card("Make it a contest?")
        + says(f"One roll settles it all{'' if alone else ', for your whole side'}.", chances)
        + says(
            contest.stakes(view, side),
            "The Guide picks the loser’s fate, from captured to left for dead." if fated else "",
            "Damage so far stays, and a win by contest earns no experience.",
            "It cannot be drawn out again." if board.drawn_out else "",
        )
        # Back comes first, so that a double tap cannot land on the red button.
        + buttons(
            Button("Back", control(view, "planfor")),
            ask if missing and not board.scores_asked else None,
            Button("Go ahead", control(view, "tocontest"), "danger"),
        )
    )
