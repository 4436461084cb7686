"""Turning a conflict into a contest, and a contest into a conflict."""

from dataclasses import dataclass, replace

from engine.errors import NotAllowed, NotNow
from engine.survival import contesting, rounds
from engine.survival.board import (
    Board,
    Phase,
    SurvivalCommand,
    SurvivalTurn,
    begin_undo_step,
    expect_no_undone_round,
)
from engine.survival.events import Switched
from engine.survival.terms import StruggleKind
from engine.table.turn import Role

_ONLY_PLAYERS = "Only a player character who is still in the struggle may ask for a switch."


def why_not_drawn_out(board: Board) -> str | None:
    """The reason that nobody may draw this contest out, if there is one."""
    if board.decided:
        return "A contest cannot be drawn out once it has been decided, even after an undo."
    if board.position.phase is not Phase.CONTEST:
        return "This is a conflict already."
    if board.drawn_out:
        return "A contest can be drawn out only once, and this one has been."
    return None


def is_trained(board: Board, seat: int) -> bool:
    """Whether a member may draw a contest out: in combat, or with a field and a skill in it."""
    field = board.fighters[seat].field_in_use
    return board.terms.kind is StruggleKind.COMBAT or bool(field and field.skills)


@dataclass(frozen=True)
class MakeContest(SurvivalCommand):
    by = Role.PLAYER

    @classmethod
    def check(cls, turn: SurvivalTurn) -> None:
        contesting.own_player_characters(turn, _ONLY_PLAYERS)
        if turn.board.in_contest:
            raise NotNow("This is a contest already.")
        expect_no_undone_round(turn)

    def apply(self, turn: SurvivalTurn) -> None:
        self.check(turn)
        seat = contesting.own_player_characters(turn, _ONLY_PLAYERS)[0]
        begin_undo_step(turn, "switch")
        turn.announce(Switched("contest", seat.id))
        contesting.open_contest(turn)


@dataclass(frozen=True)
class DrawOut(SurvivalCommand):
    by = Role.PLAYER

    def apply(self, turn: SurvivalTurn) -> None:
        seats = contesting.own_player_characters(turn, _ONLY_PLAYERS)
        if reason := why_not_drawn_out(turn.board):
            raise NotNow(reason)
        seat = next((seat for seat in seats if is_trained(turn.board, seat.id)), None)
        if seat is None:
            raise NotAllowed(
                "To draw this out, your character must be using a fitting field, and have a "
                "skill in it. A sheet lists skills in brackets: chess +3 (openings)."
            )
        turn.board = replace(turn.board, drawn_out=True, steps=())
        turn.announce(Switched("conflict", seat.id))
        rounds.open_conflict(turn)
