from collections import Counter
from statistics import mean

import pytest

from benchmarks.odds import QuickDice, play
from engine.dice import SeededDice
from engine.scripted.actions import Action
from engine.scripted.dice_systems.d20 import D20
from engine.scripted.exchange import Gains
from engine.scripted.gear import parse_gear
from engine.scripted.odds.computer import item_to_disarm, script, tier_choice
from engine.scripted.odds.matchup import Matchup
from engine.scripted.odds.solver import solve
from engine.scripted.ruleset_file import ruleset_named
from engine.scripted.styles import Style

DICE = SeededDice("seed")
EVEN = Matchup.duel(ruleset_named("minimal-recovery"), (3, 3))


def scripts(style, solution=None, matchup=EVEN, side=0, count=300):
    return [
        script(style, matchup, matchup.opening, side, solution, DICE, f"{n}") for n in range(count)
    ]


@pytest.mark.parametrize("style", Style)
def test_a_script_is_three_actions_that_follow_from_the_dice(style):
    chosen = scripts(style, count=30)
    assert chosen == scripts(style, count=30)
    assert {len(each) for each in chosen} == {3}
    assert len(set(chosen)) > 5


@pytest.mark.parametrize(
    ("style", "favourite"),
    [(Style.RECKLESS, Action.ATTACK), (Style.GUARDED, Action.DEFEND), (Style.TRICKY, Action.FEINT)],
)
def test_each_character_has_a_favourite_action(style, favourite):
    actions = Counter(action for each in scripts(style) for action in each)
    assert actions.most_common(1)[0][0] is favourite


@pytest.mark.parametrize("side", [0, 1])
def test_cunning_draws_from_its_own_sides_best_mix(side):
    matchup = Matchup.duel(ruleset_named("contested"), (4, 3))
    solution = solve(matchup)
    mix = dict(solution.at(matchup, matchup.opening).mixes[side].scripts)
    drawn = Counter(scripts(Style.CUNNING, solution, matchup, side, 1000))
    assert drawn.keys() <= mix.keys()
    assert {each: drawn[each] / 1000 for each in mix} == pytest.approx(mix, abs=0.05)


def test_cunning_ignores_a_solution_to_another_matchup():
    another = solve(Matchup.duel(ruleset_named("rps"), (3, 3)))
    assert scripts(Style.CUNNING, another) == scripts(Style.CUNNING, None)


@pytest.mark.parametrize("side", [0, 1])
def test_with_no_solution_cunning_still_beats_random_play(side):
    dice = QuickDice(3)
    players = [
        lambda _, standing, seat=seat: script(
            Style.CUNNING if seat == side else Style.RANDOM, EVEN, standing, seat, None, dice, ""
        )
        for seat in (0, 1)
    ]
    first = mean(play(EVEN, players, dice)[0] for _ in range(300))
    assert (first, 1 - first)[side] > 0.58


@pytest.mark.parametrize(
    ("style", "gear", "taken"),
    [
        (Style.CUNNING, "rope, sabre +3 attack, focus +1", "focus"),
        (Style.GUARDED, "rope, sabre +3 attack, focus +1", "sabre"),
        (Style.RECKLESS, "focus +1, shield +2 defend", "shield"),
        (Style.TRICKY, "curse -2, rope", "rope"),
        (Style.CUNNING, "curse -2, rope", None),
        (Style.RANDOM, "curse -2", None),
        (Style.CUNNING, "", None),
    ],
)
def test_which_item_it_disarms(style, gear, taken):
    item = item_to_disarm(style, parse_gear(gear), DICE, "a")
    assert (item and item.name) == taken


@pytest.mark.parametrize(
    ("style", "gear", "choice"),
    [
        (Style.CUNNING, "sabre +1", "both"),
        (Style.CUNNING, "sabre +4", "disarm"),
        (Style.RECKLESS, "sabre +4", "both"),
        (Style.GUARDED, "sabre +1", "disarm"),
        (Style.TRICKY, "rope", "disarm"),
        (Style.TRICKY, "", "both"),
    ],
)
def test_its_choice_at_the_top_tier(style, gear, choice):
    assert tier_choice(style, D20(), Gains(top_tier=True), parse_gear(gear), DICE, "a") == choice
