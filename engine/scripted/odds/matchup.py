"""What the odds of a scripted conflict depend on. All of it is public."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, replace

from engine.errors import BadInput
from engine.scripted.actions import EXCHANGES
from engine.scripted.combatant import Combatant, parse_modifiers
from engine.scripted.dice_systems import system_of
from engine.scripted.exchange import Standing
from engine.scripted.gear import parse_gear
from engine.scripted.odds.lineup import Competitor, Lineup, assumed_help
from engine.scripted.odds.strikes_chances import StrikesChances, by_the_book, certain
from engine.scripted.ruleset import Ruleset
from engine.sides import SIDES, Pair, Side, both

IGNORES_HELP = "Help that has not been given yet is ignored."
ASSUMES_HELP = "Teammates’ help is counted in each member’s dice."
IGNORES_SWAPS = "Swaps are ignored: teammates are counted as taking their turns in order."
IGNORES_POINTS = "Points that have not been spent are ignored."


@dataclass(frozen=True)
class Matchup:
    """Two teams under a ruleset, and the strikes that they start with."""

    ruleset: Ruleset
    lineup: Lineup
    full: Pair[int]
    """The starting strikes. Where they have yet to be rolled, those of a middling roll."""
    caveats: tuple[str, ...] = ()
    """What was left out or assumed to get here, as sentences to show with the odds."""
    unrolled: Pair[StrikesChances | None] = (None, None)
    """What each side may start with, if its strikes have yet to be rolled."""

    @classmethod
    def duel(
        cls, ruleset: Ruleset, modifiers: Pair[int], full: Pair[int | None] = (None, None)
    ) -> "Matchup":
        """One against one, with no gear."""
        return cls.between(ruleset, both(lambda side: [Competitor(modifiers[side])]), full)

    @classmethod
    def between(
        cls,
        ruleset: Ruleset,
        teams: Pair[Sequence[Competitor]],
        full: Pair[int | StrikesChances | None] = (None, None),
        help_to_come: bool = True,
    ) -> "Matchup":
        """Two teams, each beginning with the member who acts next.

        A side with no `full` strikes gets those that the ruleset gives its first member.
        """

        def chances(side: Side) -> StrikesChances:
            given = full[side]
            if isinstance(given, int):
                return certain(given)
            return given or by_the_book(ruleset, teams[side])

        strikes, largest_team = both(chances), max(map(len, teams))
        caveats: tuple[str, ...] = ()
        if assumed_help(ruleset, largest_team):
            caveats = (ASSUMES_HELP,)
        elif largest_team > EXCHANGES and help_to_come and not ruleset.options.no_helping:
            caveats = (IGNORES_HELP,)
        middling = both(lambda side: strikes[side][0][0])
        unrolled = both(lambda side: strikes[side] if len(strikes[side]) > 1 else None)
        return cls(ruleset, Lineup.of(ruleset, teams), middling, caveats, unrolled)

    @property
    def opening(self) -> Standing:
        return Standing(self.full, self.full)

    def starting_at(self, full: Pair[int]) -> "Matchup":
        """The same teams, with these starting strikes for certain."""
        return replace(self, full=full, unrolled=(None, None))

    def possible_starts(self) -> dict[Pair[int], float]:
        """The chance of each pair of starting strikes."""
        sides = both(lambda side: self.unrolled[side] or certain(self.full[side]))
        return {(first, second): p * q for (first, p), (second, q) in itertools.product(*sides)}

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


def read_competitor(ruleset: Ruleset, numbers: str, gear: str = "") -> Competitor:
    """A member from typed numbers and gear. It refuses what a lobby would."""
    dice, items = system_of(ruleset), parse_gear(gear)
    modifiers = parse_modifiers(numbers, read_number=dice.read_number)
    dice.check_member(Combatant(modifiers, items, carried=tuple(range(len(items)))))
    return Competitor.of(modifiers, items)
