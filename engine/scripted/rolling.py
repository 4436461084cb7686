"""Throws the dice of the exchange that is shown, offers points on them, and records the result."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TypeAlias

from engine.scripted import exchange, rerolls
from engine.scripted.actions import EXCHANGES
from engine.scripted.board import Board, Phase, Reveal, ScriptedTurn, Stakes, pick_key
from engine.scripted.dice_systems.spends import Spend
from engine.scripted.events import Resolved
from engine.scripted.exchange import Exchange
from engine.scripted.moves import lenders, move_of, uses_other_gear
from engine.scripted.points import points_left
from engine.scripted.rolls import Move
from engine.sides import SIDES, Pair, Side, both, other
from engine.table.state import Table

Spends: TypeAlias = tuple[tuple[Side, Spend], ...]
"""The points spent on one exchange, in order."""


def spends_so_far(board: Board) -> Spends:
    assert board.rolled is not None
    return tuple((spent.side, spent.spend) for spent in board.rolled.spent)


def moves_now(table: Table, board: Board) -> Pair[Move]:
    """What both sides would bring to the present exchange, by their numbers as they now stand."""
    adjusted = board.stakes.adjusted
    return both(lambda side: move_of(table, board, board.round.slot, side, adjusted[side]))


def _thrown(turn: ScriptedTurn, spends: Iterable[tuple[Side, Spend]]) -> Exchange:
    """The present exchange. Its dice have addresses, so throwing it again gives the same faces."""
    board, ruleset = turn.board, turn.board.ruleset
    moment = pick_key(board.round.number, board.round.slot)
    lying = board.rolled if board.phase is Phase.SPENDING else None
    moves = lying.moves if lying else moves_now(turn.table, board)
    rolled = exchange.resolve(ruleset, board.position.standing, moves, turn.dice, moment)
    for side, spend in spends:
        rolled = rerolls.spend_point(ruleset, rolled, side, spend, turn.dice, moment)
    return rolled


def preview(turn: ScriptedTurn, spends: Spends) -> Exchange:
    """The present exchange, with its dice left for `record` to put in the history."""
    rolled = _thrown(turn, spends)
    turn.dice.thrown.clear()
    return rolled


def spends_to_offer(board: Board, side: Side, foe_is_hidden: bool) -> tuple[Spend, ...]:
    """What a side's actor is asked about, for the roll that is lying on the board."""
    ruleset, rolled, left = board.ruleset, board.rolled, points_left(board, board.actor(side))
    assert rolled is not None
    last_of_round = board.round.slot == EXCHANGES - 1
    if not foe_is_hidden:
        return rerolls.useful_spends(ruleset, rolled, side, left, last_of_round)
    if side == 1:
        return rerolls.useful_against_a_hidden_foe(ruleset, rolled, left, last_of_round)
    # Whether a point could help the foe depends on its numbers, and the wait is public.
    return rerolls.affordable_spends(ruleset, rolled, side, left)


def as_result(table: Table, board: Board, rolled: Exchange) -> Resolved:
    """The event that the present exchange will be told as, if these dice stand."""
    played, adjusted = board.round, board.stakes.adjusted
    seats, actions = both(board.actor), played.shown.actions
    return Resolved(
        played.number,
        played.slot,
        seats,
        both(lambda side: table.seat(seats[side]).holder),
        rolled,
        both(lambda side: board.gear_bonus(seats[side], actions[side], adjusted[side].gear)),
        rolled.after(board.ruleset),
        helpers=both(lambda side: adjusted[side].helper),
        other_gear=any(uses_other_gear(table, board, side) for side in SIDES),
        lenders=both(lambda side: lenders(table, board, played.slot, side, adjusted[side])),
        items=both(lambda s: tuple(board.gear_used(seats[s], actions[s], adjusted[s].gear))),
    )


def record(turn: ScriptedTurn, spends: Spends, card: int) -> Exchange:
    """Tells the present exchange on a card, and moves the score by it."""
    board, played, stakes = turn.board, turn.board.round, turn.board.stakes
    result = as_result(turn.table, board, _thrown(turn, spends))
    turn.tell(result, card=card)
    actions = played.shown.actions
    kept = Reveal(actions, stakes.adjusted, board.position, stakes.intents, stakes.stats, card)
    spent = (*board.position.spent, *((board.actor(side), spend.cost) for side, spend in spends))
    hurt = both(lambda side: result.exchange.gains[other(side)].damage)
    raised = both(lambda side: None if hurt[side] else board.position.raised_from[side])
    turn.board = replace(
        board,
        phase=Phase.REVEALED,
        round=played.with_shown(kept),
        position=replace(board.position, standing=result.after, spent=spent, raised_from=raised),
        stakes=Stakes(),
        rolled=result.exchange,
        offered=((), ()),
    )
    return result.exchange
