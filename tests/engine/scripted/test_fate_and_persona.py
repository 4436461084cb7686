"""Fate and persona: the points of dice pools."""

from collections import Counter

import pytest

from engine.scripted import exchange, rerolls
from engine.scripted.actions import Action
from engine.scripted.dice_systems.spends import PointKind, Spend
from engine.scripted.exchange import Standing
from engine.scripted.rolls import Move
from engine.scripted.ruleset_file import ruleset_named
from tests.engine.scripted.test_points import Loaded


def pool_exchange(mine, theirs, actions=("attack", "attack"), strikes=(9, 9)):
    faces = {f"1.1.1.{n}": face for n, face in enumerate(theirs, 1)}
    faces |= {f"1.1.2.{n}": face for n, face in enumerate(mine, 1)}
    moves = Move(Action(actions[0]), len(theirs)), Move(Action(actions[1]), len(mine))
    before = Standing(strikes, (9, 9))
    return exchange.resolve(ruleset_named("pools"), before, moves, Loaded(faces), "1.1")


def test_persona_and_fate_reroll_failures_and_then_each_new_six_adds_a_die():
    pools, thrown = ruleset_named("pools"), pool_exchange((1, 6, 2, 4), (1,))
    dice = Loaded(
        {"1.1.failures.2.1": 6, "1.1.failures.2.2": 3, "1.1.failure.2.1": 5}
        | {"1.1.sixes.2.1": 6, "1.1.sixes.2.2": 2, "1.1.sixes.2.3": 4}
    )
    for spend, faces, still_allowed in [
        (Spend.REROLL_FAILURES, (6, 6, 3, 4), (Spend.REROLL_ONE_FAILURE, Spend.OPEN_SIXES)),
        (Spend.REROLL_ONE_FAILURE, (6, 6, 5, 4), (Spend.OPEN_SIXES,)),
        (Spend.OPEN_SIXES, (6, 6, 5, 4, 6, 2, 4), ()),
    ]:
        thrown = rerolls.spend_point(pools, thrown, 1, spend, dice, "1.1")
        assert thrown.rolls[1].faces == faces
        assert rerolls.allowed_spends(pools, thrown, 1) == still_allowed
    assert thrown.after(pools).strikes == (3, 9)


@pytest.mark.parametrize(
    ("mine", "terms", "points", "useful"),
    [
        ((1, 6), {}, "fate persona", "failures failure sixes"),
        ((1, 6), {}, "persona", "failures"),
        ((4, 5), {}, "fate persona", ""),
        ((1, 6), {"strikes": (1, 9)}, "fate persona", ""),
        # Two dice cannot beat an obstacle of 3, unless a rerolled six is then opened.
        ((1, 4), {"actions": ("defend", "defend"), "strikes": (9, 5)}, "fate", ""),
        ((1, 4), {"actions": ("defend", "defend"), "strikes": (9, 5)}, "fate fate", "failure"),
    ],
)
def test_with_pools_only_the_spends_that_could_matter_are_offered(mine, terms, points, useful):
    held, thrown = Counter(map(PointKind, points.split())), pool_exchange(mine, (1,), **terms)
    offered = rerolls.useful_spends(ruleset_named("pools"), thrown, 1, held, False)
    assert list(offered) == useful.split()


def test_being_asked_says_nothing_of_how_much_a_hidden_foe_has_left():
    pools, fate = ruleset_named("pools"), Counter([PointKind.FATE])
    # Both look on the brink, and only the first would fall to this roll as it lies.
    twins = [pool_exchange((1, 4), (1,), strikes=(strikes, 9)) for strikes in (1, 2)]
    in_the_open = [rerolls.useful_spends(pools, each, 1, fate, False) for each in twins]
    hidden = [rerolls.useful_against_a_hidden_foe(pools, each, fate, False) for each in twins]
    assert in_the_open == [(), (Spend.REROLL_ONE_FAILURE,)]
    assert hidden == [(Spend.REROLL_ONE_FAILURE,)] * 2
