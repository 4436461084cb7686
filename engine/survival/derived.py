"""Works out again, after every turn, whatever follows from what people have said.

No command has to remember what its change affects, so the route to a fact does not matter.
"""

from dataclasses import replace

from engine.dice import Dice
from engine.survival import damage, rulebook
from engine.survival.board import (
    Board,
    SurvivalTurn,
    TemporaryVerve,
    is_unopposed,
    set_conditions,
    update_position,
)
from engine.survival.character import Condition
from engine.survival.events import PointsRolled
from engine.table.people import Seat
from engine.table.state import Stage


def refresh(turn: SurvivalTurn) -> None:
    refresh_terms(turn)
    if turn.table.stage is Stage.PLAYING and turn.board.readied:
        for seat in turn.table.seats:
            _refresh_temporary_verve(turn, seat)


def refresh_terms(turn: SurvivalTurn) -> None:
    """Brings the assumed terms up to date, and with them what is suggested for each fighter."""
    table, board = turn.table, turn.board
    has_obstacle = any(fighter.obstacle for fighter in board.fighters.values())
    terms = board.terms.worked_out(has_obstacle or is_unopposed(table, board), table.began)
    if terms != board.terms or any(each.kind is not terms.kind for each in board.fighters.values()):
        fighters = {seat: replace(each, kind=terms.kind) for seat, each in board.fighters.items()}
        turn.board = replace(board, terms=terms, fighters=fighters)


def _temporary_verve_dice(board: Board, seat: Seat) -> int:
    """How many dice of temporary verve a member is due: none, unless an NPC without verve."""
    fighter = board.fighters[seat.id]
    if not seat.npc or board.stat_block(seat.id).verve or fighter.loadout.field_unanswered:
        return 0
    return fighter.field_level


def _refresh_temporary_verve(turn: SurvivalTurn, seat: Seat) -> None:
    """Rolls temporary verve if its dice have changed. What it has absorbed stays lost."""
    position = turn.board.position
    had = position.temporary_verve.get(seat.id, TemporaryVerve())
    level = _temporary_verve_dice(turn.board, seat)
    if level == had.level:
        return
    was = position.conditions[seat.id]
    lost = had.granted - was.temporary
    rolled = roll_temporary_verve(seat.id, level, lost, was, turn.dice)
    turn.tell(rolled)
    has = TemporaryVerve(level, granted=rolled.after.temporary + lost)
    update_position(turn, temporary_verve=position.temporary_verve | {seat.id: has})
    set_conditions(turn, {seat.id: rolled.after})


def roll_temporary_verve(
    seat: int, level: int, lost: int, was: Condition, dice: Dice
) -> PointsRolled:
    """A die for each `level` of the field, less what has been `lost` already.

    Each die has a fixed address, so changing the field back and forth rolls nothing new.
    """
    throw = damage.NO_THROW
    if level:
        throw = damage.throw(f"{level}d{rulebook.TEMPORARY_VERVE_DIE}", dice, f"verve.{seat}")
    after = replace(was, temporary=max(0, throw.total - lost))
    return PointsRolled(seat, None, level, throw, after, lost)
