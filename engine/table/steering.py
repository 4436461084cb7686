"""Changing a conflict's terms, pausing it, and moving it."""

from dataclasses import dataclass, fields, replace
from typing import Any

from engine.errors import BadInput, NotAllowed, NotNow
from engine.parsing import parse_text
from engine.sides import SIDES
from engine.table import access
from engine.table.deadlines import expect_deadline_can_be_kept
from engine.table.goals import set_goal
from engine.table.history import Noted
from engine.table.state import Mode, Place, Stage, Table, Timeout, Trouble
from engine.table.turn import Actor, Command, Role, Turn


@dataclass(frozen=True)
class Amend(Command):
    """Changes the terms that are given, as typed, and leaves the rest. A game may add terms."""

    by = Role.GM | Role.DUELLIST | Role.REFEREE
    stages = (Stage.LOBBY, Stage.PLAYING)
    stored_as = "Amend"
    changes_terms = True
    goal: str | None = None
    players_goal: str | None = None
    deadline: str | None = None
    on_timeout: Timeout | None = None

    @property
    def given(self) -> dict[str, object]:
        """The terms that are to change, by name."""
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        return {name: value for name, value in values.items() if value is not None}

    @property
    def one_sided(self) -> bool:
        """Whether the command is relative to its author's side, as a goal is."""
        return self.goal is not None or self.players_goal is not None

    def proposal(self, turn: Turn[Any, Any]) -> str:
        terms = "; ".join(
            f"{k.replace('_', ' ')}: {parse_text.plain(str(v))}" for k, v in self.given.items()
        )
        if self.one_sided:
            return f"set, from {turn.table.people[turn.me].name}’s side, {terms}"
        return f"set {terms}"

    def apply(self, turn: Turn[Any, Any]) -> None:
        if not self.given:
            raise BadInput("Say what to change: fill in at least one option.")
        turn.new_card()
        # In a duel, `goal` is one's own.
        second = turn.table.gm is None and turn.table.side_of(turn.who) == 1
        goals = (self.players_goal, self.goal) if second else (self.goal, self.players_goal)
        for side, goal in zip(SIDES, goals, strict=True):
            if goal is not None:
                set_goal(turn, side, goal)
                turn.tell(Noted("goal", side=side))
        if self.deadline is not None or self.on_timeout:
            _set_deadline(turn, self.deadline, self.on_timeout)
            turn.restart_clock()
            turn.tell(Noted("deadline"))


def _set_deadline(turn: Turn[Any, Any], text: str | None, on_timeout: Timeout | None) -> None:
    clock = turn.table.clock
    deadline = clock.deadline if text is None else parse_text.deadline(text)
    clock = replace(clock, deadline=deadline, on_timeout=on_timeout or clock.on_timeout)
    turn.table = replace(turn.table, clock=clock)
    expect_deadline_can_be_kept(turn.table)


class LobbyOption(Command):
    """A term that the host sets in the lobby.

    The lobby's card shows it, so the history does not.
    """

    by = Role.GM | Role.DUELLIST
    stages = (Stage.LOBBY,)

    @classmethod
    def check(cls, turn: Turn[Any, Any]) -> None:
        if turn.who != turn.table.host:
            raise NotAllowed("The options are the challenger’s to set.")
        if turn.table.mode is Mode.DUEL and turn.table.team(1):
            raise NotNow("The challenge has been accepted on these terms, so they stand.")


@dataclass(frozen=True)
class Schedule(LobbyOption):
    """Sets the deadline before play begins."""

    deadline: str | None = None
    on_timeout: Timeout | None = None

    def apply(self, turn: Turn[Any, Any]) -> None:
        self.check(turn)
        _set_deadline(turn, self.deadline, self.on_timeout)


@dataclass(frozen=True)
class Pause(Command):
    """Stops play and its deadline."""

    stored_as = "Pause"
    changes_terms = True
    by = Role.GM | Role.DUELLIST
    while_paused = False

    def proposal(self, turn: Turn[Any, Any]) -> str:
        return "pause the duel"

    def apply(self, turn: Turn[Any, Any]) -> None:
        turn.table = replace(turn.table, clock=replace(turn.table.clock, paused=True))
        turn.announce(Noted("paused"))


@dataclass(frozen=True)
class Resume(Command):
    """Goes on after a pause or a fault, in the same place or in the server's channel `to`."""

    by = Role.GM | Role.DUELLIST | Role.ORGANISER
    stages = (Stage.LOBBY, Stage.PLAYING, Stage.ENDED)
    stored_as = "Resume"
    to: Place | None = None

    @classmethod
    def where_asked(cls, actor: Actor) -> "Resume":
        """Resumes in the actor's channel, if that is one where Feint can post."""
        return cls(None if actor.server is None else Place(actor.server, actor.channel))

    def proposal(self, turn: Turn[Any, Any]) -> str | None:
        table = turn.table
        if table.mode is not Mode.DUEL or self._destination(table) == table.place:
            return None
        if table.place.is_private:
            return "move this private duel to a channel, where others can read all of it"
        # Alone, one could take it where the other cannot see, and win by their silence.
        return None if table.clock.paused or table.trouble else "move the duel to another channel"

    def apply(self, turn: Turn[Any, Any]) -> None:
        table = turn.table
        place, stopped = self._destination(table), table.clock.paused or table.trouble
        if place == table.place and not stopped:
            raise NotNow("This conflict is not paused. To move it, ask in another channel.")
        if place != table.place and table.fixture:
            self._expect_an_organiser(turn)
        if place != table.place and _is_an_unanswered_private_challenge(table):
            raise NotNow(
                "A private challenge stays where it was made, since moving it takes both "
                "duellists. Cancel it, and challenge again here."
            )
        if table.stage is Stage.PLAYING and stopped:
            turn.restart_clock()
        clock = replace(turn.table.clock, paused=False)
        turn.table = replace(turn.table, place=place, clock=clock, trouble=None)
        turn.announce(Noted("resumed" if place == table.place else "moved"))

    def _destination(self, table: Table) -> Place:
        # A duel in DMs comes into the open only when DMs have failed it.
        if self.to is None or table.dms_reach_everyone:
            return table.place
        if table.place.server not in (None, self.to.server):
            raise NotNow("A conflict can move only within its own server.")
        return self.to

    def _expect_an_organiser(self, turn: Turn[Any, Any]) -> None:
        if not access.as_organiser(turn, self):
            raise NotAllowed(
                "A cup’s match is moved by its organiser, or by someone with Manage Server, who is "
                f"not playing in it. They type /conflict resume conflict:{turn.table.id} where it "
                "should go."
            )


def _is_an_unanswered_private_challenge(table: Table) -> bool:
    return table.mode is Mode.DUEL and table.place.is_private and not table.team(1)


@dataclass(frozen=True)
class Recall(Command):
    """Brings the live card back to the bottom of the channel."""

    accepts_given_place = False
    by = Role.GM | Role.PLAYER
    stages = (Stage.LOBBY, Stage.PLAYING, Stage.ENDED)

    def apply(self, turn: Turn[Any, Any]) -> None:
        if not turn.table.clock.step_at or turn.table.clock.paused:
            turn.new_card()


@dataclass(frozen=True)
class ReportTrouble(Command):
    """Notes that the channel refuses Feint's cards or, with None, that it takes them again."""

    by = Role.FEINT
    stages = tuple(Stage)
    trouble: Trouble | None

    def apply(self, turn: Turn[Any, Any]) -> None:
        if turn.table.trouble and not self.trouble and turn.table.stage is Stage.PLAYING:
            turn.restart_clock()
        turn.table = replace(turn.table, trouble=self.trouble)


@dataclass(frozen=True)
class ReportUnreachable(Command):
    """Notes that someone takes no DMs. They get no more in this conflict."""

    by = Role.FEINT
    stages = tuple(Stage)
    user: int

    def apply(self, turn: Turn[Any, Any]) -> None:
        who = turn.table.who(self.user)
        if who is None or not turn.table.people[who].reachable:
            return
        turn.set_person(who, replace(turn.table.people[who], reachable=False))
        if turn.table.stage is Stage.PLAYING:
            turn.announce(Noted("unreachable", (who,)))
            turn.table = replace(turn.table, calling=(who,))
