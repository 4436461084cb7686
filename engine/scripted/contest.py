"""The contest of one roll, and the bridge between it and the scripted conflict."""

import itertools
from dataclasses import dataclass, replace

from engine.dice import Dice
from engine.errors import NotAllowed, NotNow
from engine.scripted import rounds
from engine.scripted.board import Board, Phase, ScriptedCommand, ScriptedTurn, Stakes
from engine.scripted.dice_systems import system_of
from engine.scripted.events import Contested, Switched
from engine.scripted.rolls import Roll
from engine.scripted.ruleset import Ruleset
from engine.sides import Pair, Side, both
from engine.table.state import Ending, Table
from engine.table.turn import Role


def added_strikes(board: Board) -> Pair[int]:
    """What each side adds to a contest: its remaining strikes, if that settles a conflict."""
    return board.position.standing.strikes if board.contest.settles else (0, 0)


def modifiers_and_edges(table: Table, board: Board) -> tuple[Pair[int], Pair[int]]:
    """The modifiers and edges that the two leads roll a contest with."""
    adjusted, added = board.stakes.adjusted, added_strikes(board)
    usual = both(lambda side: board.after_disarms(table.lead(side).id).modifier())
    modifiers = both(lambda side: adjusted[side].modifier_or(usual[side]) + added[side])
    return modifiers, both(lambda side: adjusted[side].edge)


def unready_sides(table: Table, board: Board) -> tuple[Side, ...]:
    """The sides that a contest waits for: the players', who may want to draw it out."""
    return tuple(side for side in rounds.unready_sides(board) if not table.lead(side).npc)


def throw(
    ruleset: Ruleset, dice: Dice, modifiers: Pair[int], edges: Pair[int]
) -> tuple[Pair[Roll], ...]:
    """Opposed rolls, thrown again on a tie."""
    system = system_of(ruleset)
    throws: list[Pair[Roll]] = []
    for attempt in itertools.count():
        first = system.throw(dice, "contest", 0, attempt, edges[0], modifiers[0])
        second = system.throw(dice, "contest", 1, attempt, edges[1], modifiers[1])
        if not (first.faces or second.faces):
            # Two pools with no dice would tie for ever.
            return throw(ruleset, dice, (modifiers[0] + 1, modifiers[1] + 1), edges)
        throws.append((first, second))
        if first.total != second.total:
            break
    return tuple(throws)


def winner(throws: tuple[Pair[Roll], ...]) -> Side:
    first, second = throws[-1]
    return 0 if first.total > second.total else 1


def roll(turn: ScriptedTurn) -> None:
    table, board = turn.table, turn.board
    turn.new_card()
    rounds.tell_words(turn)
    throws = throw(board.ruleset, turn.dice, *modifiers_and_edges(table, board))
    leads = both(lambda side: table.lead(side).id)
    turn.tell(Contested(leads, added_strikes(board), throws))
    turn.board = replace(
        board,
        contest=replace(board.contest, rolled=True, card=turn.table.card),
        stakes=Stakes(board.stakes.adjusted, board.stakes.stats, board.stakes.intents),
    )
    turn.end(Ending("played", winner(throws)))


def may_draw_out(board: Board) -> bool:
    contest = board.contest
    final = contest.rolled or contest.settles or contest.breaks_a_deadlock
    return board.phase is Phase.CONTEST and not final


def _expect_a_player(turn: ScriptedTurn) -> None:
    if all(turn.table.seat(seat).npc for seat in turn.my_seats):
        raise NotAllowed("Only a player character may ask for a switch.")


@dataclass(frozen=True)
class DrawOut(ScriptedCommand):
    """Turns a contest into a scripted conflict, before it is rolled."""

    by = Role.PLAYER

    def apply(self, turn: ScriptedTurn) -> None:
        _expect_a_player(turn)
        if turn.board.contest.breaks_a_deadlock:
            raise NotNow("After so many draws, one roll decides this duel.")
        if not may_draw_out(turn.board):
            raise NotNow("A contest can be drawn out only once, and only before it is rolled.")
        turn.board = replace(turn.board, stakes=Stakes())
        turn.announce(Switched("conflict"))
        rounds.open_scripting(turn)


@dataclass(frozen=True)
class Settle(ScriptedCommand):
    """Settles the conflict by one contest, each side adding its remaining strikes."""

    stored_as = "Settle"
    by = Role.PLAYER

    def proposal(self, turn: ScriptedTurn) -> str:
        strikes = system_of(turn.board.ruleset).strikes_name
        return f"settle this by one contest, each side adding its remaining {strikes}"

    def apply(self, turn: ScriptedTurn) -> None:
        _expect_a_player(turn)
        if turn.board.phase is Phase.CONTEST:
            raise NotNow("This is a contest already.")
        if turn.board.phase is Phase.SPENDING:
            raise NotNow("A roll waits for Spend or Keep. Finish it first.")
        turn.accept_terms(turn.table.players)
        rounds.keep_stakes_for_later(turn)
        contest = replace(turn.board.contest, settles=turn.board.phase)
        turn.board = replace(turn.board, phase=Phase.CONTEST, contest=contest, stakes=Stakes())
        turn.announce(Switched("contest"))
        turn.next_prompt()
