"""Coming and going in play: what the table's seating means for a struggle."""

from dataclasses import replace

from engine.errors import NotNow
from engine.survival import rounds
from engine.survival.board import (
    Phase,
    SurvivalTurn,
    expect_no_undone_round,
    place_fighter,
    standing,
    update_position,
)
from engine.survival.character import Condition
from engine.survival.events import Entered
from engine.survival.fighter import Fighter, Predecessor
from engine.table.people import Seat


def expect_an_opening(turn: SurvivalTurn) -> None:
    """Refuses anyone's coming or going once the dice that it would change have been seen."""
    if turn.board.decided:
        raise NotNow("The contest is decided, so nobody can come or go.")
    expect_no_undone_round(turn)


def arrive(turn: SurvivalTurn, seat: Seat, fighter: Fighter, condition: Condition) -> None:
    """Puts someone in a seat, in the lobby or in play. In play they act in the coming round."""
    if not turn.table.began:
        place_fighter(turn, seat, fighter, condition)
        return
    expect_an_opening(turn)
    if old := turn.board.fighters.get(seat.id):
        sheet = old.character
        former = Predecessor(turn.table.entries, sheet.verve, sheet.survival)
        fighter = replace(fighter, formerly=(*old.formerly, former))
        if old.saved == fighter.saved:
            condition = turn.board.position.conditions[seat.id]
    place_fighter(turn, seat, fighter, condition)
    turn.tell(Entered(seat.id, condition))
    _start_afresh(turn, seat)
    turn.restart_clock()


def reseat(turn: SurvivalTurn, seat: Seat) -> None:
    """Follows someone's sitting out or return. While out, they neither attack nor are attacked."""
    expect_an_opening(turn)
    if turn.table.clock.paused:
        raise NotNow("Resume first: the round may be waiting only for them.")
    if not any(each.side == seat.side for each in standing(turn.table, turn.board)):
        raise NotNow(f"Without {turn.table.name(seat.id)}, that side has nobody left standing.")
    _start_afresh(turn, seat)
    if turn.board.position.phase is Phase.CHOOSING:
        rounds.lock(turn, ())


def _start_afresh(turn: SurvivalTurn, seat: Seat) -> None:
    """Drops a seat's plans. Undo stops here, or it would refight a round with other people."""
    board = turn.board
    turn.take(seat.side, board.plan_key(seat.id))
    locked = tuple(each for each in board.locked if each != seat.id)
    turn.board = replace(board, locked=locked, steps=(), ready=(None, None))
    update_position(
        turn, plans={s: plan for s, plan in board.position.plans.items() if s != seat.id}
    )
