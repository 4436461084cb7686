"""The course of a conflict: secret plans, a round fought all at once, the end check."""

import itertools
from collections.abc import Collection
from dataclasses import replace
from math import ceil

from engine import limits
from engine.dice import Dice
from engine.errors import NotNow
from engine.sides import SIDES
from engine.survival import clash, damage, narration, rulebook
from engine.survival.board import (
    Board,
    Phase,
    SurvivalTurn,
    begin_undo_step,
    choosers,
    continue_on_a_new_card,
    members,
    set_conditions,
    set_fighter,
    standing,
    update_position,
)
from engine.survival.character import Condition
from engine.survival.events import Fought, PointsRolled, PurposeNamed
from engine.survival.fighter import Obstacle
from engine.table.people import Words
from engine.table.state import Ending, Table

ATTACKERS_ON_A_CARD = 18
"""Rounds that are played on share a card, for as long as they are sure to fit."""


def why_not_fought(table: Table, board: Board) -> str | None:
    """The reason, if an obstacle cannot be fought because it has no survival score."""
    for seat in table.seats:
        obstacle = board.fighters[seat.id].obstacle
        known = obstacle is None or obstacle.barrier in rulebook.BARRIER_SURVIVAL
        if not (known or board.readied or board.position.conditions[seat.id].survival):
            return (
                f"{table.name(seat.id)} cannot be worn down without survival. The Guide "
                "gives it with /survival set."
            )
    return None


def roll_survival(seat: int, obstacle: Obstacle, was: Condition, dice: Dice) -> PointsRolled:
    """An obstacle's survival: the rulebook's base times its size."""
    throw = damage.throw(rulebook.BARRIER_SURVIVAL[obstacle.barrier], dice, f"survival.{seat}")
    after = replace(was, survival=ceil(throw.total * obstacle.size))
    return PointsRolled(seat, obstacle, 0, throw, after)


def open_conflict(turn: SurvivalTurn) -> None:
    """Starts the rounds. Temporary verve follows from `readied`, in `derived.refresh`."""
    if reason := why_not_fought(turn.table, turn.board):
        raise NotNow(reason)
    if not turn.board.readied:
        _measure_obstacles(turn)
    turn.board = replace(turn.board, readied=True)
    open_round(turn)


def _measure_obstacles(turn: SurvivalTurn) -> None:
    """Rolls the survival of each obstacle that the Guide gave none."""
    for seat, fighter in turn.board.fighters.items():
        was = turn.board.position.conditions[seat]
        if fighter.obstacle and not was.survival:
            rolled = roll_survival(seat, fighter.obstacle, was, turn.dice)
            turn.tell(rolled)
            set_fighter(turn, seat, replace(fighter, measured=rolled.after.survival))
            set_conditions(turn, {seat: rolled.after})


def open_round(turn: SurvivalTurn, playing_on: tuple[int, ...] = ()) -> None:
    # Plans left from before an undo or a switch are kept, but nobody leaves without asking again.
    turn.secrets = tuple(replace(secret, value=secret.value.repeated) for secret in turn.secrets)
    for seat in playing_on:
        plan = turn.board.position.plans[seat]
        turn.keep_secret(turn.table.seat(seat).side, turn.board.plan_key(seat), plan)
    turn.board = replace(turn.board, locked=playing_on)
    update_position(turn, phase=Phase.CHOOSING)
    turn.next_prompt()


def lock(turn: SurvivalTurn, seats: Collection[int]) -> None:
    """Locks in these seats' plans, and fights the round if they were the last."""
    turn.board = replace(turn.board, locked=tuple(sorted({*turn.board.locked, *seats})))
    if set(choosers(turn.table, turn.board)) <= set(turn.board.locked):
        _reveal(turn)
        fight(turn)


def _reveal(turn: SurvivalTurn) -> None:
    board, plans, purposes = turn.board, {}, dict(turn.board.purposes)
    for seat in standing(turn.table, board):
        secret = turn.take(seat.side, board.plan_key(seat.id))
        plans[seat.id] = secret.value if secret else board.last_plan(seat.id)
        if secret and secret.words:
            purposes[seat.id] = Words(secret.words, secret.by)
    turn.board = replace(board, purposes=purposes)
    update_position(turn, plans=plans, phase=Phase.HELD)


def fight(turn: SurvivalTurn) -> None:
    """Fights the revealed round, and repeats it for as long as everyone plays on."""
    begin_undo_step(turn, "round")
    narration.reveal(turn)
    for member in members(turn.table, turn.board):
        purpose = turn.board.purposes.get(member.seat)
        if member.plan.pool.purpose and purpose:
            turn.tell(PurposeNamed(member.seat), purpose.text, purpose.by)
    on_a_card = ATTACKERS_ON_A_CARD // len(turn.table.seats)
    for repeat in itertools.count():
        # The first round is told in full, and takes the room of three.
        if repeat and not (repeat + 2) % on_a_card:
            continue_on_a_new_card(turn)
        fought = _fight_once(turn, repeated=repeat > 0)
        if end := ending(fought):
            turn.end(end)
            return
        playing_on = _playing_on(turn, fought)
        if playing_on != choosers(turn.table, turn.board):
            open_round(turn, playing_on)
            return


def _fight_once(turn: SurvivalTurn, repeated: bool) -> Fought:
    terms, position = turn.board.terms, turn.board.position
    number, elapsed = position.rounds + 1, position.elapsed + terms.round_lasts
    present = members(turn.table, turn.board)
    result = clash.fight(number, present, terms.easy_to_leave, turn.dice)
    fought = Fought(number, present, terms.easy_to_leave, result, elapsed, repeated)
    turn.tell(fought)
    traded = {member.seat: result.traded(member.seat) for member in present}
    update_position(turn, rounds=number, elapsed=elapsed, traded=traded)
    set_conditions(turn, result.after)
    return fought


def ending(fought: Fought) -> Ending | None:
    """The ending that a round brings, or None if the conflict goes on."""
    still_in = {m.numbers.side for m in fought.members if not fought.clash.after[m.seat].out}
    if len(still_in) == len(SIDES):
        return Ending("played") if fought.round >= limits.ROUNDS else None
    return Ending("played", next(iter(still_in), None))


def _playing_on(turn: SurvivalTurn, fought: Fought) -> tuple[int, ...]:
    """The seats whose plans repeat. None do once anyone is out, or within one hit of injury."""
    if turn.table.hidden:
        # Where it stopped would give away the hidden numbers.
        return ()
    present = members(turn.table, turn.board)
    safe = len(present) == len(fought.members) and clash.is_safe(present) and clash.can_hit(present)
    return tuple(member.seat for member in present if safe and member.plan.play_on)
