"""What Feint asks where a sheet does not say: which field applies, and a contest's score."""

from dataclasses import dataclass, replace

from engine import limits
from engine.errors import NotAllowed, NotNow, Stale
from engine.parsing import parse_text
from engine.survival import contesting, equipment
from engine.survival.board import (
    Board,
    Phase,
    SurvivalCommand,
    SurvivalTurn,
    set_fighter,
    standing,
)
from engine.survival.character import Ability
from engine.survival.events import Changed, OddsAsked
from engine.table.people import Seat
from engine.table.state import Stage, Table
from engine.table.turn import Role


def without_a_field(table: Table, board: Board) -> tuple[Seat, ...]:
    """The seats for which nobody has said which field applies."""
    seats = standing(table, board)
    return tuple(seat for seat in seats if board.fighters[seat.id].loadout.field_unanswered)


def given_scores(table: Table, board: Board) -> dict[int, int]:
    """The scores that the Guide has given in the contest's ability, by seat."""
    scores = {seat.id: board.fighters[seat.id].scores for seat in standing(table, board)}
    ability = board.terms.ability
    return {seat: given[ability] for seat, given in scores.items() if ability in given}


@dataclass(frozen=True)
class PickField(SurvivalCommand):
    """Answers which field applies: the Guide for anyone, and a player for their own character."""

    by = Role.GM | Role.PLAYER
    stages = (Stage.LOBBY, Stage.PLAYING)
    seat: int
    field: str

    def apply(self, turn: SurvivalTurn) -> None:
        seat = turn.table.seat(self.seat)
        if not (turn.is_gm or seat.id in turn.my_seats):
            whose = "the Guide" if seat.npc else "their player or the Guide"
            raise NotAllowed(f"That is for {whose} to say.")
        if seat not in without_a_field(turn.table, turn.board):
            raise Stale("That has been answered. The Guide can still change it.")
        fighter = equipment.equipped(turn.board.fighters[seat.id], self.field, None)
        set_fighter(turn, seat.id, fighter)
        if turn.table.began:
            turn.tell(Changed((("field", f"{fighter.field_level:+}"),), seat.id))


@dataclass(frozen=True)
class AskForOdds(SurvivalCommand):
    """Calls the Guide to give the scores without which a contest has no odds."""

    by = Role.PLAYER

    def apply(self, turn: SurvivalTurn) -> None:
        seat = contesting.own_player_characters(turn, "Only a player character can ask for that.")[
            0
        ]
        if turn.board.scores_asked or not contesting.without_a_score(turn.table, turn.board):
            return
        turn.board = replace(turn.board, scores_asked=True)
        turn.announce(OddsAsked(seat.id))
        turn.ping([turn.table.host])


@dataclass(frozen=True)
class GiveScores(SurvivalCommand):
    """The scores on which these seats roll a contest, as typed. No sheet is changed."""

    by = Role.GM
    stages = (Stage.LOBBY, Stage.PLAYING)
    ability: Ability
    scores: tuple[tuple[int, str], ...] = ()

    def apply(self, turn: SurvivalTurn) -> None:
        if turn.board.position.phase is Phase.FATE:
            raise NotNow("That contest is decided.")
        for seat, typed in self.scores:
            what = f"{turn.table.name(seat)}’s {self.ability}"
            score = parse_text.number(typed, what, 1, limits.ABILITY)
            fighter = turn.board.fighters[seat]
            if fighter.scores.get(self.ability) == score:
                continue
            set_fighter(turn, seat, replace(fighter, scores=fighter.scores | {self.ability: score}))
            if turn.table.began:
                turn.announce(Changed(((self.ability.value, f"{score}"),), seat))
        if not contesting.without_a_score(turn.table, turn.board):
            turn.board = replace(turn.board, scores_asked=False)
        if turn.table.began and turn.board.in_contest:
            contesting.open_contest(turn)
