"""What a duel can be a part of: a match, and a competition."""

from dataclasses import dataclass, replace

from engine.errors import BadInput
from engine.sides import SIDES, Pair, Side, put
from engine.table.effects import Load

BEST_OF = (1, 3, 5, 7)
MOST_DRAWS_IN_A_ROW = 3


@dataclass(frozen=True)
class Match:
    """Duels played until one side has won most of them. A drawn duel does not count."""

    best_of: int
    wins: Pair[int] = (0, 0)
    played: int = 0
    """Duels that are over, the drawn ones included."""
    draws_running: int = 0

    @classmethod
    def of(cls, best_of: int) -> "Match":
        if best_of not in BEST_OF:
            raise BadInput("A match is the best of 1, 3, 5 or 7 duels.")
        return cls(best_of)

    @property
    def winner(self) -> Side | None:
        return next((side for side in SIDES if self.wins[side] > self.best_of // 2), None)

    @property
    def deadlocked(self) -> bool:
        """Whether so many duels in a row were drawn that one roll decides the next."""
        return self.draws_running >= MOST_DRAWS_IN_A_ROW

    def after(self, winner: Side | None) -> "Match":
        """The match with one more duel counted. A `winner` of None is a draw."""
        if winner is None:
            return replace(self, played=self.played + 1, draws_running=self.draws_running + 1)
        wins = put(self.wins, winner, self.wins[winner] + 1)
        return replace(self, wins=wins, played=self.played + 1, draws_running=0)


class CompetitionsRunBy(Load[frozenset[str]]):
    """The ids of the unfinished competitions that a user organises."""

    key: int


@dataclass(frozen=True)
class Fixture:
    """A duel that a competition arranged. Its players cannot change its terms, or call it off."""

    competition: str
    """The id of the cup. The table stores it, and never looks it up."""
    title: str
    """The duel's place in its competition, such as `Semi-final`. Feint writes it, not a user."""
