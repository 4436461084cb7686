"""What becomes of a side that has lost a contest."""

from dataclasses import dataclass

from engine.errors import BadInput, NotAllowed, NotNow
from engine.sides import Side, other
from engine.survival import defeat
from engine.survival.board import (
    Board,
    Phase,
    SurvivalCommand,
    SurvivalTurn,
    begin_undo_step,
    members,
)
from engine.survival.character import Out
from engine.survival.clash import Participant
from engine.survival.contesting import suffer
from engine.survival.defeat import Fate
from engine.survival.events import FateChosen, Killing
from engine.table.state import Ending, Table
from engine.table.turn import Role


def _losing_side(table: Table, board: Board) -> Side:
    return table.seat(board.position.losers[0]).side


def losing_seats(table: Table, board: Board) -> tuple[int, ...]:
    """The seats that a fate falls on: the whole losing side, but for anyone who got away."""
    return tuple(
        seat.id
        for seat in table.in_turn_order(_losing_side(table, board))
        if board.position.conditions[seat.id].out is not Out.LEFT
        and not board.fighters[seat.id].obstacle
    )


def _conscious(table: Table, board: Board) -> tuple[int, ...]:
    now, down = board.position.conditions, (Out.UNCONSCIOUS, Out.DYING)
    return tuple(seat for seat in losing_seats(table, board) if now[seat].out not in down)


def _why_not_routed(table: Table, board: Board) -> str | None:
    if not all(table.seat(seat).npc for seat in losing_seats(table, board)):
        return "A player character is never routed."
    return None if _conscious(table, board) else "Only the conscious can be routed."


def fates(table: Table, board: Board) -> tuple[Fate, ...]:
    """The fates that the Guide may pick from."""
    return tuple(f for f in Fate if f is not Fate.ROUTED or not _why_not_routed(table, board))


def killing_attacks(table: Table, board: Board) -> dict[tuple[int, int], str]:
    """The damage of each attack form of each victor, by their seat and its place in their list."""
    return {
        (member.seat, number): form
        for member in members(table, board)
        if member.numbers.side != _losing_side(table, board)
        for number, form in enumerate(defeat.forms_of(member))
    }


@dataclass(frozen=True)
class ChooseFate(SurvivalCommand):
    """Picks the losers' fate. That ends the struggle, so nobody takes a second killing attack."""

    by = Role.GM
    fate: Fate
    attack: tuple[int, int] | None = None
    """The killing attack on those who are left for dead: a key of `killing_attacks`."""
    victims: tuple[int, ...] = ()
    """The seats that take the killing attack. With none named, every loser does."""

    @classmethod
    def check(cls, turn: SurvivalTurn) -> None:
        if turn.board.position.phase is not Phase.FATE:
            raise NotNow("Nobody’s fate is waiting to be picked.")

    def apply(self, turn: SurvivalTurn) -> None:
        table, board = turn.table, turn.board
        self.check(turn)
        whole = seats = losing_seats(table, board)
        if self.fate is Fate.ROUTED:
            if reason := _why_not_routed(table, board):
                raise NotAllowed(reason)
            seats = _conscious(table, board)
        killings = () if self.attack is None else self._kill(turn, self.attack, whole)
        begin_undo_step(turn, "fate")
        fallen = tuple(seat for seat in whole if seat not in seats)
        first = next((k for k in killings if k.victim.seat == board.position.losers[0]), None)
        turn.tell(
            FateChosen(self.fate, seats, first, tuple(k for k in killings if k != first), fallen)
        )
        for killing in killings:
            suffer(turn, killing.beating)
        turn.end(Ending("played", other(_losing_side(table, board))))

    def _kill(
        self, turn: SurvivalTurn, attack: tuple[int, int], losers: tuple[int, ...]
    ) -> tuple[Killing, ...]:
        table, board = turn.table, turn.board
        form = killing_attacks(table, board).get(attack)
        if self.fate is not Fate.LEFT_FOR_DEAD or form is None or {*self.victims} - {*losers}:
            raise BadInput("A killing attack is a victor’s, on a loser who is left for dead.")
        victims = (
            Participant(board.numbers(table.seat(seat)), board.position.conditions[seat])
            for seat in losers
            if seat in (self.victims or losers)
        )
        first = board.position.losers[0]
        return tuple(
            Killing(attack[0], form, each, defeat.kill(form, each, turn.dice, each.seat == first))
            for each in victims
        )
