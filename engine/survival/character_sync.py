"""Keeps saved characters in step with the one struggle that they are in."""

from dataclasses import replace

from engine.errors import NotNow
from engine.survival import equipment
from engine.survival.board import Board, SurvivalTurn, set_conditions, set_fighter, update_position
from engine.survival.character import Survivor
from engine.survival.plan import Plan
from engine.survival.saved import SavedSurvivor, SaveSurvivor
from engine.table import seating
from engine.table.conflict import Conflict


def saved(board: Board) -> dict[str, int]:
    """The seat of each saved character."""
    return {fighter.saved: seat for seat, fighter in board.fighters.items() if fighter.saved}


def write_back(before: Conflict[Board, Plan], turn: SurvivalTurn) -> None:
    """Gives each saved character exactly the board's totals, whatever the turn did."""
    table = turn.table
    if table.follows and not before.table.card:
        _leave_the_dying_behind(turn)
    _clear_empty_seats(turn)
    _release_those_who_left(before, turn)
    were, are = saved(before.board), saved(turn.board)
    for key in were | are:
        survivor = turn.load(SavedSurvivor(key))
        if survivor is None:
            continue  # Deleted or erased: they fight on as a one-off.
        updated = _as_the_turn_leaves(survivor, are.get(key), before.board, turn)
        if updated != survivor:
            turn.effects.append(SaveSurvivor(updated))


def _as_the_turn_leaves(
    survivor: Survivor, seat: int | None, before: Board, turn: SurvivalTurn
) -> Survivor:
    """A saved character after this turn. `seat` is None if the turn took them off the board."""
    table = turn.table
    held = survivor.struggle == table.id
    if seat is None:
        return replace(survivor, struggle=None) if held else survivor
    if table.over and not held:
        shown = survivor.hidden_in == table.id and not table.hides_foe
        return replace(survivor, hidden_in=None) if shown else survivor
    if not held:
        _claim(before, turn, seat, survivor)
    return replace(
        survivor,
        condition=turn.board.position.conditions[seat].lasting,
        struggle=None if table.over else table.id,
        guide=table.people[table.host].user if table.began else survivor.guide,
        hidden_in=table.id if table.hides_foe and table.seat(seat).npc else None,
    )


def _leave_the_dying_behind(turn: SurvivalTurn) -> None:
    """Unseats the dying, who must not keep the rest from the next struggle."""
    for key, seat in saved(turn.board).items():
        if (survivor := turn.load(SavedSurvivor(key))) and survivor.condition.out:
            seating.unseat(turn, turn.table.seat(seat))


def _clear_empty_seats(turn: SurvivalTurn) -> None:
    board, seats = turn.board, {seat.id for seat in turn.table.seats}
    if not board.fighters.keys() <= seats:
        fighters = {seat: each for seat, each in board.fighters.items() if seat in seats}
        turn.board = replace(board, fighters=fighters)
        update_position(
            turn, conditions={s: c for s, c in board.position.conditions.items() if s in seats}
        )


def _release_those_who_left(before: Conflict[Board, Plan], turn: SurvivalTurn) -> None:
    """Frees the saved character of someone who walks away. A one-off fights on."""
    for key, seat in saved(turn.board).items():
        if turn.table.seat(seat).holder is None and not turn.table.over:
            held = next((each.holder for each in before.table.seats if each.id == seat), None)
            survivor = turn.load(SavedSurvivor(key))
            if survivor and held is not None and before.table.people[held].user == survivor.owner:
                set_fighter(turn, seat, replace(turn.board.fighters[seat], saved=None))


def _claim(before: Board, turn: SurvivalTurn, seat: int, survivor: Survivor) -> None:
    fighter = turn.board.fighters[seat]
    if turn.table.began and survivor.id in saved(before):
        as_left = fighter.character, before.position.conditions[seat].lasting
        if survivor.struggle or (survivor.character, survivor.condition) != as_left:
            raise NotNow(
                f"{survivor.name} has rested, changed or joined another struggle since this "
                "ended, so it cannot be undone. /survival totals puts a number right."
            )
        return
    survivor.expect_fit()
    if survivor.character != fighter.character:
        fresh = equipment.entering(survivor, turn.board.terms.kind)
        set_fighter(turn, seat, replace(fresh, archetypal=fighter.archetypal))
    set_conditions(turn, {seat: survivor.condition})
