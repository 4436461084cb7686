"""The computer's choices. It is given only what its side may see, and dice to choose with."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from typing import TypeVar

from engine.dice import Dice
from engine.scripted.actions import ACTIONS, EXCHANGES, Action
from engine.scripted.dice_systems.system import DiceSystem
from engine.scripted.exchange import Gains, Standing, TierChoice, advance
from engine.scripted.gear import Item
from engine.scripted.odds import chances
from engine.scripted.odds.answers import Script, Solution
from engine.scripted.odds.matchup import Matchup
from engine.scripted.styles import Style
from engine.sides import Side, other

T = TypeVar("T")

# Weights for Attack, Defend, Feint and Maneuver: when fresh, and at half strikes or fewer.
_HABITS = {
    Style.RECKLESS: ((13, 1, 5, 1), (15, 0, 5, 0)),
    Style.GUARDED: ((5, 10, 1, 4), (4, 14, 1, 1)),
    Style.TRICKY: ((3, 2, 8, 7), (3, 3, 11, 3)),
    Style.RANDOM: ((1, 1, 1, 1), (1, 1, 1, 1)),
}
_EDGE_IN_STRIKES = 0.25
"""What a step of pending edge is taken to be worth, when looking one exchange ahead."""
_FINE_DIE = 2**32
"""The sides of the die that picks by weight."""


def script(
    style: Style,
    matchup: Matchup,
    standing: Standing,
    side: Side,
    solution: Solution | None,
    dice: Dice,
    address: str,
) -> Script:
    """A round's three actions. With no `solution`, `cunning` looks one exchange ahead."""
    if style is Style.CUNNING:
        best = solution.at(matchup, standing) if solution else None
        if best:
            scripts, shares = zip(*best.mixes[side].scripts, strict=True)
            chosen: Script = _pick_weighted(scripts, shares, dice, address)
            return chosen
        weights: Sequence[float] = _one_exchange_ahead(matchup, standing)[side]
    else:
        when_fresh, when_hurt = _HABITS[style]
        weights = when_hurt if 2 * standing.strikes[side] <= standing.full[side] else when_fresh
    return tuple(
        _pick_weighted(ACTIONS, weights, dice, f"{address}.{n + 1}") for n in range(EXCHANGES)
    )


def tier_choice(
    style: Style, system: DiceSystem, won: Gains, gear: Sequence[Item], dice: Dice, address: str
) -> TierChoice:
    """Edge or a disarm, given what was `won` and the gear that the acting opponent still has."""
    item = item_to_disarm(style, gear, dice, address)
    if item is None:
        return "both"
    disarms = {
        Style.CUNNING: chances.tier_choice(system, won, item.worth) == "disarm",
        Style.RECKLESS: False,
        Style.GUARDED: item.worth > 0,
        Style.TRICKY: True,
        Style.RANDOM: dice.roll(f"{address}.tier", 2) == 1,
    }
    return "disarm" if disarms[style] else "both"


def item_to_disarm(style: Style, gear: Sequence[Item], dice: Dice, address: str) -> Item | None:
    """Which of the acting opponent's items to take. It passes sooner than lift a penalty."""
    items = [item for item in gear if item.worth >= 0]
    if not items:
        return None
    if style is Style.CUNNING and len(items) < len(gear) and not any(i.worth for i in items):
        # A last item is taken with no choice, so taking a worthless one brings the penalty nearer.
        return None
    if style is Style.RANDOM:
        return items[dice.roll(f"{address}.item", len(items)) - 1]
    # The reckless want the opponent's guard gone, and the guarded their weapon.
    feared = {Style.RECKLESS: Action.DEFEND, Style.GUARDED: Action.ATTACK}.get(style)
    return max(items, key=lambda item: (item.worth_to(feared) if feared else 0, item.worth))


def _pick_weighted(choices: Sequence[T], weights: Sequence[float], dice: Dice, address: str) -> T:
    marks = list(accumulate(weights))
    point = (dice.roll(address, _FINE_DIE) - 0.5) / _FINE_DIE * marks[-1]
    return next(choice for choice, mark in zip(choices, marks, strict=True) if point < mark)


@lru_cache(maxsize=256)
def _one_exchange_ahead(matchup: Matchup, standing: Standing) -> list[list[float]]:
    """Each side's mix of actions for the best lead in strikes and edge after one exchange."""

    def lead(mine: Action, theirs: Action) -> float:
        total = 0.0
        for result, (chance,) in chances.usual_chances(
            matchup.ruleset, matchup.lineup, (mine, theirs), [standing.edge]
        ):
            after = advance(matchup.ruleset, standing, *result)
            edge = after.edge[0] - after.edge[1]
            total += chance * (after.strikes[0] - after.strikes[1] + _EDGE_IN_STRIKES * edge)
        return total

    return _fictitious_play([[lead(mine, theirs) for theirs in ACTIONS] for mine in ACTIONS])


def _fictitious_play(leads: list[list[float]], turns: int = 400) -> list[list[float]]:
    """How often each side picks each action, when each keeps answering the other's past picks."""
    answers = (
        [list(column) for column in zip(*leads, strict=True)],
        [[-lead for lead in row] for row in leads],
    )
    picks = [[0.0] * len(leads) for _ in answers]
    paid = [[sum(each) for each in zip(*rows, strict=True)] for rows in answers]
    side: Side = 0
    for _ in range(2 * turns):
        pick = paid[side].index(max(paid[side]))
        picks[side][pick] += 1
        side = other(side)
        paid[side] = [sum(each) for each in zip(paid[side], answers[side][pick], strict=True)]
    return picks
