"""The course of a contest at the table: rolls, the loser's damage, and their fate."""

from dataclasses import dataclass, replace

from engine.dice import Dice
from engine.errors import NotAllowed, NotNow
from engine.sides import Side, both, other, put
from engine.survival import contest, defeat, narration
from engine.survival.board import (
    Board,
    Phase,
    SurvivalCommand,
    SurvivalTurn,
    begin_undo_step,
    members,
    set_conditions,
    set_fighter,
    standing,
    update_position,
)
from engine.survival.breakdown import total
from engine.survival.character import Ability
from engine.survival.clash import Participant
from engine.survival.contest import Targets
from engine.survival.defeat import DefeatDamage
from engine.survival.events import Changed, Contested
from engine.survival.rulebook import DIFFICULTY
from engine.survival.terms import StruggleKind
from engine.table.people import Seat
from engine.table.state import Ending, Table
from engine.table.turn import Role

UNDECIDABLE = "No pair of rolls could decide it. It needs another difficulty."
"""The reason that is given in place of the targets, where a foe is hidden."""


def creatures(present: tuple[Participant, ...], side: Side) -> tuple[Participant, ...]:
    """The members of a side who roll in a contest: all but an obstacle."""
    return tuple(m for m in present if m.numbers.side == side and not m.numbers.body.obstacle)


def targets_of(present: tuple[Participant, ...]) -> Targets:
    def target(side: Side) -> int | None:
        each = [total(m.numbers.contest + m.wounds) for m in creatures(present, side)]
        return contest.team_target(each) if each else None

    return both(target)


def targets(table: Table, board: Board) -> Targets:
    """Each side's target, were the contest rolled now. An obstacle has none."""
    return targets_of(members(table, board))


def without_a_score(table: Table, board: Board) -> tuple[Seat, ...]:
    """The seats that would roll a contest on an ability that nobody has given them."""
    if not board.terms.needs_scores:
        return ()
    present = ((seat, board.fighters[seat.id]) for seat in standing(table, board))
    ability = board.terms.ability
    return tuple(seat for seat, each in present if not (each.obstacle or each.score(ability)))


def why_not_rolled(table: Table, board: Board) -> str | None:
    """What the Guide must put right before a contest can be rolled."""
    if missing := without_a_score(table, board):
        return (
            f"Nobody has given {table.name(missing[0].id)}’s {board.terms.ability}, which the "
            "contest is rolled on. The Guide gives it with Give scores, on the newest card."
        )
    stuck = contest.deadlock(targets(table, board))
    return UNDECIDABLE if stuck and table.hidden else stuck


def player_characters(table: Table, board: Board) -> tuple[Seat, ...]:
    return tuple(seat for seat in standing(table, board) if not seat.npc)


def own_player_characters(turn: SurvivalTurn, refusal: str) -> tuple[Seat, ...]:
    """The actor's player characters who are still in the struggle."""
    seats = tuple(s for s in player_characters(turn.table, turn.board) if s.id in turn.my_seats)
    if not seats:
        raise NotAllowed(refusal)
    return seats


def open_contest(turn: SurvivalTurn) -> None:
    turn.board = replace(turn.board, ready=(None, None))
    update_position(turn, phase=Phase.CONTEST)
    turn.next_prompt()


def throw(
    present: tuple[Participant, ...], rolled: int, to_the_end: bool, weapons: bool, dice: Dice
) -> Contested:
    pairs = contest.roll_pairs(targets_of(present), dice, rolled, to_the_end)
    event = Contested(present, rolled, pairs, weapons, None)
    won = winner(event)
    if won is None or not weapons or not (losers := creatures(present, other(won))):
        return event
    winners = tuple(member for member in present if member.numbers.side == won)
    return replace(event, beating=defeat.beat(winners, losers, dice))


def winner(event: Contested) -> Side | None:
    return contest.winner(targets_of(event.members), event.pairs[-1])


def roll(turn: SurvivalTurn, to_the_end: bool) -> None:
    terms, position = turn.board.terms, turn.board.position
    present = members(turn.table, turn.board)
    begin_undo_step(turn, "rolls")
    narration.reveal(turn)
    event = throw(present, position.pairs, to_the_end, terms.weapons, turn.dice)
    turn.tell(event)
    update_position(turn, pairs=position.pairs + len(event.pairs))
    won = winner(event)
    if won is None:
        open_contest(turn)
        return
    turn.board = replace(turn.board, decided=True)
    update_position(turn, elapsed=position.elapsed + terms.takes)
    if event.beating:
        suffer(turn, event.beating)
    losers = tuple(member.seat for member in creatures(present, other(won)))
    if losers and (terms.kind is StruggleKind.COMBAT or terms.weapons):
        update_position(turn, phase=Phase.FATE, losers=losers)
        turn.next_prompt()
    else:
        turn.end(Ending("played", won))


def suffer(turn: SurvivalTurn, beating: DefeatDamage) -> None:
    set_conditions(turn, {harm.seat: harm.after for harm in beating.harms})


def _expect_a_contest(turn: SurvivalTurn) -> None:
    if turn.board.position.phase is not Phase.CONTEST:
        raise NotNow("No contest is waiting to be rolled.")


def waiting(table: Table, board: Board) -> tuple[int, ...]:
    """The seats that a contest waits for: the players', who may want to draw it out."""
    return tuple(s.id for s in player_characters(table, board) if not board.ready[s.side])


@dataclass(frozen=True)
class RollContest(SurvivalCommand):
    """Rolls for the Guide. Otherwise it takes a player from each side that has any."""

    by = Role.GM | Role.PLAYER
    to_the_end: bool = False

    def apply(self, turn: SurvivalTurn) -> None:
        _expect_a_contest(turn)
        if reason := why_not_rolled(turn.table, turn.board):
            raise NotNow(reason)
        if turn.is_gm:
            roll(turn, self.to_the_end)
            return
        side = own_player_characters(
            turn, "Only the Guide, or someone still in the contest, can roll."
        )[0].side
        ready = put(turn.board.ready, side, "to the end" if self.to_the_end else "once")
        turn.board = replace(turn.board, ready=ready)
        if not waiting(turn.table, turn.board):
            roll(turn, "once" not in ready)


@dataclass(frozen=True)
class PickMajor(SurvivalCommand):
    """Picks which of agility and endurance is the major contributor, in combat."""

    by = Role.PLAYER
    ability: Ability

    def apply(self, turn: SurvivalTurn) -> None:
        _expect_a_contest(turn)
        usable = self.ability in (Ability.AGILITY, Ability.ENDURANCE)
        if not (usable and turn.board.terms.player_picks_major):
            raise NotNow("The pick is between agility and endurance, and only in combat.")
        for seat in standing(turn.table, turn.board):
            if seat.id in turn.my_seats:
                set_fighter(
                    turn, seat.id, replace(turn.board.fighters[seat.id], major=self.ability)
                )


def break_deadlock(turn: SurvivalTurn) -> None:
    """The Guide's default move: the nearest difficulty that can decide it."""
    board, now = turn.board, DIFFICULTY[turn.board.terms.difficulty]
    for difficulty in sorted(DIFFICULTY, key=lambda each: abs(DIFFICULTY[each] - now)):
        tried = replace(board, terms=board.terms.choosing(difficulty=difficulty))
        if not contest.deadlock(targets(turn.table, tried)):
            turn.board = tried
            turn.announce(Changed((("difficulty", difficulty.value),)))
            open_contest(turn)
            return
    turn.end(Ending("expired"))
