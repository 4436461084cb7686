"""The odds of a running conflict, checked against conflicts played on from the same point."""

import copy
from dataclasses import replace

import pytest

from engine.scripted.actions import Action
from engine.scripted.adjusting import Adjust
from engine.scripted.board import Phase
from engine.scripted.choices import ChooseTier, Disarm
from engine.scripted.contest import Settle
from engine.scripted.corrections import Change
from engine.scripted.dice_systems.spends import PointKind
from engine.scripted.narration import RollNow
from engine.scripted.odds.matchup import IGNORES_HELP, IGNORES_POINTS, IGNORES_SWAPS
from engine.scripted.odds.situation import contest_chance, opening_matchup, situation
from engine.scripted.odds.solver import odds, solve
from engine.scripted.points import GivePoints
from engine.scripted.rolls import Move
from engine.scripted.ruleset_file import with_options
from engine.table.consent import Answer
from engine.table.endings import Undo
from tests.playing import GM, JAX, KIRA, MIRA, ZED, after_scripts, against_gm


def next_modifiers(at):
    return tuple(tuple(n.modifier for n in side) for side in at.matchup.lineup.next_numbers)


def chances(session, viewer=None):
    found = odds(*situation(session.view(viewer)))
    return found.random.win, found.random.draw, found.random.rounds, found.best.score


def test_actions_that_are_still_secret_change_nothing_for_anyone():
    one, another = after_scripts("aaa", "ddd"), after_scripts("afm", "dma")
    assert len({situation(s.view(v)) for s in (one, another) for v in (GM, KIRA, None)}) == 1


@pytest.mark.parametrize("rolled", [0, 1, 2])
def test_a_revealed_exchange_with_no_dice_counts_as_already_rolled(rolled):
    session = after_scripts("aaa", "fff", strikes="2/5")
    for _ in range(rolled):
        session.play(GM, RollNow())
    now = situation(session.view())
    after = replace(now.standing, strikes=(2, 4 - rolled))
    expected = odds(now.matchup, after, 2 - rolled or 3)
    win, _, rounds, score = chances(session)
    assert (win, score) == pytest.approx((expected.random.win, expected.best.score), abs=0.001)
    assert rounds == pytest.approx(expected.random.rounds + (rolled == 2))


def test_a_revealed_exchange_is_rolled_with_its_own_gear_and_adjustments():
    session = after_scripts("afa", "dfa", gear=("sabre +2 attack", ""))
    session.play(GM, Adjust(modifiers=(None, "+9"), edges=(1, None)))
    moves = Move(Action.ATTACK, 7, 1), Move(Action.DEFEND, 9)
    assert situation(session.view()).revealed == (moves,)


def test_what_an_undo_leaves_revealed_stays_counted():
    session = after_scripts("afa", "fda")
    session.play(GM, RollNow())
    session.play(GM, Undo())
    now = situation(session.view())
    assert (now.exchanges_left, len(now.revealed)) == (3, 2)


def test_the_last_exchange_is_predicted_as_it_falls():
    session = after_scripts("mma", "mmd", strikes="1/1", modifiers=(6, 2))
    session.play(GM, RollNow())
    session.play(GM, RollNow())
    session.play(GM, Change(edge="+2/-1"))
    found = odds(*situation(session.view())).random
    wins, games = 0, 400
    for seed in range(games):
        game = copy.copy(session)
        game.conflict, game.history = replace(session.conflict, seed=str(seed)), []
        game.play(GM, RollNow())
        wins += game.table.over and game.table.ending.winner == 0
    # Advantage against a plain roll, at a lead of 4.
    exactly = sum(max(a, b) + 4 > c for a in range(20) for b in range(20) for c in range(20)) / 8000
    assert wins / games == pytest.approx(exactly, abs=0.07)
    assert exactly < found.win < exactly + (1 - found.lengths[0])


def test_an_open_choice_of_tier_is_counted_as_edge():
    session = after_scripts("mmm", "fff", ruleset="initial", modifiers=(20, -20), strikes="3/3")
    session.play(GM, RollNow())
    assert session.board.phase is Phase.CHOOSING
    now = situation(session.view())
    assert (now.standing.edge, now.exchanges_left, now.revealed) == ((2, -1), 2, ())


def test_an_open_choice_that_would_take_good_gear_is_counted_as_taking_it():
    terms = {"modifiers": (20, -20), "strikes": "3/3", "gear": ("", "rope, sabre +3")}
    session = after_scripts("mmm", "fff", ruleset="initial", **terms)
    session.play(GM, RollNow())
    before = situation(session.view())
    assert (before.standing.edge, next_modifiers(before)[1]) == ((0, 0), (-20,) * 4)
    for command in (ChooseTier(0, "disarm"), Disarm(0, 1)):
        session.play(GM, command)
        assert situation(session.view())[:3] == before[:3]


def test_lost_gear_and_whose_turn_it_is_are_followed():
    terms = {"gear": ("sabre +2", ""), "ruleset": "rps", "modifiers": (-9, 30), "strikes": "3/3"}
    session = against_gm(KIRA, JAX, **terms)
    session.play(GM, Change(member="Jax", modifier="+20, feint +10"))
    kira, jax, opening = (30,) * 4, (20, 20, 10, 20), opening_matchup(session.view())
    assert situation(session.view()).matchup == replace(opening, caveats=(IGNORES_SWAPS,))
    session.script(GM, "fff")
    session.script(KIRA, "mm")
    session.script(JAX, "m")
    for next_to_act in (jax, kira, jax):
        session.play(GM, RollNow())
        now = situation(session.view())
        assert next_modifiers(now) == ((-9,) * 4, next_to_act)
    assert opening_matchup(session.view()) == opening
    best = solve(opening).at(now.matchup, now.standing)
    assert best.score == pytest.approx(odds(*now).best.score, abs=0.001)


def test_a_contest_that_settles_a_conflict_adds_strikes_and_edge():
    session = against_gm(modifiers=(5, 4), strikes="2/3")
    session.play(KIRA, Settle())
    session.play(GM, Answer(session.table.proposal.number, agree=True))
    assert contest_chance(session.view()) == 0.5
    session.play(GM, Adjust(edges=(1, None)))
    # The higher of two dice beats a third in 5,130 throws of 8,000, and ties in 400.
    assert float(contest_chance(session.view())) == pytest.approx(5130 / 7600)


@pytest.mark.parametrize(
    ("players", "pace", "said"),
    [(4, "narrated", True), (3, "narrated", False), (4, "quick", False)],
)
def test_the_odds_say_that_they_ignore_help_wherever_it_can_be_given(players, pace, said):
    session = against_gm(*(KIRA, JAX, MIRA, ZED)[:players], pace=pace, strikes="1/1")
    assert (IGNORES_HELP in odds(*situation(session.view())).caveats) == said
    unhelped = with_options(session.board.ruleset, "no helping")
    session = against_gm(KIRA, JAX, MIRA, ZED, pace=pace, ruleset=unhelped)
    assert situation(session.view()).matchup.caveats == (IGNORES_SWAPS,)


def test_the_odds_say_that_they_ignore_points_only_once_someone_has_one():
    session = against_gm(strikes="1/1")
    assert situation(session.view()).matchup.caveats == ()
    session.play(GM, GivePoints((2,), ((PointKind.PLAIN, "1"),)))
    assert IGNORES_POINTS in odds(*situation(session.view())).caveats
