"""What the odds of a scripted conflict depend on. All of it is public."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.errors import BadInput
from engine.scripted.actions import EXCHANGES
from engine.scripted.exchange import Standing, starting_strikes
from engine.scripted.odds.lineup import Competitor as Competitor
from engine.scripted.odds.lineup import Lineup
from engine.scripted.ruleset import Ruleset
from engine.sides import SIDES, Pair, both

IGNORES_HELP = "Help that has not been given yet is ignored."
IGNORES_SWAPS = "Swaps are ignored: teammates are counted as taking their turns in order."
IGNORES_POINTS = "Points that have not been spent are ignored."


@dataclass(frozen=True)
class Matchup:
    ruleset: Ruleset
    lineup: Lineup
    full: Pair[int]
    caveats: tuple[str, ...] = ()
    """What was left out to get here, as sentences to show with the odds."""

    @classmethod
    def duel(
        cls, ruleset: Ruleset, modifiers: Pair[int], full: Pair[int] | None = None
    ) -> "Matchup":
        """One against one, with no gear."""
        return cls.between(ruleset, both(lambda side: [Competitor(modifiers[side])]), full)

    @classmethod
    def between(
        cls,
        ruleset: Ruleset,
        teams: Pair[Sequence[Competitor]],
        full: Pair[int] | None = None,
        help_to_come: bool = True,
    ) -> "Matchup":
        """Two teams, each beginning with the member who acts next."""
        full = full or both(lambda side: starting_strikes(teams[side][0].modifier))
        someone_idle = max(map(len, teams)) > EXCHANGES
        can_help = someone_idle and help_to_come and not ruleset.options.no_helping
        return cls(ruleset, Lineup.of(teams), full, (IGNORES_HELP,) if can_help else ())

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
