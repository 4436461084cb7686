from dataclasses import replace

import pytest

from engine.errors import Mismatch, NotNow
from engine.record import write_record
from engine.survival.character import Out, Totals
from engine.survival.choosing import LockIn
from engine.survival.corrections import SetMember
from engine.survival.events import Undone
from engine.survival.replay import replay
from engine.survival.switching import MakeContest
from engine.table.endings import Undo
from tests.engine.survival.table import begun
from tests.playing import GM, KIRA

EASY = {"easy_to_leave": True}


def test_undo_stops_at_the_latest_round_so_no_plan_is_made_on_dice_already_seen():
    struggle = begun()
    struggle.fight()
    struggle.fight()
    struggle.play(GM, Undo())
    with pytest.raises(NotNow, match="nothing to undo"):
        struggle.play(GM, Undo())


def test_a_switch_is_no_way_out_of_a_round_whose_dice_have_been_seen():
    struggle = begun()
    struggle.fight()
    struggle.play(GM, Undo())
    with pytest.raises(NotNow, match="undone round"):
        struggle.play(KIRA, MakeContest())


def test_a_change_of_totals_is_nothing_to_undo_and_leaves_what_was_locked_in():
    struggle = begun(terms=EASY)
    struggle.play(KIRA, LockIn("leave"))
    struggle.play(GM, SetMember("Ogre", totals=Totals(survival=3)))
    with pytest.raises(NotNow, match="nothing to undo"):
        struggle.play(GM, Undo())
    assert struggle.waiting_for == {"GM"}
    struggle.fight(GM)
    assert struggle.position.conditions[2].out is Out.LEFT


def test_leave_counts_when_tapped_on_a_second_picker_after_locking_in():
    struggle = begun(terms=EASY)
    struggle.play(KIRA, LockIn())
    struggle.play(KIRA, LockIn("leave"))
    struggle.fight(GM)
    assert struggle.position.conditions[2].out is Out.LEFT


def test_the_record_holds_the_numbers_that_were_rolled_on_and_nobodys_whole_sheet():
    struggle = begun(foe="survival 30, wis 3, fighting +1, necromancy +9 (liches), club d6")
    struggle.fight()
    record = write_record(struggle.view(), struggle.history).decode()
    assert not [word for word in ("necromancy", "liches", "wisdom", "swords") if word in record]


def test_undo_never_takes_a_corrected_total_past_the_maximum():
    struggle = begun(foe="survival 30", hero="survival 20, attack +30, sword d8")
    struggle.fight()
    assert struggle.position.conditions[1].survival < 30
    struggle.play(GM, SetMember("Ogre", totals=Totals(survival=30)))
    struggle.play(GM, Undo())
    assert struggle.position.conditions[1].survival == 30


def test_a_correction_lets_an_undo_change_nobody_elses_totals():
    struggle = begun()
    struggle.fight()
    struggle.play(GM, SetMember("Ogre", totals=Totals(survival=3)))
    struggle.play(GM, Undo())
    *history, last = (entry for entry in struggle.history if entry.event.kind != "noted")
    totals = last.event.conditions
    forged = Undone("round", totals | {2: replace(totals[2], survival=1)})
    with pytest.raises(Mismatch, match="the undo does not return"):
        replay(struggle.board, [*history, replace(last, event=forged)])
