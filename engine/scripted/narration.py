"""Between a reveal and its roll: Describe, Pass and Roll."""

from dataclasses import dataclass, replace

from engine.errors import NotAllowed, NotNow, Stale
from engine.scripted import adjusting, contest, helping, rounds
from engine.scripted.adjusting import AskedNumbers
from engine.scripted.board import (
    Adjustment,
    Board,
    Pace,
    Phase,
    Reveal,
    ScriptedCommand,
    ScriptedTurn,
    Stakes,
)
from engine.sides import SIDES, Side, other, put
from engine.table import descriptions
from engine.table.people import Words
from engine.table.turn import Role


def rolls_by_itself(board: Board) -> bool:
    """Whether Describe and Pass are all that this roll waits for."""
    return board.phase is Phase.REVEALED and board.pace is Pace.POST and not board.stakes.held


def _acting_side(turn: ScriptedTurn) -> Side:
    adjusting.expect_a_roll(turn)
    for side in SIDES:
        if rounds.roller(turn.table, turn.board, side) in turn.my_seats:
            return side
    if turn.board.phase is Phase.CONTEST:
        raise NotAllowed("In a contest a team rolls through its lead.")
    raise NotAllowed("That is for the two who act in this exchange.")


def _saw_present_numbers(turn: ScriptedTurn, revision: int | None) -> bool:
    """Whether the actor saw the present numbers. With a GM, that is not asked of players."""
    return turn.table.gm is not None or revision in (None, turn.board.stakes.revision)


def _mark_ready(turn: ScriptedTurn, side: Side) -> None:
    """Marks a side as ready, and rolls if nobody else is waited for."""
    waited_for_gm = turn.wait.gm
    rounds.set_ready(turn, side)
    if turn.wait.gm and not waited_for_gm:
        turn.restart_clock()
    if turn.board.phase is Phase.REVEALED:
        rounds.roll_if_ready(turn)
    elif not contest.unready_sides(turn.table, turn.board):
        contest.roll(turn)


@dataclass(frozen=True)
class Describe(ScriptedCommand):
    """States an intent, with any numbers that it calls for, or with no text passes."""

    by = Role.PLAYER
    text: str = ""
    revision: int | None = None
    numbers: AskedNumbers = AskedNumbers()

    @classmethod
    def check(cls, turn: ScriptedTurn) -> None:
        _acting_side(turn)

    def apply(self, turn: ScriptedTurn) -> None:
        side, seen = _acting_side(turn), _saw_present_numbers(turn, self.revision)
        words, old = Words(descriptions.clean(self.text), turn.me), turn.board.stakes.intents[side]
        adjusting.propose(turn, side, self.numbers)
        _describe(turn, side, old if words.text in ("", old.text) else words, seen)


def _describe(turn: ScriptedTurn, side: Side, words: Words, seen: bool = True) -> None:
    turn.board = turn.board.with_stakes(intents=put(turn.board.stakes.intents, side, words))
    if rolls_by_itself(turn.board) and seen:
        _mark_ready(turn, side)


def take_post(turn: ScriptedTurn, post: Words) -> None:
    """Takes a post as the actor's description or, if they have no action, as their Help."""
    board, side = turn.board, turn.table.side_of(turn.who)
    if board.phase is not Phase.REVEALED or side is None:
        raise NotNow("Use a post once your action is revealed, and before it is rolled.")
    if any(said.link == post.link and said.by != turn.who for said in _words_about(board.stakes)):
        raise NotAllowed("Someone else has used that post.")
    rolled = (shown for shown in board.round.reveals if shown.before)
    if any(said.link == post.link for shown in rolled for said in _words_about(shown)):
        raise NotNow("That post has been used for an earlier exchange.")
    acts = any(turn.table.seat(seat).holder == turn.who for seat in board.round.actors[side])
    if acts or board.actor(side) in turn.my_seats:
        _describe(turn, _acting_side(turn), post)
    else:
        helping.give_help(turn, post)


def _words_about(roll: Reveal | Stakes) -> tuple[Words, ...]:
    return *roll.intents, *(each.help.words for each in roll.adjusted if each.help)


@dataclass(frozen=True)
class RollNow(ScriptedCommand):
    """Rolls for the GM, as proposed. Without a GM, and in a contest, it takes both sides."""

    by = Role.GM | Role.PLAYER
    revision: int | None = None

    def apply(self, turn: ScriptedTurn) -> None:
        adjusting.expect_a_roll(turn)
        if turn.is_gm:
            _expect_proposals_seen(turn, self.revision)
            _roll(turn)
        elif turn.table.gm is not None and turn.board.phase is Phase.REVEALED:
            raise NotAllowed("Only the GM can do that.")
        elif not _saw_present_numbers(turn, self.revision):
            raise Stale("The numbers have just changed. Look again, then tap Roll.")
        else:
            _mark_ready(turn, _acting_side(turn))


def _expect_proposals_seen(turn: ScriptedTurn, revision: int | None) -> None:
    for asked in filter(None, turn.board.stakes.proposed):
        if revision is not None and revision < asked.revision:
            raise Stale("Other numbers have just been proposed. Look again, then tap Roll.")


def _roll(turn: ScriptedTurn) -> None:
    """Rolls. The GM's tap accepts what is proposed, and a deadline that passes does not."""
    if turn.is_gm:
        turn.board = replace(turn.board, stakes=turn.board.stakes.accepting(*SIDES))
    if turn.board.phase is Phase.CONTEST:
        contest.roll(turn)
    else:
        rounds.roll(turn)


def pass_or_roll(turn: ScriptedTurn, seats: tuple[int, ...]) -> None:
    """The default move before a roll: these seats pass or, given none, the GM rolls."""
    if not seats:
        _roll(turn)
        return
    sides = [turn.table.seat(seat).side for seat in seats]
    if turn.table.gm is None:
        # Silence does not agree to what the other duellist gave themselves.
        for side in map(other, sides):
            stakes = turn.board.stakes
            adjusted = put(stakes.adjusted, side, Adjustment())
            turn.board = turn.board.with_stakes(
                adjusted=adjusted, stats=put(stakes.stats, side, Words())
            )
    for side in sides[:-1]:
        rounds.set_ready(turn, side)
    _mark_ready(turn, sides[-1])
