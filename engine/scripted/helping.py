"""Help: a member with no action this round adds to a teammate's roll. Nobody waits for it."""

from dataclasses import dataclass, replace

from engine.errors import BadInput, NotAllowed, NotNow
from engine.scripted.board import Assistance, Board, Pace, Phase, ScriptedCommand, ScriptedTurn
from engine.scripted.dice_systems import system_of
from engine.sides import Side, put
from engine.table import descriptions
from engine.table.people import Seat, Words
from engine.table.state import Table
from engine.table.turn import Role


def _seats_with_no_action(table: Table, board: Board, side: Side) -> list[Seat]:
    seats = table.in_turn_order(side)
    return [s for s in seats if s.holder is not None and s.id not in board.round.actors[side]]


def _why_no_help(board: Board, side: Side) -> str | None:
    """Why nobody can Help a side now."""
    if board.ruleset.options.no_helping:
        return "This conflict is played with no helping."
    if system_of(board.ruleset).assumed_helpers:
        return "With these dice, teammates help without being asked."
    if board.pace is Pace.QUICK:
        return "There is no Help at quick pace."
    if board.phase is not Phase.REVEALED or not board.rolls(side):
        return "Your side has no roll to Help with just now."
    if board.dice_seen:
        return "An undo has shown these dice, so only the GM changes the numbers now."
    if board.round.helped_elsewhere(side):
        return "Your side has had its Help this round."
    return None


def helpers(table: Table, board: Board, side: Side) -> list[Seat]:
    """The seats that could Help with the roll that is shown."""
    spent = _why_no_help(board, side) or board.stakes.adjusted[side].help
    return [] if spent else _seats_with_no_action(table, board, side)


def _my_seat(turn: ScriptedTurn, named: int | None = None) -> Seat:
    """The seat that the actor would Help from. A helper may reword their Help."""
    table, board, side = turn.table, turn.board, turn.table.side_of(turn.who)
    assert side is not None, "a player has a side"
    if reason := _why_no_help(board, side):
        raise NotNow(reason)
    mine = [
        s
        for s in _seats_with_no_action(table, board, side)
        if s.holder == turn.who and named in (None, s.id)
    ]
    if not mine:
        raise NotAllowed("Help is for a member who has no action this round, and is not out.")
    given = board.stakes.adjusted[side].help
    if given and given.struck:
        raise NotNow("The GM has struck the Help for this roll. Try a later one.")
    if given and table.seat(given.seat).holder != turn.who:
        raise NotNow(f"{table.name(given.seat)} already offered this round’s one Help.")
    return mine[0]


def give_help(turn: ScriptedTurn, words: Words, seat: int | None = None) -> None:
    helper, stakes = _my_seat(turn, seat), turn.board.stakes
    adjusted = replace(stakes.adjusted[helper.side], help=Assistance(helper.id, words))
    turn.board = turn.board.with_stakes(adjusted=put(stakes.adjusted, helper.side, adjusted))


@dataclass(frozen=True)
class Help(ScriptedCommand):
    """Helps with the roll that is shown. `seat` is for a GM who has several NPCs to spare."""

    by = Role.PLAYER
    text: str
    seat: int | None = None

    @classmethod
    def check(cls, turn: ScriptedTurn) -> None:
        _my_seat(turn)

    def apply(self, turn: ScriptedTurn) -> None:
        if not (text := descriptions.clean(self.text)):
            raise BadInput("Say how you help.")
        give_help(turn, Words(text, turn.me), self.seat)
