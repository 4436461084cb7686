"""The private card on which someone plans their round, and the one that confirms a contest."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.kit.card import Button, Card, Menu, Option, buttons, fine_print, menus, says
from bot.kit.custom_id import control
from bot.kit.phone import in_rows
from bot.kit.text import clip, listed
from bot.survival.cards import contest, rounds, words
from bot.survival.cards.plans import aims, as_planned, opponents, plan_lines
from bot.table.cards import frame
from engine.survival import contesting, narration
from engine.survival.board import Phase, SurvivalView, choosers, members, standing
from engine.survival.clash import Participant
from engine.survival.rulebook import AGAINST_A_LEAVER, EXTRA_ATTACK
from engine.survival.terms import StruggleKind

SPREAD = "spread"
SEATS_WITH_BUTTONS = 3
"""The most seats that get a row of buttons each. Someone who runs more picks one from a menu."""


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
        + says(*(line for seat in mine for line in plan_lines(view, seat, len(mine))))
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
        None if table.hidden else Button("Play on", control(view, "fight", "on")),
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


def recap(view: SurvivalView) -> Card:
    """What a picker turns into once its round has been fought."""
    position = view.board.position
    damage = _damage_traded(view, view.my_seats)
    if position.phase is not Phase.CHOOSING or not damage:
        return Card()
    return says(f"In round {position.rounds} {damage}")


def _damage_traded(view: SurvivalView, seats: Sequence[int]) -> str:
    """The end of a sentence about these seats' last round. Empty if they had no part in it."""
    last_round = view.board.position.traded
    traded = [last_round[seat] for seat in seats if seat in last_round]
    if not traded:
        return ""
    dealt, taken = map(sum, zip(*traded, strict=True))
    return f"you dealt **{dealt}** damage, and took **{taken}**."


def _last_round(view: SurvivalView, mine: Sequence[int]) -> Iterator[str]:
    if damage := _damage_traded(view, mine):
        yield f"Last round {damage}"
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


def _help(view: SurvivalView, unlocked: Sequence[int]) -> Iterator[str]:
    """How the target is reached and, until the viewer has fought a round, what the buttons do."""
    if len(unlocked) == 1 and (aimed := aims(view, as_planned(view, unlocked[0]))):
        yield f"To hit, unless they guard, roll at most {words.needs(view, aimed[0].to_hit)}."
    if any(seat in view.board.position.plans for seat in unlocked):
        return
    if any(as_planned(view, seat).numbers.pool for seat in unlocked):
        yield (
            f"Pool trades attack for defense, damage or, at {EXTRA_ATTACK} points each, more "
            "attacks."
        )
    lesson = ["Fight on locks this in."]
    if not view.table.hidden:
        lesson.append("Play on repeats it until someone is one hit from injury.")
    if view.side is not None and view.table.goals[view.side].text:
        lesson.append("Leave gives up the goal.")
    if not view.board.terms.easy_to_leave:
        lesson.append(f"Whoever leaves is attacked at +{AGAINST_A_LEAVER}.")
    yield " ".join(lesson)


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
    has_a_fate = board.terms.weapons or board.terms.kind is StruggleKind.COMBAT
    ask = Button("Ask the Guide", control(view, "askodds"), "primary")
    return (
        Card("Make it a contest?")
        + says(f"One roll settles it all{'' if alone else ', for your whole side'}.", chances)
        + says(
            contest.stakes(view, side),
            "The Guide picks the loser’s fate, from captured to left for dead."
            if has_a_fate
            else "",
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
