from dataclasses import replace
from datetime import timedelta

import pytest

from engine import limits
from engine.errors import BadInput, NotNow
from engine.survival.breakdown import total
from engine.survival.character import Condition, Out, Totals
from engine.survival.choosing import Allot, Declare, GoOn, LockIn, Unlock
from engine.survival.corrections import SetMember
from engine.survival.events import Fought, PointsRolled
from engine.survival.harm import Toughness, hurt
from engine.survival.lobby import SetUp
from engine.survival.obstacles import SetObstacle
from engine.survival.plan import Allotment
from engine.survival.reader import read
from engine.survival.rest import Rest, rest
from engine.survival.rulebook import Barrier, Maneuver
from engine.table.endings import Rematch, Undo
from engine.table.erasing import Forget
from engine.table.replacing import Replace
from engine.table.seating import Begin
from engine.table.state import Ending, Timeout
from tests.engine.survival.table import HERO, Faces, begun, lobby
from tests.playing import GM, JAX, KIRA

SURE = "attack +30, fortitude 60, end 40"
"""Always hits, and is never knocked out by a few injuries."""


def aims(struggle):
    return {attack.aim.seat: attack.aim for attack in struggle.events(Fought)[-1].clash.attacks}


def test_a_chess_player_with_no_verve_gets_a_d10_of_it_for_each_level_anew_each_time():
    struggle = begun(foe="survival 5, chess +3", kind="mind")
    (readied,) = struggle.events(PointsRolled)
    assert [die.sides for entry in struggle.history for die in entry.dice] == [10, 10, 10]
    assert struggle.position.conditions[1].temporary == sum(readied.throw.faces)
    assert struggle.position.conditions[2].temporary == 0
    assert not begun(foe="survival 5, verve 1, chess +3", kind="mind").events(PointsRolled)
    struggle.fight(how="leave")
    assert struggle.play(GM, Rematch()).sequel.conflict.board.position.conditions[1].temporary == 0


def test_a_saved_npcs_temporary_verve_always_absorbs_and_is_never_recorded():
    struggle = lobby(hero=f"survival 20, {SURE}", foe=None, kind="mind")
    struggle.save(GM, "survival 5, chess +9")
    struggle.play(GM, SetUp(saved="GM"))
    struggle.play(GM, SetMember(None, archetypal=False))
    struggle.play(GM, Begin())
    struggle.fight()
    (readied,) = struggle.events(PointsRolled)
    assert 0 < struggle.position.conditions[readied.seat].temporary < readied.throw.total
    assert struggle.saved(GM).condition == Condition(survival=5)


def test_rounds_are_simultaneous_so_both_can_fall_and_draw():
    frail = "survival 1, attack +30, fortitude -5"
    struggle = begun(foe=frail, hero=frail)
    struggle.fight()
    assert struggle.table.ending == Ending("played", None)


def test_a_hit_deals_at_least_one():
    struggle = begun(foe=f"survival 30, str 1, {SURE}")
    struggle.fight()
    assert struggle.saved(KIRA).condition.verve == 9


@pytest.mark.parametrize(
    ("survival", "damage", "faces", "rolls", "out"),
    [
        (5, 4, (), [], None),
        (5, 5, (11,), [("fortitude", 10)], Out.UNCONSCIOUS),
        (5, 8, (7, 4), [("fortitude", 7), ("death", 3)], None),
        (5, 8, (7, 3, 9), [("fortitude", 7), ("death", 3), ("endurance", 9)], None),
        (5, 8, (7, 3, 10), [("fortitude", 7), ("death", 3), ("endurance", 9)], Out.DYING),
    ],
)
def test_the_rolls_to_stay_conscious_and_alive(survival, damage, faces, rolls, out):
    harm = hurt(1, Toughness(10, 12), Condition(survival=survival), damage, Faces(*faces), "")
    assert ([(c.what, c.target) for c in harm.checks], harm.after.out) == (rolls, out)


def test_injuries_that_do_not_pass_survival_cannot_kill():
    harm = hurt(1, Toughness(10, 12), Condition(survival=3), 3, Faces(1), "", direct=3)
    assert [check.what for check in harm.checks] == ["fortitude"]


@pytest.mark.parametrize(
    ("how", "face", "after"),
    [
        (Rest(), 8, Condition(6, 2, 1)),
        (Rest(), 9, Condition(6, 3, 2)),
        (Rest(survival_first=True), 8, Condition(6, 4, 2)),
        (Rest(whole_day=True), 20, Condition(6, 2, 1)),
    ],
)
def test_rest_refills_verve_and_mends_one_thing_never_past_the_maximum(how, face, after):
    character = read("level 3, survival 4, verve 6, health 10").character
    assert rest(character, Condition(0, 2, 2), how, Faces(face), "").after == after


@pytest.mark.parametrize(
    ("hero", "kind", "pool"),
    [
        ("warrior, str 20, fighting +2", "combat", 4),
        ("warrior, str 3, fighting +3", "combat", 1),
        ("str 20, fighting +2", "combat", 0),
        ("cha 15, chess +2", "mind", 3),
    ],
)
def test_the_pool_is_twice_the_field_at_most_and_in_combat_only_a_warriors(hero, kind, pool):
    struggle = begun(hero=hero, kind=kind)
    if pool:
        struggle.play(KIRA, Allot(2, defense=f"{pool}"))
    with pytest.raises(BadInput if pool else NotNow):
        struggle.play(KIRA, Allot(2, defense=f"{pool + 1}"))


def test_a_plan_is_cut_down_when_the_guide_shrinks_its_pool():
    struggle = begun()
    struggle.play(KIRA, Allot(2, defense="2", damage="2"))
    struggle.play(GM, SetMember("Kira", situation="-1"))
    struggle.fight()
    assert struggle.events(Fought)[0].members[1].plan.pool == Allotment(defense=2, damage=1)


@pytest.mark.parametrize(
    ("maneuver", "mine", "theirs"),
    [
        (Maneuver.CALLED_SHOT, 8, 11),
        (Maneuver.FULL_DEFENSE, None, 9),
        (Maneuver.HIGH_ATTACK, 12, 11),
        (Maneuver.HIGH_DEFENSE, 11, 10),
        (Maneuver.UNAWARE, 15, 11),
        (Maneuver.IMMOBILE, 21, 11),
        (Maneuver.UNSEEN, 8, 11),
    ],
)
def test_maneuvers(maneuver, mine, theirs):
    struggle = begun(hero="survival 20", kind="mind")
    struggle.play(KIRA, Declare(2, (maneuver,)))
    struggle.fight()
    needs = {seat: total(aim.to_hit) for seat, aim in aims(struggle).items()}
    assert (needs.get(2), needs[1]) == (mine, theirs)


@pytest.mark.parametrize(("kind", "needs"), [("combat", 11 - 1 - 3), ("mind", 11 - 2)])
def test_defense_is_agility_and_armor_or_in_a_struggle_of_minds_intelligence(kind, needs):
    struggle = begun(hero="agi 12, int 15, armor 3, survival 20", kind=kind)
    struggle.fight()
    assert total(aims(struggle)[1].to_hit) == needs


def test_injuries_lower_an_attack_once_and_a_weapon_counts_only_where_it_fits():
    struggle = begun(hero="survival 20, injuries 2, sword d8", kind="mind")
    struggle.fight()
    assert (total(aims(struggle)[2].to_hit), aims(struggle)[2].weapon) == (9, "d3")
    with pytest.raises(BadInput, match="not fit"):
        struggle.play(KIRA, Declare(2, form=0))


def test_a_target_is_the_last_one_or_else_the_first_standing():
    struggle = begun(KIRA, JAX)
    struggle.play(GM, Declare(1, target=3))
    struggle.fight(GM, KIRA, JAX)
    struggle.fight(GM, KIRA)
    struggle.fight(JAX, how="leave")
    assert aims(struggle)[1].target == 3 and struggle.waiting_for == {"GM", "Kira"}
    struggle.fight()
    assert aims(struggle)[1].target == 2


@pytest.mark.parametrize(
    ("fortitude", "easy", "out"),
    [(60, False, Out.LEFT), (-5, False, Out.UNCONSCIOUS), (-5, True, Out.LEFT)],
)
def test_a_leaver_must_stay_conscious_unless_leaving_is_easy(fortitude, easy, out):
    hero = f"survival 1, end 40, fortitude {fortitude}"
    struggle = begun(hero=hero, foe=f"survival 9, {SURE}", terms={"easy_to_leave": easy})
    struggle.fight(GM)
    struggle.fight(KIRA, how="leave")
    assert struggle.position.conditions[2].out is out
    assert [*aims(struggle)] == ([] if easy else [1])
    assert struggle.table.ending.winner == 0


@pytest.mark.parametrize("concede", [True, False])
def test_an_npc_concedes_in_place_of_injuries_and_their_own_blow_lands(concede):
    terms = {"easy_to_leave": True, "npcs_concede": concede}
    struggle = begun(foe=f"survival 1, {SURE}", hero=f"{HERO}, attack +30", terms=terms)
    struggle.fight()
    ogre = struggle.position.conditions[1]
    assert (ogre.out, ogre.injuries == 0) == (Out.CONCEDED if concede else None, concede)
    assert struggle.saved(KIRA).condition.verve < 10


def test_play_on_stops_as_soon_as_someone_is_within_one_hit_of_injury():
    struggle = begun(foe="survival 500, club d6")
    struggle.fight(how="play on")
    cushions = [
        fought.clash.after[2].verve + fought.clash.after[2].survival
        for fought in struggle.events(Fought)
    ]
    assert cushions[-1] < 6 <= min(cushions[:-1])
    assert struggle.waiting_for == {"GM", "Kira"}
    assert struggle.position.elapsed == len(cushions) * timedelta(seconds=10)
    struggle.play(GM, Undo())
    assert struggle.saved(KIRA).condition == Condition(10, 20)


def test_one_who_plays_on_is_not_asked_again_and_can_stop():
    struggle = begun()
    struggle.fight(KIRA, how="play on")
    for _ in range(2):
        struggle.fight(GM)
        assert struggle.waiting_for == {"GM"}
    struggle.play(KIRA, Unlock())
    struggle.fight()
    assert struggle.waiting_for == {"GM", "Kira"}


def test_play_on_stops_if_nobody_can_hit_and_no_conflict_lasts_for_ever():
    struggle = begun(foe="defense 40", hero="defense 40")
    struggle.fight(how="play on")
    assert struggle.position.rounds == 1
    struggle = begun(foe="survival 9999", hero="survival 9999")
    struggle.fight(how="play on")
    assert (struggle.position.rounds, struggle.table.ending) == (limits.ROUNDS, Ending("played"))


@pytest.mark.parametrize(
    ("obstacle", "survival", "damage"),
    [
        (SetObstacle(Barrier.CHASM, size="2.25 yards"), 23, "d6"),
        (SetObstacle(Barrier.CHASM, size="0,7"), 7, "d6"),
        (SetObstacle(Barrier.CHASM, size="½"), 5, "d6"),
        (SetObstacle(Barrier.PAPER, survival="4"), 4, "d2"),
        (SetObstacle(Barrier.IRON_BAR, survival="40", damage="2d4"), 40, "2d4"),
    ],
)
def test_an_obstacle_is_never_asked_attacks_plainly_and_ends_at_zero(obstacle, survival, damage):
    struggle = begun(foe=obstacle, hero="survival 999", kind="body")
    assert struggle.position.conditions[1].survival == survival
    assert struggle.waiting_for == {"Kira"}
    struggle.fight(KIRA, how="play on")
    assert (total(aims(struggle)[1].to_hit), aims(struggle)[1].weapon) == (11, damage)
    assert (total(aims(struggle)[2].to_hit), struggle.table.ending.winner) == (11, 1)
    assert struggle.position.conditions[1] == Condition(out=Out.OVERCOME)


@pytest.mark.parametrize("size", ["0", "-1", "1/0", "wide", "1,000", "101", "3 cubits", "301 feet"])
def test_a_size_that_cannot_be_read_is_refused(size):
    with pytest.raises(BadInput, match="Write a size"):
        lobby(foe=SetObstacle(Barrier.CHASM, size=size))


def test_when_time_is_up_the_late_fight_on_as_they_had_planned():
    struggle = begun(deadline=timedelta(hours=1), on_timeout=Timeout.DEFAULT)
    struggle.play(KIRA, Allot(2, damage="2"))
    struggle.wait(hours=2)
    assert [each.members[1].plan.pool.damage for each in struggle.events(Fought)] == [2, 2]
    struggle.play(GM, Undo())
    struggle.wait(hours=1)
    assert struggle.events(Fought)[-1] == struggle.events(Fought)[-2]


def test_a_newcomer_never_sees_the_plan_that_they_inherit():
    struggle = begun()
    struggle.play(KIRA, Allot(2, damage="2"))
    struggle.play(KIRA, LockIn())
    struggle.play(GM, Replace("Kira", JAX.user, JAX.name))
    assert not struggle.view(JAX).secrets
    struggle.play(JAX, Unlock())
    assert struggle.view(JAX).secrets[0].value.pool == Allotment()


def test_the_guides_totals_reach_the_character_and_outlast_an_undo():
    struggle = begun(foe=f"survival 30, {SURE}")
    struggle.fight()
    hurt_by_the_round = struggle.saved(KIRA).condition
    with pytest.raises(BadInput, match="from 0 to 20"):
        struggle.play(GM, SetMember("Kira", totals=Totals(survival=21)))
    struggle.play(GM, SetMember("Kira", totals=Totals(injuries=3)))
    assert struggle.saved(KIRA).condition == replace(hurt_by_the_round, injuries=3)
    struggle.play(GM, Undo())
    assert struggle.saved(KIRA).condition == Condition(10, 20, injuries=3) != hurt_by_the_round


def test_erasing_someone_takes_their_words_off_the_board_and_undo_brings_none_back():
    struggle = begun(KIRA, JAX, hero="warrior, survival 30, Zweikampf +3 (Ringen), Nagel d6")
    struggle.play(KIRA, Allot(2, points="1", purpose="Geheim"))
    struggle.fight(GM, KIRA, JAX)
    struggle.play(None, Forget(KIRA.user))
    struggle.play(GM, Undo())
    struggle.play(GM, GoOn())
    left = repr(
        (struggle.board.fighters[2].character, struggle.board.purposes, struggle.last.entries)
    )
    assert not any(word in left for word in ("Zweikampf", "Ringen", "Nagel", "Geheim"))
