"""The simplex method on many small matrix games at once.

A call to HiGHS costs more than the few pivots that most rounds need. Here each pivot is taken in
all the games together. Nothing guards against cycling or rounding: the caller checks each answer,
and gives HiGHS the games that fail.
"""

import numpy as np

from engine.scripted.odds.chain import Flags, Floats

MOST_PIVOTS = 80
_SETTLED = 1e-9
_HEAD_START = 10
"""How much likelier to be tried first a script is, if it was in use before."""


def pivot(payoffs: Floats, likely: Flags) -> tuple[Floats, Flags]:
    """For payoffs from 1 to 2: the most that the columns can weigh with no row paying over 1.

    Gives each side's weights, and the scripts that they rest on, by side, game and script.
    """
    count, size, _ = payoffs.shape
    games = np.arange(count)
    # The tableau is never written out. It is the payoffs, less an outer product for each pivot.
    columns, rows = np.empty((2, MOST_PIVOTS, count, size)).swapaxes(1, 2)
    costs, room = -np.ones((count, size)), np.ones((count, size))
    appeal, swaps = np.where(likely, _HEAD_START, 1.0), []

    for n in range(MOST_PIVOTS):
        enters = (costs * appeal).argmin(axis=1)
        cost = costs[games, enters]
        going = cost < -_SETTLED
        if not going.any():
            break
        column = payoffs[games, :, enters] - (rows[games, None, :n, enters] @ columns[:, :n])[:, 0]
        leaves = (column / (room + 1e-11)).argmax(axis=1)
        row = payoffs[games, leaves] - (columns[games, None, :n, leaves] @ rows[:, :n])[:, 0]
        scale = going / column[games, leaves]
        column[games, leaves] -= 1
        row[games, enters] += 1
        row *= scale[:, None]
        columns[:, n], rows[:, n] = column, row
        costs -= cost[:, None] * row
        room -= column * (room[games, leaves] * scale)[:, None]
        # Devex pricing: a column appeals less the more that it would disturb.
        appeal = np.minimum(appeal, appeal[games, enters, None] / (np.abs(row) + 1e-12))
        swaps.append((going, leaves, enters))

    # Which variable each row and column stands for: a row's slack, or from `size` on, a column.
    basic, free = ([list(range(first, first + size)) for _ in games] for first in (0, size))
    for swap in np.array(swaps).swapaxes(1, 2).tolist():
        for its_rows, its_columns, (moved, out, into) in zip(basic, free, swap, strict=True):
            if moved:
                its_rows[out], its_columns[into] = its_columns[into], its_rows[out]
    weights, used = np.zeros((2, count, 2 * size)), np.zeros((2, count, 2 * size), dtype=bool)
    for side, (variables, values) in enumerate(((free, costs), (basic, room))):
        weights[side, games[:, None], variables] = values
        used[side, games[:, None], variables] = True
    return (
        np.array([weights[0, :, :size], weights[1, :, size:]]),
        np.array([used[0, :, :size], used[1, :, size:]]),
    )
