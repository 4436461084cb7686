"""Who acts next on each side, what they roll, and what disarms can still cost them."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import mean
from typing import NamedTuple, TypeAlias

from engine.scripted.actions import ACTIONS, Action
from engine.scripted.combatant import Modifiers
from engine.scripted.dice_systems import system_of
from engine.scripted.gear import DICE_IN_A_SUCCESS, Item
from engine.scripted.moves import most_lenders
from engine.scripted.rolls import Move
from engine.scripted.ruleset import Ruleset
from engine.sides import Pair, both, other


class RollNumbers(NamedTuple):
    """What a member rolls for one action, with gear and assumed help. `Move` has these fields."""

    modifier: int
    bonus_successes: int = 0
    lost_successes: int = 0

    @property
    def worth(self) -> int:
        """The three numbers as one, on the scale of `Item.worth`."""
        return self.modifier + DICE_IN_A_SUCCESS * (self.bonus_successes - self.lost_successes)

    def move(self, action: Action) -> Move:
        return Move(action, self.modifier, 0, self.bonus_successes, self.lost_successes)


NumbersByAction: TypeAlias = tuple[RollNumbers, ...]
"""What a member rolls for each action, in the order of `ACTIONS`."""
GearStages: TypeAlias = tuple[NumbersByAction, ...]
"""What a member rolls now, and after each further disarm that would change it."""


@dataclass(frozen=True)
class Competitor:
    """A member's own numbers, and the gear that they still have."""

    modifier: int
    gear: tuple[Item, ...] = ()
    by_action: tuple[tuple[Action, int], ...] = ()
    """Modifiers that differ from the usual one."""
    base: int | None = None
    """What a roll for starting strikes is added to, if it was given."""

    @classmethod
    def of(cls, numbers: Modifiers, gear: tuple[Item, ...] = ()) -> "Competitor":
        return cls(numbers.usual, gear, numbers.by_action, numbers.base)

    def modifier_for(self, action: Action) -> int:
        return dict(self.by_action).get(action, self.modifier)

    def gear_stages(self, help_bonus: int) -> GearStages:
        """Their numbers as each disarm takes the item worth most.

        An item that is worth nothing, or less, is taken only as the last, when there is no choice.
        """
        gear = sorted(self.gear, key=lambda item: -item.worth)
        stages = [self._numbers_with(gear, help_bonus)]
        while gear and (gear[0].worth > 0 or (len(gear) == 1 and gear[0].all_bonuses)):
            del gear[0]
            stages.append(self._numbers_with(gear, help_bonus))
        return tuple(stages)

    def _numbers_with(self, gear: Sequence[Item], help_bonus: int) -> NumbersByAction:
        def numbers(action: Action) -> RollNumbers:
            from_gear = sum(item.bonus_to(action) for item in gear)
            bonuses = (bonus for item in gear for bonus in item.listed_for(action))
            successes = [bonus.amount for bonus in bonuses if bonus.in_successes]
            return RollNumbers(
                self.modifier_for(action) + from_gear + help_bonus,
                bonus_successes=sum(amount for amount in successes if amount > 0),
                lost_successes=sum(-amount for amount in successes if amount < 0),
            )

        return tuple(map(numbers, ACTIONS))


def assumed_help(ruleset: Ruleset, team_size: int) -> int:
    """What teammates add to each of a team's rolls without being asked."""
    return min(most_lenders(ruleset), team_size - 1) * system_of(ruleset).help_bonus


class Lineup(NamedTuple):
    """Each side's members, beginning with the one who acts next."""

    first: tuple[GearStages, ...]
    second: tuple[GearStages, ...]

    @classmethod
    def of(cls, ruleset: Ruleset, teams: Pair[Sequence[Competitor]]) -> "Lineup":
        def members(team: Sequence[Competitor]) -> tuple[GearStages, ...]:
            return tuple(member.gear_stages(assumed_help(ruleset, len(team))) for member in team)

        return cls(*map(members, teams))

    @property
    def next_numbers(self) -> Pair[NumbersByAction]:
        """What the two members who act next roll."""
        return both(lambda side: self[side][0][0])

    def moves(self, actions: Pair[Action]) -> Pair[Move]:
        """What the two members who act next bring to these actions."""
        first, second = (
            numbers[ACTIONS.index(action)].move(action)
            for numbers, action in zip(self.next_numbers, actions, strict=True)
        )
        return first, second

    @property
    def disarm_worth(self) -> Pair[int]:
        """For each side, the worth of the item that it would take by a disarm in this exchange."""

        def at_stake(target: GearStages) -> int:
            if len(target) == 1:
                return 0
            armed, disarmed = (sum(numbers.worth for numbers in stage) for stage in target[:2])
            return armed - disarmed

        return both(lambda side: at_stake(self[other(side)][0]))

    def after(self, disarms: Pair[bool]) -> "Lineup":
        """The lineup one exchange later, given which sides won a disarm in that exchange."""

        def team(members: tuple[GearStages, ...], disarmed: bool) -> tuple[GearStages, ...]:
            actor, *rest = members
            return (*rest, actor[1:] if disarmed and len(actor) > 1 else actor)

        return Lineup(team(self.first, disarms[1]), team(self.second, disarms[0]))

    def keeping_gear(self) -> "Lineup":
        """The lineup as if no more gear could be lost."""
        return Lineup(*(tuple(member[:1] for member in team) for team in self))

    def averaged(self) -> "Lineup":
        """The lineup as if each side were one average member, who keeps their gear."""

        def average(teammates: Sequence[RollNumbers]) -> RollNumbers:
            return RollNumbers(*(round(mean(field)) for field in zip(*teammates, strict=True)))

        def as_one_member(team: tuple[GearStages, ...]) -> tuple[GearStages, ...]:
            by_action = zip(*(member[0] for member in team), strict=True)
            return ((tuple(map(average, by_action)),),)

        return Lineup(*map(as_one_member, self))
