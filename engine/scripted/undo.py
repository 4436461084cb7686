"""Stepping back one roll, in the open."""

from dataclasses import replace

from engine.errors import NotNow
from engine.scripted import rounds
from engine.scripted.board import Phase, ScriptedTurn, Stakes
from engine.scripted.events import Undone


def undo(turn: ScriptedTurn, ended: bool) -> None:
    """Steps back one roll. Actions stay revealed, dice fall the same, and corrections stand."""
    board = turn.board
    if board.phase is Phase.CONTEST and (ended or board.contest.settles):
        if ended:
            turn.mark_undone(board.contest.card)
        else:
            _unsettle(turn)
        turn.tell(Undone(None, board.position.standing))
        turn.next_prompt(turn.context.reveal_pause if turn.board.phase is Phase.BETWEEN else None)
    else:
        _undo_exchange(turn)


def _undo_exchange(turn: ScriptedTurn) -> None:
    rounds.record_for_an_undo(turn)
    rounds.keep_stakes_for_later(turn)
    board = turn.board
    rolled = [(n, shown.before) for n, shown in enumerate(board.round.reveals) if shown.before]
    if not rolled:
        raise NotNow("There is nothing to undo: undo goes back only through the latest round.")
    slot, before = rolled[-1]
    played = replace(board.round, slot=slot)
    shown = played.shown
    turn.board = replace(
        board,
        phase=Phase.REVEALED,
        position=replace(before, cut_off=(0, 0)),
        round=played.with_shown(replace(shown, before=None, corrected=False)),
        stakes=Stakes.after_undo(shown),
        rolled=None,
        choices=(),
        unnamed=tuple(owed for owed in board.unnamed if owed.exchange != (played.number, slot)),
    )
    now = board.position
    turn.mark_undone(shown.card)
    turn.tell(
        Undone(
            (played.number, slot),
            before.standing,
            regained=tuple(lost for lost in now.lost if lost not in before.lost),
            before=now.standing,
            corrections=shown.corrected,
            lost_again=tuple(lost for lost in before.lost if lost not in now.lost),
        )
    )
    turn.next_prompt()


def _unsettle(turn: ScriptedTurn) -> None:
    """Takes back the agreement to settle by a contest."""
    board, phase = turn.board, turn.board.contest.settles
    assert phase is not None
    if board.contest.rolled:
        raise NotNow("There is nothing more to undo: a contest that has been rolled stands.")
    stakes = Stakes.after_undo(board.round.shown) if phase is Phase.REVEALED else Stakes()
    contest = replace(board.contest, settles=None)
    turn.board = replace(board, phase=phase, contest=contest, stakes=stakes)
