"""Reads what the odds depend on from a conflict's view. It looks at the public board alone."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from engine.errors import NotNow
from engine.scripted import contest, lobby
from engine.scripted.actions import EXCHANGES
from engine.scripted.board import Board, Choice, Pace, Phase, ScriptedView
from engine.scripted.dice_systems import system_of
from engine.scripted.exchange import Standing
from engine.scripted.gear import Item
from engine.scripted.moves import move_of
from engine.scripted.odds.chances import GridPosition, contest_odds, result_of
from engine.scripted.odds.lineup import Competitor, Lineup
from engine.scripted.odds.matchup import IGNORES_POINTS, IGNORES_SWAPS, Matchup
from engine.scripted.odds.strikes_chances import StrikesChances, by_the_book
from engine.scripted.points import points_left
from engine.scripted.rolls import Move
from engine.scripted.starting_strikes import capped_and_wounded, starting_strikes
from engine.sides import SIDES, Pair, Side, both
from engine.table.concealing import expect_unconcealed


class Situation(NamedTuple):
    """What the odds depend on, in the order that the solver takes it."""

    matchup: Matchup
    standing: Standing
    exchanges_left: int = EXCHANGES
    revealed: tuple[Pair[Move], ...] = ()


def situation(view: ScriptedView) -> Situation:
    """Where a scripted conflict stands; for a contest, where it would if it were drawn out."""
    expect_unconcealed(view, "the odds")
    table, board = view.table, view.board
    if reason := lobby.unready(table, board):
        raise NotNow(f"There are no odds yet. {reason}")
    if board.phase is Phase.SPENDING:
        board = _as_if_kept(board)
    slot = 0 if board.phase in (Phase.SCRIPTING, Phase.CONTEST) else board.round.slot
    teams = both(lambda side: [_competitor(board, seat) for seat in _turn_order(view, side)])
    full = both(lambda side: _starting_strikes(view, side, teams[side]))
    matchup = Matchup.between(board.ruleset, teams, full, board.pace is not Pace.QUICK)
    standing = board.position.standing if table.began else matchup.opening
    matchup = replace(matchup, caveats=(*matchup.caveats, *_choices_ignored(view)))
    if board.phase in (Phase.SCRIPTING, Phase.CONTEST):
        return Situation(matchup, standing)
    if board.phase is Phase.CHOOSING:
        lineup, standing = _once_chosen(board, matchup.lineup)
        matchup, slot = replace(matchup, lineup=lineup), slot + 1
    shown = range(slot, len(board.round.reveals))
    revealed = tuple((_move(view, n, 0), _move(view, n, 1)) for n in shown)
    return Situation(matchup, standing, EXCHANGES - slot or EXCHANGES, revealed)


def _starting_strikes(
    view: ScriptedView, side: Side, team: Sequence[Competitor]
) -> int | StrikesChances:
    """What a side started with, or will start with, or may if it has yet to roll for them."""
    table, board = view.table, view.board
    if table.began:
        return board.position.standing.full[side]
    known = starting_strikes(table, board, side)
    return known or by_the_book(board.ruleset, team, partial(capped_and_wounded, board, side))


def _choices_ignored(view: ScriptedView) -> Iterator[str]:
    """What people at this table could do that the odds leave out."""
    table, board = view.table, view.board
    if any(len(table.in_turn_order(side)) > 1 and not board.styles[side] for side in SIDES):
        yield IGNORES_SWAPS
    if any(points_left(board, seat.id) for seat in table.seats):
        yield IGNORES_POINTS


def _as_if_kept(board: Board) -> Board:
    """The board once the roll that waits for Spend or Keep has taken effect as it lies."""
    rolled = board.rolled
    assert rolled is not None
    disarms = (Choice(side, "disarm") for side in SIDES if rolled.gains[side].disarm)
    tiers = (Choice(side, "tier") for side in SIDES if rolled.gains[side].top_tier)
    position = replace(board.position, standing=rolled.after(board.ruleset))
    return replace(board, phase=Phase.CHOOSING, position=position, choices=(*disarms, *tiers))


def opening_matchup(view: ScriptedView) -> Matchup:
    """The present teams, leads first and with all their gear. Most of play is on its grid."""
    board = view.board

    def team(side: Side) -> list[Competitor]:
        seats = (seat.id for seat in view.table.in_turn_order(side))
        brought = {seat: _gear(board, seat, board.combatant(seat).brought) for seat in seats}
        return [replace(_competitor(board, seat), gear=gear) for seat, gear in brought.items()]

    return Matchup.between(board.ruleset, both(team), board.position.standing.full)


def _turn_order(view: ScriptedView, side: Side) -> list[int]:
    """A side's seats, from the one whose turn it is."""
    board = view.board
    if board.phase in (Phase.SCRIPTING, Phase.CONTEST) and board.scripting:
        actor = board.scripting.actors[side][0]
    elif board.round.number:
        actor = board.round.dealt_actors[side][board.round.slot]
    else:
        actor = view.table.lead(side).id
    # Someone who was taken out in the middle of a round still has the turn that they hold.
    return turn_order_from(
        [s.id for s in view.table.team(side) if not s.out or s.id == actor], actor
    )


def turn_order_from(team: Sequence[int], seat: int) -> list[int]:
    """The turn order, begun at one seat."""
    first = team.index(seat)
    return [*team[first:], *team[:first]]


def _once_chosen(board: Board, lineup: Lineup) -> GridPosition:
    """Where play will stand, if the open choices go as they do everywhere in the odds."""
    rolled = board.rolled
    assert rolled is not None
    won = result_of(board.ruleset, rolled, lineup).won
    disarms = both(
        lambda side: (
            Choice(side, "disarm") in board.choices
            or (Choice(side, "tier") in board.choices and won[side].disarm)
        )
    )
    edge = replace(rolled, gains=won).after(board.ruleset).edge
    return GridPosition(lineup.after(disarms), replace(board.position.standing, edge=edge))


def is_contest(view: ScriptedView) -> bool:
    board = view.board
    return board.phase is Phase.CONTEST if view.table.began else board.contest.opens


def contest_chance(view: ScriptedView) -> Fraction:
    """The first side's chance in the contest that is about to be rolled."""
    expect_unconcealed(view, "the odds")
    dice = system_of(view.board.ruleset)
    return contest_odds(dice, *contest.modifiers_and_edges(view.table, view.board))


def _competitor(board: Board, seat: int) -> Competitor:
    numbers = board.after_disarms(seat).modifiers
    assert numbers is not None, "everyone is ready"
    return Competitor.of(numbers, _gear(board, seat, board.gear_left(seat)))


def _gear(board: Board, seat: int, items: Iterable[int]) -> tuple[Item, ...]:
    return tuple(map(board.combatant(seat).in_this_scene, items))


def _move(view: ScriptedView, slot: int, side: Side) -> Move:
    board = view.board
    at_hand = board.phase is Phase.REVEALED and slot == board.round.slot
    adjusted = board.stakes.adjusted if at_hand else board.round.reveals[slot].adjusted
    return move_of(view.table, board, slot, side, adjusted[side])
