"""Reviews of conflicts that were played on the real rules."""

import random
from statistics import mean, stdev

import pytest

from engine.errors import NotNow
from engine.scripted.actions import parse_script
from engine.scripted.adjusting import Adjust
from engine.scripted.contest import Settle
from engine.scripted.corrections import Change
from engine.scripted.helping import Help
from engine.scripted.lobby import AddPlayer
from engine.scripted.narration import RollNow
from engine.scripted.odds.review.findings import REAL_LOSS
from engine.scripted.odds.review.judging import review
from engine.scripted.odds.review.played import played_conflict
from engine.scripted.odds.situation import situation
from engine.scripted.odds.solver import odds
from engine.table.arriving import SitOut
from engine.table.consent import Answer
from engine.table.deadlines import Force
from engine.table.endings import Cancel, Concede, Undo
from tests.playing import GM, JAX, KIRA, MIRA, ZED, after_scripts, against_gm


def reviewed(session):
    return review(played_conflict(session.view(), session.history))


def scripted(first, second, rolls=3, **terms):
    session = after_scripts(first, second, **terms)
    for _ in range(rolls):
        session.play(GM, RollNow())
    return session


def played_out(seed, *players, adjust=None, **terms):
    """Both sides script at random."""
    session, luck = against_gm(*players, seed=str(seed), **terms), random.Random(seed)
    while not session.table.over:
        actors = [*session.board.scripting.actors[0], *session.board.scripting.actors[1]]
        for player, seat in zip((GM, *(players or [KIRA])), session.table.seats, strict=True):
            session.script(player, "".join(luck.choices("adfm", k=actors.count(seat.id))))
        for _ in range(3):
            if adjust:
                session.play(GM, adjust)
            session.play(GM, RollNow())
    return session


@pytest.mark.parametrize("ruleset", ["minimal-recovery", "rps"])
def test_untouched_by_the_gm_scripts_the_guess_and_dice_are_the_whole_result(ruleset):
    terms = {"ruleset": ruleset, "strikes": "2/2", "gear": ("sabre +3", "shield +2 defend")}
    opening = odds(*situation(against_gm(KIRA, JAX, **terms).view())).best.score
    for seed in range(3):
        session = played_out(seed, KIRA, JAX, **terms)
        found = reviewed(session)
        assert len(found.rounds) == session.board.round.number
        score = opening
        for each in found.rounds:
            assert each.before == pytest.approx(score, abs=0.001)
            assert each.scripts[0] <= 0 <= each.scripts[1]
            score = each.before + sum(each.scripts) + each.guess + each.dice
        assert score == pytest.approx({0: 1, None: 0.5, 1: 0}[session.table.ending.winner])


@pytest.mark.parametrize(
    "adjust", [None, Adjust((None, "+12"), (-1, None))], ids=["plain", "adjusted"]
)
def test_dice_average_zero_and_adjustments_are_rulings(adjust):
    games = [reviewed(played_out(n, adjust=adjust, strikes="2/2")).parts for n in range(60)]
    dice, rulings = ([game[part] for game in games] for part in ("dice", "rulings"))
    assert stdev(dice) > 0.1
    assert mean(dice) == pytest.approx(0, abs=3 * stdev(dice) / len(dice) ** 0.5)
    assert mean(rulings) < -0.2 if adjust else rulings == pytest.approx([0] * 60, abs=1e-9)


def test_a_round_with_no_dice_owes_nothing_to_them():
    (only,) = reviewed(scripted("aaa", "fff", modifiers=(3, 3))).rounds
    assert (only.before, only.expected, only.dice, only.after) == pytest.approx(
        (0.5, 1, 0, 1), abs=0.001
    )
    assert only.guess + sum(only.scripts) == pytest.approx(0.5, abs=0.001)


def test_a_script_is_judged_by_what_it_loses_and_not_by_how_often_it_is_used():
    # In `rps` any script without a Maneuver is as good as any other, though a mix uses few.
    for script in ("aaa", "adf", "ffd", "dad"):
        (only,) = reviewed(scripted(script, "mma", ruleset="rps", modifiers=(4, 4))).rounds
        assert (only.scripts[0], only.better[0]) == (pytest.approx(0, abs=0.001), None)
        assert only.scripts[1] > REAL_LOSS
        assert "maneuver" not in only.better[1]
        assert only.better[1][2] == "attack"


def test_only_what_was_revealed_is_judged():
    rounds = set()
    for first, second in (("adf", "mdd"), ("amm", "mmm")):
        session = scripted(first, second, rolls=0, modifiers=(4, 4))
        session.play(KIRA, Concede())
        rounds |= set(reviewed(session).rounds)
    (only,) = rounds
    assert only.played == (parse_script("a"), parse_script("m"))
    assert len(only.better[1]) == 1
    assert (only.dice, only.after) == (0, 1)
    # What is left of the round is valued as the odds value it.
    expected = odds(*situation(scripted("aaa", "mmm", rolls=0, modifiers=(4, 4)).view()))
    assert only.expected == pytest.approx(expected.best.score, abs=0.02)
    assert only.rulings == pytest.approx(1 - only.expected)


def test_a_change_between_rounds_is_a_ruling_and_the_next_round_starts_from_it():
    session = scripted("fff", "aaa", strikes="5/5")
    session.play(GM, Change(member="Vexa", modifier="+15"))
    before = odds(*situation(session.view())).best.score
    session.script(GM, "aaa")
    session.script(KIRA, "aaa")
    session.play(GM, Cancel())
    first, second = reviewed(session).rounds
    assert first.after == second.before == pytest.approx(before, abs=0.001)
    assert (first.dice, second.rulings) == pytest.approx((0, 0))
    assert first.rulings > 0.3


def test_what_was_undone_is_left_out():
    terms = {"ruleset": "rps", "modifiers": (1, 25), "strikes": "3/3", "gear": ("sabre +2", "")}
    straight, undone = scripted("faa", "maa", **terms), scripted("faa", "maa", 2, **terms)
    for command in (Undo(), Undo(), RollNow(), RollNow(), RollNow()):
        undone.play(GM, command)
    assert played_conflict(undone.view(), undone.history) == played_conflict(
        straight.view(), straight.history
    )


def test_agreeing_to_a_contest_is_a_ruling_and_its_roll_is_dice():
    session = scripted("fff", "aaa", modifiers=(7, 4), strikes="5/5")
    session.play(KIRA, Settle())
    session.play(GM, Answer(session.table.proposal.number, agree=True))
    session.play(GM, RollNow())
    (only,) = reviewed(session).rounds
    # +7 with two strikes against +4 with five.
    assert (abs(only.dice), only.expected + only.rulings) == pytest.approx((0.5, 0.5))


def test_too_large_for_best_play_it_says_how_it_judged():
    found = reviewed(scripted("aaa", "fff", strikes="31/31", modifiers=(4, 4)))
    assert "scripted at random" in found.caveats[0]
    assert found.scores[0] == pytest.approx(0.5, abs=0.001)
    assert found.scores[1] > 0.6


def test_with_nothing_revealed_there_is_no_review():
    session = against_gm()
    session.script(GM, "aaa")
    session.play(KIRA, Concede())
    with pytest.raises(NotNow, match="nothing to review"):
        reviewed(session)


def test_a_script_is_judged_by_where_play_stood_when_it_was_locked():
    session = scripted("aaa", "fff", rolls=0, modifiers=(4, 4))
    session.play(GM, Change(strikes="/3"))
    for _ in range(3):
        session.play(GM, RollNow())
    (only,) = reviewed(session).rounds
    assert (only.before, only.dice, only.after) == pytest.approx((0.5, 0, 1), abs=0.001)
    assert only.rulings > 0.01


def test_it_follows_who_comes_and_goes_as_the_odds_do():
    session, matchups = against_gm(KIRA, JAX, strikes="12/12"), []
    kira = session.table.seats[1].id
    for change in (AddPlayer(MIRA.user, "Mira", "+9"), SitOut(kira), SitOut(kira, False), None):
        matchups.append(situation(session.view()).matchup)
        session.script(GM, "fff")
        session.play(GM, Force())
        session.play(GM, RollNow())
        session.play(GM, RollNow())
        if change:
            session.play(GM, change)
        session.play(GM, RollNow())
    assert [len(each.lineup.second) for each in matchups] == [2, 3, 2, 3]
    assert [
        each.matchup for each in played_conflict(session.view(), session.history).rounds
    ] == matchups


@pytest.mark.parametrize("helped", [False, True])
def test_help_is_a_ruling(helped):
    session = against_gm(KIRA, JAX, MIRA, ZED, strikes="2/2")
    for player, actions in ((GM, "aaa"), (KIRA, "a"), (JAX, "a"), (MIRA, "a")):
        session.script(player, actions)
    if helped:
        session.play(ZED, Help("I draw her fire"))
    for _ in range(3):
        session.play(GM, RollNow())
    (only,) = reviewed(session).rounds
    assert only.rulings < -0.02 if helped else only.rulings == pytest.approx(0)
