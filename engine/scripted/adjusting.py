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
from engine.scripted.ruleset import MOST_EDGE
from engine.sides import SIDES, Pair, Side, other, put
from engine.table.state import Table, Who, Words
from engine.table.turn import Role

_STAT_AND_NUMBER = re.compile(r"(.*?)[ :]*([+-]? ?\d+)")
_NUMBER_AND_STAT = re.compile(r"([+-]? ?\d+) (\D+)")


@dataclass(frozen=True)
class AskedNumbers:
    """What an actor asks to roll with, as typed. None leaves a thing as it is."""

    modifier: str | None = None
    """Empty takes back what was proposed."""
    stat: str = ""
    gear: tuple[int, ...] | None = None


def stat_and_number(text: str) -> tuple[str, str]:
    """The two parts of `Deception +4`, `+4 Deception` or `+4`."""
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
    """Whether a description can come with numbers."""
    if table.fixture or board.even or board.phase is not Phase.REVEALED:
        return False
    return board.rolls(side) and (who == table.gm or not board.dice_seen)


def propose(turn: ScriptedTurn, side: Side, numbers: AskedNumbers) -> None:
    """Proposes numbers. Any that change the roll wait for the GM; a duellist's own do not."""
    board, stakes = turn.board, turn.board.stakes
    asked = old = stakes.proposed[side] or Suggestion()
    if numbers.modifier is not None:
        modifier = parse_text.modifier(numbers.modifier) if numbers.modifier.strip() else None
        asked = replace(asked, modifier=modifier, stat=stat_name(turn, numbers.stat))
    if numbers.gear is not None:
        asked = replace(asked, gear=numbers.gear)
    if asked == old:
        return
    if not may_propose(turn.table, board, side, turn.who):
        seen = board.phase is Phase.REVEALED and board.dice_seen
        raise NotNow(
            "An undo has shown these dice, so only Adjust changes the numbers now."
            if seen
            else "No other numbers can be proposed here."
        )
    asked = replace(asked, revision=stakes.revision + 1)
    waiting = replace(stakes, proposed=put(stakes.proposed, side, asked))
    accepted, slot = waiting.accepting(side), board.round.slot
    moves = {board.move(slot, side, each.adjusted[side]) for each in (stakes, accepted)}
    if len(moves) == 1:
        turn.board = replace(board, stakes=accepted)
    else:
        _revise(turn, side, accepted if turn.is_gm or turn.table.gm is None else waiting)


def _revise(turn: ScriptedTurn, side: Side, stakes: Stakes) -> None:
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
    """Names where the new modifier comes from."""
    gear: Pair[tuple[int, ...] | None] = (None, None)
    """The items that apply."""
    helped: Pair[bool | None] = (None, None)
    """False strikes a side's Help, and True lets it count again."""

    @classmethod
    def check(cls, turn: ScriptedTurn) -> None:
        expect_a_roll(turn)

    def apply(self, turn: ScriptedTurn) -> None:
        expect_a_roll(turn)
        waited_for_gm = turn.wait.gm
        for side in SIDES:
            given = self.modifiers[side], self.edges[side], self.gear[side], self.helped[side]
            if any(each is not None for each in given):
                if not turn.is_gm and turn.table.side_of(turn.who) != side:
                    raise NotAllowed("In a duel you adjust only your own roll.")
                self._adjust(turn, side)
        if waited_for_gm and not turn.wait.gm:
            # The proposal is settled, and the GM may have more to adjust before tapping Roll.
            turn.board = turn.board.staking(held=True)

    def _adjust(self, turn: ScriptedTurn, side: Side) -> None:
        stakes, text = turn.board.stakes, self.modifiers[side]
        if text is not None or self.gear[side] is not None:
            stakes = stakes.accepting(side)
        adjusted, stat = self._beside_the_modifier(stakes.adjusted[side], side), stakes.stats[side]
        if adjusted.helper is not None and turn.board.round.helped_elsewhere(side):
            raise NotNow("That side has since had its Help for this round, so this stays struck.")
        if text is not None:
            usual = rounds.usual_modifier(turn.table, turn.board, side)
            modifier = parse_text.modifier(text) if text.strip() else usual
            if self.stat or modifier != adjusted.instead_of(usual):
                adjusted, stat = replace(adjusted, modifier=modifier), stat_name(turn, self.stat)
        stakes = replace(
            stakes,
            adjusted=put(stakes.adjusted, side, adjusted),
            stats=put(stakes.stats, side, stat),
        )
        if stakes != turn.board.stakes:
            _revise(turn, side, stakes)

    def _beside_the_modifier(self, adjusted: Adjustment, side: Side) -> Adjustment:
        edge, gear, helped = self.edges[side], self.gear[side], self.helped[side]
        if edge is not None:
            edge = parse_text.within(edge, "Edge", -MOST_EDGE, MOST_EDGE)
            adjusted = replace(adjusted, edge=edge)
        if gear is not None:
            adjusted = replace(adjusted, gear=gear)
        if helped is not None and adjusted.help:
            adjusted = replace(adjusted, help=replace(adjusted.help, struck=not helped))
        return adjusted
