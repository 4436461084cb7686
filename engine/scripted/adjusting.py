"""The numbers of one roll: what an actor proposes, and the GM's call."""

import re
from dataclasses import dataclass, replace

from engine import limits
from engine.errors import BadInput, NotAllowed, NotNow
from engine.parsing import parse_text
from engine.scripted import rounds
from engine.scripted.board import (
    Adjustment,
    Board,
    Phase,
    ScriptedCommand,
    ScriptedTurn,
    Stakes,
    Suggestion,
)
from engine.scripted.dice_systems import system_of
from engine.scripted.exchange import cells
from engine.scripted.moves import is_versus, move_of
from engine.scripted.ruleset import MOST_EDGE, Test
from engine.sides import SIDES, Pair, Side, both, other, put
from engine.table.people import Who, Words
from engine.table.state import Table
from engine.table.turn import Role

_STAT_AND_NUMBER = re.compile(r"(.*?)[ :]*([+-]? ?\d+(?: ?(?:d6?|dice))?)", re.IGNORECASE)
_NUMBER_AND_STAT = re.compile(r"([+-]? ?\d+) (\D+)")


@dataclass(frozen=True)
class AskedNumbers:
    """What an actor asks to roll with, as typed. None leaves a thing as it is."""

    modifier: str | None = None
    """The number as typed. Empty text takes back what was proposed."""
    stat: str = ""
    gear: tuple[int, ...] | None = None
    struck_lenders: tuple[int, ...] = ()
    """The seats whose assumed help the actor does without."""


def stat_and_number(text: str) -> tuple[str, str]:
    """The two parts of `Deception +4`, `+4 Deception`, `+4` or `Hunter 4d6`."""
    text = parse_text.plain(text)
    if match := _STAT_AND_NUMBER.fullmatch(text):
        return match[1], match[2]
    if match := _NUMBER_AND_STAT.fullmatch(text):
        return match[2], match[1]
    if text:
        raise BadInput(f"Give its number too, like {parse_text.quoted(text[:20] + ' +4')}.")
    return "", ""


def stat_name(turn: ScriptedTurn, text: str) -> Words:
    name = parse_text.line(text, "A stat’s name", limits.MEANS)
    return Words(name, turn.me) if name else Words()


def expect_a_roll(turn: ScriptedTurn) -> None:
    if turn.board.phase not in (Phase.REVEALED, Phase.CONTEST):
        raise NotNow("No exchange is waiting to be rolled.")


def may_propose(table: Table, board: Board, side: Side, who: Who | None) -> bool:
    """Whether this person's description of a side's action can come with numbers."""
    if table.fixture or board.even or board.phase is not Phase.REVEALED:
        return False
    return board.rolls(side) and (who == table.gm or not board.dice_seen)


def may_be_versus(board: Board) -> bool:
    """Whether the exchange that is shown has two lone rolls, which can be made a contest."""
    if board.phase is not Phase.REVEALED or not system_of(board.ruleset).has_obstacles:
        return False
    return all(cell.test is Test.ROLL for cell in cells(board.ruleset, board.round.shown.actions))


def _expect_to_propose(turn: ScriptedTurn, side: Side) -> None:
    board = turn.board
    if not may_propose(turn.table, board, side, turn.who):
        seen = board.phase is Phase.REVEALED and board.dice_seen
        raise NotNow(
            "An undo has shown these dice, so only Adjust changes the numbers now."
            if seen
            else "No other numbers can be proposed here."
        )


def _strike_lenders(turn: ScriptedTurn, side: Side, seats: tuple[int, ...]) -> None:
    """Takes some assumed help off an actor's own roll. It only costs them, so it needs no GM."""
    stakes, old = turn.board.stakes, turn.board.stakes.adjusted[side]
    if not set(seats) <= set(old.struck_lenders):
        _expect_to_propose(turn, side)
        adjusted = replace(old, struck_lenders=tuple(sorted({*old.struck_lenders, *seats})))
        turn.board = turn.board.with_stakes(adjusted=put(stakes.adjusted, side, adjusted))


def propose(turn: ScriptedTurn, side: Side, numbers: AskedNumbers) -> None:
    """Proposes numbers for a roll. Those that change it wait for the GM, if there is one."""
    _strike_lenders(turn, side, numbers.struck_lenders)
    read_number = system_of(turn.board.ruleset).read_number
    board, stakes = turn.board, turn.board.stakes
    asked = old = stakes.proposed[side] or Suggestion()
    if numbers.modifier is not None:
        modifier = read_number(numbers.modifier) if numbers.modifier.strip() else None
        asked = replace(asked, modifier=modifier, stat=stat_name(turn, numbers.stat))
    if numbers.gear is not None:
        asked = replace(asked, gear=numbers.gear)
    if asked == old:
        return
    _expect_to_propose(turn, side)
    asked = replace(asked, revision=stakes.revision + 1)
    waiting = replace(stakes, proposed=put(stakes.proposed, side, asked))
    accepted, slot = waiting.accepting(side), board.round.slot
    moves = {
        move_of(turn.table, board, slot, side, each.adjusted[side]) for each in (stakes, accepted)
    }
    if len(moves) == 1:
        turn.board = replace(board, stakes=accepted)
    else:
        _revise(turn, side, accepted if turn.is_gm or turn.table.gm is None else waiting)


def _revise(turn: ScriptedTurn, side: Side, stakes: Stakes) -> None:
    """Puts changed stakes on the board. In a duel, the other side must agree again."""
    turn.board = replace(turn.board, stakes=replace(stakes, revision=stakes.revision + 1))
    if turn.table.gm is None and stakes.ready[other(side)]:
        # Only then does the clock restart, or adjusting could put a deadline off for good.
        rounds.set_ready(turn, other(side), ready=False)
        turn.restart_clock()


@dataclass(frozen=True)
class Adjust(ScriptedCommand):
    """Sets the numbers for this roll alone, as typed. None leaves a thing as it is."""

    by = Role.GM | Role.DUELLIST
    changes_terms = True
    modifiers: Pair[str | None] = (None, None)
    edges: Pair[int | None] = (None, None)
    stat: str = ""
    """The name of the stat that the new modifier comes from."""
    gear: Pair[tuple[int, ...] | None] = (None, None)
    """The items that apply to each side's roll."""
    helped: Pair[bool | None] = (None, None)
    """False strikes a side's Help, and True lets it count again."""
    struck_lenders: Pair[tuple[int, ...] | None] = (None, None)
    """The seats whose assumed help does not count."""
    versus: bool | None = None
    """Whether two lone rolls are made a contest."""

    @classmethod
    def check(cls, turn: ScriptedTurn) -> None:
        expect_a_roll(turn)

    def apply(self, turn: ScriptedTurn) -> None:
        expect_a_roll(turn)
        waited_for_gm = turn.wait.gm
        for side in SIDES:
            given = self.modifiers[side], self.edges[side], self.gear[side], self.helped[side]
            if any(each is not None for each in (*given, self.struck_lenders[side])):
                if not turn.is_gm and turn.table.side_of(turn.who) != side:
                    raise NotAllowed("In a duel you adjust only your own roll.")
                self._adjust(turn, side)
        if self.versus is not None:
            _set_versus(turn, self.versus)
        if waited_for_gm and not turn.wait.gm:
            # The proposal is settled, and the GM may have more to adjust before tapping Roll.
            turn.board = turn.board.with_stakes(held=True)

    def _adjust(self, turn: ScriptedTurn, side: Side) -> None:
        stakes, text = turn.board.stakes, self.modifiers[side]
        if text is not None or self.gear[side] is not None:
            stakes = stakes.accepting(side)
        adjusted, stat = (
            self._with_edge_gear_and_help(stakes.adjusted[side], side),
            stakes.stats[side],
        )
        if adjusted.helper is not None and turn.board.round.helped_elsewhere(side):
            raise NotNow("That side has since had its Help for this round, so this stays struck.")
        if text is not None:
            usual = rounds.usual_modifier(turn.table, turn.board, side)
            modifier = system_of(turn.board.ruleset).read_number(text) if text.strip() else usual
            if self.stat or modifier != adjusted.modifier_or(usual):
                adjusted, stat = replace(adjusted, modifier=modifier), stat_name(turn, self.stat)
        stakes = replace(
            stakes,
            adjusted=put(stakes.adjusted, side, adjusted),
            stats=put(stakes.stats, side, stat),
        )
        if stakes != turn.board.stakes:
            _revise(turn, side, stakes)

    def _with_edge_gear_and_help(self, adjusted: Adjustment, side: Side) -> Adjustment:
        edge, gear, helped = self.edges[side], self.gear[side], self.helped[side]
        if edge is not None:
            edge = parse_text.within(edge, "Edge", -MOST_EDGE, MOST_EDGE)
            adjusted = replace(adjusted, edge=edge)
        if gear is not None:
            adjusted = replace(adjusted, gear=gear)
        if helped is not None and adjusted.help:
            adjusted = replace(adjusted, help=replace(adjusted.help, struck=not helped))
        if (struck := self.struck_lenders[side]) is not None:
            adjusted = replace(adjusted, struck_lenders=struck)
        return adjusted


def _set_versus(turn: ScriptedTurn, versus: bool) -> None:
    """Makes two lone rolls a contest, or lone rolls again."""
    stakes = turn.board.stakes
    if versus == is_versus(turn.board):
        return
    if not may_be_versus(turn.board):
        raise NotNow("Only two independent rolls can be made a versus test.")
    # It is kept with the asker's own numbers, so that a duellist's silence does not agree to it.
    asker = turn.table.side_of(turn.who) or 0
    adjusted = both(lambda s: replace(stakes.adjusted[s], versus=versus and s == asker))
    _revise(turn, asker, replace(stakes, adjusted=adjusted))
