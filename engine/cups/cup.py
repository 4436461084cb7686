"""A cup, and all that people can do to one. Each move gives a new cup, or a refusal."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import timedelta
from enum import StrEnum
from typing import NamedTuple

from engine import limits
from engine.cups.bracket import Bout, Bracket, Slot
from engine.dice import SeededDice
from engine.errors import NotAllowed, NotNow, Stale
from engine.scripted.ruleset import Ruleset
from engine.table.preferences import Caps
from engine.table.turn import Actor


class CupStage(StrEnum):
    OPEN = "open"
    PLAYING = "playing"
    FINISHED = "finished"
    CANCELLED = "cancelled"


class Entrant(NamedTuple):
    user: int
    name: str


@dataclass(frozen=True)
class CupTerms:
    ruleset: Ruleset
    best_of: int = 1
    deadline: timedelta = limits.CUP_DEADLINE
    """The time for each decision, after which the late player forfeits."""
    caps: Caps = Caps()


@dataclass(frozen=True)
class Cup:
    id: str
    server: int
    channel: int
    terms: CupTerms
    commitment: str
    seed: str = field(repr=False)
    organiser: int | None = None
    """The organiser's user id. None once they have been erased."""
    entrants: Mapping[int, Entrant] = field(default_factory=dict)
    """The players by number, in the order that they joined. An erased one is missing."""
    stage: CupStage = CupStage.OPEN
    bracket: Bracket = Bracket()
    withdrawn: tuple[int, ...] = ()
    card: int = 1
    """The newest card's number: 1 is for joining, then one a round, then the champion's."""

    @property
    def public(self) -> "Cup":
        """The cup as anyone may see it: without its seed until the draw has been made."""
        return self if self.bracket.rounds else replace(self, seed="")

    @property
    def over(self) -> bool:
        return self.stage in (CupStage.FINISHED, CupStage.CANCELLED)

    @property
    def can_begin(self) -> bool:
        return self.stage is CupStage.OPEN and len(self.entrants) >= limits.CUP_FEWEST

    @property
    def still_in(self) -> list[int]:
        """The numbers of the entrants who have not lost, withdrawn or been removed."""
        if self.stage is CupStage.OPEN:
            return [*self.entrants]
        return [n for n, entrant in self.entrants.items() if self.bout_of(entrant.user)]

    def number_of(self, user: int) -> int | None:
        return next((n for n, entrant in self.entrants.items() if entrant.user == user), None)

    def name(self, number: int) -> str:
        """What an entrant is called, numbered if they have a namesake."""
        if number not in self.entrants:
            return "Someone"
        name = self.entrants[number].name
        namesakes = [n for n, entrant in self.entrants.items() if entrant.name == name]
        return f"{name} {namesakes.index(number) + 1}" if len(namesakes) > 1 else name

    def bout_of(self, user: int) -> tuple[Slot, Bout] | None:
        """The bout that someone is playing or waiting for, if they are still in."""
        number = self.number_of(user)
        if number is None or number in self.withdrawn or self.stage is not CupStage.PLAYING:
            return None
        theirs = ((at, b) for at, b in self.bracket.bouts() if number in b.sides and not b.outcome)
        return next(theirs, None)

    def is_run_by(self, actor: Actor) -> bool:
        return actor.user == self.organiser or (actor.manager and actor.server == self.server)

    def joined(self, actor: Actor) -> "Cup":
        self._expect(CupStage.OPEN)
        if self.number_of(actor.user) is not None:
            raise NotNow("You have joined already.")
        if len(self.entrants) >= limits.CUP_MOST:
            raise NotNow(f"This cup is full: it has {limits.CUP_MOST} players.")
        entrant = Entrant(actor.user, actor.name[: limits.NAME])
        return replace(self, entrants={**self.entrants, max(self.entrants, default=0) + 1: entrant})

    def left_before_the_draw(self, actor: Actor) -> "Cup":
        self._expect(CupStage.OPEN)
        if (number := self.number_of(actor.user)) is None:
            raise NotAllowed("You have not joined this cup.")
        return self._before_the_draw_without(number)

    def left(self, actor: Actor) -> "Cup":
        """The cup after the actor withdraws. Whoever plays them, now or next, goes through."""
        self._expect(CupStage.PLAYING)
        if self.bout_of(actor.user) is None:
            raise NotAllowed("You are not in this cup.")
        return self.with_withdrawn(self.number_of(actor.user) or 0)

    def removed(self, actor: Actor, user: int, seen: CupStage | None = None) -> "Cup":
        """The cup after its organiser removes an entrant. Their opponent, if any, goes through.

        `seen` is the stage at which the organiser was told what a removal would mean.
        """
        self.expect_run_by(actor)
        self._expect(CupStage.OPEN, CupStage.PLAYING)
        if seen not in (None, self.stage):
            raise Stale("The cup has begun since, so a removal is now final. Nobody was removed.")
        number = self.number_of(user)
        if number is None or number not in self.still_in:
            raise Stale("That player is no longer in this cup.")
        theirs, own = self.bout_of(user), self.bout_of(actor.user)
        if theirs is None:
            return self._before_the_draw_without(number)
        slot, bout = theirs
        if own and user != actor.user and own[0].leads_to(slot):
            raise NotAllowed("You cannot remove your own opponent. Ask someone with Manage Server.")
        if not bout.under_way:
            return self.with_withdrawn(number)
        # As an award, so that the duel's card does not say that they walked away.
        opponent = next(side for side in bout.sides if side != number)
        return self.with_bout(slot, replace(bout, outcome="awarded", winner=opponent))

    def begun(self, actor: Actor) -> "Cup":
        self.expect_run_by(actor)
        self._expect(CupStage.OPEN)
        if (joined := len(self.entrants)) < limits.CUP_FEWEST:
            raise NotNow(f"A cup needs {limits.CUP_FEWEST} players, and this has {joined}.")
        bracket = Bracket.drawn([*self.entrants], SeededDice(self.seed))
        return replace(self, stage=CupStage.PLAYING).with_bracket(bracket)

    def awarded(self, actor: Actor, slot: Slot, winner: int) -> "Cup":
        self.expect_run_by(actor)
        self._expect(CupStage.PLAYING)
        bout = dict(self.bracket.bouts()).get(slot)
        if bout is None or not bout.under_way or winner not in bout.sides:
            raise Stale("That match is no longer being played.")
        if winner == self.number_of(actor.user):
            raise NotAllowed("You cannot award yourself a match. Ask someone with Manage Server.")
        return self.with_bout(slot, replace(bout, outcome="awarded", winner=winner))

    def cancelled(self, actor: Actor) -> "Cup":
        self.expect_run_by(actor)
        self._expect(CupStage.OPEN, CupStage.PLAYING)
        return replace(self, stage=CupStage.CANCELLED)

    def with_withdrawn(self, *numbers: int) -> "Cup":
        return replace(self, withdrawn=(*self.withdrawn, *numbers)).with_bracket(self.bracket)

    def with_bout(self, slot: Slot, bout: Bout) -> "Cup":
        return self.with_bracket(self.bracket.with_bout(slot, bout))

    def with_bracket(self, bracket: Bracket) -> "Cup":
        """The cup with a changed bracket, its winners moved on, and finished if all is played."""
        bracket = bracket.with_winners_moved_on(self.entrants.keys() - {*self.withdrawn})
        stage = CupStage.FINISHED if bracket.current_round == len(bracket.rounds) else self.stage
        return replace(self, bracket=bracket, stage=stage, card=bracket.current_round + 2)

    def expect_run_by(self, actor: Actor) -> None:
        if not self.is_run_by(actor):
            raise NotAllowed("Only the organiser, or someone with Manage Server, can do that.")

    def _before_the_draw_without(self, number: int) -> "Cup":
        return replace(self, entrants={n: e for n, e in self.entrants.items() if n != number})

    def _expect(self, *stages: CupStage) -> None:
        if self.stage not in stages:
            if self.over:
                raise NotNow("This cup is over.")
            if self.stage is CupStage.OPEN:
                raise NotNow("This cup has not begun.")
            raise NotNow("This cup has begun.")
