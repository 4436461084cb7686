"""What the odds of a scripted conflict depend on. All of it is public."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import mean

from engine.errors import BadInput
from engine.scripted.actions import ACTIONS, EXCHANGES, Action
from engine.scripted.exchange import Standing, starting_strikes
from engine.scripted.gear import Item
from engine.scripted.ruleset import Ruleset
from engine.sides import SIDES, Pair, both


@dataclass(frozen=True)
class Competitor:
    """A member's usual modifier, and the gear that they still have."""

    modifier: int
    gear: tuple[Item, ...] = ()
    by_action: tuple[tuple[Action, int], ...] = ()
    """Modifiers that differ from the usual one."""

    @property
    def modifiers(self) -> tuple[int, ...]:
        return tuple(
            dict(self.by_action).get(action, self.modifier)
            + sum(item.bonus_to(action) for item in self.gear)
            for action in ACTIONS
        )


@dataclass(frozen=True)
class Matchup:
    ruleset: Ruleset
    modifiers: Pair[tuple[int, ...]]
    """Each side's modifier for each action, in the order of `ACTIONS`."""
    full: Pair[int]
    caveats: tuple[str, ...] = ()
    """What was simplified to get here, as sentences to show with the odds."""

    @classmethod
    def duel(
        cls, ruleset: Ruleset, modifiers: Pair[int], full: Pair[int] | None = None
    ) -> "Matchup":
        """One against one, with no gear."""
        return cls.between(ruleset, both(lambda side: [Competitor(modifiers[side])]), full)

    @classmethod
    def between(
        cls, ruleset: Ruleset, teams: Pair[Sequence[Competitor]], full: Pair[int] | None = None
    ) -> "Matchup":
        """Two teams, each with its lead first."""
        rows = both(lambda side: [fighter.modifiers for fighter in teams[side]])
        caveats = []
        if any(len(set(team)) > 1 for team in rows):
            caveats.append("A team is counted as rolling its members’ average modifier, rounded.")
        if any(item.bonus for team in teams for fighter in team for item in fighter.gear):
            caveats.append("Gear is counted as it is now, as if no more were lost to disarms.")
        return cls(
            ruleset,
            both(lambda side: tuple(round(mean(each)) for each in zip(*rows[side], strict=True))),
            full or both(lambda side: starting_strikes(teams[side][0].modifier)),
            tuple(caveats),
        )

    @property
    def opening(self) -> Standing:
        return Standing(self.full, self.full)

    def check(self, standing: Standing, exchanges_left: int = EXCHANGES) -> None:
        """Refuses a standing that this matchup could never be in."""
        if min(self.full) < 1 or standing.full != self.full:
            raise BadInput("Odds need the strikes that each side started with, at least 1 each.")
        if not 1 <= exchanges_left <= EXCHANGES:
            raise BadInput(f"A round has 1 to {EXCHANGES} exchanges left, not {exchanges_left}.")
        for side in SIDES:
            strikes, edge = standing.strikes[side], standing.edge[side]
            if strikes < 0 or (strikes > self.full[side] and not self.ruleset.options.no_cap):
                raise BadInput(f"Strikes must be from 0 to {self.full[side]}, not {strikes}.")
            if edge != self.ruleset.bound_edge(edge):
                raise BadInput(f"These rules do not allow a pending edge of {edge:+}.")
