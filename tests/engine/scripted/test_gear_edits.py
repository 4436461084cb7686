"""Lost gear, the stat that stands in for it, and edits to what a member carries."""

import pytest

from engine.errors import BadInput, NotNow
from engine.record import read_record, write_record
from engine.scripted.actions import Action
from engine.scripted.adjusting import Adjust
from engine.scripted.choices import Disarm
from engine.scripted.corrections import Change
from engine.scripted.events import Changed
from engine.scripted.gear import parse_gear
from engine.scripted.lobby import Join, SetUp
from engine.scripted.narration import RollNow
from engine.scripted.odds.review.played import played_conflict
from engine.scripted.weapons import is_named_for
from engine.store.codec import encode_state
from engine.table.endings import Concede, Finalise, Undo
from engine.table.erasing import Forget
from engine.table.replacing import HandOver
from engine.table.scenes import NextScene
from engine.table.seating import Begin, Leave
from engine.verifying import verify_record
from tests.playing import GM, JAX, KIRA, against_gm

ANOTHER_STAT = Change(member="Kira", another_stat="+2", stat="brawling")


def disarmed(gear="rapier +1, rope"):
    """Kira rolls her rapier at +5, and Defend at +3. Vexa has just taken the rapier."""
    session = against_gm(modifiers=(5, "+5, defend +3"), gear=("", gear))
    session.play(GM, Change(member="Kira", modifier="+5, defend +3", stat="rapier attack"))
    session.script(GM, "maa"), session.script(KIRA, "maa")
    session.play(GM, Adjust(("+40", "-40")))
    session.play(GM, RollNow())
    session.play(GM, Disarm(0, 0))
    return session


def kira(session):
    seat = session.table.team(1)[0].id
    gear = ", ".join(map(str, session.board.gear_left(seat).values()))
    return str(session.board.after_disarms(seat).modifiers), gear


def next_scene(session, *carried):
    if not session.table.began:
        session.play(GM, Begin())
    session.play(GM, Concede())
    going_on = NextScene(carried=frozenset(carried), setup=(SetUp("Ogre", "+4"),))
    session.conflict = session.play(GM, going_on).sequel.conflict


def test_another_stat_changes_neither_defend_nor_the_strikes():
    session = disarmed()
    session.play(GM, ANOTHER_STAT)
    assert (kira(session), session.standing.full) == (("+2, defend +3", "rope"), (5, 5))
    session.play(GM, Change(member="Kira", modifier="+6, defend +3"))
    assert (kira(session), session.standing.full) == (("+2, defend +3", "rope"), (5, 6))


@pytest.mark.parametrize("command", [Undo(), Change(member="Kira", gear="rapier +1, rope")])
def test_another_stat_lapses_when_the_item_returns_and_the_table_is_told(command):
    session = disarmed()
    session.play(GM, ANOTHER_STAT)
    session.play(GM, command)
    assert kira(session) == ("+5, defend +3", "rapier +1, rope")
    assert str(session.events(Changed)[-1].modifiers) == "+5, defend +3"
    with pytest.raises(NotNow, match="lost no gear"):
        session.play(GM, ANOTHER_STAT)


def test_the_name_of_another_stat_is_erased_with_its_author():
    session = disarmed()
    session.play(GM, ANOTHER_STAT)
    session.play(None, Forget(GM.user))
    assert "brawling" not in encode_state(session.conflict)


def test_an_item_that_was_lost_before_an_edit_can_still_come_back():
    undone, restored = disarmed(), disarmed()
    for session in undone, restored:
        session.play(GM, Change(member="Kira", gear="rope, torch"))
    undone.play(GM, Undo())
    next_scene(restored)
    assert kira(undone)[1] == kira(restored)[1] == "rapier +1, rope, torch"
    undone.play(GM, Concede()), undone.play(GM, Finalise())
    assert verify_record(read_record(write_record(undone.view(), undone.history)))
    assert played_conflict(undone.view(), undone.history).rounds


def test_an_item_given_back_by_hand_stays_through_an_undo():
    session = disarmed()
    session.play(GM, RollNow())
    session.play(GM, Change(member="Kira", gear="rapier +1, rope"))
    session.play(GM, Undo())
    assert kira(session)[1] == "rapier +1, rope"


def test_lost_gear_counts_toward_the_limit_since_it_may_come_back():
    with pytest.raises(BadInput, match="lost ones included"):
        disarmed().play(GM, Change(member="Kira", gear="a, b, c, d, e, f"))


@pytest.mark.parametrize(
    ("edited", "bonus"),
    [
        ("shield +3 defend, axe +1", 3),
        ("buckler +2 defend, axe +1", 2),
        ("axe +4, shield +2 defend, ring +1", 3),
    ],
)
def test_an_edited_item_keeps_its_tick_or_its_lack_of_one(edited, bonus):
    session = against_gm(gear=("", "shield +2 defend, axe +1"))
    session.script(GM, "aaa"), session.script(KIRA, "aaa")
    session.play(GM, Adjust(gear=(None, (0,))))
    session.play(GM, Change(member="Kira", gear=edited))
    ticked = session.board.stakes.adjusted[1].gear
    assert session.board.gear_bonus(2, Action.ATTACK, ticked) == bonus


def test_an_undo_keeps_what_the_gm_had_adjusted_for_the_next_exchange():
    session = against_gm()
    session.script(GM, "aaa"), session.script(KIRA, "aaa")
    for command in RollNow(), Adjust((None, "+9"), (None, 1)), Undo(), RollNow():
        session.play(GM, command)
    adjusted = session.board.stakes.adjusted[1]
    assert (adjusted.modifier, adjusted.edge) == (9, 1)


@pytest.mark.parametrize("leaves", [False, True])
def test_joining_again_does_not_undo_a_carried_loss(leaves):
    session = disarmed()
    next_scene(session, "gear")
    if leaves:
        session.play(KIRA, Leave())
    session.play(KIRA, Join("+5", gear="rapier +1, rope"))
    assert kira(session)[1] == "rope"


def test_restored_brings_back_what_was_lost_two_scenes_ago():
    session = disarmed()
    session.play(GM, ANOTHER_STAT)
    next_scene(session, "gear")
    assert kira(session) == ("+2, defend +3", "rope")
    next_scene(session)
    assert kira(session) == ("+5, defend +3", "rapier +1, rope")


@pytest.mark.parametrize("gear", ["rope, torch", "rapier +1, rope, torch"])
def test_a_loss_outlives_a_correction_of_the_name_and_the_gear_together(gear):
    session = disarmed()
    next_scene(session, "gear")
    session.play(KIRA, Join(None, "Voss", gear=gear))
    assert kira(session)[1] == "rope, torch"
    next_scene(session)
    assert kira(session)[1] == "rapier +1, rope, torch"


@pytest.mark.parametrize("is_back", [False, True])
def test_erasing_reaches_the_gear_of_someone_who_left_with_a_loss(is_back):
    session = disarmed()
    next_scene(session, "gear")
    session.play(GM, Change(member="Kira", gear="heirloom"))
    session.play(KIRA, Leave())
    if is_back:
        session.play(KIRA, Join("+4"))
    session.play(GM, HandOver(JAX.user, JAX.name))
    assert "heirloom" in encode_state(session.conflict)
    session.play(None, Forget(GM.user))
    assert "heirloom" not in encode_state(session.conflict)


def test_another_character_does_not_inherit_a_loss():
    session = disarmed()
    next_scene(session, "gear")
    session.play(KIRA, Join("+4", "Rook", gear="axe"))
    next_scene(session)
    assert kira(session) == ("+4", "axe")


@pytest.mark.parametrize(
    ("stat", "item", "named"),
    [
        ("blaster", "blaster shield", False),
        ("blaster", "blaster deflector +2 defend", False),
        ("blaster attack", "blaster pistol", True),
        ("blaster", "blaster pistol +1", True),
        ("Rapier attack", "rapier", True),
        ("shield bash", "shield +2 defend", True),
        ("blaster rifle attack", "blaster pistol", False),
        ("attack", "attack drone", False),
    ],
)
def test_which_stat_is_rolled_with_which_item(stat, item, named):
    assert is_named_for(stat, *parse_gear(item)) is named
