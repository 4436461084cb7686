"""The exact chances of one exchange, found by putting every face of the dice to the resolver."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache, lru_cache
from typing import NamedTuple

from engine.scripted.actions import ACTIONS, Action
from engine.scripted.exchange import (
    Gains,
    Move,
    Roll,
    Standing,
    advance,
    cells,
    ends,
    gains,
    margin,
)
from engine.scripted.odds.matchup import Matchup
from engine.scripted.ruleset import Cell, Test
from engine.sides import Pair, Side, both

FACES = range(1, 21)
PAIRINGS: tuple[Pair[Action], ...] = tuple(itertools.product(ACTIONS, ACTIONS))


class Fall(NamedTuple):
    """One way that an exchange can fall, as `advance` takes it."""

    rolled: Pair[bool]
    won: Pair[Gains]


def contest_odds(modifiers: Pair[int], edges: Pair[int] = (0, 0)) -> Fraction:
    """The chance that the first side wins an opposed d20 + modifier, rolled again on a tie."""
    wins = decided = 0
    for mine, theirs in itertools.product(FACES, FACES):
        lead = mine + modifiers[0] - theirs - modifiers[1]
        throws = _kept(edges[0])[mine] * _kept(edges[1])[theirs]
        wins += throws * (lead > 0)
        decided += throws * (lead != 0)
    return Fraction(wins, decided)


def after_rolling(
    matchup: Matchup, standing: Standing, revealed: Sequence[Pair[Move]]
) -> dict[Standing, float]:
    """The chance of each standing, once some exchanges whose moves are known have been rolled."""
    chances = {standing: 1.0}
    for moves in revealed:
        after: dict[Standing, float] = defaultdict(float)
        for before, so_far in chances.items():
            for standing, chance in _roll(matchup, before, moves):
                after[standing] += so_far * chance
        chances = dict(after)
    return chances


def _roll(matchup: Matchup, before: Standing, moves: Pair[Move]) -> list[tuple[Standing, float]]:
    if ends(matchup.ruleset, before, last_of_round=False):
        return [(before, 1.0)]
    known = replace(matchup, modifiers=both(lambda side: (moves[side].modifier,) * len(ACTIONS)))
    edges = both(lambda side: before.edge[side] + moves[side].granted_edge)
    ways = falls(known, (moves[0].action, moves[1].action), [edges])
    return [(advance(matchup.ruleset, before, *fall), chance) for fall, (chance,) in ways.items()]


def falls(
    matchup: Matchup, actions: Pair[Action], pending: Sequence[Pair[int]]
) -> dict[Fall, list[float]]:
    """Each way that a pairing can fall, with its chance under each of some pending edges."""
    ruleset = matchup.ruleset
    tests = cells(ruleset, actions)
    modifiers = both(lambda side: matchup.modifiers[side][ACTIONS.index(actions[side])])
    ways = _faces(tests, modifiers, ruleset.options.reroll_ties)
    chances: dict[Fall, list[float]] = {fall: [] for fall, _ in ways}
    for edges in pending:
        first, second = (
            _kept(ruleset.bound_edge(cell.edge + edge)) if cell.rolls else {0: 1}
            for cell, edge in zip(tests, edges, strict=True)
        )
        counts = [sum(first[mine] * second[theirs] for mine, theirs in faces) for _, faces in ways]
        total = sum(counts)
        for each, count in zip(chances.values(), counts, strict=True):
            each.append(count / total)
    return chances


@cache
def _kept(edge: int) -> Counter[int]:
    """In how many throws each face is the one kept."""
    throws = itertools.product(FACES, repeat=1 + abs(edge))
    return Counter(Roll(faces, edge, 0).kept for faces in throws)


@lru_cache(maxsize=64)
def _faces(
    tests: Pair[Cell], modifiers: Pair[int], reroll_ties: bool
) -> list[tuple[Fall, list[Pair[int]]]]:
    """The kept faces that lead to each fall; 0 for a side that does not roll."""

    def rolls(side: Side) -> dict[int, Roll | None]:
        if not tests[side].rolls:
            return {0: None}
        return {face: Roll((face,), 0, modifiers[side]) for face in FACES}

    by_margins: dict[Pair[int], list[Pair[int]]] = defaultdict(list)
    for (mine, first), (theirs, second) in itertools.product(rolls(0).items(), rolls(1).items()):
        margins = margin(tests[0], (first, second), 0), margin(tests[1], (first, second), 1)
        by_margins[margins].append((mine, theirs))
    if reroll_ties and tests[0].test is Test.CONTEST:
        by_margins.pop((0, 0), None)

    by_fall: dict[Fall, list[Pair[int]]] = defaultdict(list)
    for margins, faces in by_margins.items():
        won = _won(tests[0], margins[0]), _won(tests[1], margins[1])
        by_fall[Fall((tests[0].rolls, tests[1].rolls), won)] += faces
    return list(by_fall.items())


@lru_cache(maxsize=1024)
def _won(cell: Cell, margin: int) -> Gains:
    # Gear is not followed, so a disarm changes nothing, and the top tier is always taken as edge.
    return replace(gains(cell, margin).choosing("both"), disarm=False)
