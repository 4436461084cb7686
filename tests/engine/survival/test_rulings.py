"""Results that follow from Feint's defaults, each with the value that the game's rules give."""

from datetime import timedelta
from fractions import Fraction

import pytest

from engine.errors import BadInput, NotAllowed, NotNow
from engine.survival import contesting, odds, questions
from engine.survival.board import Phase
from engine.survival.breakdown import total
from engine.survival.character import Ability, Out, Totals
from engine.survival.choosing import LockIn, MarkLeaving
from engine.survival.contesting import RollContest
from engine.survival.corrections import SetMember, SetTerms
from engine.survival.defeat import Fate
from engine.survival.events import FateChosen, Fought, PointsRolled
from engine.survival.experience import Experience, experience
from engine.survival.fates import ChooseFate, fates
from engine.survival.lobby import AddNpc, Join
from engine.survival.obstacles import SetObstacle
from engine.survival.questions import GiveScores, PickField
from engine.survival.replay import replay
from engine.survival.rulebook import Barrier
from engine.survival.switching import DrawOut, MakeContest
from engine.survival.terms import StruggleKind
from engine.table.deadlines import Force
from engine.table.seating import Begin
from engine.table.state import Timeout
from tests.engine.survival.table import begun, lobby
from tests.playing import GM, JAX, KIRA

RHINO = "str 22, int 3, cha 4, survival 40, fighting +5, horn 2d8"
DRAGON = "level 12, survival 120, attack +12, defense 8, claws 2d6, breath 5d8"
CHAMPION = "str 30, survival 60, attack +30, sword d8"


def numbers(struggle, seat=1):
    return struggle.board.numbers(struggle.table.seat(seat))


def targets(struggle):
    return contesting.targets(struggle.table, struggle.board)


def doubted(struggle):
    return [seat.id for seat in questions.without_a_field(struggle.table, struggle.board)]


def test_a_rhinoceros_brings_neither_its_horn_nor_its_fighting_to_poker():
    struggle = lobby(foe=RHINO, kind="mind")
    assert doubted(struggle) == [1]
    struggle.play(GM, Begin())
    assert (numbers(struggle).weapon, total(numbers(struggle).attack)) == ("d3", -1)
    assert not struggle.events(PointsRolled) and not doubted(struggle)


def test_changing_the_kind_takes_a_one_offs_weapon_and_field_away_and_gives_them_back():
    struggle = lobby(foe=RHINO)
    for kind, weapon, level in (("mind", "d3", 0), ("combat", "2d8", 5), ("body", "d3", 0)):
        struggle.play(GM, SetTerms(StruggleKind(kind)))
        assert (numbers(struggle).weapon, struggle.board.fighters[1].field_level) == (weapon, level)


def test_only_the_guide_says_which_of_an_npcs_fields_applies():
    struggle = lobby(foe=f"{RHINO}, poker +2", kind="mind")
    with pytest.raises(NotAllowed):
        struggle.play(KIRA, PickField(1, "#1"))
    struggle.play(GM, PickField(1, "poker"))
    struggle.play(GM, Begin())
    assert struggle.events(PointsRolled)[0].throw.dice == "2d10"


def test_nothing_is_chosen_for_a_player_with_several_fields():
    struggle = lobby(JAX, kind="mind")
    struggle.save(KIRA, "War Craft +3, Gaming +1 (chess)")
    struggle.play(KIRA, Join("Kira"))
    assert struggle.board.fighters[3].field_in_use is None and doubted(struggle) == [3]
    with pytest.raises(NotAllowed):
        struggle.play(JAX, PickField(3, "#1"))
    struggle.play(KIRA, PickField(3, "#2"))
    assert struggle.board.fighters[3].field_level == 1


@pytest.mark.parametrize(("stated", "attack"), [("attack +12", 12), ("attack +0", 0)])
def test_a_one_offs_stated_attack_and_damage_are_totals(stated, attack):
    dragon = numbers(begun(foe=f"str 24, fighting +4, survival 120, {stated}, claws 2d6"))
    assert (total(dragon.attack), dragon.weapon, dragon.power) == (attack, "2d6", ())


def test_without_a_stated_attack_strength_adds_to_both():
    ogre = numbers(begun(foe="str 24, fighting +4, survival 120, claws 2d6"))
    assert (total(ogre.attack), total(ogre.power)) == (4 + 4, 10)


@pytest.mark.parametrize(("foe", "hero", "seat"), [(DRAGON, "str 15", 1), ("str 9", "agi 9", 2)])
def test_a_contest_waits_for_a_score_that_nobody_gave(foe, hero, seat):
    struggle = begun(foe=foe, hero=hero, contest=True)
    assert struggle.waiting_for == {"GM"}
    for command in (RollContest(), Force()):
        with pytest.raises(NotNow, match="Nobody has given"):
            struggle.play(GM, command)
    with pytest.raises(NotNow, match="no odds yet"):
        odds.contest_targets(struggle.view())
    struggle.play(GM, GiveScores(Ability.STRENGTH, ((seat, "24"),)))
    assert targets(struggle)[seat - 1] == 22 and struggle.waiting_for == {"Kira"}
    assert numbers(struggle, seat).power == ()


def test_if_no_score_comes_in_time_a_conflict_goes_on_as_one():
    struggle = begun(foe=DRAGON, deadline=timedelta(hours=1), on_timeout=Timeout.DEFAULT)
    struggle.play(KIRA, MakeContest())
    struggle.wait(hours=1)
    assert struggle.position.phase is Phase.CHOOSING and not struggle.table.over


def band(fortitude=60):
    """Three goblins, seats 1, 3 and 4, of whom the first has fallen."""
    struggle = lobby(hero=CHAMPION, foe="str 2, survival 1, fortitude -5")
    for _ in range(2):
        goblin = f"str 2, survival 90, fortitude {fortitude}"
        struggle.play(GM, AddNpc(numbers=goblin))
    struggle.play(GM, Begin())
    struggle.fight()
    return struggle


def beaten(struggle):
    struggle.play(KIRA, MakeContest())
    struggle.play(GM, RollContest(to_the_end=True))
    return struggle


def test_experience_goes_creature_by_creature_however_it_ends():
    won = beaten(band(fortitude=-5))
    won.play(GM, ChooseFate(Fate.CAPTURED))
    by_contest = dict.fromkeys((3, 4), Experience.BY_CONTEST)
    assert experience(won.table, won.board) == {1: Experience.DUE} | by_contest
    fled = band()
    fled.fight(GM)
    fled.play(KIRA, LockIn("leave"))
    none = dict.fromkeys((3, 4), Experience.NONE)
    assert experience(fled.table, fled.board) == {1: Experience.DUE} | none


@pytest.mark.parametrize(("named", "struck"), [((), [1, 3, 4]), ((4, 1, 4), [1, 4])])
def test_each_who_is_left_for_dead_can_be_attacked_once(named, struck):
    struggle = beaten(band())
    struggle.play(GM, ChooseFate(Fate.LEFT_FOR_DEAD, (2, 0), named))
    (fated,) = struggle.events(FateChosen)
    assert fated.seats == (1, 3, 4)
    assert sorted(killing.victim.seat for killing in fated.attacks) == struck
    replay(struggle.board, struggle.history)


def test_only_the_conscious_are_routed():
    struggle = beaten(band())
    struggle.play(GM, ChooseFate(Fate.ROUTED))
    assert [(fated.seats, fated.fallen) for fated in struggle.events(FateChosen)] == [
        ((3, 4), (1,))
    ]
    struggle = beaten(band(fortitude=-5))
    assert Fate.ROUTED not in fates(struggle.table, struggle.board)
    with pytest.raises(NotAllowed, match="Only the conscious"):
        struggle.play(GM, ChooseFate(Fate.ROUTED))


def test_no_fate_falls_on_one_who_got_away():
    struggle = band()
    struggle.play(GM, MarkLeaving(4, leaving=True))
    struggle.fight()
    beaten(struggle).play(GM, ChooseFate(Fate.CAPTURED))
    assert struggle.events(FateChosen)[0].seats == (1, 3)


def test_an_npc_gives_up_a_game_of_minds_sooner_than_be_injured():
    struggle = lobby(foe="survival 2", hero="survival 99, attack +30")
    struggle.play(GM, SetTerms(StruggleKind.MIND))
    struggle.play(GM, Begin())
    while not struggle.table.over:
        struggle.fight()
    assert struggle.position.conditions[1].out is Out.CONCEDED


@pytest.mark.parametrize(("kind", "seconds"), [("combat", 10), ("mind", 0), ("body", 0)])
def test_only_combat_has_a_length_that_nobody_gave(kind, seconds):
    struggle = begun(kind=kind)
    struggle.fight()
    assert struggle.events(Fought)[0].elapsed == timedelta(seconds=seconds)


def test_a_length_that_is_given_late_counts_from_the_start():
    struggle = begun(kind="mind")
    struggle.fight()
    struggle.play(GM, SetTerms(takes="1 hour"))
    assert struggle.position.elapsed == timedelta(minutes=15)
    struggle.play(GM, SetTerms(takes="none"))
    assert not struggle.position.elapsed


@pytest.mark.parametrize(
    ("barrier", "typed", "size", "target"),
    [
        ("chasm", "1/2", Fraction(1, 2), 15),
        ("chasm", "1", 1, 15),
        ("chasm", "2", 2, 14),
        ("chasm", "3 yards", 3, 14),
        ("chasm", "10 feet", Fraction(10, 3), 14),
        ("chasm", "12′", 4, 13),
        ("chasm", "4 m", Fraction(35, 8), 13),
        ("chasm", "16", 16, 11),
        ("iron bar", "1½”", Fraction(3, 2), 15),
        ("iron bar", "1 ft.", 12, 12),
        ("other", "8", 8, 12),
    ],
)
def test_each_doubling_of_an_obstacle_costs_one(barrier, typed, size, target):
    world = SetObstacle(Barrier(barrier), size=typed)
    struggle = begun(foe=world, hero="str 15", kind="body", contest=True)
    assert struggle.board.fighters[1].obstacle.size == size
    assert targets(struggle) == (None, target)


@pytest.mark.parametrize("contest_first", [False, True])
def test_a_conflicts_contributors_never_enter_its_contest(contest_first):
    hero = "str 15, agi 18, end 17, wis 20, survival 50"
    struggle = begun(hero=hero, contest=contest_first)
    if contest_first:
        struggle.play(KIRA, DrawOut())
    struggle.play(GM, SetTerms(minor=Ability.AGILITY))
    struggle.play(KIRA, MakeContest())
    assert targets(struggle)[1] == 15 + 4 + 2 - 2
    struggle.play(GM, SetTerms(major=Ability.WISDOM))
    assert targets(struggle)[1] == 15 + 6 - 2
    assert total(numbers(struggle, 2).attack) == 2


@pytest.mark.parametrize("option", ["weapon", "damage"])
def test_an_obstacles_damage_can_be_changed_after_it_begins(option):
    struggle = begun(foe=SetObstacle(Barrier.OTHER, survival="9"), kind="body")
    struggle.play(GM, SetMember(None, **{option: "2D4"}))
    assert numbers(struggle).weapon == "2d4"
    with pytest.raises(BadInput, match="Write damage as dice"):
        struggle.play(GM, SetMember(None, **{option: "rocks"}))
    with pytest.raises(BadInput, match="from their sheet"):
        struggle.play(GM, SetMember("Kira", damage="d20"))


def test_the_stakes_of_a_contest_name_whom_it_could_kill():
    struggle = lobby(foe="str 20, claws 2 x d6, breath 5d8", hero="str 9, survival 60")
    struggle.save(JAX, "str 9, survival 58")
    struggle.play(JAX, Join("Jax"))
    struggle.play(GM, Begin())
    assert odds.stakes(struggle.view(), 1) == odds.ContestLoss(("d6", "d6", "5d8"), 7, 52, 7, ())
    struggle.play(GM, SetMember("Jax", totals=Totals(survival=51)))
    assert odds.stakes(struggle.view(), 1).may_die == (3,)
