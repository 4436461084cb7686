"""The solver against a plain model that knows the rules only by calling the resolver."""

import itertools
import math
from collections import Counter, defaultdict
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np
import pytest

from engine.scripted.actions import ACTIONS
from engine.scripted.exchange import Standing, advance, ends, resolve
from engine.scripted.gear import parse_gear
from engine.scripted.odds.answers import all_scripts
from engine.scripted.odds.lineup import Competitor
from engine.scripted.odds.matchup import Matchup
from engine.scripted.odds.solver import odds, solve
from engine.scripted.rolls import Move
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


def chances_kept(roll):
    """The chance of keeping each face, with as many dice and the same edge as a roll has."""
    if roll is None:
        return {1: 1}
    faces, dice = range(20, 0, -1) if roll.edge < 0 else range(1, 21), len(roll.faces)
    return {face: (n**dice - (n - 1) ** dice) / 20**dice for n, face in enumerate(faces, 1)}


class At(NamedTuple):
    standing: Standing
    exchanges: int = 0
    """Played so far, until the turn order comes round again."""
    disarmed: frozenset = frozenset()


class Plain:
    """A matrix from position to position for each pairing. Nobody has more than one item."""

    def __init__(self, rules, teams, full):
        self.rules, self.teams, self.full = rules, teams, full
        self.falls, self.faces = cache(self._falls), cache(self._faces)
        self.positions, steps = [At(Standing(full, full))], Counter()
        numbers = {self.positions[0]: 0}
        for number, at in enumerate(self.positions):
            for mine, theirs in itertools.product(range(4), range(4)):
                for after, chance in self._leads_to(at, ACTIONS[mine], ACTIONS[theirs]):
                    if (to := numbers.setdefault(after, len(numbers))) == len(self.positions):
                        self.positions.append(after)
                    steps[mine, theirs, number, to] += chance
        self.steps = np.zeros((4, 4, len(self.positions), len(self.positions)))
        for index, chance in steps.items():
            self.steps[index] = chance
        standings = [at.standing for at in self.positions]
        self.over = np.array([standing.decided for standing in standings])
        self.score = np.array([{0: 1, None: 0.5, 1: 0}[each.survivor] for each in standings])

    def matchup(self, at):
        def from_next(side):
            team = self.teams[side]
            order = [(at.exchanges + n) % len(team) for n in range(len(team))]
            return [
                replace(team[n], gear=()) if (side, n) in at.disarmed else team[n] for n in order
            ]

        return Matchup.between(self.rules, (from_next(0), from_next(1)), self.full)

    def _leads_to(self, at, *actions):
        seats = [(side, at.exchanges % len(self.teams[side])) for side in (0, 1)]
        members = [self.teams[side][n] for side, n in seats]
        armed = [
            bool(m.gear) and seat not in at.disarmed for m, seat in zip(members, seats, strict=True)
        ]
        moves = tuple(
            Move(
                action,
                dict(m.by_action).get(action, m.modifier) + (has and m.gear[0].bonus_to(action)),
            )
            for action, m, has in zip(actions, members, armed, strict=True)
        )
        tiers = tuple(
            "disarm" if armed[s] and members[s].gear[0].worth >= 12 else "both" for s in (1, 0)
        )
        later = (at.exchanges + 1) % math.lcm(*map(len, self.teams))
        if ends(self.rules, at.standing, last_of_round=False):
            yield at._replace(exchanges=later), 1
            return
        for (rolled, won), chance in self.falls(at.standing.edge, moves, tiers).items():
            lost = {seats[side] for side in (0, 1) if armed[side] and won[1 - side].disarm}
            yield (
                At(advance(self.rules, at.standing, rolled, won), later, at.disarmed | lost),
                chance,
            )

    def _falls(self, edge, moves, tiers):
        """Edge changes only how likely each face is to be kept, which one roll shows."""
        by_fall, before = self.faces(moves, tiers), Standing(self.full, self.full, edge)
        untied = next(iter(by_fall.values()))[0]
        rolls = resolve(self.rules, before, moves, Showing(untied), "1").rolls
        first, second = map(chances_kept, rolls)
        falls = {fall: sum(first[a] * second[b] for a, b in on) for fall, on in by_fall.items()}
        return {fall: chance / sum(falls.values()) for fall, chance in falls.items()}

    def _faces(self, moves, tiers):
        """For each way that an exchange can fall, the kept faces on which it does."""
        before = Standing(self.full, self.full)
        faces = [
            range(1, 21) if self.rules.cell(a.action, b.action).rolls else [1]
            for a, b in (moves, moves[::-1])
        ]
        falls = defaultdict(list)
        for shown in itertools.product(*faces):
            try:
                fell = resolve(self.rules, before, moves, Showing(shown), "1")
            except RolledAgain:
                continue
            rolled = tuple(roll is not None for roll in fell.rolls)
            won = tuple(each.choosing(tier) for each, tier in zip(fell.gains, tiers, strict=True))
            falls[rolled, won].append(shown)
        return falls

    def payoffs(self, scores):
        for _ in range(3):
            scores = np.tensordot(self.steps, scores, (3, 0)).swapaxes(0, 2).swapaxes(1, 2)
        return scores.transpose(0, 1, 3, 5, 2, 4, 6).reshape(-1, 64, 64)


def member(*modifiers, gear=""):
    return Competitor(0, parse_gear(gear), tuple(zip(ACTIONS, modifiers, strict=True)))


DUEL = [member(5, 2, 3, 4)], [member(1, 4, 2, 0)]
ARMED = [member(5, 2, 3, 4), member(5, 2, 3, 1)], [member(1, 4, 2, 0, gear="sabre +3")]


@pytest.fixture(
    scope="module",
    params=[("", DUEL, (3, 2)), ("sudden death, reroll ties, no stacking", ARMED, (2, 2))],
    ids=["a duel", "a team and gear"],
)
def plain(request):
    options, teams, full = request.param
    return Plain(with_options(MIXED, options), teams, full)


@pytest.mark.parametrize("left", [1, 2, 3])
def test_random_play_is_the_absorbing_chain(plain, left):
    step = plain.steps.mean(axis=(0, 1))
    going = np.linalg.matrix_power(step, 3) * ~plain.over[:, None]
    absorb = np.linalg.inv(np.eye(len(step)) - going)
    ahead = np.linalg.matrix_power(step, left) @ absorb
    for at in range(0, len(plain.positions), 7):
        random = odds(plain.matchup(plain.positions[at]), plain.positions[at].standing, left).random
        expected = [ahead[at] @ (plain.over & (plain.score == score)) for score in (1, 0.5, 0)]
        assert [random.win, random.draw, random.loss] == pytest.approx(expected, abs=1e-9)
        assert random.rounds == pytest.approx(1 + ahead[at] @ ~plain.over, abs=1e-8)


@pytest.mark.parametrize("side", [0, 1])
def test_no_reply_gains_a_thousandth_on_best_play(plain, side):
    solution, going = solve(plain.matchup(plain.positions[0])), np.flatnonzero(~plain.over)
    positions = [plain.positions[at] for at in going]
    best = [solution.at(plain.matchup(at), at.standing) for at in positions]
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
