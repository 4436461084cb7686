"""The strikes that a side may start with, before anything has been rolled for them."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import TypeAlias

from engine.scripted.actions import Action
from engine.scripted.dice_systems import system_of
from engine.scripted.odds.lineup import Competitor, assumed_help
from engine.scripted.rolls import StrikesRoll
from engine.scripted.ruleset import Ruleset

StrikesChances: TypeAlias = tuple[tuple[int, float], ...]
"""Starting strikes, each with its chance. The first is that of a middling roll."""

_RARE = 0.01
"""A sampled roll that is less likely than this is left out."""


def certain(strikes: int) -> StrikesChances:
    return ((strikes, 1.0),)


def by_the_book(
    ruleset: Ruleset, team: Sequence[Competitor], adjust: Callable[[int], int] = int
) -> StrikesChances:
    """What a team starts with if nobody gives it strikes. `adjust` applies any cap and wounds."""
    dice, lead = system_of(ruleset), team[0]
    if (fixed := dice.starting_strikes(lead.modifier)) is not None:
        return certain(adjust(fixed))
    own = lead.modifier_for(Action.ATTACK)
    base = own if lead.base is None else lead.base
    rolls = dice.possible_rolls(0, own + assumed_help(ruleset, len(team)))
    in_order = sorted(rolls, key=lambda roll: roll.total)
    chances: dict[int, float] = defaultdict(float)
    for place, chance in _sample([rolls[roll] for roll in in_order]).items():
        chances[adjust(StrikesRoll(0, in_order[place], base).strikes)] += chance
    return tuple(chances.items())


def _sample(ways: Sequence[int]) -> dict[int, float]:
    """A few places in a bell-shaped count of ways, the middle one first, each with its chance.

    Each pair of starting strikes needs a solve of its own. Even steps of about one and a half
    standard deviations keep the mean and the spread, with four totals a side at most.
    """
    middle = len(ways) // 2
    step = max(1, math.ceil(math.sqrt((len(ways) - 1) / 2)))
    stepped = [*range(middle, len(ways), step), *range(middle - step, -1, -step)]
    least = _RARE * sum(ways[place] for place in stepped)
    kept = {place: ways[place] for place in stepped if ways[place] >= least}
    return {place: count / sum(kept.values()) for place, count in kept.items()}
