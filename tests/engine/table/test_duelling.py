"""Neither duellist can gain by anything that the other has not agreed to."""

from dataclasses import replace
from datetime import timedelta

import pytest

from engine.errors import NotNow
from engine.scripted.adjusting import Adjust
from engine.scripted.board import Pace
from engine.scripted.contest import Settle
from engine.scripted.corrections import Change
from engine.scripted.events import Resolved
from engine.scripted.lobby import Join
from engine.scripted.narration import RollNow
from engine.table.consent import Answer
from engine.table.endings import Cancel, Claim, Concede
from engine.table.state import Ending, Place, Timeout, Trouble
from engine.table.steering import Pause, ReportTrouble, Resume
from tests.playing import HERE, JAX, KIRA, challenge, duel

ELSEWHERE = replace(HERE, channel=11)
FRIENDS_DM = Place(server=None, channel=50, by_token=True)


def agree(session, actor):
    session.play(actor, Answer(session.table.proposal.number, agree=True))


def revealed(**terms):
    session = duel(pace="narrated", **terms)
    session.script(KIRA, "aaa")
    session.script(JAX, "aaa")
    return session


def test_agreeing_to_a_quicker_pace_does_not_agree_to_the_others_adjustment():
    session = revealed()
    session.play(JAX, Change(pace=Pace.QUICK))
    session.play(JAX, Adjust((None, "+99")))
    agree(session, KIRA)
    assert (session.events(Resolved), session.waiting_for) == ([], {"Kira", "Jax"})


@pytest.mark.parametrize("change", [Change(modifier="+9"), Change(goal="Win"), Change(gear="axe")])
def test_asking_the_same_for_oneself_does_not_grant_it_to_the_other(change):
    session = duel()
    before = session.board, session.table.goals
    session.play(KIRA, change)
    session.play(JAX, change)
    assert (session.board, session.table.goals) == before
    assert "Jax" in session.table.proposal.summary


def test_asking_for_the_very_same_thing_is_agreement():
    session = duel()
    session.play(KIRA, Change(strikes="3/3"))
    session.play(JAX, Change(strikes="3/3"))
    assert (session.standing.strikes, session.table.proposal) == ((3, 3), None)


def test_padding_cannot_push_part_of_a_proposal_off_the_card():
    session = duel()
    session.play(KIRA, Change(strikes="5/" + " " * 5000 + "4", edge="+2/-2"))
    assert session.table.proposal.summary == "set strikes: 5/ 4; edge: +2/-2"


def test_agreeing_to_settle_accepts_the_numbers():
    session = duel(deadline=timedelta(days=1), on_timeout=Timeout.FORFEIT)
    session.play(KIRA, Settle())
    agree(session, JAX)
    session.play(KIRA, RollNow())
    session.play(JAX, Cancel())
    session.wait(days=1)
    assert session.table.ending == Ending("forfeited", 0)


def test_one_duellist_cannot_carry_the_duel_off_to_where_the_other_cannot_see():
    session = revealed()
    session.play(KIRA, Resume(ELSEWHERE))
    assert session.table.place == HERE
    session.play(KIRA, Pause())
    agree(session, JAX)
    session.play(KIRA, Resume(ELSEWHERE))
    assert session.table.place == ELSEWHERE


@pytest.mark.parametrize("place", [HERE, FRIENDS_DM])
def test_a_duel_that_has_ended_moves_only_once_both_agree(place):
    session = challenge("5", place=place)
    session.play(replace(JAX, server=place.server, channel=place.channel), Join("4"))
    session.play(JAX, Concede())
    session.play(KIRA, Resume(ELSEWHERE))
    assert session.table.place == place
    agree(session, JAX)
    assert session.table.place == ELSEWHERE


def test_a_private_duel_takes_both_to_move_even_while_it_is_paused():
    session = challenge("5", place=FRIENDS_DM)
    session.play(replace(JAX, server=None, channel=FRIENDS_DM.channel), Join("4"))
    session.play(KIRA, Pause())
    agree(session, JAX)
    session.play(KIRA, Resume(ELSEWHERE))
    session.play(JAX, Resume(HERE))
    assert session.table.place == FRIENDS_DM
    session.play(KIRA, Resume(HERE))
    assert session.table.place == HERE


def test_a_duel_whose_cards_cannot_be_seen_is_moved_and_not_claimed():
    session = revealed()
    session.play(KIRA, RollNow())
    session.play(None, ReportTrouble(Trouble(gone=True)))
    session.wait(days=8)
    with pytest.raises(NotNow, match="cannot be claimed"):
        session.play(KIRA, Claim())
    session.play(KIRA, Resume(ELSEWHERE))
    assert session.table.place.channel == 11
