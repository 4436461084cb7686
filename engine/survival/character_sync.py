"""Keeps saved characters in step with the one struggle that they are in."""

from dataclasses import replace

from engine.errors import NotNow
from engine.survival.board import Board, SurvivalTurn, keep_fighters, set_conditions, set_fighter
from engine.survival.character import Survivor
from engine.survival.plan import Plan
from engine.survival.saved import SavedSurvivor, SaveSurvivor
from engine.table import seating
from engine.table.conflict import Conflict
from engine.table.state import Table


def saved(board: Board) -> dict[str, int]:
    """The seat of each saved character, by their id."""
    return {fighter.saved: seat for seat, fighter in board.fighters.items() if fighter.saved}


def write_back(before: Conflict[Board, Plan], turn: SurvivalTurn) -> None:
    """Gives each saved character exactly the board's totals, whatever the turn did."""
    is_a_new_sequel = turn.table.follows and not before.table.card
    if is_a_new_sequel:
        _leave_the_unfit_behind(turn)
    _clear_empty_seats(turn)
    if is_a_new_sequel:
        _hide_foes_who_were_never_shown(turn)
    _release_those_who_left(before, turn)
    were, are = saved(before.board), saved(turn.board)
    _note_departures(before.board, turn)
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
        guide=_guide(table) if table.began else survivor.guide,
        hidden_in=_hidden_in(survivor, table) if table.seat(seat).npc else None,
    )


def _hidden_in(foe: Survivor, table: Table) -> str | None:
    """Where a seated foe is hidden. Until play begins, an earlier struggle can still show them."""
    if not table.hides_foe:
        return None
    return table.id if table.began else foe.hidden_in or table.id


def _hide_foes_who_were_never_shown(turn: SurvivalTurn) -> None:
    for key, seat in saved(turn.board).items():
        survivor = turn.load(SavedSurvivor(key))
        if survivor and survivor.hidden_in and turn.table.seat(seat).npc:
            turn.table = replace(turn.table, hidden=True)


def _leave_the_unfit_behind(turn: SurvivalTurn) -> None:
    """Unseats the dying, the deleted and those in another struggle, so that the rest can go on.

    One whose latest struggle had another Guide must join anew, or an old card would let a former
    Guide set their totals.
    """
    for key, seat in saved(turn.board).items():
        survivor = turn.load(SavedSurvivor(key))
        if (
            survivor is None
            or survivor.condition.out
            or survivor.struggle
            or (survivor.guide and _guide(turn.table) not in (survivor.guide, survivor.owner))
        ):
            seating.unseat(turn, turn.table.seat(seat))


def _guide(table: Table) -> int | None:
    return table.people[table.host].user


def _clear_empty_seats(turn: SurvivalTurn) -> None:
    seats = {seat.id for seat in turn.table.seats}
    if not turn.board.fighters.keys() <= seats:
        keep_fighters(turn, seats)


def _note_departures(before: Board, turn: SurvivalTurn) -> None:
    """Keeps the Guide's modifiers for each saved character whom this turn took off the board."""
    present = saved(turn.board)
    for key, seat in saved(before).items():
        if key not in present:
            modifiers = before.fighters[seat].modifiers
            turn.board = replace(turn.board, departed=turn.board.departed | {key: modifiers})


def _release_those_who_left(before: Conflict[Board, Plan], turn: SurvivalTurn) -> None:
    """Frees the saved character of someone who walks away. A one-off fights on."""
    for key, seat in saved(turn.board).items():
        if turn.table.seat(seat).holder is None and not turn.table.over:
            held = next((each.holder for each in before.table.seats if each.id == seat), None)
            survivor = turn.load(SavedSurvivor(key))
            if survivor and held is not None and before.table.people[held].user == survivor.owner:
                set_fighter(turn, seat, replace(turn.board.fighters[seat], saved=None))


def _claim(before: Board, turn: SurvivalTurn, seat: int, survivor: Survivor) -> None:
    """Brings a character into this struggle as they are now, or refuses if they cannot come."""
    fighter = turn.board.fighters[seat]
    if turn.table.began and survivor.id in saved(before):
        as_left = fighter.character, before.position.conditions[seat].lasting
        if survivor.struggle or (survivor.character, survivor.condition) != as_left:
            raise NotNow(
                f"{survivor.name} rested, changed or joined another struggle after this "
                "ended, so it cannot be undone. /survival totals puts a number right."
            )
        return
    survivor.expect_free_and_not_dying()
    if survivor.character != fighter.character:
        set_fighter(turn, seat, fighter.with_stat_block(survivor.character))
    set_conditions(turn, {seat: survivor.condition})
