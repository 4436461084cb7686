"""The solver against a plain model that knows the rules only by calling the resolver."""

import itertools
from collections import Counter
from functools import cache

import numpy as np
import pytest

from engine.scripted.actions import ACTIONS
from engine.scripted.exchange import Move, Standing, advance, ends, resolve
from engine.scripted.odds.answers import all_scripts
from engine.scripted.odds.matchup import Matchup
from engine.scripted.odds.solver import odds, solve
from engine.scripted.ruleset_file import read_ruleset, with_options

MIXED = read_ruleset(b"""
name = "mixed"
based_on = "contested"
attack.feint = "roll, disadvantage: hit by margin"
defend.attack = "contest, advantage: heal, hit"
maneuver.attack = "contest: tiers"
""")


class RolledAgain(Exception):
    pass


class Showing:
    """All of a side's dice show one face."""

    def __init__(self, faces):
        self.faces = faces

    def roll(self, address, sides):
        _, side, die = address.split(".")
        if int(die) > 3:
            raise RolledAgain
        return self.faces[int(side) - 1]


def chance_kept(roll):
    if roll is None:
        return 1
    rank, dice = 21 - roll.kept if roll.edge < 0 else roll.kept, len(roll.faces)
    return (rank**dice - (rank - 1) ** dice) / 20**dice


class Plain:
    """A matrix from standing to standing for each pairing."""

    def __init__(self, matchup):
        self.matchup, self.falls = matchup, cache(self._falls)
        self.standings, steps = [matchup.opening], Counter()
        for at, standing in enumerate(self.standings):
            for mine, theirs in itertools.product(range(4), range(4)):
                for fall, chance in self.falls(standing.edge, mine, theirs).items():
                    stopped = ends(matchup.ruleset, standing, last_of_round=False)
                    after = standing if stopped else advance(matchup.ruleset, standing, *fall)
                    if after not in self.standings:
                        self.standings.append(after)
                    steps[mine, theirs, at, self.standings.index(after)] += chance
        self.steps = np.zeros((4, 4, len(self.standings), len(self.standings)))
        for index, chance in steps.items():
            self.steps[index] = chance
        self.over = np.array([standing.decided for standing in self.standings])
        self.score = np.array([{0: 1, None: 0.5, 1: 0}[each.survivor] for each in self.standings])

    def _falls(self, edge, mine, theirs):
        rules, (first, second) = self.matchup.ruleset, self.matchup.modifiers
        moves = Move(ACTIONS[mine], first[mine]), Move(ACTIONS[theirs], second[theirs])
        before = Standing(self.matchup.full, self.matchup.full, edge)
        faces = [
            range(1, 21) if rules.cell(a.action, b.action).rolls else [1]
            for a, b in (moves, moves[::-1])
        ]
        falls = Counter()
        for shown in itertools.product(*faces):
            try:
                fell = resolve(rules, before, moves, Showing(shown), "1")
            except RolledAgain:
                continue
            rolled = tuple(roll is not None for roll in fell.rolls)
            won = tuple(each.choosing("both") for each in fell.gains)
            falls[rolled, won] += chance_kept(fell.rolls[0]) * chance_kept(fell.rolls[1])
        return {fall: chance / falls.total() for fall, chance in falls.items()}

    def payoffs(self, scores):
        for _ in range(3):
            scores = np.tensordot(self.steps, scores, (3, 0)).swapaxes(0, 2).swapaxes(1, 2)
        return scores.transpose(0, 1, 3, 5, 2, 4, 6).reshape(-1, 64, 64)


@pytest.fixture(scope="module", params=["", "sudden death, reroll ties, no stacking"])
def plain(request):
    rules = with_options(MIXED, request.param)
    return Plain(Matchup(rules, ((5, 2, 3, 4), (1, 4, 2, 0)), (3, 2)))


@pytest.mark.parametrize("left", [1, 2, 3])
def test_random_play_is_the_absorbing_chain(plain, left):
    step = plain.steps.mean(axis=(0, 1))
    going = np.linalg.matrix_power(step, 3) * ~plain.over[:, None]
    absorb = np.linalg.inv(np.eye(len(step)) - going)
    ahead = np.linalg.matrix_power(step, left) @ absorb
    for at in range(0, len(plain.standings), 7):
        random = odds(plain.matchup, plain.standings[at], left).random
        expected = [ahead[at] @ (plain.over & (plain.score == score)) for score in (1, 0.5, 0)]
        assert [random.win, random.draw, random.loss] == pytest.approx(expected, abs=1e-9)
        assert random.rounds == pytest.approx(1 + ahead[at] @ ~plain.over, abs=1e-8)


@pytest.mark.parametrize("side", [0, 1])
def test_no_reply_gains_a_thousandth_on_best_play(plain, side):
    solution, going = solve(plain.matchup), np.flatnonzero(~plain.over)
    best = [solution.at(plain.standings[at]) for at in going]
    shares = [dict(each.mixes[side].scripts) for each in best]
    mixes = np.array([[each.get(script, 0) for script in all_scripts()] for each in shares])
    scores = np.where(plain.over, plain.score, 0.5)
    before = None
    while before is None or np.abs(scores - before).max() > 1e-7:
        before = scores.copy()
        games = plain.payoffs(scores)[going]
        if side == 0:
            scores[going] = np.einsum("pa,pab->pb", mixes, games).min(axis=1)
        else:
            scores[going] = np.einsum("pb,pab->pa", mixes, games).max(axis=1)
    assert scores[going] == pytest.approx([each.score for each in best], abs=0.001)
