from dataclasses import replace

import pytest

from engine.errors import Stale
from engine.scripted.corrections import Change
from engine.scripted.lobby import SetUp
from engine.table.endings import Concede
from engine.table.erasing import Forget
from engine.table.scenes import NextScene
from engine.table.seating import Begin
from engine.table.state import Stage
from tests.playing import GM, JAX, KIRA, against_gm

BOTH = frozenset({"gear", "strikes"})


def hurt(session, strikes):
    session.script(GM, "aaa"), session.script(KIRA, "aa"), session.script(JAX, "a")
    session.play(GM, Change(strikes=strikes))
    session.play(KIRA, Concede())


def ended():
    """Vexa has 2 strikes of 5 and the party 3 of 4. Vexa and Kira have each lost a first item."""
    session = against_gm(KIRA, JAX, gear=("sabre, cloak", "blaster +1, rope"))
    hurt(session, "2/3")
    board = replace(session.board, position=replace(session.board.position, lost=((1, 0), (2, 0))))
    session.conflict = replace(session.conflict, board=board)
    return session


def go_on(session, **choices):
    session.conflict = session.play(GM, NextScene(**choices)).sequel.conflict


def gear(session):
    return [[item.name for item in session.board.combatant(s.id).gear] for s in session.table.seats]


def test_it_does_not_seal_and_a_double_tap_opens_one():
    session = ended()
    sequel = session.play(GM, NextScene()).sequel.conflict
    assert (session.table.stage, sequel.table.stage) == (Stage.ENDED, Stage.LOBBY)
    assert [sequel.table.name(seat.id) for seat in sequel.table.seats] == ["Kira", "Jax"]
    with pytest.raises(Stale):
        session.play(GM, NextScene())
    assert session.play(GM, NextScene(after=sequel.table.id)).sequel


@pytest.mark.parametrize(
    ("carried", "strikes", "kept"),
    [
        ((), (5, 4), [["sabre", "cloak"], ["blaster", "rope"], ["blaster", "rope"]]),
        (("strikes",), (2, 3), [["sabre", "cloak"], ["blaster", "rope"], ["blaster", "rope"]]),
        (("gear",), (5, 4), [["cloak"], ["rope"], ["blaster", "rope"]]),
    ],
)
def test_only_the_chosen_losses_carry_over(carried, strikes, kept):
    session = ended()
    go_on(session, carried=frozenset(carried), same_foes=True)
    session.play(GM, Begin())
    assert (session.standing.strikes, gear(session)) == (strikes, kept)


def test_losses_add_up_over_scenes_but_nobody_starts_beaten_and_new_foes_are_whole():
    session = ended()
    for left, then in ("1/2", 3), ("1/0", 2), ("1/0", 1):
        go_on(session, carried=BOTH, setup=(SetUp("Storm", "6"),))
        session.play(GM, Begin())
        assert session.standing.strikes == (6, then)
        hurt(session, left)


def test_strikes_that_the_gm_sets_are_meant_as_they_stand():
    session = ended()
    go_on(session, carried=BOTH, same_foes=True)
    session.play(GM, SetUp(strikes="/7"))
    session.play(GM, Begin())
    assert session.standing.strikes == (2, 7)


def test_an_empty_seat_is_left_behind():
    session = ended()
    session.play(None, Forget(JAX.user))
    go_on(session)
    assert [session.table.name(seat.id) for seat in session.table.seats] == ["Kira"]
