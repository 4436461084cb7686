"""Follows a conflict forward, round by round, to find how and when it ends."""

import itertools
from collections.abc import Callable, Mapping, Sequence

import numpy as np

from engine.scripted.actions import ACTIONS, EXCHANGES
from engine.scripted.odds.answers import Outcome
from engine.scripted.odds.chain import Chain, Floats
from engine.scripted.odds.chances import PAIRINGS

MOST_ROUNDS = 1000
MOST_ROUNDS_WITH_MIXES = 150
MOST_BRANCHES_FOLLOWED = 600_000_000


def at_random(
    chain: Chain,
    start: Mapping[int, float],
    exchanges_left: int = EXCHANGES,
    negligible: float = 1e-12,
) -> Outcome:
    """How random play ends, given the chance of starting in each position."""

    def play(chances: Floats, round_number: int) -> Floats:
        for _ in range(exchanges_left if round_number == 1 else EXCHANGES):
            chances = chain.spread(chances)
        return chances

    return _follow_to_the_end(chain, start, play, MOST_ROUNDS, negligible)


def averaged(outcomes: Sequence[Outcome], chances: Sequence[float]) -> Outcome:
    """The outcome of a conflict that goes as one of `outcomes` does, each with its chance."""

    def mean(values: Sequence[float]) -> float:
        return float(np.dot(values, chances))

    endings = zip(*((o.win, o.draw, o.loss, o.endless) for o in outcomes), strict=True)
    lengths = itertools.zip_longest(*(each.lengths for each in outcomes), fillvalue=0.0)
    win, draw, loss, endless = map(mean, endings)
    return Outcome(win, draw, loss, endless, tuple(map(mean, lengths)))


def with_mixes(chain: Chain, start: int, mixes: Floats) -> tuple[Outcome, tuple[float, ...]]:
    """How a duel ends when each side keeps to its mixes, and each action's share of the scripts."""
    by_action = mixes.reshape(2, chain.size, *[len(ACTIONS)] * EXCHANGES)
    use = np.zeros(len(ACTIONS))

    def play(chances: Floats, round_number: int) -> Floats:
        for axes in ("abc->a", "abc->b", "abc->c"):
            use[:] += np.einsum(f"p,sp{axes}", chances, by_action)
        # Indexed by position, the pairing at hand, and the pairings still to come.
        scripted = np.einsum("p,pabc,pxyz->paxbycz", chances, *by_action)
        for _ in range(EXCHANGES):
            rests = scripted.reshape(chain.size, len(PAIRINGS), -1).transpose(2, 0, 1)
            scripted = np.zeros((chain.size, len(rests)))
            for rest in np.flatnonzero(rests.any(axis=(1, 2))):
                scripted[:, rest] = chain.spread(rests[rest])
        after: Floats = scripted[:, 0]
        return after

    outcome = _follow_to_the_end(chain, {start: 1}, play, MOST_ROUNDS_WITH_MIXES, negligible=1e-4)
    return outcome, tuple((use / use.sum()).tolist())


def _follow_to_the_end(
    chain: Chain,
    start: Mapping[int, float],
    play: Callable[[Floats, int], Floats],
    rounds: int,
    negligible: float,
) -> Outcome:
    """Follows play to its end. `play` takes each position's chance through one round."""
    going, ended = np.zeros(chain.size), np.zeros(chain.size)
    going[list(start)] = list(start.values())
    lengths: list[float] = []
    most = min(rounds, MOST_BRANCHES_FOLLOWED // (EXCHANGES * chain.branches))
    while going.any() and len(lengths) < most:
        going = play(going, len(lengths) + 1)
        ended += going * chain.over
        lengths.append(float(going @ chain.over))
        going[chain.over | (going < negligible / chain.size)] = 0
    win, draw, loss = (float(ended @ (chain.final_score == score)) for score in (1, 0.5, 0))
    return Outcome(win, draw, loss, float(going.sum()), tuple(lengths))
