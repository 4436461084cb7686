"""What a hidden foe's record must not show, even by an entry's being there."""

from dataclasses import dataclass, replace

import pytest

from engine.record import write_record
from engine.survival.board import Board, Position
from engine.survival.choosing import Allot
from engine.survival.events import PointsRolled, PurposeNamed
from engine.table.concealing import Conceal
from engine.table.seating import Begin
from engine.table.steering import Pause
from tests.engine.survival.table import lobby
from tests.playing import GM, KIRA


def begun_hidden(foe):
    struggle = lobby(foe=foe)
    for command in Conceal(), Begin():
        struggle.play(GM, command)
    return struggle


def exported(struggle, actor):
    view = struggle.view(actor)
    return write_record(
        view, struggle.game.history(struggle.conflict, struggle.history, view.viewer)
    )


def test_a_record_does_not_show_that_temporary_verve_was_rolled():
    trained, plain = begun_hidden("survival 30, fighting +2"), begun_hidden("survival 30")
    assert trained.events(PointsRolled) and not plain.events(PointsRolled)
    for struggle in trained, plain:
        struggle.play(GM, Pause())
    assert exported(trained, KIRA) == exported(plain, KIRA)
    assert b"readied" in exported(trained, GM)


def test_a_record_does_not_show_what_a_foes_pool_went_to():
    struggle = begun_hidden("warrior, survival 300, fighting +3")
    struggle.play(GM, Allot(1, points="2", purpose="A trap"))
    struggle.play(KIRA, Allot(2, points="2", purpose="A taunt"))
    struggle.fight()
    assert len(struggle.events(PurposeNamed)) == 2
    assert b"A trap" not in exported(struggle, KIRA)
    assert b"A taunt" in exported(struggle, KIRA) and b"A trap" in exported(struggle, GM)


def test_a_field_or_an_event_that_nobody_has_listed_is_hidden():
    @dataclass(frozen=True)
    class NewPosition(Position):
        morale: int = 4321

    @dataclass(frozen=True)
    class NewBoard(Board):
        treasure: int = 4321

    @dataclass(frozen=True)
    class Rallied:
        kind: str = "rallied"

    struggle = begun_hidden("survival 30")
    position = NewPosition(**vars(struggle.position))
    board = NewBoard(**vars(struggle.board) | {"position": position})
    struggle.conflict = replace(struggle.conflict, board=board)
    assert repr(struggle.view(GM).board).count("4321") == 2
    assert "4321" not in repr(struggle.view(KIRA).board)
    with pytest.raises(NotImplementedError, match="rallied"):
        struggle.game.history(struggle.conflict, [replace(struggle.history[0], event=Rallied())])
