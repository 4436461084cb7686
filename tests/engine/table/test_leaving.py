"""Declining a place, leaving a dead table, and a lobby's warning, on the pure rules."""

from dataclasses import replace
from datetime import timedelta

import pytest

from engine.errors import NotAllowed, NotNow
from engine.scripted.actions import Action
from engine.scripted.board import Board, Pace
from engine.scripted.game import SCRIPTED
from engine.scripted.lobby import AddPlayer, Join, SetUp
from engine.scripted.ruleset_file import ruleset_named
from engine.scripted.scripting import Pick
from engine.table.deadlines import Tick, due
from engine.table.deciding import Opening
from engine.table.erasing import Forget
from engine.table.leaving import LeaveAbandoned, TurnDown
from engine.table.replacing import HandOver, Replace
from engine.table.seating import Begin
from engine.table.state import Mode, Stage
from engine.table.steering import Pause
from tests.playing import ADMIN, GM, HERE, JAX, KIRA, MIRA, ZED, Session, against_gm, duel


def holders(session):
    table = session.table
    return [None if s.holder is None else table.people[s.holder].name for s in table.seats]


def lobby(**terms):
    board = Board(ruleset_named("contested"), Pace.NARRATED)
    session = Session(Opening(SCRIPTED, board, Mode.GM, HERE, (SetUp("Vexa", "5"),), **terms), GM)
    session.play(KIRA, Join("4"))
    return session


def given(session, member, to):
    session.play(GM, Replace(member, to.user, to.name))
    return session


def test_a_declined_seat_is_left_to_teammates_or_else_goes_back():
    team, alone = given(against_gm(KIRA, JAX), "Jax", ZED), given(against_gm(KIRA), "Kira", ZED)
    waiting = given(lobby(), "Kira", ZED)
    for session in team, alone, waiting:
        session.play(ZED, TurnDown())
    assert holders(team) == ["GM", "Kira", None] and team.waiting_for == {"GM", "Kira"}
    assert holders(alone) == ["GM", "Kira"] and holders(waiting) == ["GM"]


def test_a_secret_pick_accepts_nothing_and_locking_in_does():
    session = given(against_gm(KIRA), "Kira", ZED)
    session.play(ZED, Pick(0, Action.FEINT))
    assert session.table.conscripts
    session.script(ZED, "aaa")
    with pytest.raises(NotAllowed, match="has yet to act"):
        session.play(ZED, TurnDown())


def test_taking_over_is_no_conscription():
    session = against_gm(KIRA)
    session.play(ADMIN, HandOver(ADMIN.user, ADMIN.name, manager=True))
    assert not session.table.conscripts


def test_the_table_goes_back_along_those_who_decline_it():
    session = against_gm(KIRA)
    for heir in JAX, MIRA:
        session.play(ADMIN, HandOver(heir.user, heir.name))
    session.play(MIRA, TurnDown())
    session.play(JAX, TurnDown())
    assert holders(session) == ["GM", "Kira"] and session.table.host == 0


@pytest.mark.parametrize("why", ["erased", "crossed over"])
def test_with_nobody_to_take_it_back_it_is_closed(why):
    session = lobby()
    session.play(GM, HandOver(JAX.user, JAX.name))
    session.play(*((None, Forget(GM.user)) if why == "erased" else (GM, Join("3"))))
    session.play(JAX, TurnDown())
    assert (session.table.stage, session.table.ending.how) == (Stage.SEALED, "cancelled")


def test_declining_is_no_way_to_cross_over():
    session = against_gm(KIRA)
    session.play(GM, AddPlayer(ZED.user, ZED.name, "3"))
    session.script(KIRA, "aaa")
    session.play(ZED, TurnDown())
    with pytest.raises(NotAllowed, match="may have seen"):
        session.play(GM, HandOver(ZED.user, ZED.name))


def test_leaving_takes_a_silent_week_though_the_clock_plays_on_or_is_paused():
    session = against_gm(KIRA, JAX)
    session.wait(days=3)
    session.play(GM, Pause())
    session.wait(days=6, hours=23)
    with pytest.raises(NotNow, match="for a week"):
        session.play(JAX, LeaveAbandoned())
    session.wait(hours=1)
    session.play(JAX, LeaveAbandoned())
    assert holders(session) == ["GM", "Kira", None] and not session.table.over
    session.play(KIRA, LeaveAbandoned())
    assert (session.table.stage, session.table.ending.how) == (Stage.SEALED, "cancelled")


def test_a_duellist_and_the_gm_have_other_ways_out():
    for session, actor, way in (duel(), JAX, "concede"), (against_gm(KIRA), GM, "cancel"):
        session.wait(days=400)
        with pytest.raises((NotNow, NotAllowed), match=way):
            session.play(actor, LeaveAbandoned())


def test_a_warning_that_comes_late_still_gives_a_day():
    session = lobby()
    session.context = replace(session.context, now=session.context.now + timedelta(days=30))
    session.play(None, Tick())
    assert session.table.calling == (session.table.host,)
    assert due(session.table) == session.context.now + timedelta(days=1)


def test_a_warned_lobby_begins_with_a_whole_deadline_and_its_reminder():
    session = lobby(deadline=timedelta(hours=4))
    session.wait(days=6)
    session.play(GM, Begin())
    assert due(session.table) == session.context.now + timedelta(hours=3)
