"""Putting numbers right, in the open."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Literal, TypeVar

from engine.errors import BadInput, NotNow
from engine.parsing import parse_text
from engine.scripted import disposition, equipping, gear_edits, rounds, score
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
from engine.scripted.dice_systems import system_of
from engine.scripted.events import Changed
from engine.scripted.options import set_computer
from engine.scripted.ruleset import MOST_EDGE
from engine.scripted.starting_strikes import starting_strikes, with_typed_strikes
from engine.scripted.styles import Style
from engine.sides import SIDES, Pair, Side, both, put
from engine.table import seating
from engine.table.people import Seat, Words
from engine.table.steering import Amend

R = TypeVar("R", Reveal, Stakes)

UNTYPED = "auto"
"""In place of a side's starting strikes, this takes back the number that was typed."""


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
    """The name of the stat that `modifier` or `another_stat` comes from."""
    another_stat: str | None = None
    """What the member rolls while they are without a lost item. Empty takes that back."""

    @property
    def given(self) -> dict[str, object]:
        return {name: value for name, value in super().given.items() if name != "member"}

    @property
    def one_sided(self) -> bool:
        return super().one_sided or (not self.member and self._changes_a_member)

    @property
    def _changes_a_member(self) -> bool:
        return (self.modifier, self.gear, self.another_stat) != (None, None, None)

    def proposal(self, turn: ScriptedTurn) -> str:
        asked = super().proposal(turn)
        if not self.member:
            return asked
        return f"{asked}; member: {parse_text.plain(turn.table.name(self._seat(turn).id))}"

    def apply(self, turn: ScriptedTurn) -> None:
        super().apply(turn)
        # Strikes that are typed as they are now come last, so that nothing moves them again.
        if self.starting_strikes is not None:
            called = system_of(turn.board.ruleset).strikes_name
            _set_starting_strikes(turn, *_read_starting_strikes(self.starting_strikes, called))
        if self._changes_a_member:
            self._set_member(turn)
        if self.strikes is not None or self.edge is not None:
            self._set_score(turn)
        if self.pace:
            turn.board = replace(turn.board, pace=self.pace)
            turn.tell(Changed(pace=self.pace))
        if self.computer:
            set_computer(turn, self.computer)
            turn.tell(Changed(computer=self.computer))
        if (self.pace or self.computer) and turn.board.phase is Phase.REVEALED:
            _go_on_at_the_new_pace(turn)

    def _set_score(self, turn: ScriptedTurn) -> None:
        nothing_revealed = turn.board.round.number == 0
        called = system_of(turn.board.ruleset).strikes_name
        strikes = parse_text.strikes(self.strikes or "", called, least=1 if nothing_revealed else 0)
        if self.edge is not None and (not turn.table.began or turn.board.phase is Phase.CHOOSING):
            raise NotNow("Edge can be set once play has begun, and any open choice is made.")
        if not turn.table.began:
            _set_starting_strikes(turn, strikes)
            return
        for side, left, edge in zip(SIDES, strikes, _edges(self.edge or ""), strict=True):
            if left is not None:
                turn.board = score.with_strikes_now(turn.board, side, left)
            if edge is not None:
                turn.board = score.with_edge(turn.board, side, edge)
        turn.tell(Changed(after=turn.board.position.standing))

    def _set_member(self, turn: ScriptedTurn) -> None:
        before, seat = turn.board, seating.rewrite(turn, self._seat(turn))
        if self.modifier is not None:
            name = self.stat if self.another_stat is None else None
            equipping.set_modifiers(turn, seat, self.modifier, name)
        if self.another_stat is not None:
            item = equipping.set_stand_in(turn, seat, self.another_stat, self.stat or "")
            turn.tell(Changed(seat.id, turn.board.after_disarms(seat.id).modifiers, without=item))
        if self.gear is not None:
            gear_edits.set_gear(turn, seat, self.gear, gives_back=True)
            if Choice(1, "disarm") in turn.board.choices:
                rounds.name_the_foes_gear(turn)
        if self.modifier is not None or self.another_stat is not None:
            _drop_undone_adjustments(turn, seat)
        if self.modifier is not None or self.gear is not None:
            equipping.tell_edits(turn, seat, self.modifier is not None, self.gear is not None)
        score.follow_modifiers(turn, before)

    def _seat(self, turn: ScriptedTurn) -> Seat:
        if self.member:
            return seating.seat_named(turn.table, self.member)
        mine = [seat for seat in turn.table.seats if seat.holder == turn.who]
        if len(mine) != 1:
            raise BadInput("Say whose numbers or gear to change, with the member option.")
        return mine[0]


def _read_starting_strikes(text: str, called: str) -> tuple[Pair[int | None], list[Side]]:
    """The numbers in `7/5`, `7/` or `7/auto`, and the sides whose typed number is taken back."""
    parts = [part.strip() for part in text.lower().split("/")]
    numbers = "/".join("" if part == UNTYPED else part for part in parts)
    for_each_side = parts[0], parts[-1]
    taken_back = [side for side in SIDES if for_each_side[side] == UNTYPED]
    return parse_text.strikes(numbers, called), taken_back


def _set_starting_strikes(
    turn: ScriptedTurn, given: Pair[int | None], untyped: Collection[Side] = ()
) -> None:
    """Sets what each side starts with. In play, a side keeps the damage that it has taken.

    The `untyped` sides go back to what the length, their lead's number or a roll gives them.
    """
    changed = [side for side in SIDES if given[side] is not None or side in untyped]
    if not changed:
        name = system_of(turn.board.ruleset).strikes_name
        raise BadInput(
            f"Write starting {name} as one number for each side, like 7/5, or 5/ for one."
        )
    for side in changed:
        if side in untyped:  # Taken back twice: this scene's number, then an earlier scene's.
            turn.board = with_typed_strikes(turn.board, side, None)
        turn.board = with_typed_strikes(turn.board, side, given[side])
    if not turn.table.began:
        turn.tell(Changed(strikes=given))
        return
    rolls = disposition.roll_where_due(turn)
    due = both(lambda s: starting_strikes(turn.table, turn.board, s) if s in changed else None)
    for side, strikes in zip(SIDES, due, strict=True):
        if strikes is not None:
            turn.board = score.started_with(turn.board, side, strikes)
    turn.tell(Changed(after=turn.board.position.standing, starting=due, rolls=rolls))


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
        turn.board = turn.board.with_stakes(held=True)
    else:
        rounds.roll_if_ready(turn)


def _edges(text: str) -> Pair[int | None]:
    if text and text.count("/") != 1:
        raise BadInput("Write edge as one number for each side, like +1/0.")
    return parse_text.for_each_side(text, "Edge", -MOST_EDGE, MOST_EDGE)
