"""Zero-sum matrix games whose payoffs keep shifting. The first side picks a row and maximises.

Everything works on many games at once. Mixes are indexed by side, game and script.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

import highspy
import numpy as np

from engine.scripted.odds.chain import Flags, Floats, Indices
from engine.scripted.odds.pivoting import pivot

BATCH_SIZE = 48
"""How many games are updated together."""
_MOST_RELATIVE_SLACK = 0.05
"""The most slack as a share of a game's range, so that a lost cause is still played well."""
_LEAST_RANGE = 1e-8
_DUAL_SIMPLEX, _PRIMAL_SIMPLEX = 1, 4


class MatrixGames:
    """Keeps a pair of mixes for each game, and updates them as cheaply as it can."""

    def __init__(self, count: int, scripts: int) -> None:
        self.mixes = np.full((2, count, scripts), 1 / scripts)
        self.programs = 0
        """How many linear programs have been solved so far."""
        self._used = np.zeros((2, count, scripts), dtype=bool)

    def warm_start(self, games: Indices, alike: Indices) -> None:
        """Starts the games that were never solved from similar ones that were."""
        new = ~self._used[0, games].any(axis=1) & self._used[0, alike].any(axis=1)
        self.mixes[:, games[new]] = self.mixes[:, alike[new]]
        self._used[:, games[new]] = self._used[:, alike[new]]

    def values(self, games: Indices, payoffs: Floats) -> Floats:
        """What each game pays under its present mixes."""
        rows, columns = self.mixes[:, games]
        values: Floats = (rows[:, None] @ payoffs @ columns[:, :, None])[:, 0, 0]
        return values

    def update_mixes(self, games: Indices, payoffs: Floats, slack: float) -> None:
        """Finds mixes that the two sides together could not beat by more than `slack`."""
        for start in range(0, len(games), BATCH_SIZE):
            some = slice(start, start + BATCH_SIZE)
            low, span = _range(payoffs[some])
            scaled = payoffs[some] - (low - span)[:, None, None]
            scaled /= span[:, None, None]
            self._update_mixes(games[some], scaled, _allowed_gap(span, slack) / span)

    def stale(self, games: Indices, payoffs: Floats, slack: float) -> Indices:
        """The indices into `games` of the games whose mixes are no longer within `slack`."""
        rows, columns = reply_payoffs(payoffs, self.mixes[:, games])
        gaps = rows.max(axis=1) - columns.min(axis=1)
        # The range of the replies is within the game's, and settles most cases for less.
        doubtful = np.flatnonzero(
            gaps > _allowed_gap(columns.max(axis=1) - rows.min(axis=1), slack)
        )
        if not len(doubtful):
            return doubtful
        return np.extract(
            gaps[doubtful] > _allowed_gap(_range(payoffs[doubtful])[1], slack), doubtful
        )

    def _update_mixes(self, games: Indices, payoffs: Floats, allowed: Floats) -> None:
        # Often the same scripts stay in use and only their shares move, which needs no program.
        equalised = _equalising_mixes(payoffs, self._used[:, games])
        good = _gaps(payoffs, equalised) <= allowed
        self.mixes[:, games[good]] = equalised[:, good]
        if not good.all():
            left = ~good if good.any() else slice(None)  # A slice copies nothing.
            self._solve(games[left], payoffs[left], np.maximum(allowed[left], 1e-6))

    def _solve(self, games: Indices, payoffs: Floats, allowed: Floats) -> None:
        self.programs += len(games)
        with np.errstate(all="ignore"):
            weights, self._used[:, games] = pivot(payoffs, self._used[1, games])
        self.mixes[:, games] = mixes = _as_shares(weights)
        for n in np.flatnonzero(~(_gaps(payoffs, mixes) <= allowed)):
            for mixes in self._program.attempts(payoffs[n]):
                self.programs += 1
                if _gaps(payoffs[n, None], mixes[:, None])[0] <= allowed[n]:
                    self.mixes[:, games[n]], self._used[:, games[n]] = mixes, self._program.used()
                    break
            else:
                raise ArithmeticError("HiGHS could not solve a round.")

    @cached_property
    def _program(self) -> "_LinearProgram":
        return _LinearProgram(self.mixes.shape[2])


def reply_payoffs(payoffs: Floats, mixes: Floats) -> tuple[Floats, Floats]:
    """What each row pays against the second side's mix, and each column against the first's."""
    return (payoffs @ mixes[1][:, :, None])[:, :, 0], (mixes[0][:, None] @ payoffs)[:, 0]


def _range(payoffs: Floats) -> tuple[Floats, Floats]:
    """Each game's lowest payoff, and how far above that its highest is."""
    low = payoffs.min(axis=(1, 2))
    return low, np.maximum(payoffs.max(axis=(1, 2)) - low, _LEAST_RANGE)


def _allowed_gap(span: Floats, slack: float) -> Floats:
    return np.minimum(np.maximum(_MOST_RELATIVE_SLACK * span, _LEAST_RANGE), slack)


def _gaps(payoffs: Floats, mixes: Floats) -> Floats:
    """What the two sides together could gain by changing their mixes."""
    rows, columns = reply_payoffs(payoffs, mixes)
    gaps: Floats = rows.max(axis=1) - columns.min(axis=1)
    return gaps


def _equalising_mixes(payoffs: Floats, used: Flags) -> Floats:
    """Mixes of the scripts in use that make all those of the other side equally good.

    They are NaN where there are none.
    """
    counts = used[0].sum(axis=1)
    width = max(1, counts.max())
    order = np.argsort(~used, axis=2, kind="stable")[:, :, :width]
    real = np.arange(width) < counts[:, None]
    games = np.arange(len(payoffs))[:, None, None]
    square = payoffs[games, order[0][:, :, None], order[1][:, None, :]]
    # Smaller systems are padded to one size; the nudge keeps twin scripts from making one singular.
    square = np.where(real[:, :, None] & real[:, None, :], square, np.eye(width))
    square += 1e-11 * np.eye(width)
    try:
        shares = np.linalg.solve([square.swapaxes(1, 2), square], 1.0 * real[None, :, :, None])
    except np.linalg.LinAlgError:
        return np.full(used.shape, np.nan)
    mixes = np.zeros(used.shape)
    np.put_along_axis(mixes, order, shares[..., 0], axis=2)
    return _as_shares(mixes)


def _as_shares(weights: Floats) -> Floats:
    """Scaled to add up to 1. With no weight at all they are NaN, which passes no test."""
    weights = weights.clip(0)
    with np.errstate(invalid="ignore"):
        shares: Floats = weights / weights.sum(axis=-1, keepdims=True)
    return shares


class _LinearProgram:
    """For payoffs from 1 to 2: the most that the columns can weigh with no row paying over 1."""

    def __init__(self, scripts: int) -> None:
        self._scripts = scripts
        # Its type stubs lack `getBasicVariables` and the form of `passModel` that takes arrays.
        self._highs: Any = highspy.Highs()  # type: ignore[no-untyped-call]
        self._highs.setOptionValue("output_flag", False)
        self._highs.setOptionValue("threads", 1)
        self._highs.setOptionValue("simplex_iteration_limit", 50 * scripts)
        # Presolve, scaling and clever pricing cost more than they save on a small, dense program.
        self._highs.setOptionValue("presolve", "off")
        self._highs.setOptionValue("simplex_scale_strategy", 0)
        self._highs.setOptionValue("simplex_dual_edge_weight_strategy", 0)

    def attempts(self, payoffs: Floats) -> Iterator[Floats]:
        """Answers, the quickest method first: nearly equal scripts now and then trip each one."""
        yield self._run(payoffs, _PRIMAL_SIMPLEX)
        yield self._run(payoffs, _DUAL_SIMPLEX)
        yield self._run(payoffs, _DUAL_SIMPLEX, solver="ipm")

    def used(self) -> Flags:
        """The scripts that the last answer rests on, as many for each side."""
        basic = self._highs.getBasicVariables()[1]
        used = np.array([[True], [False]]).repeat(self._scripts, axis=1)
        used[0, -1 - basic[basic < 0]] = False
        used[1, basic[basic >= 0]] = True
        return used

    def _run(self, payoffs: Floats, strategy: int, solver: str = "simplex") -> Floats:
        highs, size = self._highs, self._scripts
        ones, endless, each = np.ones(size), np.full(size, np.inf), np.arange(size, dtype=np.int32)
        highs.passModel(
            *(size, size, payoffs.size),
            *(int(highspy.MatrixFormat.kRowwise), int(highspy.ObjSense.kMaximize), 0.0),
            *(ones, 0 * ones, endless),  # Each column's worth and bounds.
            *(-endless, ones),  # Each row's bounds.
            *(each * size, np.tile(each, size), payoffs.ravel()),
            0 * each,  # No column is a whole number.
        )
        highs.setOptionValue("solver", solver)
        highs.setOptionValue("simplex_strategy", strategy)
        highs.run()
        if highs.getModelStatus() != highspy.HighsModelStatus.kOptimal:
            return np.full((2, size), np.nan)
        solution = highs.getSolution()
        return _as_shares(np.array([solution.row_dual, solution.col_value]))
