"""What the solver says. These are plain values, so the bot can hold them without NumPy."""

import itertools
from collections.abc import Iterable
from dataclasses import dataclass, field
from struct import Struct

from engine.scripted.actions import ACTIONS, EXCHANGES, Action
from engine.scripted.board import Length
from engine.scripted.exchange import Standing
from engine.scripted.odds.grid import Grid
from engine.scripted.odds.matchup import Matchup
from engine.sides import Pair, both

BALANCE_MODIFIER = 4
"""A typical modifier, at which rulesets are compared."""

Script = tuple[Action, ...]


def all_scripts(exchanges: int = EXCHANGES) -> tuple[Script, ...]:
    return tuple(itertools.product(ACTIONS, repeat=exchanges))


@dataclass(frozen=True)
class Outcome:
    """How a conflict ends for the first side. The four chances add up to 1."""

    win: float
    draw: float
    loss: float
    endless: float
    lengths: tuple[float, ...]
    """The chance of ending in the round at hand, in the next, and so on."""

    @property
    def score(self) -> float:
        return self.win + (self.draw + self.endless) / 2

    @property
    def sometimes_endless(self) -> bool:
        return self.endless >= 0.00005

    @property
    def rounds(self) -> float | None:
        """The mean length of the conflicts that end; None if none does."""
        ended = sum(self.lengths)
        return sum(n * p for n, p in enumerate(self.lengths, 1)) / ended if ended else None


@dataclass(frozen=True)
class Mix:
    """How often to play each script, the likeliest first."""

    scripts: tuple[tuple[Script, float], ...]

    @classmethod
    def of(cls, shares: Iterable[float]) -> "Mix":
        """A mix from a share for each of `all_scripts`."""
        used = [each for each in zip(all_scripts(), shares, strict=True) if each[1] > 1e-9]
        total = sum(share for _, share in used)
        return cls(tuple((s, share / total) for s, share in sorted(used, key=lambda e: -e[1])))

    @property
    def actions(self) -> dict[Action, float]:
        """Each action's share of the exchanges."""
        return {
            action: sum(
                share * script.count(action) / len(script) for script, share in self.scripts
            )
            for action in ACTIONS
        }


@dataclass(frozen=True)
class BestPlay:
    score: float
    """For the first side: a win is 1, a draw or endless play ½."""
    mixes: Pair[Mix]
    """Each side's mix, which is empty once the round's scripts are locked."""


@dataclass(frozen=True)
class Odds:
    """The first side's odds under random play and under best play."""

    random: Outcome
    best: BestPlay | None
    """None when it would take too much work; a caveat says so."""
    caveats: tuple[str, ...]
    """Everything that was approximated or left out, as sentences."""


_SCRIPTS = len(ACTIONS) ** EXCHANGES
_POSITION = Struct(f"<{1 + 2 * _SCRIPTS}f")


@dataclass(frozen=True)
class Solution:
    """Best play at the start of any round that a matchup can lead to."""

    grid: Grid
    packed: bytes = field(repr=False)
    """For each position, its score and then each side's shares, as little-endian float32."""

    def at(self, matchup: Matchup, standing: Standing) -> BestPlay | None:
        """Best play at a position. None if it is decided, or out of reach of the one solved."""
        if standing.decided or not self.grid.covers(matchup, [standing]):
            return None
        number = self.grid.number(self.grid.position(matchup, standing))
        score, *shares = _POSITION.unpack_from(self.packed, number * _POSITION.size)
        return BestPlay(score, both(lambda side: Mix.of(shares[side * _SCRIPTS :][:_SCRIPTS])))


@dataclass(frozen=True)
class BetterLength:
    """A length at which a conflict would be neither lopsided nor long."""

    length: Length
    outcome: Outcome


@dataclass(frozen=True)
class Advice:
    """What a GM may want to know before beginning, judged by random play."""

    outcome: Outcome
    lopsided: bool
    long: bool
    suggestion: BetterLength | None
    """None when all is well, or when no length would mend it."""


@dataclass(frozen=True)
class Balance:
    """A ruleset between equals who both have `modifier`."""

    modifier: int
    use: tuple[float, ...]
    """Each action's share of a whole conflict under best play, in the order of `ACTIONS`."""
    best: Outcome
    random: Outcome
    lead_best: float
    """The score of a side whose modifier and strikes are 1 higher."""
    lead_random: float
    caveats: tuple[str, ...]

    @property
    def actions(self) -> dict[Action, float]:
        return dict(zip(ACTIONS, self.use, strict=True))
