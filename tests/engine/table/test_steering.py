"""Pauses, proposals and changes of seat, when they meet."""

from dataclasses import replace

import pytest

from engine.errors import NotAllowed, NotNow
from engine.scripted.board import Pace
from engine.scripted.contest import Settle
from engine.scripted.corrections import Change
from engine.scripted.events import Resolved
from engine.scripted.lobby import Join
from engine.scripted.narration import RollNow
from engine.scripted.scripting import Intend
from engine.table.consent import Answer
from engine.table.deciding import decide
from engine.table.endings import Concede, Rematch
from engine.table.replacing import HandOver, Replace
from engine.table.steering import Pause, Resume
from tests.playing import GM, JAX, KIRA, ZED, against_gm


def test_nothing_is_rolled_while_play_is_paused():
    session = against_gm()
    session.script(GM, "aaa")
    session.script(KIRA, "aaa")
    session.play(GM, Pause())
    session.play(GM, Change(pace=Pace.QUICK))
    assert session.events(Resolved) == []
    session.play(GM, Resume())
    assert session.waiting_for == {"GM"}
    session.play(GM, RollNow())
    session.wait(seconds=6)
    assert len(session.events(Resolved)) == 3


def test_a_proposal_is_no_way_round_a_pause():
    session = against_gm()
    session.play(KIRA, Settle())
    session.play(GM, Pause())
    with pytest.raises(NotNow, match="paused"):
        session.play(GM, Answer(session.table.proposal.number, agree=True))


@pytest.mark.parametrize("change", [Replace("Kira", ZED.user, "Zed"), HandOver(ZED.user, "Zed")])
def test_a_proposal_lapses_when_those_who_ask_or_answer_change(change):
    session = against_gm()
    session.play(KIRA, Settle())
    session.play(GM, change)
    assert session.table.proposal is None


def test_whoever_has_seen_a_pick_cannot_cross_over_because_it_was_touched_since():
    session = against_gm(KIRA, JAX)
    session.script(JAX, "f")
    session.play(GM, Replace("Kira", ZED.user, "Zed"))
    session.play(JAX, Intend(((1, "A false opening"),)))
    session.script(ZED, "aa")
    session.script(GM, "aaa")
    with pytest.raises(NotAllowed, match="may have seen"):
        session.play(GM, HandOver(KIRA.user, "Kira"))
    session.play(GM, RollNow())
    session.play(GM, HandOver(KIRA.user, "Kira"))


@pytest.mark.parametrize("issued", [{"invited": ((KIRA.user, "Kira"),)}, {"invited_roles": (7,)}])
def test_the_seats_of_a_rematch_are_still_theirs_to_whom_it_was_issued(issued):
    kira = replace(KIRA, roles=frozenset({7}))
    session = against_gm(kira, **issued)
    session.play(kira, Concede())
    rematch = session.play(GM, Rematch()).sequel.conflict
    with pytest.raises(NotAllowed, match="issued to other players"):
        decide(session.game, rematch, ZED, Join("3"), session.context)
