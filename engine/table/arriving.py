"""Coming and going once play has begun: latecomers, new NPCs, and members who sit out.

A game's own Join and Add NPC commands call `sit` and `add_npc`, which serve the lobby too.
"""

from dataclasses import dataclass, replace
from typing import Any

from engine.errors import NotAllowed, NotNow
from engine.sides import Side
from engine.table import replacing, seating
from engine.table.history import Noted
from engine.table.people import FormerCharacter, Seat
from engine.table.state import Mode
from engine.table.turn import Command, Role, Turn

_CHARACTERS_FOR_A_SEAT = 20


def join_request(turn: Turn[Any, Any], name: str, numbers: str) -> str | None:
    """What a Join command asks the GM to agree to. None in the lobby, where nobody need agree."""
    if not turn.table.began or turn.table.mode is Mode.DUEL:
        return None
    character = " ".join(name.split())
    if turn.table.side_of(turn.who) is None:
        return f"join as {character}, with {numbers}" if character else f"join, with {numbers}"
    return f"play {character or 'their own character'} in their seat, with {numbers}"


def sit(
    turn: Turn[Any, Any], side: Side | None, name: str, means: str, code: str | None = None
) -> Seat:
    """Seats the actor or, if they have a seat, makes it that of the character that they bring."""
    table = turn.table
    if not table.began:
        return seating.sit(turn, side, name, means, code)
    if table.mode is Mode.DUEL:
        raise NotNow("This duel is under way.")
    if turn.is_gm and table.mode is Mode.GM:
        raise NotAllowed("You run the opposition, and nobody sits on both sides.")
    who = turn.enrol_actor()
    if seat := table.seat_of(who):
        return _change_character(turn, seat, name, means)
    side = 1 if table.mode is Mode.GM else table.smaller_side if side is None else side
    replacing.expect_no_crossing(turn.table, who, side)
    seat = seating.rewrite(turn, seating.add_seat(turn, side, who), name, means)
    turn.announce(Noted("seated", (who,), seat.id))
    return seat


def _change_character(turn: Turn[Any, Any], seat: Seat, name: str, means: str) -> Seat:
    """Gives a seat a new character, and keeps the old one's name for the earlier history."""
    if len(seat.formerly) >= _CHARACTERS_FOR_A_SEAT:
        raise NotNow(f"A seat can change its character {_CHARACTERS_FOR_A_SEAT} times at most.")
    former = FormerCharacter(turn.table.entries, seat.name, seat.means)
    seat = seating.rewrite(turn, replace(seat, formerly=(*seat.formerly, former)), name, means)
    turn.announce(Noted("recast", (turn.me,), seat.id))
    return seat


def add_npc(turn: Turn[Any, Any], name: str, means: str = "") -> Seat:
    """Gives the GM's side another member."""
    seat = seating.opposing_seat(turn, new=True)
    seat = seating.rewrite(turn, seat, name.strip() or f"NPC {len(turn.table.team(0))}", means)
    if turn.table.began:
        turn.announce(Noted("seated", seat=seat.id))
    return seat


@dataclass(frozen=True)
class SitOut(Command):
    """Takes a member out of the turn order or, with `out` false, puts them back."""

    by = Role.GM
    seat: int
    out: bool = True

    @classmethod
    def check(cls, turn: Turn[Any, Any]) -> None:
        if all(len(turn.table.team(seat.side)) == 1 for seat in turn.table.seats):
            raise NotNow("Each side has only one member, so nobody can sit out.")

    def apply(self, turn: Turn[Any, Any]) -> None:
        table, seat = turn.table, turn.table.seat(self.seat)
        if seat.out == self.out:
            return
        if self.out and all(
            s.holder is None for s in table.in_turn_order(seat.side) if s is not seat
        ):
            raise NotNow(f"Nobody else on that side could act, so {table.name(seat.id)} must stay.")
        was_awaited = seat.id in turn.wait.seats
        seating.put_seat(turn, seat := replace(seat, out=self.out))
        turn.announce(Noted("sat out" if self.out else "returned", seat=seat.id))
        turn.game.reseat(turn, seat)
        if was_awaited:
            turn.restart_clock()
