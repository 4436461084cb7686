import random
from datetime import timedelta

import pytest

from engine.errors import NotNow
from engine.scripted.actions import Action
from engine.scripted.adjusting import Adjust
from engine.scripted.board import Pace, Phase
from engine.scripted.corrections import Change
from engine.scripted.events import Disarmed, Resolved
from engine.scripted.narration import Describe, RollNow
from engine.scripted.scripting import Pick, Unlock
from engine.table.deadlines import Force, MakeUpTime, Tick, deadline_at
from engine.table.endings import Claim
from engine.table.erasing import Forget
from engine.table.history import Noted
from engine.table.state import Ending, Timeout
from engine.table.steering import Pause, Resume
from tests.playing import GM, JAX, KIRA, MIRA, against_gm, duel

TWO_DAYS = timedelta(days=2)


def notes(session, what):
    return [event for event in session.events(Noted) if event.what == what]


def mira_is_silent(on_timeout):
    session = against_gm(KIRA, JAX, MIRA, deadline=TWO_DAYS, on_timeout=on_timeout)
    for actor, actions in ((GM, "aaa"), (KIRA, "a"), (JAX, "a")):
        session.script(actor, actions)
    return session


def test_there_is_one_reminder_and_then_play_keeps_waiting():
    session = mira_is_silent(Timeout.WAIT)
    session.wait(hours=35)
    assert notes(session, "reminded") == []
    session.wait(days=30)
    assert [note.people for note in notes(session, "reminded")] == [(3,)]
    assert session.table.clock.overdue and session.waiting_for == {"Mira"}


@pytest.mark.parametrize("seed", range(20))
def test_lost_time_is_given_back_once_however_it_is_reported(seed):
    luck, session = random.Random(seed), mira_is_silent(Timeout.FORFEIT)
    began, due, hour = session.table.clock.since, deadline_at(session.table), timedelta(hours=1)
    hours = sorted(sorted(luck.sample(range(-10, 30), 2)) for _ in range(4))
    for now in (*sorted(luck.sample(range(30), 3)), 30, 30):
        known = [(began + a * hour, began + min(b, now) * hour) for a, b in hours if a < now]
        session.play(None, MakeUpTime(tuple(known)))
    lost = {each for a, b in hours for each in range(max(a, 0), b)}
    assert deadline_at(session.table) == due + len(lost) * hour


def test_the_default_is_a_hidden_random_pick():
    session = mira_is_silent(Timeout.DEFAULT)
    session.wait(days=2)
    assert session.board.phase is Phase.REVEALED
    assert {secret.side for secret in session.view(GM).secrets} == {0}


def test_a_teammate_may_fill_in_and_if_nobody_does_the_default_is_made():
    session = mira_is_silent(Timeout.TEAMMATE)
    session.wait(days=2)
    assert session.waiting_for == {"Kira", "Jax", "Mira"}
    session.script(JAX, "f")
    assert session.view(MIRA).secret("1.3").value is Action.FEINT

    session = mira_is_silent(Timeout.TEAMMATE)
    session.wait(days=4)
    assert session.board.phase is Phase.REVEALED


def test_the_late_side_forfeits():
    session = mira_is_silent(Timeout.FORFEIT)
    session.wait(days=2)
    assert session.table.ending == Ending("forfeited", 0)


def test_a_pause_stops_the_clock():
    session = mira_is_silent(Timeout.FORFEIT)
    session.play(GM, Pause())
    session.wait(days=9)
    session.play(GM, Resume())
    session.wait(days=1)
    assert session.table.ending is None


def test_nobody_forfeits_unwarned_because_feint_was_down():
    session = mira_is_silent(Timeout.FORFEIT)
    session.context = type(session.context)(session.context.now + 5 * TWO_DAYS, None)
    session.play(None, Tick())
    session.wait(hours=11)
    assert (len(notes(session, "reminded")), session.table.ending) == (1, None)


def test_the_gm_forces_play_on_and_what_was_already_picked_stands():
    session = against_gm()
    session.play(KIRA, Pick(0, Action.MANEUVER))
    session.play(GM, Force())
    assert session.waiting_for == {"GM"} and session.view(GM).secrets == ()
    session.script(GM, "aaa")
    assert session.board.round.reveals[0].actions[1] is Action.MANEUVER


@pytest.mark.parametrize("pace", ["narrated", "quick", "post"])
@pytest.mark.parametrize("ruleset", ["minimal-recovery", "initial"])
def test_every_wait_has_a_default_so_a_silent_table_reaches_an_end(pace, ruleset):
    session = against_gm(
        KIRA,
        JAX,
        modifiers=(15, 15),
        strikes="9",
        gear=("a, b", "c, d"),
        ruleset=ruleset,
        pace=pace,
        deadline=timedelta(minutes=10),
        on_timeout=Timeout.DEFAULT,
    )
    session.wait(days=3)
    assert session.table.ending.how == "played"


def test_the_default_disarm_takes_the_best_item():
    session = against_gm(modifiers=(1, 40), gear=("rope, ring +2 feint, sabre +1", ""))
    session.script(GM, "aaa")
    session.script(KIRA, "mmm")
    session.play(GM, RollNow())
    session.play(GM, Force())
    assert session.events(Disarmed)[0].item == 2


def test_silence_does_not_agree_to_the_other_duellists_adjustment():
    session = duel(pace="narrated", deadline=TWO_DAYS, on_timeout=Timeout.DEFAULT)
    session.script(KIRA, "aaa")
    session.script(JAX, "aaa")
    session.play(JAX, Adjust((None, "+99")))
    session.play(JAX, RollNow())
    session.wait(days=2)
    assert session.events(Resolved)[0].exchange.moves[1].modifier == 4


def test_a_duel_left_for_a_week_can_be_claimed_by_the_one_who_stayed():
    session = duel()
    session.script(KIRA, "aaa")
    session.script(JAX, "aaa")
    session.wait(seconds=6)
    session.script(KIRA, "aaa")
    session.wait(days=6)
    with pytest.raises(NotNow, match="a week"):
        session.play(KIRA, Claim())
    session.wait(days=1)
    with pytest.raises(NotNow):
        session.play(JAX, Claim())
    session.play(KIRA, Claim())
    assert session.table.ending == Ending("claimed", 0)


def test_nobody_loses_a_duel_whose_numbers_they_never_accepted():
    session = duel(deadline=TWO_DAYS, on_timeout=Timeout.FORFEIT)
    session.script(JAX, "aaa")
    session.wait(days=2)
    assert session.table.ending == Ending("expired")


def test_whoever_a_change_of_pace_leaves_waited_for_has_a_whole_deadline():
    session = mira_is_silent(Timeout.FORFEIT)
    session.script(MIRA, "a")
    session.wait(hours=47)
    session.play(GM, Change(pace=Pace.POST))
    session.play(GM, Describe())
    session.wait(hours=47)
    assert (session.table.ending, session.waiting_for) == (None, {"Kira"})


def test_whoever_inherits_the_move_of_someone_erased_has_a_whole_deadline():
    session = mira_is_silent(Timeout.FORFEIT)
    session.wait(hours=47)
    session.play(None, Forget(MIRA.user))
    session.wait(hours=47)
    assert (session.table.ending, session.waiting_for) == (None, {"Kira", "Jax"})


def test_someone_who_is_late_can_still_move_for_an_empty_seat():
    session = against_gm(KIRA, JAX, deadline=TWO_DAYS, on_timeout=Timeout.TEAMMATE)
    session.script(GM, "aaa")
    session.script(KIRA, "aa")
    session.wait(days=2)
    session.play(KIRA, Unlock())
    session.play(None, Forget(KIRA.user))
    session.script(JAX, "aaa")
    assert session.board.phase is Phase.REVEALED


def test_a_duellist_cannot_put_a_deadline_off_by_adjusting_again_and_again():
    session = duel(pace="narrated", deadline=TWO_DAYS, on_timeout=Timeout.DEFAULT)
    session.script(KIRA, "aaa")
    session.script(JAX, "aaa")
    for modifier in ("+8", "+9"):
        session.play(JAX, Adjust((None, modifier)))
        session.wait(days=1)
    assert len(session.events(Resolved)) == 1
