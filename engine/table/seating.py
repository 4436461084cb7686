"""Taking and changing seats. Nobody ever comes to sit on both sides."""

from dataclasses import dataclass, replace
from typing import Any

from engine import limits, typed
from engine.errors import BadInput, NotAllowed, NotNow
from engine.sides import Side, put
from engine.table.history import Noted
from engine.table.state import Ending, Mode, Seat, Stage, Table, Who, Words
from engine.table.turn import Command, Role, Turn


def sit(
    turn: Turn[Any, Any], side: Side | None, name: str, means: str, code: str | None = None
) -> Seat:
    """Seats the actor in the lobby, or rewrites the seat that they have."""
    table, who = turn.table, turn.who
    if turn.is_gm and table.mode is Mode.GM:
        raise NotAllowed("You run the opposition, and nobody sits on both sides. Use Set up.")
    seat = next((seat for seat in table.seats if who is not None and seat.holder == who), None)
    if seat is None:
        _check_invitation(turn, code)
    if table.mode is not Mode.TEAMS:
        side = 0 if table.mode is Mode.DUEL and who == table.host else 1
    elif side is None:
        side = seat.side if seat else 0 if len(table.team(0)) <= len(table.team(1)) else 1
    if seat is not None and seat.side != side:
        _unseat(turn, seat)
        seat = None
    return rewrite(turn, seat or add_seat(turn, side, turn.me), name, means)


def _check_invitation(turn: Turn[Any, Any], code: str | None) -> None:
    table, actor = turn.table, turn.actor
    if actor is None or turn.who == table.host:
        return
    if turn.code is not None:
        if code != turn.code:
            raise NotAllowed("This duel needs its code: use /duel join.")
        turn.code = None
        return
    invited = turn.who in table.invited or not actor.roles.isdisjoint(table.invited_roles)
    if (table.invited or table.invited_roles) and not invited:
        raise NotAllowed("This was issued to other players, and the seats are theirs.")


def add_seat(turn: Turn[Any, Any], side: Side, holder: Who | None, npc: bool = False) -> Seat:
    table = turn.table
    if table.mode is Mode.DUEL and table.team(side):
        raise NotNow("This duel already has both its duellists.")
    if len(table.team(side)) >= limits.SIDE_SIZE:
        raise NotNow(f"That side is full: it has {limits.SIDE_SIZE} members already.")
    seat = Seat(table.seats_made + 1, side, holder, npc=npc)
    turn.table = replace(table, seats=(*table.seats, seat), seats_made=seat.id)
    return seat


def rewrite(
    turn: Turn[Any, Any], seat: Seat, name: str | None = None, means: str | None = None
) -> Seat:
    """Records that the actor wrote on a seat."""
    seat = replace(
        seat,
        name=seat.name if name is None else typed.line(name, "A name", limits.NAME),
        means=seat.means if means is None else typed.line(means, "The means", limits.MEANS),
        authors=tuple(dict.fromkeys((*seat.authors, turn.me))),
    )
    _put_seat(turn, seat)
    return seat


def bring(turn: Turn[Any, Any], seat: Seat, sheet: str | None) -> None:
    """Gives a seat its own copy of the actor's packed sheet, or with None takes it away."""
    _put_seat(turn, replace(turn.table.seat(seat.id), sheet=None if sheet is None else turn.me))
    if sheet is not None:
        turn.sheets[seat.id] = sheet


def set_goal(turn: Turn[Any, Any], side: Side, text: str) -> None:
    text = typed.line(text, "A goal", limits.GOAL)
    if text != turn.table.goals[side].text:
        goal = Words(text, turn.me)
        turn.table = replace(turn.table, goals=put(turn.table.goals, side, goal))


def offer_goal(turn: Turn[Any, Any], seat: Seat, text: str) -> None:
    """A joiner's goal counts if they lead their side, or it has none."""
    leads = turn.table.team(seat.side)[0].id == seat.id
    if text.strip() and (leads or not turn.table.goals[seat.side].text):
        set_goal(turn, seat.side, text)


def seat_named(table: Table, text: str) -> Seat:
    """The seat that someone typed, or picked from a list as `#3`."""
    wanted = typed.plain(text).casefold()
    names = {seat: typed.plain(table.name(seat.id)).casefold() for seat in table.seats}
    found = [seat for seat, name in names.items() if wanted in (f"#{seat.id}", name)] or [
        seat for seat, name in names.items() if wanted and wanted in name
    ]
    if len(found) != 1:
        members = ", ".join(table.name(seat.id) for seat in table.seats) or "nobody yet"
        raise BadInput(f"{typed.quoted(text)} does not name one member. They are: {members}.")
    return found[0]


def _put_seat(turn: Turn[Any, Any], seat: Seat) -> None:
    seats = tuple(seat if old.id == seat.id else old for old in turn.table.seats)
    turn.table = replace(turn.table, seats=seats)


def _unseat(turn: Turn[Any, Any], seat: Seat) -> None:
    turn.table = replace(turn.table, seats=tuple(s for s in turn.table.seats if s.id != seat.id))


def _own_seat(turn: Turn[Any, Any]) -> Seat:
    seat = next((s for s in turn.table.seats if s.holder == turn.who and not s.npc), None)
    if seat is None or turn.table.mode is Mode.DUEL:
        raise NotAllowed("That is for a player on a team.")
    return seat


def admit(turn: Turn[Any, Any], user: int, name: str, side: Side) -> Who:
    """Brings someone to a side, unless they could then know both sides' secrets."""
    who = turn.enrol(user, name)
    table, person = turn.table, turn.table.people[who]
    if table.mode is Mode.GM and who == table.gm and side == 1:
        raise NotAllowed("The GM runs the opposition, and nobody sits on both sides.")
    if table.side_of(who) is not None:
        raise NotAllowed(f"{person.name} already has a seat, and nobody sits on both sides.")
    if person.side not in (None, side):
        raise NotAllowed(
            f"{person.name} may have seen the other side’s picks. They can cross over in a "
            "later round."
        )
    return who


@dataclass(frozen=True)
class Leave(Command):
    by = Role.PLAYER
    stages = (Stage.LOBBY,)

    def apply(self, turn: Turn[Any, Any]) -> None:
        _unseat(turn, _own_seat(turn))


@dataclass(frozen=True)
class Lead(Command):
    """Takes the first place on one's side."""

    by = Role.PLAYER
    stages = (Stage.LOBBY,)

    def apply(self, turn: Turn[Any, Any]) -> None:
        seat = _own_seat(turn)
        _unseat(turn, seat)
        turn.table = replace(turn.table, seats=(seat, *turn.table.seats))


@dataclass(frozen=True)
class Remove(Command):
    by = Role.GM
    stages = (Stage.LOBBY,)
    seat: int

    def apply(self, turn: Turn[Any, Any]) -> None:
        _unseat(turn, turn.table.seat(self.seat))


@dataclass(frozen=True)
class Decline(Command):
    by = Role.ANYONE
    stages = (Stage.LOBBY,)

    def apply(self, turn: Turn[Any, Any]) -> None:
        table = turn.table
        if table.mode is not Mode.DUEL or turn.who not in (table.host, *table.invited):
            raise NotAllowed("Only the challenger or the one challenged can decline.")
        turn.end(Ending("cancelled" if turn.who == table.host else "declined"))


@dataclass(frozen=True)
class Begin(Command):
    by = Role.GM
    stages = (Stage.LOBBY,)

    def apply(self, turn: Turn[Any, Any]) -> None:
        begin(turn)


def begin(turn: Turn[Any, Any]) -> None:
    turn.table = replace(turn.table, stage=Stage.PLAYING, began=True)
    turn.new_card()
    turn.game.begin(turn)


@dataclass(frozen=True)
class Replace(Command):
    """Gives a member's seat, numbers and gear to someone else."""

    by = Role.GM
    stages = (Stage.LOBBY, Stage.PLAYING)
    member: str
    user: int
    name: str

    def apply(self, turn: Turn[Any, Any]) -> None:
        seat = seat_named(turn.table, self.member)
        if seat.npc:
            raise NotAllowed("The opposition goes with the GM: use /conflict handover.")
        who = admit(turn, self.user, self.name, seat.side)
        _put_seat(turn, replace(seat, holder=who))
        turn.change_hands()
        before = () if seat.holder is None else (seat.holder,)
        turn.announce(Noted("replaced", (who, *before), seat.id))


@dataclass(frozen=True)
class HandOver(Command):
    by = Role.GM | Role.MANAGER
    stages = (Stage.LOBBY, Stage.PLAYING, Stage.ENDED)
    user: int
    name: str

    def apply(self, turn: Turn[Any, Any]) -> None:
        if turn.table.mode is Mode.DUEL:
            raise NotNow("A duel has no GM to replace.")
        if turn.table.who(self.user) == turn.table.host:
            raise NotNow("They are the GM already.")
        if turn.table.mode is Mode.GM:
            who = admit(turn, self.user, self.name, 0)
        else:
            who = turn.enrol(self.user, self.name)
        seats = tuple(replace(s, holder=who) if s.npc else s for s in turn.table.seats)
        turn.table = replace(turn.table, host=who, seats=seats)
        turn.change_hands()
        turn.new_card()
        turn.tell(Noted("handed over", (who,)), by=turn.me)
