"""The exact chances of a Gods & Monsters contest, read from its public view."""

from dataclasses import replace

from engine.errors import NotNow
from engine.survival import contesting, lobby
from engine.survival.board import Phase, SurvivalView
from engine.survival.contest import Chances, Targets, chances


def contest_targets(view: SurvivalView) -> Targets:
    """For a survival conflict, the targets that it would have if it were made a contest."""
    table, board = view.table, view.board
    if not table.began and (obstacle := lobby.unready(table, board)):
        raise NotNow(f"There are no odds yet. {obstacle}")
    if board.position.phase is Phase.FATE:
        raise NotNow("That contest is decided.")
    # Until it begins, the task in an unopposed contest may be a name with no numbers.
    table = replace(table, seats=tuple(seat for seat in table.seats if seat.id in board.fighters))
    return contesting.targets(table, board)


def first_sides_chances(targets: Targets) -> Chances:
    first, second = targets
    if first is not None:
        return chances(first, second)
    assert second is not None, "somebody rolls"
    theirs = chances(second)
    return replace(theirs, win=theirs.loss, loss=theirs.win)


def is_contest(view: SurvivalView) -> bool:
    return view.board.in_contest if view.table.began else view.board.opens_as_contest
