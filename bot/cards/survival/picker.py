"""The private card on which someone plans their round."""

from dataclasses import replace

from bot.cards import frame
from bot.cards.card import Button, Card, buttons, says
from bot.cards.survival import prompts, rounds, words
from bot.cards.text import bold, clip
from bot.custom_id import control
from engine.survival import clash
from engine.survival.board import Phase, SurvivalView, choosers, fitted, members
from engine.survival.clash import Participant
from engine.survival.plan import Plan
from engine.survival.rulebook import AGAINST_A_LEAVER


def draft(view: SurvivalView, seat: int) -> Participant:
    """A member as the viewer has planned for them so far."""
    secret = view.secret(view.board.plan_key(seat))
    plan = secret.value if secret else view.board.last_plan(seat)
    return fitted(view.board, view.table.seat(seat), plan)


def purpose(view: SurvivalView, seat: int) -> str:
    secret, last = view.secret(view.board.plan_key(seat)), view.board.purposes.get(seat)
    return (secret.words if secret else "") or (last.text if last else "")


def picker(view: SurvivalView) -> Card | None:
    table, board = view.table, view.board
    if board.position.phase is not Phase.CHOOSING or not table.began:
        return None
    mine = [seat for seat in choosers(table, board) if seat in view.my_seats]
    if not mine:
        return None
    card = Card(f"Round {board.position.rounds + 1}: your secret plan") + prompts.score(view)
    for seat in mine:
        card += _plan(view, seat)
    plays_a_character = any(not table.seat(seat).npc for seat in mine)
    switch = Button("Make it a contest", control(view, "tocontest")) if plays_a_character else None
    unlocked = [seat for seat in mine if seat not in board.locked]
    if not unlocked:
        return (
            card
            + says("🔒 Locked in.", frame.waiting(view))
            + buttons(Button("Unlock", control(view, "unplan")), switch)
        )
    leaving = "you just go" if board.terms.easy_to_leave else f"they strike at +{AGAINST_A_LEAVER}"
    card += says(
        "**Fight on** locks this in. **Play on** repeats it until someone is within one hit of "
        f"injury. If you **Leave**, {leaving}.",
        frame.due_line(table),
    ) + buttons(
        Button("Fight on", control(view, "fight"), "success"),
        Button("Play on", control(view, "fight", "on"), "primary"),
        switch,
    )
    for seat in unlocked:
        card += _choices(view, seat, alone=len(unlocked) == 1)
    return card


def _plan(view: SurvivalView, seat: int) -> Card:
    if view.board.plan_key(seat) in view.unseen and seat in view.board.locked:
        return says(f"{bold(view.table.name(seat))}: chosen before you sat down.")
    me = draft(view, seat)
    others = (replace(m, plan=Plan()) for m in members(view.table, view.board) if m.seat != seat)
    aim = next((each for each in clash.aims((me, *others)) if each.seat == seat), None)
    return says(
        *rounds.intention(view, me, aim.target if aim else None, purpose(view, seat)),
        f"To hit, unless they guard: {words.working(aim.to_hit)}" if aim else "",
        f"Damage: {aim.weapon}{words.terms(aim.power)}" if aim else "",
        f"Pool: {me.numbers.pool} to move" if me.numbers.pool and not me.plan.pool.cost else "",
        "Playing on." if me.plan.play_on else "",
    )


def _choices(view: SurvivalView, seat: int, alone: bool) -> Card:
    me, whose = draft(view, seat), "" if alone else f"{clip(view.table.name(seat), 20)}: "
    if me.plan.leave:
        leave = Button(f"{whose}Stay", control(view, "leaving", seat, 0))
    else:
        verb = control(view, "flee") if alone else control(view, "leaving", seat, 1)
        leave = Button(f"{whose}Leave", verb, "danger")
    return buttons(
        Button(f"{whose}Pool", control(view, "pool", seat)) if me.numbers.pool else None,
        Button(f"{whose}Maneuver", control(view, "maneuver", seat)),
        leave,
    )
