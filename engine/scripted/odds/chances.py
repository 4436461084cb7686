"""The exact chances of one exchange, found by putting every margin of the dice to the resolver."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from typing import NamedTuple

from engine.scripted.actions import ACTIONS, Action
from engine.scripted.exchange import (
    Exchange,
    Gains,
    Move,
    Roll,
    Standing,
    TierChoice,
    advance,
    cells,
    ends,
    gains,
    margin,
)
from engine.scripted.odds.lineup import Lineup
from engine.scripted.outcomes import outcome_chances
from engine.scripted.ruleset import MOST_EDGE, Cell, DiceKind, Ruleset, Test
from engine.sides import SIDES, Pair, both

FACES = range(1, 21)
PAIRINGS: tuple[Pair[Action], ...] = tuple(itertools.product(ACTIONS, ACTIONS))
_TIER_CHOICES: tuple[TierChoice, ...] = "both", "disarm"


class Fall(NamedTuple):
    """One way that an exchange can fall, as `advance` takes it."""

    rolled: Pair[bool]
    won: Pair[Gains]

    @property
    def disarms(self) -> Pair[bool]:
        return self.won[0].disarm, self.won[1].disarm


class Footing(NamedTuple):
    """All that the rest of a conflict depends on, between two exchanges."""

    lineup: Lineup
    standing: Standing

    def after(self, ruleset: Ruleset, fall: Fall) -> "Footing":
        return Footing(self.lineup.after(fall.disarms), advance(ruleset, self.standing, *fall))


def fall_of(exchange: Exchange, lineup: Lineup) -> Fall:
    """How a real exchange fell, with a top tier taken as the odds take it."""
    return Fall(
        both(lambda side: exchange.rolls[side] is not None),
        both(lambda side: exchange.gains[side].choosing(lineup.tier_choices[side])),
    )


def contest_odds(modifiers: Pair[int], edges: Pair[int] = (0, 0)) -> Fraction:
    """The chance that the first side wins an opposed d20 + modifier, rolled again on a tie."""
    leads = {lead + modifiers[0] - modifiers[1]: n for lead, n in _leads(*edges).items()}
    wins = sum(throws for lead, throws in leads.items() if lead > 0)
    return Fraction(wins, sum(throws for lead, throws in leads.items() if lead))


def after_rolling(
    ruleset: Ruleset, footing: Footing, revealed: Sequence[Pair[Move]]
) -> dict[Footing, float]:
    """The chance of each footing, once some exchanges whose moves are known have been rolled."""
    chances = {footing: 1.0}
    for moves in revealed:
        after: dict[Footing, float] = defaultdict(float)
        for before, so_far in chances.items():
            for footing, chance in _roll(ruleset, before, moves):
                after[footing] += so_far * chance
        chances = dict(after)
    return chances


def after_any(
    ruleset: Ruleset, standing: Standing, revealed: Sequence[Pair[Move]]
) -> set[Standing]:
    """The standings that some revealed exchanges can pass through, whatever is chosen in them."""
    found = {standing}
    for first, second in revealed:
        actions, modifiers = (first.action, second.action), (first.modifier, second.modifier)
        ways = {
            fall
            for tiers in itertools.product(_TIER_CHOICES, _TIER_CHOICES)
            for fall, _ in falls(ruleset, actions, modifiers, tiers, ())
        }
        found |= {advance(ruleset, before, *fall) for before in found for fall in ways}
    return found


def _roll(ruleset: Ruleset, before: Footing, moves: Pair[Move]) -> list[tuple[Footing, float]]:
    if ends(ruleset, before.standing, last_of_round=False):
        return [(before._replace(lineup=before.lineup.after((False, False))), 1.0)]
    ways = falls(
        ruleset,
        (moves[0].action, moves[1].action),
        (moves[0].modifier, moves[1].modifier),
        before.lineup.tier_choices,
        (both(lambda side: before.standing.edge[side] + moves[side].granted_edge),),
    )
    return [(before.after(ruleset, fall), chance) for fall, (chance,) in ways]


def usual_falls(
    ruleset: Ruleset, lineup: Lineup, actions: Pair[Action], pending: Sequence[Pair[int]]
) -> list[tuple[Fall, list[float]]]:
    """As `falls`, when the two who act next roll their usual modifiers."""
    modifiers = both(lambda side: lineup.modifiers[side][ACTIONS.index(actions[side])])
    return falls(ruleset, actions, modifiers, lineup.tier_choices, pending)


def falls(
    ruleset: Ruleset,
    actions: Pair[Action],
    modifiers: Pair[int],
    tiers: Pair[TierChoice],
    pending: Sequence[Pair[int]],
) -> list[tuple[Fall, list[float]]]:
    """Each way that a pairing can fall, with its chance under each of some pending edges."""
    if ruleset.dice is not DiceKind.D20:
        return _falls_of_any_dice(ruleset, actions, modifiers, tiers, pending)
    tests = cells(ruleset, actions)
    rolled = tests[0].rolls, tests[1].rolls
    edges = [[ruleset.bound_edge(tests[s].edge + each[s]) for each in pending] for s in SIDES]
    if tests[0].test is Test.CONTEST:
        leads = _contest(tests, modifiers[0] - modifiers[1], tiers, ruleset.options.reroll_ties)
        shares = _shares(leads.values(), list(map(_leads, *edges)))
        return [(Fall(rolled, won), each) for won, each in zip(leads, shares, strict=True)]

    alone = []
    for side in SIDES:
        faces = _alone(tests[side], modifiers[side], tiers[side])
        alone.append(zip(faces, _shares(faces.values(), [*map(_kept, edges[side])]), strict=True))
    return [
        (Fall(rolled, (mine, theirs)), [a * b for a, b in zip(first, second, strict=True)])
        for (mine, first), (theirs, second) in itertools.product(*alone)
    ]


def _falls_of_any_dice(
    ruleset: Ruleset,
    actions: Pair[Action],
    modifiers: Pair[int],
    tiers: Pair[TierChoice],
    pending: Sequence[Pair[int]],
) -> list[tuple[Fall, list[float]]]:
    """As `falls`, by plain enumeration. It lists the falls that only edge makes possible too."""
    tests = cells(ruleset, actions)
    moves = both(lambda side: Move(actions[side], modifiers[side]))
    found: dict[Fall, list[float]] = defaultdict(lambda: [0.0] * len(pending))
    for at, edge in enumerate((*pending, (MOST_EDGE, MOST_EDGE))):
        before = Standing((1, 1), (1, 1), edge)
        for (first, second), chance in outcome_chances(ruleset, before, moves).items():
            won = first.choosing(tiers[0]), second.choosing(tiers[1])
            chances = found[Fall((tests[0].rolls, tests[1].rolls), won)]
            if at < len(pending):
                chances[at] += float(chance)
    return [*found.items()]


def _shares(groups: Iterable[list[int]], throws: list[Counter[int]]) -> list[list[float]]:
    """For each group of results, its share of each count of throws."""
    counts = [[sum(map(each.__getitem__, group)) for each in throws] for group in groups]
    totals = [sum(each) for each in zip(*counts, strict=True)]
    return [[n / total for n, total in zip(row, totals, strict=True)] for row in counts]


@cache
def _kept(edge: int) -> Counter[int]:
    """In how many throws each face is the one kept."""
    dice, order = 1 + abs(edge), FACES[::-1] if edge < 0 else FACES
    return Counter({face: rank**dice - (rank - 1) ** dice for rank, face in enumerate(order, 1)})


@cache
def _leads(first: int, second: int) -> Counter[int]:
    """In how many throws, at these edges, the first side's face leads by each amount."""
    leads = Counter[int]()
    for (mine, a), (theirs, b) in itertools.product(_kept(first).items(), _kept(second).items()):
        leads[mine - theirs] += a * b
    return leads


@lru_cache(maxsize=256)
def _contest(
    tests: Pair[Cell], ahead: int, tiers: Pair[TierChoice], reroll_ties: bool
) -> dict[Pair[Gains], list[int]]:
    """The leads in faces that give each result, when the first modifier is `ahead` by so much."""
    leads = defaultdict(list)
    for lead in _leads(0, 0):
        rolls = Roll((lead,), 0, ahead), Roll((0,), 0, 0)
        if margin(tests[0], rolls, 0) or not reroll_ties:
            first, second = (
                gains(tests[side], margin(tests[side], rolls, side)).choosing(tiers[side])
                for side in SIDES
            )
            leads[first, second].append(lead)
    return leads


@lru_cache(maxsize=256)
def _alone(cell: Cell, modifier: int, tier: TierChoice) -> dict[Gains, list[int]]:
    """The faces that give each result. With no roll, they all give the same."""
    faces = defaultdict(list)
    for face in FACES:
        roll = Roll((face,), 0, modifier) if cell.rolls else None
        faces[gains(cell, margin(cell, (roll, None), 0)).choosing(tier)].append(face)
    return faces
