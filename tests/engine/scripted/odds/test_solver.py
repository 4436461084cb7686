from collections import Counter
from dataclasses import replace
from functools import partial
from statistics import mean

import numpy as np
import pytest

from benchmarks.odds import QuickDice, play
from engine.errors import BadInput
from engine.scripted.actions import ACTIONS, Action
from engine.scripted.dice_systems.d20 import D20
from engine.scripted.exchange import Standing
from engine.scripted.expected_rounds import ROUNDS_AT_4_AND_12_STRIKES, expected_rounds
from engine.scripted.gear import parse_gear
from engine.scripted.odds import best_play, computer, forecast, pivoting, solver
from engine.scripted.odds.advice import advise
from engine.scripted.odds.balance import balance
from engine.scripted.odds.caveats import caveats
from engine.scripted.odds.chances import contest_odds
from engine.scripted.odds.grid import Detail, grid_for
from engine.scripted.odds.lineup import Competitor
from engine.scripted.odds.matchup import Matchup
from engine.scripted.odds.solver import analyse, odds, solve
from engine.scripted.rolls import Move
from engine.scripted.ruleset_file import built_in, read_ruleset, ruleset_named, with_options
from engine.scripted.styles import Style


def duel(name, modifiers, full=(None, None), options=""):
    return Matchup.duel(with_options(ruleset_named(name), options), modifiers, full)


def house(**cells):
    """A table of `none`, but for cells given like `af="auto: hit"`."""
    lines = [f'{a}.{b} = "{cells.get(a[0] + b[0], "none")}"' for a in ACTIONS for b in ACTIONS]
    return read_ruleset("\n".join(['name = "house"', *lines]).encode())


@pytest.mark.parametrize(
    ("name", "chances", "rounds", "score"),
    [
        ("contested", (0.6450, 0.1167, 0.2383), 3.474, 0.7838),
        ("minimal-recovery", (0.6517, 0.0972, 0.2511), 2.602, 0.7049),
        ("rps", (0.6856, 0.0982, 0.2162), 2.508, 0.7274),
        ("initial", (0.4187, 0.2939, 0.2873), 1.402, 0.5806),
    ],
)
def test_it_agrees_with_an_independent_solver(name, chances, rounds, score):
    found = odds(duel(name, (4, 3)))
    random = found.random
    assert (random.win, random.draw, random.loss) == pytest.approx(chances, abs=0.00005)
    assert random.rounds == pytest.approx(rounds, abs=0.0005)
    assert sum(random.lengths) == pytest.approx(1, abs=1e-9)
    assert found.best.score == pytest.approx(score, abs=0.0003)
    assert found.caveats == ()


@pytest.mark.parametrize(
    ("name", "options", "styles"),
    [
        ("contested", "no cap, contested attacks", (Style.RANDOM, Style.RANDOM)),
        ("initial", "sudden death, reroll ties", (Style.RANDOM, Style.RANDOM)),
        ("minimal-recovery", "no stacking", (Style.CUNNING, Style.CUNNING)),
    ],
)
def test_it_predicts_games_played_by_the_resolver(name, options, styles):
    matchup, dice, games = duel(name, (4, 1), (2, 3), options), QuickDice(7), 2500
    solution = solve(matchup) if Style.CUNNING in styles else None
    players = [
        lambda now, standing, side=side: computer.script(
            styles[side], now, standing, side, solution, dice, ""
        )
        for side in (0, 1)
    ]
    scores, rounds = zip(*(play(matchup, players, dice) for _ in range(games)), strict=True)
    # Four standard errors, since seven figures are compared.
    error = 4 * 0.5 / games**0.5
    if solution:
        assert mean(scores) == pytest.approx(solution.at(matchup, matchup.opening).score, abs=error)
        return
    random, counts = (
        solver.analyse(matchup).at_random(matchup),
        Counter(scores),
    )
    seen = [counts[1] / games, counts[0.5] / games, rounds.count(1) / games]
    assert seen == pytest.approx([random.win, random.draw, random.lengths[0]], abs=error)
    assert mean(rounds) == pytest.approx(random.rounds, rel=0.06)


def test_a_side_at_zero_can_climb_back_unless_death_is_sudden():
    down = Standing((0, 3), (3, 3))
    # It must Defend: against Defend it heals, and it can win a contest with Attack or Maneuver.
    last = odds(duel("contested", (3, 3)), down, exchanges_left=1)
    assert last.random.lengths[0] == pytest.approx(1 - (1 + 2 * 0.475) / 16)
    assert any("secret" in caveat for caveat in last.caveats)
    sudden = odds(duel("contested", (3, 3), options="sudden death"), down, exchanges_left=2)
    assert (sudden.random.loss, sudden.best.score) == pytest.approx((1, 0))


def test_a_pending_edge_that_only_a_gm_could_give_is_counted():
    matchup = duel("rps", (2, 2))
    up, down = (odds(matchup, Standing((2, 2), (2, 2), e)) for e in ((2, -2), (-2, 2)))
    assert up.best.score > 0.6
    assert up.best.score == pytest.approx(1 - down.best.score, abs=0.001)
    assert solve(matchup).at(matchup, Standing((2, 2), (2, 2), (2, -2))) is None


def test_a_stand_off_is_a_draw_however_far_ahead_one_side_is():
    # Whoever moves against a guard is hit, so nobody does.
    punished = dict.fromkeys(["da", "df", "dm", "aa", "af", "fm"], "auto: hit")
    matchup = Matchup.duel(house(**punished), (5, 2))
    found = odds(matchup)
    assert found.random.win > 0.8
    assert found.best.score == pytest.approx(0.5, abs=0.001)
    assert balance(matchup.ruleset, 2).best.endless == pytest.approx(1, abs=0.01)


def test_play_that_cannot_end_is_endless():
    found = odds(Matchup.duel(house(aa="roll: hit"), (-15, -15)))
    assert (found.random.endless, found.random.rounds) == (pytest.approx(1), None)
    assert found.random.score == found.best.score == pytest.approx(0.5)
    assert "endless" in found.caveats[0]


def test_the_ceiling_on_uncapped_strikes_is_stated_only_where_something_heals():
    assert "up to 50 and 35" in odds(duel("contested", (2, 1), (40, 25), "no cap")).caveats[0]
    assert odds(duel("rps", (2, 1), options="no cap")).caveats == ()


def team(*members):
    """Each is a modifier, or one with its gear."""
    pairs = (each if isinstance(each, tuple) else (each, "") for each in members)
    return [Competitor(modifier, parse_gear(gear)) for modifier, gear in pairs]


@pytest.mark.parametrize("name", built_in())
def test_three_against_one_with_an_item_each_is_exact(name):
    teams = team((5, "a +1"), (3, "b +2"), (2, "c +1 attack")), team((5, "d +2"))
    matchup = Matchup.between(ruleset_named(name), teams, (5, 5))
    assert grid_for(matchup, [matchup.opening]).detail is Detail.EXACT


@pytest.mark.parametrize(
    ("teams", "strikes", "said"),
    [
        ((team((5, "a +1"), 3), team(4)), 5, []),
        ((team((5, "a +1, b +2")), team(4)), 5, ["the item worth most"]),
        ((team((5, "a +1"), 3), team((4, "b +1"))), 20, ["no more were lost"]),
        ((team(*range(8)), team(*range(7))), 9, ["its average"]),
        ((team(*[(3, "a +1, b +1")] * 8), team(2)), 1, ["no more were lost"]),
    ],
)
def test_past_its_budget_it_approximates_and_says_how(teams, strikes, said):
    matchup = Matchup.between(ruleset_named("rps"), teams, (strikes, strikes), help_to_come=False)
    found = caveats(matchup, grid_for(matchup, [matchup.opening]))
    assert len(found) == len(said)
    assert all(words in caveat for words, caveat in zip(said, found, strict=True))


def test_an_approximate_team_is_its_average_even_in_mid_round():
    rules, teams = ruleset_named("rps"), (team(*[(3, "a +1")] * 8), team(*range(7)))
    crowd = Matchup.between(rules, teams, (25, 12))
    pair = Matchup.duel(rules, (4, 3), crowd.full)
    at = Standing((2, 3), crowd.full), 2, ((Move(Action.FEINT, 4), Move(Action.MANEUVER, 0)),)
    assert odds(crowd, *at).random == odds(pair, *at).random


def test_cunning_gets_the_value_of_a_game_with_gear_and_turns():
    teams = team(2, (0, "a +6")), team((1, "b +7"))
    matchup, dice = Matchup.between(ruleset_named("rps"), teams, (3, 3)), QuickDice(2)
    solution = solve(matchup)
    cunning = [
        partial(computer.script, Style.CUNNING, side=side, solution=solution, dice=dice, address="")
        for side in (0, 1)
    ]
    scores = [play(matchup, cunning, dice)[0] for _ in range(1000)]
    assert mean(scores) == pytest.approx(solution.at(matchup, matchup.opening).score, abs=0.045)


def test_past_one_size_only_random_play_is_given_and_past_another_nothing():
    large = duel("rps", (3, 3), (31, 30))
    found = odds(large)
    assert (found.best, found.random.win > found.random.loss) == (None, True)
    assert "the limit is 30 strikes against 30" in found.caveats[0]
    with pytest.raises(BadInput, match="at this size"):
        solve(large)
    with pytest.raises(BadInput, match="Try smaller numbers"):
        odds(duel("initial", (9, 9), (99, 99)))


def test_best_play_gives_up_at_its_limit_of_work(monkeypatch):
    monkeypatch.setattr(best_play, "MOST_PROGRAMS", 3)
    found = odds(duel("contested", (2, 3), (3, 2)))
    assert found.best is None
    assert "did not settle" in found.caveats[0]


@pytest.mark.parametrize(
    "change", [{"strikes": (3, 2)}, {"strikes": (-1, 2)}, {"edge": (3, 0)}, {"full": (5, 5)}]
)
def test_an_impossible_standing_is_refused(change):
    matchup = duel("rps", (2, 2))
    with pytest.raises(BadInput):
        odds(matchup, replace(matchup.opening, **change))


def test_advice_offers_the_length_that_evens_out_a_lopsided_conflict():
    advice = advise(duel("rps", (7, 3)))
    assert (advice.lopsided, advice.long, advice.suggestion.length) == (True, False, "medium")
    mended = advise(duel("rps", (7, 3), (4, 4)))
    assert mended.outcome == advice.suggestion.outcome
    assert (mended.lopsided, mended.long, mended.suggestion) == (False, False, None)


def test_advice_shortens_a_long_conflict():
    advice = advise(duel("minimal-recovery", (11, 13)))
    assert (advice.outcome.win, advice.outcome.rounds) == pytest.approx((0.16, 9.5), rel=0.03)
    then = advice.suggestion.outcome
    assert (then.win, then.rounds) == pytest.approx((0.33, 3.1), rel=0.03)


def test_advice_takes_lost_strikes_off_the_length_that_it_offers():
    advice = advise(duel("rps", (12, 12), (12, 11)), wounds=(0, 1))
    assert advice.suggestion.outcome == advise(duel("rps", (12, 12), (4, 3))).outcome


def test_advice_admits_when_no_length_would_help():
    advice = advise(duel("rps", (30, 0), (3, 3)))
    assert (advice.lopsided, advice.suggestion) == (True, None)


@pytest.mark.parametrize("name", ROUNDS_AT_4_AND_12_STRIKES)
def test_the_rounds_that_a_lobby_expects_are_about_the_solvers(name):
    for modifiers, strikes in (
        ((5, 7), (4, 4)),
        ((3, 5), (3, 5)),
        ((6, 9), (6, 9)),
        ((2, 2), (9, 9)),
    ):
        matchup = duel(name, modifiers, strikes)
        solved = analyse(matchup).at_random(matchup).rounds
        assert expected_rounds(matchup.ruleset, strikes) == pytest.approx(solved, abs=0.8)


def test_balance_finds_rock_paper_scissors():
    report = balance(ruleset_named("rps"), 3)
    assert report.use == pytest.approx((1 / 3, 1 / 3, 1 / 3, 0), abs=0.02)
    assert report.best.score == pytest.approx(0.5, abs=0.001)
    assert report.lead_best == pytest.approx(0.7274, abs=0.001)
    assert report.lead_random == pytest.approx(0.6856 + 0.0982 / 2, abs=0.0001)


@pytest.mark.parametrize("modifier", [3, 5, 7])
def test_balanced_uses_every_action_and_seldom_draws(modifier):
    matchup = duel("balanced", (modifier, modifier))
    found = solver.analyse(matchup)
    outcome, use = forecast.with_mixes(found.chain, found.opening(matchup), found.play.mixes)
    assert min(use) >= 0.12
    assert outcome.draw + outcome.endless <= 0.1


def test_balance_finds_an_action_that_beats_all_others():
    report = balance(house(**dict.fromkeys(["aa", "ad", "af", "am"], "auto: hit")), 6)
    assert report.actions[Action.ATTACK] == pytest.approx(1, abs=0.01)
    assert (report.best.draw, report.best.rounds) == pytest.approx((1, 2), abs=0.01)


@pytest.mark.parametrize(
    ("modifiers", "chance"),
    [((3, 3), 1 / 2), ((4, 3), 210 / 381), ((18, 0), 397 / 398), ((19, 0), 1), ((-5, 30), 0)],
)
def test_a_d20_contest_rolls_ties_again(modifiers, chance):
    assert float(contest_odds(D20(), modifiers)) == pytest.approx(chance)


def test_a_singular_shortcut_falls_back_on_a_linear_program(monkeypatch):
    def singular(*_):
        raise np.linalg.LinAlgError

    monkeypatch.setattr(np.linalg, "solve", singular)
    # Strikes that no other test has solved, so that the answer is not a remembered one.
    assert odds(duel("contested", (7, 7), (2, 2))).best.score == pytest.approx(0.5, abs=0.001)


def test_what_pivoting_cannot_finish_goes_to_highs(monkeypatch):
    monkeypatch.setattr(pivoting, "MOST_PIVOTS", 2)
    matchup = duel("contested", (4, 3))
    found = solver.Analysis(grid_for(matchup, [matchup.opening]))
    assert found.play.scores[found.opening(matchup)] == pytest.approx(0.7838, abs=0.0003)
