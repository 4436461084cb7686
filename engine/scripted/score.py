"""Corrections to the score in play. Each is also made to what an undo would go back to."""

from collections.abc import Callable
from dataclasses import replace

from engine.scripted import disposition
from engine.scripted.board import Board, Position, ScriptedTurn
from engine.scripted.events import Changed
from engine.scripted.starting_strikes import starting_strikes
from engine.sides import SIDES, Pair, Side, put


def corrected(board: Board, correct: Callable[[Position], Position]) -> Board:
    """The board with a correction made to its position, and to the one before each roll."""
    reveals = tuple(
        replace(shown, before=shown.before and correct(shown.before))
        for shown in board.round.reveals
    )
    played = replace(board.round, reveals=reveals)
    return replace(board, position=correct(board.position), round=played)


def started_with(board: Board, side: Side, full: int) -> Board:
    """The board as if a side had started with `full` strikes, and taken the same damage."""

    def correct(position: Position) -> Position:
        old = position.standing
        left = old.strikes[side] + full - old.full[side] - position.damage_past_zero[side]
        strikes = put(old.strikes, side, max(0, left))
        return replace(
            position,
            standing=replace(old, strikes=strikes, full=put(old.full, side, full)),
            damage_past_zero=put(position.damage_past_zero, side, max(0, -left)),
            raised_from=put(position.raised_from, side, None),
        )

    return corrected(board, correct)


def with_strikes_now(board: Board, side: Side, strikes: int) -> Board:
    """The board with a side's strikes set. More than it started with raises that too.

    Until the side loses any, setting them again takes that raise back, as it may have been a slip.
    """
    now = board.position
    started = now.raised_from[side] or now.standing.full[side]
    gained, full = strikes - now.standing.strikes[side], max(started, strikes)

    def correct(position: Position) -> Position:
        old = position.standing
        wanted = old.strikes[side] + position.cut_off[side] + gained
        left = max(0, wanted if board.ruleset.options.no_cap else min(wanted, full))
        strikes_left = put(old.strikes, side, left)
        return replace(
            position,
            standing=replace(old, strikes=strikes_left, full=put(old.full, side, full)),
            damage_past_zero=put(position.damage_past_zero, side, 0),
            raised_from=put(position.raised_from, side, started if full > started else None),
            cut_off=put(position.cut_off, side, wanted - left),
        )

    return corrected(board, correct)


def with_edge(board: Board, side: Side, edge: int) -> Board:
    """The board with a side's pending edge set."""

    def correct(position: Position) -> Position:
        edges = put(position.standing.edge, side, board.ruleset.bound_edge(edge))
        return replace(position, standing=replace(position.standing, edge=edges))

    return corrected(board, correct)


def follow_modifiers(turn: ScriptedTurn, before: Board) -> None:
    """Updates the starting strikes that nobody typed, after modifiers changed from `before`."""
    table, followed = turn.table, _NEITHER
    if not table.began:
        return
    rolls = disposition.roll_where_due(turn)
    for side in SIDES:
        was, due = (starting_strikes(table, board, side) for board in (before, turn.board))
        # Any others were raised by hand, or were kept by a release in which they did not follow.
        if due is not None and due != was == before.position.standing.full[side]:
            turn.board, followed = started_with(turn.board, side, due), put(followed, side, due)
    # Against a hidden foe it is told either way, or its absence would say something of the foe.
    if any(followed) or any(rolls) or table.hidden:
        standing = turn.board.position.standing
        turn.tell(Changed(after=standing, starting=followed, derived=True, rolls=rolls))


_NEITHER: Pair[int | None] = (None, None)
