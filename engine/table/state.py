"""The table: everything about a conflict that is public and belongs to no one game."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Literal

from engine.errors import NotNow
from engine.sides import Pair, Side
from engine.table.competition import Fixture, Match
from engine.table.people import Person, Seat, Who, Words
from engine.table.transient import transient


class Mode(StrEnum):
    """Who plays the two sides: the GM against players, two teams, or two duellists."""

    GM = "gm"
    TEAMS = "teams"
    DUEL = "duel"


class Stage(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    ENDED = "ended"
    SEALED = "sealed"


class Timeout(StrEnum):
    """What the table chose to happen when a deadline passes."""

    WAIT = "wait"
    TEAMMATE = "teammate"
    DEFAULT = "default"
    FORFEIT = "forfeit"


@dataclass(frozen=True)
class Place:
    """Where in Discord a conflict is played."""

    server: int | None
    channel: int | None
    in_dms: bool = False
    """Play is mirrored to each player; the channel, if any, holds only the invitation."""
    by_token: bool = False
    """Feint cannot post in the channel, and can only answer interactions."""
    awaits_thread: bool = False
    """Nothing is posted until Feint has made the conflict a thread in the channel."""

    @property
    def is_private(self) -> bool:
        """Whether the place is anywhere but a channel of one of Feint's servers."""
        return self.in_dms or self.server is None


@dataclass(frozen=True)
class Ending:
    how: Literal[
        "played", "conceded", "forfeited", "claimed", "walked", "awarded", "cancelled", "declined",
        "expired",
    ]  # fmt: skip
    winner: Side | None = None

    @property
    def has_result(self) -> bool:
        return self.how == "played" or self.winner is not None


@dataclass(frozen=True)
class Aftermath:
    """What comes of a conflict that has ended."""

    offer: Words = Words()
    """Terms that wait to be accepted."""
    outcome: Words = Words()
    answered_by: Who | None = None
    """Who accepted the outcome or, with none, who refused the last offer."""
    revision: int = 0
    """Counts changes, so that nobody accepts terms that they have not seen."""

    def without_words_of(self, who: Who) -> "Aftermath":
        theirs = who in (self.offer.by, self.outcome.by)
        return Aftermath(revision=self.revision) if theirs else self


@dataclass(frozen=True)
class Proposal:
    """A command that waits for the GM, or the other duellist, to agree."""

    number: int
    by: Who
    summary: str
    command: str
    arguments: str


@dataclass(frozen=True)
class Trouble:
    """Why the cards are not reaching the channel."""

    gone: bool = False
    missing: tuple[str, ...] = ()


@dataclass(frozen=True)
class Clock:
    """A conflict's deadline, and when it next moves on by itself."""

    since: datetime
    """When the present wait began."""
    deadline: timedelta | None = None
    on_timeout: Timeout = Timeout.WAIT
    reminded: bool = transient(False)
    overdue: bool = transient(False)
    paused: bool = transient(False)
    step_at: datetime | None = transient(None)
    """When the game moves on by itself."""
    late: tuple[Who, ...] = transient(())
    """The people who missed the deadline, and for whom a teammate may fill in."""
    made_up: datetime | None = transient(None)
    """Time that was lost to outages before this moment has already been given back."""


@dataclass(frozen=True)
class Table:
    """The public part of a conflict that belongs to no game: people, seats, goals and the clock."""

    id: str
    mode: Mode
    place: Place
    clock: Clock
    people: tuple[Person, ...] = ()
    host: Who = 0
    """The GM, or in a duel the challenger."""
    seats: tuple[Seat, ...] = ()
    """In turn order: a side's first seat is its lead."""
    seats_made: int = 0
    goals: Pair[Words] = (Words(), Words())
    invited_roles: tuple[int, ...] = ()
    hidden: bool = False
    """The GM has chosen to keep the opposition’s numbers from the players."""
    foe_shown: bool = transient(False)
    """The conflict is over, and the GM has given out its hidden numbers and its seed."""
    stage: Stage = transient(Stage.LOBBY)
    began: bool = transient(False)
    ending: Ending | None = transient(None)
    aftermath: Aftermath = transient(Aftermath())
    rematched: bool = transient(False)
    follows: str | None = None
    """The id of the conflict that this is a rematch or the next scene of."""
    proposal: Proposal | None = transient(None)
    arrivals: tuple[Proposal, ...] = transient(())
    """Requests for a seat in play. Unlike a proposal, they stand while play moves on."""
    trouble: Trouble | None = transient(None)
    prompt: int = transient(1)
    """The number of the present moment. It is never reused, and picks do not advance it."""
    card: int = transient(1)
    """The number of the live card: the last one posted, which carries the controls."""
    calling: tuple[Who, ...] = transient(())
    """Whom the live card pings."""
    entries: int = transient(0)
    """How many entries the history has."""
    followed_by: str | None = transient(None)
    """The conflict that was opened from this one."""
    match: Match | None = None
    """The match that this duel belongs to, with the score from before this duel."""
    fixture: Fixture | None = transient(None)

    @property
    def gm(self) -> Who | None:
        return None if self.mode is Mode.DUEL else self.host

    @property
    def over(self) -> bool:
        return self.stage in (Stage.ENDED, Stage.SEALED)

    @property
    def walking_away_forfeits(self) -> bool:
        """Whether a duellist who walks away forfeits."""
        return self.fixture is not None or bool(self.match and self.match.played)

    @property
    def match_score(self) -> Match | None:
        """The duel's match, with this duel counted once it is played out, conceded or awarded."""
        match, ending = self.match, self.ending
        counts = ending and ending.how in ("played", "conceded", "awarded")
        return match.after(ending.winner) if match and ending and counts else match

    @property
    def match_goes_on(self) -> bool:
        """Whether this duel is over, and another is due."""
        score = self.match_score
        return score is not None and score != self.match and score.winner is None

    @property
    def played_in_dms(self) -> bool:
        """Whether play is in DMs. Until it begins, such a duel's invitation may be in a channel."""
        return self.place.in_dms and self.began

    @property
    def dms_reach_everyone(self) -> bool:
        """Whether the conflict is one for DMs, and no player's DMs are closed to Feint."""
        return self.place.in_dms and all(self.people[who].reachable for who in self.players)

    @property
    def invited(self) -> tuple[Who, ...]:
        return tuple(who for who, person in enumerate(self.people) if person.invited)

    @property
    def players(self) -> tuple[Who, ...]:
        """Everyone who holds a seat, the GM included if they run a side."""
        return tuple(dict.fromkeys(s.holder for s in self.seats if s.holder is not None))

    @property
    def conscripts(self) -> tuple[Who, ...]:
        """The people who were given a seat or the table, and may still turn it down."""
        return tuple(w for w in dict.fromkeys((self.host, *self.players)) if self.people[w].draft)

    @property
    def taking_part(self) -> set[Who]:
        """The people who host or play by their own choice."""
        return {self.host, *self.players} - {*self.conscripts}

    @property
    def hides_foe(self) -> bool:
        """Whether the opposition's numbers are still the GM's alone."""
        return self.hidden and not self.foe_shown

    @property
    def shows_seed(self) -> bool:
        """Whether the dice's seed is public. With it, a hidden foe's totals give its modifier."""
        return self.stage is Stage.SEALED and not self.hides_foe

    def conceals_from(self, viewer: Who | None) -> bool:
        """Whether the opposition's numbers are kept from this viewer. None is the channel."""
        return self.hides_foe and viewer != self.host

    def who(self, user: int) -> Who | None:
        """A Discord user's index in `people`, or None if they are not at this table."""
        return next((who for who, person in enumerate(self.people) if person.user == user), None)

    def seat(self, seat_id: int) -> Seat:
        for seat in self.seats:
            if seat.id == seat_id:
                return seat
        raise NotNow("That member is no longer in this conflict.")

    def team(self, side: Side) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.seats if seat.side == side)

    def in_turn_order(self, side: Side) -> tuple[Seat, ...]:
        """A side's seats that are in the turn order."""
        return tuple(seat for seat in self.team(side) if not seat.out)

    def lead(self, side: Side) -> Seat:
        """Who speaks for a side: its first seat that is not sitting out."""
        return self.in_turn_order(side)[0]

    def seat_of(self, who: Who | None) -> Seat | None:
        """The seat in which someone plays a character of their own. A GM's NPCs do not count."""
        held = (seat for seat in self.seats if who is not None and seat.holder == who)
        return next((seat for seat in held if not seat.npc), None)

    @property
    def smaller_side(self) -> Side:
        return 0 if len(self.in_turn_order(0)) <= len(self.in_turn_order(1)) else 1

    def side_of(self, who: Who | None) -> Side | None:
        return next((s.side for s in self.seats if who is not None and s.holder == who), None)

    def holders(self, seat: Seat) -> tuple[Who, ...]:
        """Who may move for a seat: its holder, and teammates if it is empty, out or late."""
        own = None if seat.out else seat.holder
        if own is not None and own not in self.clock.late:
            return (own,)
        late = () if own is None else self.clock.late
        held = [s for s in self.team(seat.side) if s.holder is not None]
        mates = (s.holder for s in [s for s in held if not s.out] or held if s.holder not in late)
        return tuple(dict.fromkeys(who for who in (own, *mates) if who is not None))

    def seats_for(self, who: Who | None) -> tuple[int, ...]:
        """The seats that someone may move for."""
        return tuple(seat.id for seat in self.seats if who in self.holders(seat))

    def name(self, seat_id: int, holder: Who | None = None) -> str:
        """What a seat is called, numbered if it has a namesake.

        Give `holder` for a former holder.
        """
        seat = self.seat(seat_id)
        name = self._given_name(seat, holder)
        namesakes = [s.id for s in self.seats if s is not seat and self._given_name(s) == name]
        return f"{name} {1 + sum(each < seat_id for each in namesakes)}" if namesakes else name

    def _given_name(self, seat: Seat, holder: Who | None = None) -> str:
        holder = seat.holder if holder is None else holder
        if seat.name or seat.npc:
            return seat.name or "The opposition"
        if holder is not None:
            return self.people[holder].name
        # Erasing someone empties their seat, and keeps no note of which seat it was.
        erased = (person.name for person in self.people if person.user is None)
        return next(erased, "An empty seat")

    def as_of(self, entry: int) -> "Table":
        """The table with each seat called what it was at that entry of the history."""

        def then(seat: Seat) -> Seat:
            former = next((each for each in seat.formerly if entry <= each.until), None)
            return replace(seat, name=former.name, means=former.means) if former else seat

        recast = any(seat.formerly for seat in self.seats)
        return replace(self, seats=tuple(map(then, self.seats))) if recast else self

    def side_name(self, side: Side) -> str:
        team = self.team(side)
        if len(team) > 1:
            return f"{self.name(team[0].id)}’s side"
        if team:
            return self.name(team[0].id)
        if self.mode is Mode.GM:
            return ("The opposition", "The players")[side]
        # Feint may not know the name of someone who was challenged until they answer.
        challenged = (self.people[who].name or "The challenged" for who in self.invited)
        return next(challenged, "Anyone") if self.mode is Mode.DUEL else f"Side {side + 1}"

    @property
    def title(self) -> str:
        return f"{self.side_name(0)} vs {self.side_name(1)}"

    @property
    def tag(self) -> str:
        """The start of the conflict's id, which tells it from another with the same title."""
        return self.id[:4]

    @property
    def label(self) -> str:
        return f"{self.title} · {self.tag}"
