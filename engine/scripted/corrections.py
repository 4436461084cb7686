"""Putting numbers right, in the open."""

from dataclasses import dataclass, replace
from typing import Literal, TypeVar

from engine.errors import BadInput, NotNow
from engine.parsing import parse_text
from engine.scripted import lobby, rounds
from engine.scripted.board import (
    NAME,
    UNADJUSTED,
    Choice,
    Pace,
    Phase,
    Reveal,
    ScriptedTurn,
    Stakes,
)
from engine.scripted.events import Changed
from engine.scripted.exchange import Standing
from engine.scripted.options import set_computer
from engine.scripted.ruleset import MOST_EDGE
from engine.scripted.styles import Style
from engine.sides import Pair, Side, both, put
from engine.table import seating
from engine.table.state import Seat, Words
from engine.table.steering import Amend

R = TypeVar("R", Reveal, Stakes)


@dataclass(frozen=True)
class Change(Amend):
    """`/conflict set` for this game. Strikes and edge are typed for both sides, as `7/5`."""

    game = NAME
    stored_as = "Change"
    strikes: str | None = None
    edge: str | None = None
    member: str | None = None
    modifier: str | None = None
    gear: str | None = None
    pace: Pace | None = None
    computer: Style | Literal["off"] | None = None
    starting_strikes: str | None = None
    stat: str | None = None
    """Given, the modifier is another stat's, rather than a correction of the one that was used."""

    @property
    def given(self) -> dict[str, object]:
        return {name: value for name, value in super().given.items() if name != "member"}

    @property
    def one_sided(self) -> bool:
        own_numbers = not self.member and (self.modifier, self.gear) != (None, None)
        return super().one_sided or own_numbers

    def proposal(self, turn: ScriptedTurn) -> str:
        asked = super().proposal(turn)
        if not self.member:
            return asked
        return f"{asked}; member: {parse_text.plain(turn.table.name(self._seat(turn).id))}"

    def apply(self, turn: ScriptedTurn) -> None:
        super().apply(turn)
        if self.starting_strikes is not None:
            _set_starting_strikes(turn, parse_text.strikes(self.starting_strikes))
        if self.strikes is not None or self.edge is not None:
            self._set_standing(turn)
        if self.modifier is not None or self.gear is not None:
            self._set_member(turn)
        if self.pace:
            turn.board = replace(turn.board, pace=self.pace)
            turn.tell(Changed(pace=self.pace))
        if self.computer:
            set_computer(turn, self.computer)
            turn.tell(Changed(computer=self.computer))
        if (self.pace or self.computer) and turn.board.phase is Phase.REVEALED:
            _go_on_at_the_new_pace(turn)

    def _set_standing(self, turn: ScriptedTurn) -> None:
        board, old = turn.board, turn.board.position.standing
        unplayed = board.round.number == 0
        strikes = parse_text.strikes(self.strikes or "", least=1 if unplayed else 0)
        if unplayed:
            starting = both(lambda side: strikes[side] or board.strikes[side])
            turn.board = board = board.starting_with(starting)
        if self.edge is not None and (not turn.table.began or board.phase is Phase.CHOOSING):
            raise NotNow("Edge can be set once play has begun, and any open choice is made.")
        if not turn.table.began:
            turn.tell(Changed(strikes=strikes))
            return
        edges = _edges(self.edge or "")
        now = both(lambda side: _or(strikes[side], old.strikes[side]))
        standing = replace(
            old,
            strikes=now,
            full=now if unplayed else both(lambda side: max(old.full[side], strikes[side] or 0)),
            edge=both(lambda side: board.ruleset.bound_edge(_or(edges[side], old.edge[side]))),
        )
        _set_score(turn, standing)
        turn.tell(Changed(after=standing))

    def _set_member(self, turn: ScriptedTurn) -> None:
        seat = seating.rewrite(turn, self._seat(turn))
        lobby.equip(turn, seat, self.modifier, self.gear, self.stat)
        combatant, position = turn.board.combatant(seat.id), turn.board.position
        if self.gear is not None:
            # Listing a lost item gives it back.
            lost = tuple(each for each in position.lost if each[0] != seat.id)
            turn.board = replace(turn.board, position=replace(position, lost=lost))
            if Choice(1, "disarm") in turn.board.choices:
                rounds.name_the_foes_gear(turn)
        modifiers = None if self.modifier is None else combatant.modifiers
        carried = None if self.gear is None else combatant.carried
        if modifiers:
            _drop_undone_adjustments(turn, seat)
        offer = _strikes_due(turn, seat) if modifiers and self.stat is None else None
        turn.tell(Changed(seat.id, modifiers, carried, offer=offer))

    def _seat(self, turn: ScriptedTurn) -> Seat:
        if self.member:
            return seating.seat_named(turn.table, self.member)
        mine = [seat for seat in turn.table.seats if seat.holder == turn.who]
        if len(mine) != 1:
            raise BadInput("Say whose modifier or gear it is, with the member option.")
        return mine[0]


def _set_score(turn: ScriptedTurn, standing: Standing) -> None:
    board = turn.board
    reveals = tuple(replace(each, corrected=bool(each.before)) for each in board.round.reveals)
    position = replace(board.position, standing=standing)
    turn.board = replace(board, position=position, round=replace(board.round, reveals=reveals))


def _set_starting_strikes(turn: ScriptedTurn, given: Pair[int | None]) -> None:
    """Corrects what each side started with, keeping the damage that it has taken."""
    table, board, old = turn.table, turn.board, turn.board.position.standing
    if given == (None, None):
        raise BadInput(
            "Write starting strikes as one number for each side, like 7/5, or 5/ for one."
        )
    if not table.began:
        turn.board = board.starting_with(both(lambda side: given[side] or board.strikes[side]))
        turn.tell(Changed(strikes=given))
        return
    # Strikes that only follow the modifier must go on following it, into a rematch too.
    usual = both(lambda side: lobby.opening_strikes(table, board, side))
    kept = both(
        lambda side: board.strikes[side] if given[side] in (None, usual[side]) else given[side]
    )
    turn.board = board.starting_with(kept)
    full = both(lambda side: given[side] or old.full[side])
    left = both(lambda side: max(0, old.strikes[side] + full[side] - old.full[side]))
    _set_score(turn, standing := replace(old, strikes=left, full=full))
    turn.tell(Changed(after=standing, starting=given))


def _strikes_due(turn: ScriptedTurn, seat: Seat) -> int | None:
    """What a lead's new modifier would have given, if the side started with another number."""
    table, board, side = turn.table, turn.board, seat.side
    due = lobby.opening_strikes(table, board, side)
    gave_them = table.began and table.team(side)[0].id == seat.id and board.strikes[side] is None
    return due if gave_them and due != board.position.standing.full[side] else None


def _drop_undone_adjustments(turn: ScriptedTurn, seat: Seat) -> None:
    """Drops an Adjust that outlived an undo, since a modifier has been set afterwards."""
    board, side = turn.board, seat.side
    reveals, stakes = [*board.round.reveals], board.stakes
    for slot, shown in enumerate(reveals):
        undone = shown.before is None and shown.adjusted[side].modifier is not None
        if undone and board.round.actors[side][slot] == seat.id:
            reveals[slot] = _unadjusted(shown, side)
            if board.phase is Phase.REVEALED and slot == board.round.slot:
                stakes = replace(_unadjusted(stakes, side), revision=stakes.revision + 1)
    turn.board = replace(board, round=replace(board.round, reveals=tuple(reveals)), stakes=stakes)


def _unadjusted(roll: R, side: Side) -> R:
    adjusted = put(roll.adjusted, side, replace(roll.adjusted[side], modifier=None))
    return replace(roll, adjusted=adjusted, stats=put(roll.stats, side, Words()))


def _go_on_at_the_new_pace(turn: ScriptedTurn) -> None:
    stakes = turn.board.stakes
    turn.restart_clock()
    # Agreeing to a pace is not agreeing to what the other duellist gave themselves.
    if turn.table.clock.paused or (turn.table.gm is None and stakes.adjusted != UNADJUSTED):
        turn.board = turn.board.staking(held=True)
    else:
        rounds.roll_if_ready(turn)


def _or(given: int | None, old: int) -> int:
    return old if given is None else given


def _edges(text: str) -> Pair[int | None]:
    if text and text.count("/") != 1:
        raise BadInput("Write edge as one number for each side, like +1/0.")
    return parse_text.for_each_side(text, "Edge", -MOST_EDGE, MOST_EDGE)
