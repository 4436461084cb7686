"""The game's own examples, and the tables that they lean on."""

from dataclasses import replace
from datetime import timedelta

import pytest

from engine.survival import clash, defeat, rulebook
from engine.survival.breakdown import total
from engine.survival.character import Ability, Condition, Out
from engine.survival.clash import Participant
from engine.survival.fighter import Fighter
from engine.survival.harm import Toughness, hurt, take
from engine.survival.plan import Allotment, Plan
from engine.survival.reader import read
from engine.survival.rest import Rest, rest
from engine.survival.terms import StruggleKind, Terms
from tests.engine.survival.table import Faces

COMBAT = Terms.usual(StruggleKind.COMBAT)


def member(text, seat=1, terms=COMBAT, plan=Plan(), **choices):
    character = read(text).character
    first = {"field": 0 if character.fields else None, "weapon": 0 if character.attacks else None}
    fighter = Fighter(character).choosing(**first | choices)
    return Participant(fighter.numbers(seat, (seat + 1) % 2, False, terms), character.unhurt, plan)


def test_archetypal_hits_come_off_verve_first_and_a_good_night_restores_by_level():
    character = read("level 2, verve 17, survival 7").character
    condition, left = character.unhurt, []
    for hit in (5, 6, 7, 4):
        condition = take(condition, hit, archetypal=True)
        left.append((condition.verve, condition.survival))
    assert left == [(12, 7), (6, 7), (0, 6), (0, 2)]
    assert rest(character, condition, Rest(), Faces(1), "").after == Condition(17, 4)


@pytest.mark.parametrize(("face", "out"), [(9, None), (10, Out.UNCONSCIOUS)])
def test_damage_past_survival_is_injuries_which_lower_fortitude(face, out):
    harm = hurt(1, Toughness(fortitude=11), Condition(survival=4), 6, Faces(face, 20), "")
    assert harm.after == Condition(survival=0, injuries=2, out=out)
    assert harm.checks[0].target == 9


def test_contributors_add_to_a_base():
    terms = replace(
        Terms.usual(StruggleKind.BODY), ability=Ability.WISDOM, major="endurance", minor="charisma"
    )
    assert total(member("wis 6, end 15, cha 8", terms=terms).numbers.contest) == 8


@pytest.mark.parametrize(("attack", "hits_on"), [(4, 12), (1, 9)])
def test_a_hit_is_eleven_plus_attack_less_defense(attack, hits_on):
    members = member(f"attack +{attack}"), member("defense 3", seat=2)
    for face, hit in ((hits_on, True), (hits_on + 1, False)):
        first, _ = clash.fight(1, members, False, Faces(face)).attacks
        assert total(first.aim.to_hit) == hits_on
        assert bool(first.swings[0].damage) is hit


def test_the_pool_buys_a_second_attack_and_damage_and_the_rest_stays_on_both():
    plan = Plan(Allotment(damage=2, attacks=1))
    warrior = member("warrior, fighting +9, sword d8", plan=plan)
    assert warrior.numbers.pool == 9
    attack, _ = clash.fight(
        1, (warrior, member("survival 50", 2)), False, Faces(14, 5, 14, 1)
    ).attacks
    assert total(attack.aim.to_hit) == 11 + 3
    assert [swing.damage for swing in attack.swings] == [7, 3]


def test_losing_a_contest_costs_one_injury_for_each_die():
    dragon, knight = member("claws 2d6, breath 5d8"), member("survival 40", 2)
    beating = defeat.beat((dragon,), (knight,), Faces(3, 3, 5, 5, 5, 5, 4))
    assert (beating.damage, beating.injuries) == (30, 7)
    assert beating.harms[0].after.lasting == Condition(survival=17, injuries=7)


@pytest.mark.parametrize(("face", "more"), [(1, 1), (2, 1), (3, 2), (4, 2), (5, 3), (6, 3)])
def test_half_of_a_killing_attack_is_injuries(face, more):
    thug, loser = member("club d6"), member("survival 20", 2)
    beaten = defeat.beat((thug,), (loser,), Faces(face)).harms[0].after
    assert beaten.injuries == 1
    killed = defeat.kill("d6", replace(loser, condition=beaten), Faces(face)).harms[0].after
    assert killed.injuries == 1 + more
    assert killed.survival == 20 - (face - 1) - (face - more)


def test_a_round_is_a_quarter_of_the_contest():
    assert replace(COMBAT, takes=timedelta(hours=1)).round_lasts == timedelta(minutes=15)


@pytest.mark.parametrize(
    ("scores", "major", "minor"),
    [
        ([1], -5, -3),
        ([2], -4, -2),
        ([3], -3, -2),
        ([4, 5], -2, -1),
        ([6, 7, 8], -1, 0),
        ([9, 10, 11], 0, 0),
        ([12, 13, 14], 1, 0),
        ([15, 16], 2, 1),
        ([17], 3, 2),
        ([18], 4, 2),
        ([19], 5, 2),
        ([20], 6, 3),
        ([21], 7, 3),
        ([22], 8, 3),
        ([23], 9, 4),
    ],
)
def test_the_contributor_table(scores, major, minor):
    assert {(rulebook.major(s), rulebook.minor(s)) for s in scores} == {(major, minor)}


def test_reactions_and_first_level_survival_are_worked_out():
    character = read("str 18, end 15").character
    assert (character.fortitude, character.health, character.survival) == (9, 8, 7)
    assert read("level 5, survival 20").character.fortitude == 6
    assert read("str 18, fortitude 11").character.fortitude == 11
