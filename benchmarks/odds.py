"""The solver's speed and memory, and the computer's strength.

Run: python -m benchmarks.odds speed|size|strength [RULESET]...

Each side has as many strikes as its modifier, or under `pools` as its dice.
"""

import math
import multiprocessing
import random
import resource
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from statistics import mean, median, stdev
from typing import Annotated, Literal

import typer

from engine.scripted.actions import EXCHANGES
from engine.scripted.exchange import Standing, ends, resolve
from engine.scripted.odds import computer
from engine.scripted.odds.answers import Script, all_scripts
from engine.scripted.odds.chances import GridPosition, result_of
from engine.scripted.odds.matchup import Matchup
from engine.scripted.ruleset_file import built_in
from engine.scripted.styles import Style
from engine.sides import Pair
from engine.worker import use_one_thread

Player = Callable[[Matchup, Standing], Script]


class QuickDice:
    """Fair and repeatable, without the hashing that would take most of the time."""

    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed)

    def roll(self, address: str, sides: int) -> int:
        return self._random.randrange(sides) + 1


def play(matchup: Matchup, players: Pair[Player], dice: QuickDice) -> tuple[float, int]:
    """One conflict through the real resolver: the first side's score, and the rounds it took."""
    rules, now = matchup.ruleset, GridPosition(matchup.lineup, matchup.opening)
    for round_number in range(1, 201):
        present = replace(matchup, lineup=now.lineup)
        scripts = [player(present, now.standing) for player in players]
        for n, actions in enumerate(zip(*scripts, strict=True), 1):
            moves = now.lineup.moves(actions)
            exchange = resolve(rules, now.standing, moves, dice, f"{round_number}.{n}")
            now = now.after(rules, result_of(rules, exchange, now.lineup))
            if ends(rules, now.standing, last_of_round=n == EXCHANGES):
                return {0: 1.0, None: 0.5, 1: 0.0}[now.standing.survivor], round_number
    return 0.5, round_number


def baseline(matchup: Matchup) -> float:
    """Plain value iteration to 1e-6, with one `linprog` for each position in each sweep.

    It is given our table of positions and our payoff matrices, so only the solving differs.
    """
    import numpy as np
    from scipy.optimize import linprog

    from engine.scripted.odds.solver import analyse

    found = analyse(matchup)
    chain, scores = found.chain, found.chain.final_score
    scripts = len(all_scripts())
    while True:
        games = scores[:, None, None]
        for _ in range(EXCHANGES):
            games = chain.expect(games, chain.blocks(0))
        before, scores = scores, scores.copy()
        for position in np.flatnonzero(~chain.over):
            scores[position] = -linprog(
                c=[*[0] * scripts, -1],
                A_ub=np.column_stack([-games[position].T, np.ones(scripts)]),
                b_ub=np.zeros(scripts),
                A_eq=[[*[1] * scripts, 0]],
                b_eq=[1],
            ).fun
        if np.abs(scores - before).max() < 1e-6:
            return float(scores[found.opening(matchup)])


def ours(matchup: Matchup) -> float:
    from engine.scripted.odds.solver import solve

    return solve(matchup).at(matchup, matchup.opening).score


def _measure(method: Callable[[Matchup], float], matchup: Matchup) -> tuple[float, float, float]:
    import engine.scripted.odds.solver  # noqa: F401 - Loading libraries is not solving.

    if method is baseline:
        import scipy.optimize  # noqa: F401
    start = time.process_time()
    score = method(matchup)
    seconds = time.process_time() - start
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return score, seconds, peak / (2**20 if sys.platform == "darwin" else 2**10)


def measure(method: Callable[[Matchup], float], matchup: Matchup) -> tuple[float, float, float]:
    """The score, processor seconds and peak MB, in a fresh process with nothing cached."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_measure, method, matchup).result()


def speed(name: str) -> tuple[dict[str, str], bool]:
    matchup = Matchup.duel(built_in()[name], (8, 6), (8, 6))
    slow_score, slow, _ = measure(baseline, matchup)
    # One hiccup would swamp a solve this short.
    scores, seconds, _ = zip(*(measure(ours, matchup) for _ in range(5)), strict=True)
    score, quick = scores[0], median(seconds)
    row = {
        "Baseline, +8 against +6": f"{slow:.1f} s",
        "Feint": f"{quick:.2f} s",
        "Times faster": f"{slow / quick:.0f}",
        "Scores": f"{slow_score:.5f}, {score:.5f}",
    }
    return row, abs(score - slow_score) <= 0.001


def size(name: str) -> tuple[dict[str, str], bool]:
    score, seconds, peak = measure(ours, Matchup.duel(built_in()[name], (20, 20), (20, 20)))
    row = {"+20 against +20": f"{seconds:.1f} s", "Peak memory": f"{peak:.0f} MB"}
    return row, abs(score - 0.5) <= 0.001


def strength(name: str, games: int) -> tuple[dict[str, str], bool]:
    """Whether `cunning`, as the weaker side, gets the game's value from every opponent."""
    from engine.scripted.odds.solver import solve

    matchup = Matchup.duel(built_in()[name], (3, 4), (3, 4))
    solution, dice = solve(matchup), QuickDice(1)
    value = solution.at(matchup, matchup.opening).score

    def styled(style: Style, side: int) -> Player:
        return partial(computer.script, style, side=side, solution=solution, dice=dice, address="")

    opponents = {str(style): styled(style, 1) for style in Style} | {
        "".join(action[0] for action in script): (lambda *_, script=script: script)
        for script in all_scripts()
    }
    results = {}
    for label, opponent in opponents.items():
        players = styled(Style.CUNNING, 0), opponent
        scores = [play(matchup, players, dice)[0] for _ in range(games)]
        results[label] = mean(scores), stdev(scores) / math.sqrt(games)
    worst = min(results, key=lambda label: results[label][0])
    errors = (results[worst][0] - value) / results[worst][1]
    row = {
        "Value of +3 against +4": f"{value:.3f}",
        **{f"Against {style}": f"{results[style][0]:.3f}" for style in Style},
        f"Lowest of {len(results)}": f"{results[worst][0]:.3f} ({worst}, {errors:+.1f} SE)",
    }
    # The lowest of 69 fair samples is usually 2 or 3 errors down, and hardly ever 4.
    return row, errors > -4


def main(
    part: Annotated[Literal["speed", "size", "strength"], typer.Argument()],
    rulesets: Annotated[list[str] | None, typer.Argument()] = None,
    games: int = 600,
) -> None:
    use_one_thread()
    run = {"speed": speed, "size": size, "strength": partial(strength, games=games)}[part]
    all_right = True
    for n, name in enumerate(rulesets or built_in()):
        row, right = run(name)
        if n == 0:
            print(f"| Ruleset | {' | '.join(row)} |\n|{' --- |' * (len(row) + 1)}")
        print(f"| `{name}` | {' | '.join(row.values())} |", flush=True)
        all_right &= right
    if not all_right:
        sys.exit("A score is not what it should be.")


if __name__ == "__main__":
    typer.run(main)
