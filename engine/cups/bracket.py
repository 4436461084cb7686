"""A knockout bracket: the draw, and who goes on to meet whom."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, TypeAlias

from engine.dice import Dice
from engine.sides import Pair

Outcome: TypeAlias = Literal["bye", "played", "forfeit", "awarded", "nobody"]


class Slot(NamedTuple):
    """Where a bout stands in its bracket."""

    round: int
    place: int

    def leads_to(self, later: "Slot") -> bool:
        """Whether `later` is this bout, or one that its winner would go on to."""
        rounds_on = later.round - self.round
        return rounds_on >= 0 and bool(self.place // 2**rounds_on == later.place)


@dataclass(frozen=True)
class Bout:
    """One match of the bracket. Entrants go by number, so the bracket holds nobody's name."""

    sides: Pair[int | None] = (None, None)
    outcome: Outcome | None = None
    winner: int | None = None
    wins: Pair[int] = (0, 0)
    duel: str | None = None
    """The id of the bout's latest duel."""

    @property
    def under_way(self) -> bool:
        return self.duel is not None and self.outcome is None


@dataclass(frozen=True)
class Bracket:
    rounds: tuple[tuple[Bout, ...], ...] = ()

    @classmethod
    def drawn(cls, entrants: Sequence[int], dice: Dice) -> "Bracket":
        """Makes the draw. Each die picks one of those left, and the first picked get the byes."""
        left, depth = [*entrants], (len(entrants) - 1).bit_length()
        picks = (left.pop(dice.roll(f"draw.{n + 1}", len(left)) - 1) for n in range(len(left)))
        bouts, byes = 2 ** (depth - 1), 2**depth - len(entrants)
        # In the order of their reversed bits, the byes fall as far apart as they can.
        places = sorted(range(bouts), key=lambda place: f"{place:0{depth}b}"[::-1])
        first = {
            place: Bout((next(picks), None if n < byes else next(picks)))
            for n, place in enumerate(places)
        }
        later = ((Bout(),) * 2**n for n in reversed(range(depth - 1)))
        return cls((tuple(first[place] for place in range(bouts)), *later))

    def __getitem__(self, slot: Slot) -> Bout:
        return self.rounds[slot.round][slot.place]

    def bouts(self) -> Iterator[tuple[Slot, Bout]]:
        for number, bouts in enumerate(self.rounds):
            yield from ((Slot(number, place), bout) for place, bout in enumerate(bouts))

    def with_bout(self, slot: Slot, bout: Bout) -> "Bracket":
        rounds = [[*bouts] for bouts in self.rounds]
        rounds[slot.round][slot.place] = bout
        return Bracket(tuple(map(tuple, rounds)))

    @property
    def current_round(self) -> int:
        """The first round that is not over, or the number of rounds once all are."""
        undecided = (slot.round for slot, bout in self.bouts() if bout.outcome is None)
        return next(undecided, len(self.rounds))

    @property
    def champion(self) -> int | None:
        return self.rounds[-1][0].winner if self.rounds else None

    @property
    def ready_to_play(self) -> list[Slot]:
        """The bouts that have both their players, and no duel yet."""
        unplayed = ((at, b) for at, b in self.bouts() if b.outcome is None and b.duel is None)
        return [slot for slot, bout in unplayed if None not in bout.sides]

    def title(self, round: int) -> str:
        """What one match of a round is called, such as `Semi-final`."""
        left = len(self.rounds) - round
        return {1: "Final", 2: "Semi-final", 3: "Quarter-final"}.get(left, f"Round of {2**left}")

    def with_winners_moved_on(self, present: Collection[int]) -> "Bracket":
        """Moves winners on, and settles each bout that lacks a player who is `present`."""
        rounds: list[tuple[Bout, ...]] = []
        for bouts in self.rounds:
            feeders = rounds[-1] if rounds else ()
            rounds.append(
                tuple(
                    _advanced(bout, feeders[2 * place : 2 * place + 2], present)
                    for place, bout in enumerate(bouts)
                )
            )
        return Bracket(tuple(rounds))


def _advanced(bout: Bout, feeders: Sequence[Bout], present: Collection[int]) -> Bout:
    """A bout with the winners of its `feeders` seated, and settled if a player is missing."""
    if bout.outcome is not None:
        return bout
    if feeders:
        bout = replace(bout, sides=(feeders[0].winner, feeders[1].winner))
    here = [entrant for entrant in bout.sides if entrant in present]
    if len(here) == 2 or any(feeder.outcome is None for feeder in feeders):
        return bout
    if not here:
        return replace(bout, outcome="nobody")
    return replace(bout, outcome="bye" if None in bout.sides else "forfeit", winner=here[0])
