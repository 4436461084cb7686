from dataclasses import replace
from datetime import timedelta

import pytest

from engine.errors import Mismatch, NotAllowed, NotNow
from engine.survival import contesting
from engine.survival.board import Phase
from engine.survival.character import Totals
from engine.survival.choosing import Declare
from engine.survival.contest import team_target
from engine.survival.contesting import RollContest
from engine.survival.corrections import SetMember, SetTerms
from engine.survival.defeat import Fate
from engine.survival.events import Contested, FateChosen, Fought
from engine.survival.experience import Experience, experience
from engine.survival.fates import ChooseFate
from engine.survival.lobby import AddNpc
from engine.survival.replay import replay
from engine.survival.rulebook import Difficulty
from engine.survival.switching import DrawOut, MakeContest
from engine.table.endings import Concede, Undo
from engine.table.seating import Begin
from engine.table.state import Mode, Timeout
from tests.engine.survival.table import HERO, begun, lobby
from tests.playing import GM, JAX, KIRA

GIANT, MOUSE = "str 40, survival 50, claws 2d6, breath 5d8", "str 1, survival 50, fortitude 60"


def lost(*players, **options):
    struggle = begun(*players, foe=GIANT, hero=MOUSE, contest=True, **options)
    struggle.play(GM, RollContest())
    return struggle


@pytest.mark.parametrize(
    ("each", "team"),
    [
        ([9], 9),
        ([9, 14], 12),
        ([3, 20, 8], 9),
        ([-4, 1], -1),
        ([9] * 4, 11),
        ([9] * 7, 11),
        ([9] * 8, 12),
    ],
)
def test_a_team_rolls_on_its_median_plus_one_at_two_four_and_eight(each, team):
    assert team_target(each) == team


def test_injuries_and_the_situation_change_a_target():
    struggle = begun(hero="str 12, survival 9, injuries 3", contest=True)
    struggle.play(GM, SetMember("Kira", situation="+1"))
    assert contesting.targets(struggle.table, struggle.board) == (10 - 2, 12 + 1 - 2 - 3)


def test_each_loser_takes_every_attack_of_every_opponent():
    struggle = lobby(KIRA, JAX, foe=GIANT, hero=MOUSE, contest=True)
    struggle.play(GM, AddNpc(numbers="str 40"))
    struggle.play(GM, Begin())
    struggle.play(JAX, RollContest(to_the_end=True))
    beating = struggle.events(Contested)[-1].beating
    assert [throw.dice for throw in beating.throws] == ["2d6", "5d8", "d3"]
    for player in (KIRA, JAX):
        condition = struggle.saved(player).condition
        assert (condition.survival, condition.injuries) == (50 - (beating.damage - 8), 8)


@pytest.mark.parametrize(
    ("kind", "weapons", "hurt", "fated"),
    [("combat", False, False, True), ("body", False, False, False), ("body", True, True, True)],
)
def test_the_guide_can_switch_weapons_on_or_off(kind, weapons, hurt, fated):
    struggle = lost(kind=kind, terms={"weapons": weapons, "difficulty": Difficulty.VERY_DIFFICULT})
    assert bool(struggle.saved(KIRA).condition.injuries) is hurt
    assert (struggle.position.phase is Phase.FATE) is fated is not struggle.table.over


def test_a_player_character_is_never_routed():
    with pytest.raises(NotAllowed, match="never routed"):
        lost().play(GM, ChooseFate(Fate.ROUTED))


def test_there_is_at_most_one_killing_attack_even_with_undo():
    struggle, kill = lost(), ChooseFate(Fate.LEFT_FOR_DEAD, (1, 0))
    struggle.play(GM, kill)
    once = struggle.saved(KIRA).condition
    assert once.injuries > 7
    with pytest.raises(NotNow):
        struggle.play(GM, kill)
    struggle.play(GM, Undo())
    assert struggle.saved(KIRA).condition.injuries == 7
    struggle.play(GM, kill)
    assert struggle.saved(KIRA).condition == once


def test_with_players_on_both_sides_the_more_careful_request_is_rolled():
    even = {"difficulty": Difficulty.DIFFICULT}
    struggle = begun(KIRA, JAX, hero="str 19", foe=None, mode=Mode.TEAMS, contest=True, terms=even)
    struggle.play(KIRA, RollContest(to_the_end=True))
    assert struggle.waiting_for == {"Jax"}
    struggle.play(JAX, RollContest())
    assert [len(each.pairs) for each in struggle.events(Contested)] == [1]
    assert struggle.waiting_for == {"Kira", "Jax"}


def test_every_wait_of_a_contest_has_a_default_move():
    late = {"deadline": timedelta(hours=1), "on_timeout": Timeout.DEFAULT}
    struggle = begun(foe="str 23", hero="str 30, survival 99", contest=True, **late)
    with pytest.raises(NotNow, match="Neither side can fail"):
        struggle.play(KIRA, RollContest())
    struggle.wait(hours=3)
    assert struggle.board.terms.difficulty is Difficulty.EXTREMELY_DIFFICULT
    assert (
        struggle.events(FateChosen)[0].fate is Fate.CAPTURED and struggle.table.ending.winner == 1
    )
    struggle = begun(foe="str 40", hero="str 40", contest=True, **late)
    struggle.wait(hours=1)
    assert not struggle.table.ending.has_result


def test_a_contest_can_be_drawn_out_after_an_undecided_pair_but_only_once():
    struggle = begun(foe="str 21, survival 30", hero="str 21, survival 30", contest=True)
    struggle.play(KIRA, RollContest())
    struggle.play(KIRA, DrawOut())
    with pytest.raises(NotNow, match="nothing to undo"):
        struggle.play(GM, Undo())
    struggle.play(KIRA, MakeContest())
    with pytest.raises(NotNow, match="only once"):
        struggle.play(KIRA, DrawOut())


def test_undo_takes_back_a_mistaken_switch_but_never_one_that_was_rolled_on():
    struggle = begun(foe=GIANT, hero=MOUSE)
    struggle.play(KIRA, MakeContest())
    struggle.play(GM, Undo())
    assert struggle.position.phase is Phase.CHOOSING
    struggle.play(KIRA, MakeContest())
    struggle.play(KIRA, RollContest())
    struggle.play(GM, Undo())
    with pytest.raises(NotNow, match="nothing to undo"):
        struggle.play(GM, Undo())
    with pytest.raises(NotNow, match="decided"):
        struggle.play(KIRA, DrawOut())


@pytest.mark.parametrize(
    ("hero", "kind", "allowed"),
    [
        ("survival 9", "combat", True),
        ("survival 9", "mind", False),
        ("chess +3", "mind", False),
        ("chess +3, go +1 (ladders)", "mind", False),
        ("chess +3 (openings)", "mind", True),
    ],
)
def test_outside_combat_drawing_out_takes_the_field_in_use_and_a_skill_in_it(hero, kind, allowed):
    struggle = begun(hero=hero, kind=kind, contest=True)
    if allowed:
        struggle.play(KIRA, DrawOut())
    else:
        with pytest.raises(NotAllowed, match="skill"):
            struggle.play(KIRA, DrawOut())
    assert struggle.board.in_contest is not allowed


def test_an_unopposed_contest_is_drawn_out_once_the_guide_gives_the_task_survival():
    struggle = begun(foe=None, kind="body", contest=True)
    with pytest.raises(NotNow, match="without survival"):
        struggle.play(KIRA, DrawOut())
    struggle.play(GM, SetMember(None, totals=Totals(survival=8)))
    struggle.play(KIRA, DrawOut())
    assert struggle.position.conditions[struggle.table.team(0)[0].id].survival == 8


@pytest.mark.parametrize(
    ("contest", "quitter", "earned"),
    [
        (False, GM, Experience.DUE),
        (True, GM, Experience.BY_CONTEST),
        (False, KIRA, Experience.NONE),
    ],
)
def test_only_a_conflict_earns_experience(contest, quitter, earned):
    struggle = begun(contest=contest)
    struggle.play(quitter, Concede())
    assert experience(struggle.table, struggle.board) == {1: earned}


def _more(beating):
    return replace(beating, damage=beating.damage + 1)


def _healed(member):
    return replace(member, condition=replace(member.condition, survival=999))


FORGERIES = [
    (Fought, lambda e: replace(e, clash=replace(e.clash, harms=())), "result of round 1"),
    (Fought, lambda e: replace(e, round=2), "not the round that comes next"),
    (Fought, lambda e: replace(e, members=tuple(map(_healed, e.members))), "does not start from"),
    (Contested, lambda e: replace(e, pairs=((1, 1),)), "result of the contest"),
    (Contested, lambda e: replace(e, beating=_more(e.beating)), "result of the contest"),
    (FateChosen, lambda e: replace(e, killing=None), "a die that the rules do not call for"),
    (FateChosen, lambda e: replace(e, killings=e.attacks), "more than one killing attack"),
    (FateChosen, lambda e: replace(e, killing=replace(e.killing, form="?")), "not ones that"),
]


@pytest.mark.parametrize(("kind", "forge", "found"), FORGERIES)
def test_replay_names_a_result_that_was_changed(kind, forge, found):
    struggle = begun(foe=GIANT, hero=HERO)
    struggle.play(GM, Declare(1, form=0))
    struggle.fight()
    struggle.play(KIRA, MakeContest())
    struggle.play(GM, SetTerms(difficulty=Difficulty.PRACTICALLY_IMPOSSIBLE))
    struggle.play(GM, RollContest(to_the_end=True))
    struggle.play(GM, ChooseFate(Fate.LEFT_FOR_DEAD, (1, 0)))
    replay(struggle.board, struggle.history)
    forged = [
        replace(each, event=forge(each.event)) if isinstance(each.event, kind) else each
        for each in struggle.history
    ]
    with pytest.raises(Mismatch, match=found):
        replay(struggle.board, forged)
