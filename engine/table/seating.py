"""Taking seats in the lobby, and beginning. Nobody ever comes to sit on both sides."""

from dataclasses import dataclass, replace
from typing import Any

from engine import limits
from engine.errors import BadInput, NotAllowed, NotNow
from engine.parsing import parse_text
from engine.sides import Side
from engine.table.people import Seat, Who, Words
from engine.table.sheets import SetSheet
from engine.table.state import Ending, Mode, Stage, Table
from engine.table.turn import Command, Role, Turn


def sit(
    turn: Turn[Any, Any], side: Side | None, name: str, means: str, code: str | None = None
) -> Seat:
    """Seats the actor in the lobby, or rewrites the seat that they have."""
    table, who = turn.table, turn.who
    if turn.is_gm and table.mode is Mode.GM:
        raise NotAllowed("You run the opposition, and nobody sits on both sides. Use Set up.")
    seat = table.seat_of(who)
    if seat is None:
        _check_invitation(turn, code)
    if table.mode is not Mode.TEAMS:
        side = 0 if table.mode is Mode.DUEL and who == table.host else 1
    elif side is None:
        side = seat.side if seat else table.smaller_side
    if seat is not None and seat.side != side:
        unseat(turn, seat)
        seat = None
    return rewrite(turn, seat or add_seat(turn, side, turn.enrol_actor()), name, means)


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


def expect_room(table: Table, side: Side) -> None:
    if table.mode is Mode.DUEL and table.team(side):
        raise NotNow("This duel already has both its duellists.")
    if len(table.team(side)) >= limits.SIDE_SIZE:
        raise NotNow(f"That side is full: it has {limits.SIDE_SIZE} members already.")


def add_seat(turn: Turn[Any, Any], side: Side, holder: Who | None, npc: bool = False) -> Seat:
    table = turn.table
    expect_room(table, side)
    seat = Seat(table.seats_made + 1, side, holder, npc=npc)
    turn.table = replace(table, seats=(*table.seats, seat), seats_made=seat.id)
    return seat


def opposing_seat(turn: Turn[Any, Any], new: bool = False) -> Seat:
    """The seat of the GM's first NPC. A seat is added if there is none, or with `new`."""
    table = turn.table
    if table.mode is not Mode.GM:
        raise NotNow("Players fill both sides here, so there is no opposition to set up.")
    team = table.team(0)
    return team[0] if team and not new else add_seat(turn, 0, table.host, npc=True)


def rewrite(
    turn: Turn[Any, Any], seat: Seat, name: str | None = None, means: str | None = None
) -> Seat:
    """Sets a seat's name and means, and notes the actor among its authors, for erasure."""
    seat = replace(
        seat,
        name=seat.name if name is None else parse_text.line(name, "A name", limits.NAME),
        means=seat.means if means is None else parse_text.line(means, "The means", limits.MEANS),
        authors=tuple(dict.fromkeys((*seat.authors, turn.me))),
    )
    put_seat(turn, seat)
    return seat


def attach_sheet(turn: Turn[Any, Any], seat: Seat, sheet: str | None) -> None:
    """Gives a seat its own copy of the actor's packed sheet, or with None takes it away."""
    put_seat(turn, replace(turn.table.seat(seat.id), sheet=None if sheet is None else turn.me))
    if sheet is not None:
        owner = turn.table.people[turn.me].user
        turn.effects.append(SetSheet(turn.table.id, seat.id, owner, sheet))


def seat_named(table: Table, text: str) -> Seat:
    """The seat that someone typed, or picked from a list as `#3`."""
    wanted = parse_text.plain(text).casefold()
    names = {seat: parse_text.plain(table.name(seat.id)).casefold() for seat in table.seats}
    found = [seat for seat, name in names.items() if wanted in (f"#{seat.id}", name)] or [
        seat for seat, name in names.items() if wanted and wanted in name
    ]
    if len(found) != 1:
        members = ", ".join(table.name(seat.id) for seat in table.seats) or "nobody yet"
        raise BadInput(f"{parse_text.quoted(text)} does not name one member. They are: {members}.")
    return found[0]


def put_seat(turn: Turn[Any, Any], seat: Seat) -> None:
    seats = tuple(seat if old.id == seat.id else old for old in turn.table.seats)
    turn.table = replace(turn.table, seats=seats)


def unseat(turn: Turn[Any, Any], seat: Seat) -> None:
    turn.table = replace(turn.table, seats=tuple(s for s in turn.table.seats if s.id != seat.id))


def _own_seat(turn: Turn[Any, Any]) -> Seat:
    seat = turn.table.seat_of(turn.who)
    if seat is None or turn.table.mode is Mode.DUEL:
        raise NotAllowed("That is for a player on a team.")
    return seat


@dataclass(frozen=True)
class Leave(Command):
    """Gives up one's seat in the lobby."""

    by = Role.PLAYER
    stages = (Stage.LOBBY,)

    def apply(self, turn: Turn[Any, Any]) -> None:
        unseat(turn, _own_seat(turn))


@dataclass(frozen=True)
class Lead(Command):
    """Takes the first place on one's side."""

    by = Role.PLAYER
    stages = (Stage.LOBBY,)

    def apply(self, turn: Turn[Any, Any]) -> None:
        seat = _own_seat(turn)
        unseat(turn, seat)
        for teammate in turn.table.team(seat.side):
            put_seat(turn, replace(teammate, took_the_lead=False))
        lead = replace(seat, took_the_lead=True)
        turn.table = replace(turn.table, seats=(lead, *turn.table.seats))


@dataclass(frozen=True)
class Remove(Command):
    """Takes someone out of the lobby."""

    by = Role.GM
    stages = (Stage.LOBBY,)
    seat: int

    def apply(self, turn: Turn[Any, Any]) -> None:
        unseat(turn, turn.table.seat(self.seat))


@dataclass(frozen=True)
class Decline(Command):
    """Turns a challenge down or withdraws it. Someone who took up an open challenge reopens it."""

    by = Role.ANYONE
    stages = (Stage.LOBBY,)

    def apply(self, turn: Turn[Any, Any]) -> None:
        table = turn.table
        concerned = table.host, *table.invited, *table.players
        if table.mode is not Mode.DUEL or turn.who not in concerned:
            raise NotAllowed("Only the challenger or the one challenged can decline.")
        if turn.who == table.host:
            turn.end(Ending("cancelled"))
        elif table.invited or table.place.channel is None:
            turn.end(Ending("declined"))
        else:
            unseat(turn, table.team(1)[0])
            turn.table = replace(turn.table, goals=(table.goals[0], Words()))


@dataclass(frozen=True)
class Begin(Command):
    """Closes the lobby, and starts play."""

    by = Role.GM
    stages = (Stage.LOBBY,)

    def apply(self, turn: Turn[Any, Any]) -> None:
        begin(turn)


def begin(turn: Turn[Any, Any]) -> None:
    turn.table = replace(turn.table, stage=Stage.PLAYING, began=True)
    turn.new_card()
    turn.game.begin(turn)


def is_open_challenge(table: Table, challenger: int, opponent: int | None) -> bool:
    """Whether a table is this user's unaccepted challenge to `opponent`, or to anyone if None."""
    waits = table.mode is Mode.DUEL and table.stage is Stage.LOBBY and not table.team(1)
    invited = [table.people[who].user for who in table.invited] or [None]
    return waits and table.who(challenger) == table.host and invited == [opponent]
