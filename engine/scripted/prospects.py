"""What the score and the dice leave possible, so that cards hold out no false hope."""

from dataclasses import dataclass
from math import inf

from engine.scripted.actions import EXCHANGES
from engine.scripted.board import Board, Phase
from engine.scripted.dice_systems import system_of
from engine.scripted.dice_systems.spends import Spend
from engine.scripted.exchange import edges_rolled
from engine.scripted.moves import move_of, present_tests
from engine.scripted.points import points_left
from engine.scripted.ruleset import Cell, Effect, Test
from engine.sides import Side, both, other
from engine.table.state import Table

HITS = frozenset({Effect.HIT, Effect.HIT_BY_MARGIN})
HEALS = frozenset({Effect.HEAL, Effect.HEAL_BY_MARGIN})


def effects_at_stake(board: Board, side: Side) -> tuple[Effect, ...]:
    """The effects of a side's revealed action, without a hit or a heal that can change nothing."""
    standing, foe = board.position.standing, other(side)
    tests = present_tests(board)
    # Only one side wins a contest. Elsewhere both may succeed, and one effect offsets the other.
    at_once = () if tests[side].test is Test.CONTEST else tests[foe].effects
    idle = set[Effect]()
    if standing.strikes[foe] == 0 and HEALS.isdisjoint(at_once):
        idle |= HITS
    full = standing.strikes[side] >= standing.full[side] and not board.ruleset.options.no_cap
    if full and HITS.isdisjoint(at_once):
        idle |= HEALS
    return tuple(effect for effect in tests[side].effects if effect not in idle)


def possible_margins(table: Table, board: Board, side: Side) -> range | None:
    """The margins that a side's revealed action can roll. None if a point could add any number."""
    if points_left(board, board.actor(side))[Spend.OPEN_SIXES.cost]:
        return None
    slot, system, cell = board.round.slot, system_of(board.ruleset), present_tests(board)[side]
    moves = both(lambda each: move_of(table, board, slot, each, board.stakes.adjusted[each]))
    edges = edges_rolled(board.ruleset, board.position.standing, moves)
    if cell.test is Test.CONTEST:
        foe = other(side)
        margins = system.contest_margins((moves[side], moves[foe]), (edges[side], edges[foe]))
    else:
        margins = system.lone_margins(moves[side], edges[side], cell.obstacle)
    return range(min(margins), max(margins) + 1)


@dataclass(frozen=True)
class RestOfRound:
    """The most that one side can do in the exchanges of this round that are still to be rolled."""

    exchanges: int
    can_heal: bool
    most_damage: float


def rest_of_round(board: Board, side: Side) -> RestOfRound:
    """The most that a side can still do this round, judged without any secret script."""
    every_cell = [cell for row in board.ruleset.table for cell in row]
    to_come = [every_cell for _ in range(board.round.slot + 1, EXCHANGES)]
    if board.phase is Phase.REVEALED:
        to_come.append([present_tests(board)[side]])
    elif board.phase is Phase.BETWEEN:
        to_come.append(every_cell)
    return RestOfRound(
        exchanges=len(to_come),
        can_heal=any(HEALS.intersection(cell.effects) for each in to_come for cell in each),
        most_damage=sum(max(map(_most_damage, each)) for each in to_come),
    )


def _most_damage(cell: Cell) -> float:
    return inf if Effect.HIT_BY_MARGIN in cell.effects else cell.effects.count(Effect.HIT)
