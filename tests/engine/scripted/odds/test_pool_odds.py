"""The odds, the computer and the review, with dice pools."""

import itertools
import math
import random
from collections import Counter
from dataclasses import replace

import pytest

from engine.dice import SeededDice
from engine.scripted.actions import ACTIONS, Action
from engine.scripted.board import Phase
from engine.scripted.choices import ChooseTier
from engine.scripted.dice_systems import system_of
from engine.scripted.dice_systems.spends import PointKind, Spend
from engine.scripted.duel_terms import numbers_of
from engine.scripted.events import Resolved
from engine.scripted.exchange import Standing, gains
from engine.scripted.gear import parse_gear
from engine.scripted.narration import RollNow
from engine.scripted.odds import computer
from engine.scripted.odds.chances import possible_results, result_chances, tier_choice
from engine.scripted.odds.matchup import Matchup
from engine.scripted.odds.review.judging import review
from engine.scripted.odds.review.played import played_conflict
from engine.scripted.odds.situation import situation
from engine.scripted.odds.solver import analyse, odds
from engine.scripted.points import GivePoints
from engine.scripted.rolls import Move, thrower
from engine.scripted.ruleset_file import read_ruleset, ruleset_named, with_options
from engine.scripted.spending import SpendPoint
from engine.scripted.styles import Style
from engine.table.seating import Begin
from tests.engine.scripted.outcomes import outcome_chances
from tests.engine.scripted.test_pools_in_play import lobby, revealed
from tests.playing import GM, JAX, KIRA, MIRA, ZED, against_gm

POOLS = ruleset_named("pools")
HOUSE = read_ruleset(b"""
name = "house"
based_on = "pools"
attack.feint = "obstacle 2, disadvantage: hit by margin, hit"
defend.attack = "versus, advantage: heal by margin, boost"
""")


@pytest.mark.parametrize(
    ("dice", "disposition", "chances", "rounds", "score"),
    [
        ((4, 4), (6, 6), (0.4824, 0.0352, 0.4824), 3.04, 0.5),
        ((6, 6), (5, 11), (0.1562, 0.0246, 0.8192), 2.49, 0.058),
    ],
)
def test_it_agrees_with_an_independent_solver(dice, disposition, chances, rounds, score):
    found = odds(Matchup.duel(POOLS, dice, disposition))
    at_random = found.random
    assert (at_random.win, at_random.draw, at_random.loss) == pytest.approx(chances, abs=0.00005)
    assert at_random.rounds == pytest.approx(rounds, abs=0.005)
    assert found.best.score == pytest.approx(score, abs=0.001)
    assert found.caveats == ()


@pytest.mark.parametrize("rules", [POOLS, HOUSE, ruleset_named("initial")], ids=lambda r: r.name)
def test_the_chances_of_an_exchange_are_those_of_plain_enumeration(rules):
    luck, dice = random.Random(rules.name), system_of(rules)
    for _ in range(40 if dice.starting_strikes(1) else 150):
        ruleset = with_options(rules, luck.choice(["", "reroll ties", "no stacking"]))
        actions = luck.choices(ACTIONS, k=2)
        both_roll = all(ruleset.cell(*each).rolls for each in (actions, actions[::-1]))
        versus = both_roll and luck.random() < 0.2
        moves = tuple(
            Move(
                action, luck.choice([-1, 0, 1, 2, 3, 5, 8, 29]), luck.randint(-1, 1), versus=versus
            )
            for action in actions
        )
        moves = tuple(
            replace(move, bonus_successes=luck.randint(0, 2), lost_successes=luck.randint(0, 2))
            for move in moves
        )
        edge, worth = (
            (luck.randint(-2, 2), luck.randint(-2, 2)),
            tuple(luck.choices([0, 2, 12], k=2)),
        )
        expected = Counter()
        for won, chance in outcome_chances(ruleset, Standing((1, 1), (1, 1), edge), moves).items():
            chosen = (g.choosing(tier_choice(dice, g, w)) for g, w in zip(won, worth, strict=True))
            expected[tuple(chosen)] += float(chance)
        found = dict(result_chances(ruleset, moves, worth, [edge]))
        assert {result.won: chance for result, (chance,) in found.items()} == pytest.approx(
            expected
        )
        assert found.keys() <= set(possible_results(ruleset, moves, worth))


@pytest.mark.parametrize("dice", [(3, 4), (5, 2)])
def test_a_sample_of_disposition_rolls_stands_for_them_all(dice):
    unrolled, win, rounds = Matchup.duel(POOLS, dice), 0, 0
    for first, second in itertools.product(range(dice[0] + 1), range(dice[1] + 1)):
        chance = math.comb(dice[0], first) * math.comb(dice[1], second) / 2 ** sum(dice)
        rolled = unrolled.starting_at((dice[0] + first, dice[1] + second))
        outcome = analyse(rolled).at_random(rolled)
        win, rounds = win + chance * outcome.win, rounds + chance * outcome.rounds
    sampled = analyse(unrolled).at_random(unrolled)
    assert sampled.win == pytest.approx(win, abs=0.001)
    assert sampled.rounds == pytest.approx(rounds, abs=0.01)


def test_the_lobby_counts_the_leads_attack_dice_help_and_base_but_not_what_was_given():
    session = lobby(KIRA, JAX, MIRA, ZED, dice="2, attack 4, will 5", strikes="7/")
    matchup = situation(session.view()).matchup
    assert matchup.possible_starts() == {(7, 8): 20 / 32, (7, 6): 6 / 32, (7, 10): 6 / 32}
    session.play(GM, Begin())
    assert situation(session.view()).matchup.possible_starts() == {session.standing.full: 1}


@pytest.mark.parametrize("options", ["", "no helping"])
@pytest.mark.parametrize("party", ["aaa", "ddd"])
def test_the_odds_expect_the_help_and_gear_that_are_then_rolled(party, options):
    gear = "fangs -1s attack, venom +1s attack", "axe +1s attack, -1 defend"
    rules = with_options(POOLS, options)
    session = revealed(KIRA, JAX, MIRA, party=party, gear=gear, ruleset=rules)
    lineup = situation(session.view()).matchup.lineup
    session.play(GM, RollNow())
    moves = session.events(Resolved)[-1].exchange.moves
    assert lineup.moves((moves[0].action, moves[1].action)) == moves


@pytest.mark.parametrize(
    ("margin", "gear", "choice"),
    [
        (3, "sword +1", "disarm"),
        (3, "axe +1s attack", "both"),
        (5, "axe +1s attack", "disarm"),
        (5, "rope", "both"),
    ],
)
def test_cunning_buys_a_disarm_sooner_the_more_margin_is_left_over(margin, gear, choice):
    won = gains(POOLS.cell(Action.MANEUVER, Action.ATTACK), margin)
    dice = SeededDice("seed")
    chosen = computer.tier_choice(Style.CUNNING, system_of(POOLS), won, parse_gear(gear), dice, "")
    assert chosen == choice


def test_duellists_whose_gear_differs_only_in_successes_have_different_numbers():
    session = against_gm(ruleset="pools", modifiers=(4, 4), strikes="5", gear=("a +1s", "a -1s"))
    assert len(set(numbers_of(session.table, session.board))) == 2


def test_a_review_finds_no_rulings_in_assumed_help_or_gear():
    terms = {"modifiers": (3, 2), "strikes": "3/3", "gear": ("", "axe +1s attack")}
    for seed in "ab":
        session = against_gm(KIRA, JAX, MIRA, ruleset="pools", seed=seed, **terms)
        while not session.table.over:
            for player, actions in ((GM, "adf"), (KIRA, "d"), (JAX, "m"), (MIRA, "a")):
                session.script(player, actions)
            while not (session.table.over or session.board.phase is Phase.SCRIPTING):
                choosing = session.board.phase is Phase.CHOOSING
                session.play(*((JAX, ChooseTier(1, "both")) if choosing else (GM, RollNow())))
        found = review(played_conflict(session.view(), session.history))
        assert found.parts["rulings"] == pytest.approx(0, abs=1e-6)


def test_a_review_counts_more_successes_than_the_pool_had_dice_as_luck(monkeypatch):
    def roll(_, address, sides):
        if "sixes" in address:
            return 4 if address.endswith(".2") else 6
        return 6 if thrower(address) else 1

    monkeypatch.setattr(SeededDice, "roll", roll)
    session = against_gm(ruleset="pools", modifiers=(1, 1), strikes="3/3")
    session.play(GM, GivePoints((session.table.lead(1).id,), ((PointKind.FATE, "1"),)))
    session.script(GM, "aaa")
    session.script(KIRA, "aaa")
    session.play(GM, RollNow())
    session.play(KIRA, SpendPoint(Spend.OPEN_SIXES, 1))
    assert session.standing.strikes == (0, 3)
    (only,) = review(played_conflict(session.view(), session.history)).rounds
    assert (only.after, only.rulings) == pytest.approx((0, 0), abs=1e-6)
    assert only.dice < -0.4
