"""Several attacks in a round, and whom they go to."""

import pytest

from engine.errors import BadInput
from engine.survival.choosing import Allot, Declare, PickTarget, Split
from engine.survival.contesting import RollContest
from engine.survival.corrections import SetMember
from engine.survival.events import Contested, Fought
from engine.survival.plan import Volley
from engine.survival.replay import replay
from tests.engine.survival.table import begun
from tests.playing import GM, JAX, KIRA, MIRA

DRAGON = "str 40, survival 500, attack +5, claws 3 x d6, breath 5d8"
TOUGH = "warrior, str 1, fighting +9, survival 900, sword d8, knife d4"
PARTY = KIRA, JAX, MIRA


def attacks(struggle, seat=1):
    """Fights a round, and gives each of a seat's attacks as its dice, target and number."""
    struggle.fight(*(each for each in (GM, *PARTY) if each.name in struggle.waiting_for))
    made = struggle.events(Fought)[-1].clash.attacks
    return [(a.aim.weapon, a.aim.target, len(a.swings)) for a in made if a.aim.seat == seat]


@pytest.fixture
def struggle():
    return begun(*PARTY, foe=DRAGON, hero=TOUGH)


def test_an_npc_makes_every_attack_of_every_form_unasked_and_a_player_uses_one_form(struggle):
    assert attacks(struggle) == [("d6", 2, 3), ("5d8", 2, 1)]
    assert attacks(struggle, seat=2) == [("d8", 1, 1)]


def test_the_guide_can_pick_fewer_forms_for_a_round_or_for_good(struggle):
    struggle.play(GM, PickTarget(None))
    assert attacks(struggle) == [("d6", 2, 1), ("d6", 3, 1), ("d6", 4, 1), ("5d8", 2, 1)]
    struggle.play(GM, SetMember(None, weapon="breath"))
    assert attacks(struggle) == [("5d8", 2, 1)]
    struggle.play(GM, SetMember(None, weapon="all"))
    struggle.play(GM, PickTarget(3))
    assert attacks(struggle) == [("d6", 3, 3), ("5d8", 3, 1)]
    struggle.play(GM, Split(1, (Volley(1, ()),)))
    assert attacks(struggle) == attacks(struggle) == [("d6", 3, 3)]
    replay(struggle.board, struggle.history)


def test_each_form_has_its_own_targets_its_own_dice_and_is_repeated(struggle):
    struggle.play(GM, Split(1, (Volley(0, (2, 3)), Volley(1, (4,)))))
    assert attacks(struggle) == attacks(struggle) == [("d6", 2, 2), ("d6", 3, 1), ("5d8", 4, 1)]
    addresses = [die.address for entry in struggle.history for die in entry.dice]
    assert len(addresses) == len(set(addresses))
    replay(struggle.board, struggle.history)


def test_a_form_with_no_target_rests_but_one_must_attack(struggle):
    struggle.play(GM, Split(1, (Volley(0, ()), Volley(1, (3, 4)))))
    with pytest.raises(BadInput, match="Give one attack a target"):
        struggle.play(GM, Split(1, (Volley(1, ()),)))
    assert attacks(struggle) == [("5d8", 3, 1)]


def test_attacks_on_one_who_is_out_go_to_the_other_targets_or_the_first_standing(struggle):
    struggle.play(GM, Split(1, (Volley(0, (3, 4)), Volley(1, (3,)))))
    struggle.fight(JAX, how="leave")
    attacks(struggle)
    assert attacks(struggle) == [("d6", 4, 3), ("5d8", 2, 1)]


def test_one_target_takes_every_form_and_a_maneuver_leaves_the_split(struggle):
    struggle.play(GM, Split(1, (Volley(0, (2, 3)), Volley(1, (4,)))))
    struggle.play(GM, Declare(1, target=3))
    struggle.play(GM, Declare(1, ()))
    assert attacks(struggle) == [("d6", 3, 3), ("5d8", 3, 1)]
    struggle.play(GM, SetMember("#1", weapon="none"))
    assert attacks(struggle) == [("d3", 3, 1)]


def test_a_player_character_has_one_form_whatever_the_pool_buys(struggle):
    with pytest.raises(BadInput, match="one attack form"):
        struggle.play(KIRA, Split(2, (Volley(0, (1,)), Volley(1, (1,)))))
    with pytest.raises(BadInput, match="an opponent"):
        struggle.play(KIRA, Split(2, (Volley(0, (3,)),)))
    struggle.play(KIRA, Allot(2, attacks="1"))
    assert attacks(struggle, 2) == [("d8", 1, 2)]


def test_the_loser_of_a_contest_takes_each_of_a_forms_attacks():
    struggle = begun(foe=DRAGON, hero="str 1, survival 90", contest=True)
    struggle.play(GM, RollContest())
    beating = struggle.events(Contested)[0].beating
    assert [throw.dice for throw in beating.throws] == ["d6", "d6", "d6", "5d8"]
    assert beating.injuries == 8
