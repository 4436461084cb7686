"""Between a reveal and its roll: Describe, Pass, Adjust and Roll."""

from dataclasses import dataclass, replace

from engine import limits
from engine.errors import NotAllowed, NotNow, Stale
from engine.parsing import parse_text
from engine.scripted import contest, rounds
from engine.scripted.board import Adjustment, Board, Pace, Phase, ScriptedCommand, ScriptedTurn
from engine.scripted.ruleset import MOST_EDGE
from engine.sides import SIDES, Pair, Side, other, put
from engine.table.state import Table, Words
from engine.table.turn import Role


def roller(table: Table, board: Board, side: Side) -> int:
    """The seat that rolls for a side. In a contest it is the lead."""
    return table.lead(side).id if board.phase is Phase.CONTEST else board.actor(side)


def usual_modifier(table: Table, board: Board, side: Side) -> int:
    """What a side rolls with if it is not adjusted, before gear and strikes."""
    shown = None if board.phase is Phase.CONTEST else board.round.shown
    return board.combatant(roller(table, board, side)).modifier(
        shown.actions[side] if shown else None
    )


def rolls_by_itself(board: Board) -> bool:
    """Describe and Pass are all that this roll waits for."""
    return board.phase is Phase.REVEALED and board.pace is Pace.POST and not board.stakes.held


def _expect_a_roll(turn: ScriptedTurn) -> None:
    if turn.board.phase not in (Phase.REVEALED, Phase.CONTEST):
        raise NotNow("No exchange is waiting to be rolled.")


def _acting_side(turn: ScriptedTurn) -> Side:
    _expect_a_roll(turn)
    for side in SIDES:
        if roller(turn.table, turn.board, side) in turn.my_seats:
            return side
    if turn.board.phase is Phase.CONTEST:
        raise NotAllowed("In a contest a team rolls through its lead.")
    raise NotAllowed("That is for the two who act in this exchange.")


def _seen(turn: ScriptedTurn, revision: int | None) -> bool:
    """In a duel, a tap counts only if it was made on the present numbers."""
    return turn.table.gm is not None or revision in (None, turn.board.stakes.revision)


def _ready(turn: ScriptedTurn, side: Side) -> None:
    rounds.set_ready(turn, side)
    if turn.board.phase is Phase.REVEALED:
        rounds.roll_if_ready(turn)
    elif not contest.unready_sides(turn.table, turn.board):
        contest.roll(turn)


@dataclass(frozen=True)
class Describe(ScriptedCommand):
    """States an intent or, with no text, passes."""

    by = Role.PLAYER
    text: str = ""
    revision: int | None = None

    @classmethod
    def check(cls, turn: ScriptedTurn) -> None:
        _acting_side(turn)

    def apply(self, turn: ScriptedTurn) -> None:
        side, stakes = _acting_side(turn), turn.board.stakes
        if text := parse_text.line(self.text, "An intent", limits.INTENT):
            intents = put(stakes.intents, side, Words(text, turn.me))
            turn.board = replace(turn.board, stakes=replace(stakes, intents=intents))
        if rolls_by_itself(turn.board) and _seen(turn, self.revision):
            _ready(turn, side)


@dataclass(frozen=True)
class Adjust(ScriptedCommand):
    """Sets modifiers and edge for this roll alone, as typed. None leaves a thing as it is."""

    by = Role.GM | Role.DUELLIST
    changes_terms = True
    modifiers: Pair[str | None] = (None, None)
    edges: Pair[int | None] = (None, None)
    stat: str = ""
    """Names where the new modifier comes from."""

    @classmethod
    def check(cls, turn: ScriptedTurn) -> None:
        _expect_a_roll(turn)

    def apply(self, turn: ScriptedTurn) -> None:
        _expect_a_roll(turn)
        for side in SIDES:
            if self.modifiers[side] is not None or self.edges[side] is not None:
                if not turn.is_gm and turn.table.side_of(turn.who) != side:
                    raise NotAllowed("In a duel you adjust only your own roll.")
                self._adjust(turn, side)

    def _adjust(self, turn: ScriptedTurn, side: Side) -> None:
        stakes, text, edge = turn.board.stakes, self.modifiers[side], self.edges[side]
        adjusted, stat = stakes.adjusted[side], stakes.stats[side]
        if edge is not None:
            adjusted = replace(
                adjusted, edge=parse_text.within(edge, "Edge", -MOST_EDGE, MOST_EDGE)
            )
        if text is not None:
            usual = usual_modifier(turn.table, turn.board, side)
            modifier = parse_text.modifier(text) if text.strip() else usual
            if self.stat or modifier != adjusted.instead_of(usual):
                name = parse_text.line(self.stat, "A stat’s name", limits.MEANS)
                stat = Words(name, turn.me) if name else Words()
                adjusted = replace(adjusted, modifier=modifier)
        if (adjusted, stat) == (stakes.adjusted[side], stakes.stats[side]):
            return
        stakes = replace(
            stakes,
            adjusted=put(stakes.adjusted, side, adjusted),
            stats=put(stakes.stats, side, stat),
            revision=stakes.revision + 1,
        )
        turn.board = replace(turn.board, stakes=stakes)
        if not turn.is_gm and stakes.ready[other(side)]:
            # Only then does the clock restart, or adjusting could put a deadline off for good.
            rounds.set_ready(turn, other(side), ready=False)
            turn.restart_clock()


@dataclass(frozen=True)
class RollNow(ScriptedCommand):
    """The GM's Roll rolls. Without a GM, and in a contest, it takes both sides."""

    by = Role.GM | Role.PLAYER
    revision: int | None = None

    def apply(self, turn: ScriptedTurn) -> None:
        _expect_a_roll(turn)
        if turn.is_gm:
            _roll(turn)
        elif turn.table.gm is not None and turn.board.phase is Phase.REVEALED:
            raise NotAllowed("Only the GM can do that.")
        elif not _seen(turn, self.revision):
            raise Stale("The numbers have just changed. Look again, then tap Roll.")
        else:
            _ready(turn, _acting_side(turn))


def _roll(turn: ScriptedTurn) -> None:
    (contest.roll if turn.board.phase is Phase.CONTEST else rounds.roll)(turn)


def pass_or_roll(turn: ScriptedTurn, seats: tuple[int, ...]) -> None:
    """The default move."""
    if not seats:
        _roll(turn)
        return
    sides = [turn.table.seat(seat).side for seat in seats]
    if turn.table.gm is None:
        # Silence does not agree to what the other duellist gave themselves.
        stakes = turn.board.stakes
        for side in map(other, sides):
            adjusted = put(stakes.adjusted, side, Adjustment())
            stakes = replace(stakes, adjusted=adjusted, stats=put(stakes.stats, side, Words()))
        turn.board = replace(turn.board, stakes=stakes)
    for side in sides[:-1]:
        rounds.set_ready(turn, side)
    _ready(turn, sides[-1])
