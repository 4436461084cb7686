"""Sides of eight, latecomers, new NPCs and members who sit out."""

import pytest

from engine import limits
from engine.errors import NotAllowed, NotNow, Stale
from engine.scripted.board import pick_key
from engine.scripted.contest import Settle
from engine.scripted.events import Contested, Resolved
from engine.scripted.lobby import AddNpc, Join
from engine.scripted.narration import Describe, RollNow
from engine.scripted.scripting import LockIn
from engine.table.arriving import SitOut
from engine.table.consent import Answer
from engine.table.deadlines import Force
from engine.table.endings import Concede, Rematch
from engine.table.erasing import Forget
from engine.table.posts import PostKind
from engine.table.replacing import HandOver, Replace
from engine.table.turn import Actor
from tests.playing import GM, HERE, JAX, KIRA, MIRA, ZED, against_gm, duel

A, B, C, D, E, *MORE = (
    Actor(300 + n, name, HERE.server, HERE.channel) for n, name in enumerate("ABCDEFGHI")
)


def party(*players, **terms):
    return against_gm(*players, strikes="99", **terms)


def seat_of(session, name):
    return next(seat.id for seat in session.table.seats if session.table.name(seat.id) == name)


def turns(session, side=1):
    return " ".join(map(session.table.name, session.board.scripting.actors[side]))


def play_round(session):
    number = session.board.scripting.round
    while not (session.board.scripting and session.board.scripting.round > number):
        session.play(GM, Force())


def answer(session, agree=True, by=GM):
    session.play(by, Answer(session.table.arrivals[0].number, agree))


def test_three_of_five_act_in_each_round_and_the_order_runs_on():
    session, seen = party(A, B, C, D, E), []
    for _ in range(3):
        seen.append(turns(session))
        play_round(session)
    assert seen == ["A B C", "D E A", "B C D"]


def test_a_side_seats_eight_and_no_more():
    *eight, ninth = A, B, C, D, E, *MORE
    session = party(*eight)
    assert len(session.table.team(1)) == limits.SIDE_SIZE == 8
    with pytest.raises(NotNow, match="full"):
        session.play(ninth, Join("3"))


def test_members_with_no_action_see_the_script_but_are_sent_no_picker():
    session = party(A, B, C, D, E)
    sent = session.script(A, "f").posts
    assert {post.to.id for post in sent if post.kind is PostKind.PRIVATE} <= {
        A.user,
        B.user,
        C.user,
    }
    assert [pick.value for pick in session.view(E).secrets] == ["feint"]


def test_a_latecomer_has_no_seat_and_sees_no_pick_until_the_gm_agrees():
    session = party(KIRA, JAX)
    session.script(JAX, "f")
    session.play(MIRA, Join("+6", "Tam"))
    assert session.view(MIRA).side is None
    for wrong in MIRA, KIRA, ZED:
        with pytest.raises(NotAllowed, match="for GM to answer"):
            answer(session, by=wrong)
    answer(session)
    assert (session.view(MIRA).secrets, session.view(MIRA).unseen) == ((), (pick_key(1, 1),))
    play_round(session)
    assert turns(session) == "Jax Tam Kira"


def test_requests_wait_in_line_while_play_goes_on():
    session = party()
    session.play(MIRA, Join("6"))
    session.play(JAX, Join("2"))
    play_round(session)
    answer(session, agree=False)
    answer(session)
    assert [session.table.name(seat.id) for seat in session.table.team(1)] == ["Kira", "Jax"]


def test_the_gm_cannot_agree_to_numbers_that_have_since_changed():
    session = party()
    session.play(MIRA, Join("6"))
    seen = session.table.arrivals[0].number
    session.play(MIRA, Join("60"))
    with pytest.raises(Stale):
        session.play(GM, Answer(seen, True))


def test_a_request_can_be_withdrawn_and_goes_when_its_author_is_erased():
    session = party()
    session.play(MIRA, Join("6"))
    answer(session, agree=False, by=MIRA)
    session.play(JAX, Join("2", "Tam"))
    session.play(None, Forget(JAX.user))
    assert "Tam" not in repr(session.table)


def test_a_former_gm_cannot_join_the_players_while_their_picks_are_hidden():
    session = party()
    session.script(GM, "adf")
    session.play(GM, HandOver(ZED.user, ZED.name))
    with pytest.raises(NotAllowed, match="may have seen"):
        session.play(GM, Join("4"))


def test_nobody_joins_or_changes_character_in_a_duel_that_has_begun():
    session = duel()
    for actor in MIRA, JAX:
        with pytest.raises(NotNow, match="under way"):
            session.play(actor, Join("9"))


def test_a_new_npc_acts_from_the_next_round():
    session = party()
    session.play(GM, AddNpc("Guard", "2"))
    assert turns(session, 0) == "Vexa Vexa Vexa"
    play_round(session)
    assert turns(session, 0) == "Guard Vexa Guard"


def test_a_newcomer_brings_their_own_character_and_the_past_keeps_its_names():
    session = party()
    session.play(KIRA, Join("4", "Old Tam"))
    answer(session)
    play_round(session)
    session.play(GM, Replace("Old Tam", JAX.user, JAX.name))
    before = session.table.entries
    session.play(JAX, Join("7", "Rook"))
    answer(session)
    seat = seat_of(session, "Rook")
    assert session.board.combatant(seat).modifier() == 7
    assert session.table.as_of(before).name(seat) == "Old Tam"
    session.play(None, Forget(KIRA.user))
    assert "Old Tam" not in repr(session.table)


def test_an_absent_members_turn_passes_on_and_the_order_stays_fair():
    session = party(A, B, C, D, E)
    session.play(GM, SitOut(seat_of(session, "B")))
    assert (turns(session), session.waiting_for) == ("A D C", {"GM", "A", "C", "D"})
    play_round(session)
    assert turns(session) == "E A C"
    session.play(GM, SitOut(seat_of(session, "B"), out=False))
    play_round(session)
    play_round(session)
    assert turns(session) == "B C D"


def test_a_stand_in_keeps_every_pick_and_must_lock_in_again():
    session = party(KIRA, JAX)
    session.script(KIRA, "ad")
    session.script(JAX, "m")
    session.play(GM, SitOut(seat_of(session, "Jax")))
    session.script(GM, "aaa")
    assert session.waiting_for == {"Kira"}
    session.play(KIRA, LockIn())
    for _ in range(3):
        session.play(GM, RollNow())
    rolled = session.events(Resolved)
    assert [each.exchange.moves[1].action for each in rolled] == ["attack", "maneuver", "defend"]


def test_teammates_speak_for_someone_who_goes_in_the_middle_of_a_round():
    session = party(KIRA, JAX, pace="post")
    for actor, actions in (GM, "aaa"), (KIRA, "aa"), (JAX, "a"):
        session.script(actor, actions)
    session.play(GM, SitOut(seat_of(session, "Kira")))
    assert session.waiting_for == {"GM", "Jax"}
    session.play(JAX, Describe("For Kira"))
    assert session.waiting_for == {"GM"}


def test_the_next_member_leads_while_the_lead_sits_out():
    session = party(KIRA, JAX)
    session.play(GM, SitOut(seat_of(session, "Kira")))
    session.play(JAX, Settle())
    session.play(GM, Answer(session.table.proposal.number, True))
    session.play(GM, RollNow())
    assert session.events(Contested)[0].seats[1] == seat_of(session, "Jax")


def test_the_last_member_of_a_side_cannot_sit_out():
    session = party(KIRA, JAX)
    session.play(GM, SitOut(seat_of(session, "Kira")))
    with pytest.raises(NotNow, match="must stay"):
        session.play(GM, SitOut(seat_of(session, "Jax")))


def test_everyone_is_back_for_a_rematch():
    session = party(KIRA, JAX)
    session.play(GM, SitOut(seat_of(session, "Kira")))
    session.play(JAX, Concede())
    assert not any(seat.out for seat in session.play(GM, Rematch()).sequel.conflict.table.seats)
