"""Commands, who gives them, and the turn: the working state of one pure decision."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from enum import Flag, auto
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Protocol

from engine import limits
from engine.dice import Dice, Die, SeededDice
from engine.errors import NotNow
from engine.sides import Side
from engine.table.conflict import B, Conflict, S, Secret, View, Wait, waiting_for
from engine.table.effects import Load, StoreEffect, T
from engine.table.history import Ended, Entry, Event, Noted
from engine.table.people import Person, Who
from engine.table.state import Clock, Ending, Stage

if TYPE_CHECKING:
    from engine.table.game import Game


@dataclass(frozen=True)
class Actor:
    """Someone asking for something, and where they ask."""

    user: int
    name: str
    server: int | None = None
    channel: int | None = None
    roles: frozenset[int] = frozenset()
    manager: bool = False
    """Whether the actor has Manage Server in `server`."""
    avatar: str = ""


class Role(Flag):
    ANYONE = auto()
    GM = auto()
    PLAYER = auto()
    DUELLIST = auto()
    MANAGER = auto()
    REFEREE = auto()
    """Someone with the server's referee role, who does not play in this duel."""
    ORGANISER = auto()
    """Whoever runs the competition that arranged this duel, and does not play in it."""
    FEINT = auto()
    """The bot itself: its clock, its sender and its computer opponent."""


class Command:
    """Something asked of a conflict. Subclasses are frozen dataclasses that state their terms."""

    by: ClassVar[Role]
    """The roles that may give the command."""
    stages: ClassVar[tuple[Stage, ...]] = (Stage.PLAYING,)
    game: ClassVar[str | None] = None
    """The one game that the command belongs to, or None for any."""
    while_paused: ClassVar[bool] = True
    secret: ClassVar[bool] = False
    """Whether outsiders must not learn even that the command was given."""
    stored_as: ClassVar[str] = ""
    """The name that a proposal of the command is stored under. It can never change."""
    takes_a_seat: ClassVar[bool] = False
    """Whether the command counts toward the actor's limit on open conflicts."""
    brings_someone: ClassVar[bool] = False
    """Whether the command names another person, and so must be given in the conflict's server."""
    accepts_given_place: ClassVar[bool] = True
    """Whether a conscripted person accepts their seat or table by giving the command."""
    changes_terms: ClassVar[bool] = False
    """Whether the command changes the terms, which a fixture's players may never do."""
    refused_if_stale: ClassVar[bool] = False
    """Whether the command is refused if the conflict has moved on since the user saw it."""

    @classmethod
    def check(cls, turn: "Turn[Any, Any]", *args: Any, **kwargs: Any) -> None:
        """Refuses, before a form is filled in, what no input could make possible."""

    def apply(self, turn: "Turn[Any, Any]") -> None:
        """Changes the turn, or raises a `Refusal`. Role, stage and prompt are already checked."""
        raise NotImplementedError

    def proposal(self, turn: "Turn[Any, Any]") -> str | None:
        """What to ask, if a player needs the GM or the other duellist to agree to this."""
        return None

    def loads(self, actor: Actor | None) -> Iterable[Load[Any]]:
        """What the command needs from the store, besides what the board needs."""
        return ()


class Computer(Protocol):
    """Plays a side from the public view. Neither method may wait."""

    def think(self, view: View[Any, Any]) -> None:
        """Called with each conflict as it changes, so that the computer can prepare."""

    def moves(self, view: View[Any, Any], side: Side, dice: Dice) -> Sequence[Command]:
        """The commands that a side gives now, chosen with the computer's own dice."""


@dataclass(frozen=True)
class Context:
    """Everything from outside that a decision may use."""

    now: datetime
    new_id_and_seed: Callable[[], tuple[str, str]] = field(repr=False)
    """Gives an id and a seed for a new conflict."""
    reveal_pause: timedelta = timedelta(seconds=3)
    computer: Computer | None = None
    loaded: Mapping[Load[Any], Any] = field(default_factory=dict, repr=False)
    """What was read from the store for this transaction."""


class _RecordingDice:
    """Seeded dice that keep each die thrown, for the next entry of the history."""

    def __init__(self, seed: str) -> None:
        self._dice = SeededDice(seed)
        self.thrown: list[Die] = []

    def roll(self, address: str, sides: int) -> int:
        self.thrown.append(Die(address, sides, self._dice.roll(address, sides)))
        return self.thrown[-1].face


class Turn(Generic[B, S]):
    """The working state of one decision.

    Rules assign to `table` and `board` as they go. A refusal throws the whole turn away.
    """

    def __init__(
        self, game: "Game[B, S]", conflict: Conflict[B, S], actor: Actor | None, context: Context
    ) -> None:
        self.game, self._actor, self.context, self.now = game, actor, context, context.now
        self.table, self.board = conflict.table, conflict.board
        self.secrets, self.code, self._seed = conflict.secrets, conflict.code, conflict.seed
        self.entries: list[Entry] = []
        self.effects: list[StoreEffect] = []
        self.sequel: Turn[B, S] | None = None
        """A new conflict that opens with this turn."""
        self.dice = _RecordingDice(conflict.seed)
        """Public dice: the next event told carries them, for anyone to check."""
        self.secret_dice: Dice = SeededDice(f"secret:{conflict.seed}")
        self._first_card = conflict.table.card

    @property
    def actor(self) -> Actor | None:
        """Who asked for this turn. None is Feint itself."""
        return self._actor

    @property
    def conflict(self) -> Conflict[B, S]:
        return Conflict(self.game.name, self.table, self.board, self._seed, self.secrets, self.code)

    @property
    def wait(self) -> Wait:
        return self.game.current_wait(self.table, self.board)

    @property
    def waiting_for(self) -> tuple[Who, ...]:
        return waiting_for(self.table, self.wait)

    @property
    def who(self) -> Who | None:
        """The actor's index in `Table.people`, or None if they are not at the table."""
        return None if self.actor is None else self.table.who(self.actor.user)

    @property
    def me(self) -> Who:
        """The same as `who`, for an actor who is known to be at the table."""
        who = self.who
        assert who is not None, "the command's role, or `enrol_actor`, ensures a place"
        return who

    @property
    def is_gm(self) -> bool:
        return self.who is not None and self.who == self.table.gm

    @property
    def my_seats(self) -> tuple[int, ...]:
        return self.table.seats_for(self.who)

    def load(self, wanted: Load[T]) -> T | None:
        """What the store holds for a load that the command or game asked for. None if nothing."""
        return self.context.loaded.get(wanted)

    def apply_as(self, actor: Actor | None, apply: Callable[["Turn[B, S]"], None]) -> None:
        """Does a part of this turn in someone else's name."""
        part = copy(self)
        part._actor = actor
        apply(part)
        vars(self).update(vars(part), _actor=self._actor)

    def enrol_actor(self) -> Who:
        assert self.actor is not None, "only people have a place"
        who = self.enrol(self.actor.user, self.actor.name)
        if self.table.people[who].avatar != self.actor.avatar:
            self.set_person(who, replace(self.table.people[who], avatar=self.actor.avatar))
        return who

    def enrol(self, user: int, name: str) -> Who:
        """Adds a user to the table's people, unless they are there, and gives their index."""
        who, people = self.table.who(user), self.table.people
        if who is None:
            if len(people) >= limits.PEOPLE:
                raise NotNow(f"{limits.PEOPLE} people have been at this table, which is the limit.")
            self.table = replace(self.table, people=(*people, Person(user, name[: limits.NAME])))
            return len(people)
        if not people[who].name:
            self.set_person(who, replace(people[who], name=name[: limits.NAME]))
        return who

    def set_person(self, who: Who, person: Person) -> None:
        people = self.table.people
        self.table = replace(self.table, people=(*people[:who], person, *people[who + 1 :]))

    def accept_terms(self, people: Iterable[Who]) -> None:
        """Notes that these duellists have accepted the terms."""
        for who in people:
            if not (person := self.table.people[who]).committed:
                self.set_person(who, replace(person, committed=True))

    def tell(
        self, event: Event, words: str = "", by: Who | None = None, card: int | None = None
    ) -> None:
        """Adds an event to the history, on the live card unless another card is named."""
        table = self.table = replace(self.table, entries=self.table.entries + 1)
        by = self.who if by is None else by
        dice, self.dice.thrown = tuple(self.dice.thrown), []
        self.entries.append(
            Entry(table.entries, card or table.card, self.now, event, by, words, dice)
        )

    def new_card(self) -> None:
        """Goes on in a new message, unless this turn has already started one."""
        if self.table.card == self._first_card:
            self.next_card()

    def next_card(self) -> None:
        """Goes on in a new message, even if this turn has already started one."""
        self.table = replace(self.table, card=self.table.card + 1, calling=())

    def ping(self, people: Iterable[Who]) -> None:
        """Pings people. An edit notifies nobody, so it takes a new card."""
        if called := tuple(people):
            self.new_card()
            calling = tuple(dict.fromkeys(self.table.calling + called))
            self.table = replace(self.table, calling=calling)

    def mark_undone(self, card: int) -> None:
        """Shows on an earlier card that what it tells no longer stands. 0 is no card."""
        if card:
            self.tell(Noted("undone"), card=card)

    def announce(self, event: Event) -> None:
        """Adds an event to the history on a new card, where it will be noticed."""
        self.new_card()
        self.tell(event)

    def next_prompt(self, step_in: timedelta | None = None) -> None:
        """Begins a new prompt: older controls go stale, and the deadline starts again.

        With `step_in`, the game moves on by itself after that long.
        """
        step_at = None if step_in is None else self.now + step_in
        clock = replace(self._fresh_clock, step_at=step_at, late=())
        self.table = replace(self.table, prompt=self.table.prompt + 1, proposal=None, clock=clock)

    def restart_clock(self) -> None:
        self.table = replace(self.table, clock=self._fresh_clock)

    @property
    def _fresh_clock(self) -> Clock:
        return replace(self.table.clock, since=self.now, reminded=False, overdue=False)

    def change_hands(self) -> None:
        """Drops any proposal and restarts the deadline, since someone new may owe a move."""
        self.table = replace(self.table, proposal=None)
        if self.table.stage is Stage.PLAYING:
            self.restart_clock()

    def keep_secret(self, side: Side, key: str, value: S, words: str | None = "") -> None:
        """Keeps a secret choice for those who sit on the side.

        `words=None` keeps the actor's own.
        """
        old = self.take(side, key)
        if words is None:
            words = old.words if old and old.by == self.who else ""
        # Someone who saw it before it was touched may still know it.
        knowing = (*(old.witnesses if old else ()), *(s.holder for s in self.table.team(side)))
        witnesses = tuple(dict.fromkeys(who for who in knowing if who is not None))
        self.secrets += (Secret(side, key, value, witnesses, words, self.who),)

    def peek(self, side: Side, key: str) -> Secret[S] | None:
        """One of a side's secrets, which stays where it is."""
        return next((s for s in self.secrets if (s.side, s.key) == (side, key)), None)

    def take(self, side: Side, key: str) -> Secret[S] | None:
        """Removes a secret, to reveal it or take it back."""
        secret = self.peek(side, key)
        self.secrets = tuple(kept for kept in self.secrets if kept is not secret)
        return secret

    def end(self, ending: Ending) -> None:
        """Ends the conflict. One that never began is sealed at once, having nothing to undo."""
        # A pending step is kept, so that a concession can be taken back.
        began, step_at = self.table.began, self.table.clock.step_at
        if began:
            self.new_card()
        self.next_prompt()
        clock = replace(self.table.clock, paused=False, step_at=step_at)
        stage = Stage.ENDED if began else Stage.SEALED
        self.table = replace(self.table, stage=stage, ending=ending, clock=clock, calling=())
        self.code = None
        self.tell(Ended(ending))
