"""Reads what the odds depend on from a conflict's view. It looks at the public board alone."""

from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from engine.errors import NotNow
from engine.scripted import contest, lobby
from engine.scripted.actions import EXCHANGES
from engine.scripted.board import Board, Phase, ScriptedView
from engine.scripted.exchange import Move, Standing
from engine.scripted.odds.chances import contest_odds
from engine.scripted.odds.matchup import Competitor, Matchup
from engine.sides import Pair, Side, both


class Situation(NamedTuple):
    """In the order that the solver takes them."""

    matchup: Matchup
    standing: Standing
    exchanges_left: int = EXCHANGES
    revealed: tuple[Pair[Move], ...] = ()


def situation(view: ScriptedView) -> Situation:
    """Where a scripted conflict stands; for a contest, where it would if it were drawn out."""
    table, board = view.table, view.board
    if obstacle := lobby.unready(table, board):
        raise NotNow(f"There are no odds yet. {obstacle}")
    standing = board.position.standing
    if not table.began:
        strikes = both(lambda side: lobby.opening_strikes(table, board, side) or 1)
        standing = Standing(strikes, strikes)
    teams = both(lambda side: [_fighter(board, seat.id) for seat in table.team(side)])
    matchup = Matchup.between(board.ruleset, teams, standing.full)
    if board.phase in (Phase.SCRIPTING, Phase.CONTEST):
        return Situation(matchup, standing)

    slot = board.round.slot
    if board.phase is Phase.CHOOSING and (rolled := board.rolled):
        # As everywhere in the odds, the top tier is taken as edge.
        won = rolled.gains[0].choosing("both"), rolled.gains[1].choosing("both")
        standing = replace(standing, edge=replace(rolled, gains=won).after(board.ruleset).edge)
        slot += 1
    shown = range(slot, len(board.round.reveals))
    revealed = tuple((_move(board, n, 0), _move(board, n, 1)) for n in shown)
    return Situation(matchup, standing, EXCHANGES - slot or EXCHANGES, revealed)


def is_contest(view: ScriptedView) -> bool:
    board = view.board
    return board.phase is Phase.CONTEST if view.table.began else board.contest.opens


def contest_chance(view: ScriptedView) -> Fraction:
    """The first side's chance in the contest that is about to be rolled."""
    table, board, added = view.table, view.board, contest.added_strikes(view.board)
    return contest_odds(
        both(lambda side: contest.base_modifier(table, board, side) + added[side]),
        both(lambda side: board.stakes.adjusted[side].edge),
    )


def _fighter(board: Board, seat: int) -> Competitor:
    numbers = board.combatant(seat).modifiers
    assert numbers is not None, "everyone is ready"
    return Competitor(numbers.usual, tuple(board.gear_left(seat).values()), numbers.by_action)


def _move(board: Board, slot: int, side: Side) -> Move:
    at_hand = board.phase is Phase.REVEALED and slot == board.round.slot
    adjusted = board.stakes.adjusted if at_hand else board.round.reveals[slot].adjusted
    return board.move(slot, side, adjusted[side])
