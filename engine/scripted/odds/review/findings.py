"""What a review finds. Every number is in the first side's score: a win is 1, and a draw ½."""

from dataclasses import dataclass

from engine.scripted.odds.answers import Script
from engine.sides import Pair

REAL_LOSS = 0.02
"""What a script must give up before a better one is named: many times the solver's tolerance."""


@dataclass(frozen=True)
class RoundReview:
    """What moved the score in one round, from `before` to `after`."""

    before: float
    scripts: Pair[float]
    """What each script gave up against the other side's best mix; the first's is never above 0."""
    expected: float
    """The value of the two scripts, before any die."""
    dice: float
    """How far the rolls moved the score from its mean."""
    after: float
    played: Pair[Script]
    """Each side's script, as far as it was revealed."""
    better: Pair[Script | None]
    """The nearest script that gives up nothing, where the loss is real."""

    @property
    def guess(self) -> float:
        """How the two scripts happened to meet."""
        return self.expected - self.before - sum(self.scripts)

    @property
    def rulings(self) -> float:
        """All that the rules and the usual modifiers did not decide."""
        return self.after - self.expected - self.dice

    @property
    def parts(self) -> dict[str, float]:
        return {
            "scripts": sum(self.scripts),
            "guess": self.guess,
            "dice": self.dice,
            "rulings": self.rulings,
        }


@dataclass(frozen=True)
class Review:
    rounds: tuple[RoundReview, ...]
    caveats: tuple[str, ...]

    @property
    def scores(self) -> list[float]:
        """The score at the start, and after each round."""
        return [self.rounds[0].before, *(each.after for each in self.rounds)]

    @property
    def parts(self) -> dict[str, float]:
        """What each part moved the score by, over the whole conflict."""
        return {
            part: sum(each.parts[part] for each in self.rounds) for part in self.rounds[0].parts
        }

    @property
    def turning_point(self) -> int:
        """The number of the round that moved furthest the way it ended; in a draw, either way."""
        lead = self.scores[-1] - 0.5
        moves = [each.after - each.before for each in self.rounds]
        return 1 + moves.index(max(moves, key=lambda move: move * lead if lead else abs(move)))
