"""Who acts next on each side, and what disarms can still cost them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import mean
from typing import NamedTuple, TypeAlias

from engine.scripted.actions import ACTIONS, Action
from engine.scripted.exchange import TierChoice
from engine.scripted.gear import Item
from engine.sides import Pair, both, other

WORTH_A_DISARM = 3
"""The mean bonus whose loss outweighs both lower tiers, which help for one roll only."""

Bonuses: TypeAlias = tuple[int, ...]
"""A modifier for each action, in the order of `ACTIONS`."""
Decline: TypeAlias = tuple[Bonuses, ...]
"""A member's modifiers now, and after each further disarm that changes them."""


@dataclass(frozen=True)
class Competitor:
    """A member's usual modifier, and the gear that they still have."""

    modifier: int
    gear: tuple[Item, ...] = ()
    by_action: tuple[tuple[Action, int], ...] = ()
    """Modifiers that differ from the usual one."""

    @property
    def decline(self) -> Decline:
        """Their modifiers as disarms take the best item. A penalty goes only with no choice."""
        gear = sorted(self.gear, key=lambda item: -item.worth)
        stages = [self._with(gear)]
        while gear and (gear[0].worth > 0 or (len(gear) == 1 and gear[0].worth)):
            del gear[0]
            stages.append(self._with(gear))
        return tuple(stages)

    def _with(self, gear: Sequence[Item]) -> Bonuses:
        return tuple(
            dict(self.by_action).get(action, self.modifier)
            + sum(item.bonus_to(action) for item in gear)
            for action in ACTIONS
        )


class Lineup(NamedTuple):
    """Each side's members, beginning with the one who acts next."""

    first: tuple[Decline, ...]
    second: tuple[Decline, ...]

    @classmethod
    def of(cls, teams: Pair[Iterable[Competitor]]) -> "Lineup":
        return cls(*both(lambda side: tuple(member.decline for member in teams[side])))

    @property
    def modifiers(self) -> Pair[Bonuses]:
        """Those of the two who act next."""
        return both(lambda side: self[side][0][0])

    @property
    def tier_choices(self) -> Pair[TierChoice]:
        """What each side would take if it won the top tier in the next exchange."""

        def at_stake(target: Decline) -> int:
            return sum(target[0]) - sum(target[:2][-1])

        return both(lambda side: tier_choice(at_stake(self[other(side)][0])))

    def after(self, disarms: Pair[bool]) -> "Lineup":
        """One exchange on, given which sides won a disarm in it."""

        def team(members: tuple[Decline, ...], disarmed: bool) -> tuple[Decline, ...]:
            actor, *rest = members
            return (*rest, actor[1:] if disarmed and len(actor) > 1 else actor)

        return Lineup(team(self.first, disarms[1]), team(self.second, disarms[0]))

    def keeping_gear(self) -> "Lineup":
        """As if nothing more could be lost."""
        return Lineup(*(tuple(member[:1] for member in team) for team in self))

    def averaged(self) -> "Lineup":
        """As if each side were one member, who keeps their gear."""

        def average(team: tuple[Decline, ...]) -> Bonuses:
            return tuple(round(mean(each)) for each in zip(*(m[0] for m in team), strict=True))

        return Lineup(((average(self.first),),), ((average(self.second),),))


def tier_choice(worth: int) -> TierChoice:
    """The choice at the top tier, given the `worth` of the item that a disarm would take."""
    return "disarm" if worth >= WORTH_A_DISARM * len(ACTIONS) else "both"
