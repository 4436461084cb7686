"""Judges each round of a conflict against best play.

Once both scripts are known, the value of play is an average over dice alone. Each roll moves it
from its mean to what was rolled, and those moves are the dice's part, so that part averages zero.
"""

import itertools
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import get_args

import numpy as np

from engine.errors import BadInput
from engine.scripted.actions import ACTIONS, EXCHANGES, Action
from engine.scripted.exchange import Exchange, TierChoice, ends
from engine.scripted.odds.answers import Script, all_scripts
from engine.scripted.odds.best_play import payoffs_from, scores_at_random, solve_finely
from engine.scripted.odds.caveats import caveats
from engine.scripted.odds.chain import Floats
from engine.scripted.odds.chances import GridPosition, after_rolling, result_of, standings_to_cover
from engine.scripted.odds.forecast import MOST_ROUNDS
from engine.scripted.odds.review.findings import REAL_LOSS, Review, RoundReview
from engine.scripted.odds.review.played import PlayedConflict, PlayedRound
from engine.scripted.odds.solver import Analysis, analyse
from engine.sides import Pair, both

MOST_POSITIONS = 100_000
"""How many positions one review may solve. Most changes by a GM need a new solve."""
_NEGLIGIBLE_LOSS = REAL_LOSS / 10
_BY_RANDOM_PLAY = (
    "Best play is not worked out for this conflict, so each round is judged as if the rounds "
    "after it were scripted at random."
)


def review(conflict: PlayedConflict) -> Review:
    """Splits each round's change of score into scripts, the guess, dice and rulings."""
    tables = _ScoreTables()
    rounds = [_RoundJudge(tables.covering(each), each).judged() for each in conflict.rounds]
    # Whatever was done between two rounds counts in the earlier one.
    for n, following in enumerate(rounds[1:]):
        rounds[n] = replace(rounds[n], after=following.before)
    if conflict.ending and conflict.ending.has_result:
        result = {0: 1.0, None: 0.5, 1: 0.0}[conflict.ending.winner]
        by_contest = 0 if conflict.contest is None else result - conflict.contest
        rounds[-1] = replace(rounds[-1], after=result, dice=rounds[-1].dice + by_contest)
    return Review(tuple(rounds), tuple(tables.caveats))


class _ScoreTable:
    """The score of each position between rounds."""

    def __init__(self, found: Analysis) -> None:
        self.grid, self.chain, self._analysis = found.grid, found.chain, found

    @property
    def by_best_play(self) -> bool:
        return self._analysis.play is not None

    @cached_property
    def scores(self) -> Floats:
        if self._analysis.play:
            return self._analysis.play.scores
        return scores_at_random(self.chain, min(MOST_ROUNDS, round(6 * self._analysis.rounds)))

    def score(self, position: GridPosition) -> float:
        return float(self.scores[self.grid.number(position)].clip(0, 1))

    def payoffs(self, positions: Sequence[GridPosition], exchanges: int) -> Floats:
        numbers = np.array([self.grid.number(each) for each in positions])
        return payoffs_from(self.chain, self.scores, numbers, exchanges)


class _ScoreTables:
    """Solves again only when play has left the positions of the last table."""

    def __init__(self) -> None:
        self.caveats: dict[str, None] = {}
        self._last: _ScoreTable | None = None
        self._solved = 0

    def covering(self, played: PlayedRound) -> _ScoreTable:
        matchup, rules = played.matchup, played.matchup.ruleset
        standings = {played.standing}
        matchup.check(played.standing)
        for each in played.exchanges:
            before = replace(each.before, full=matchup.full)
            standings |= standings_to_cover(rules, before, [each.moves])
            # A point that adds dice can win more than any throw of the pool could.
            for choices in itertools.product(get_args(TierChoice), repeat=2):
                chosen = each.choosing(0, choices[0]).choosing(1, choices[1])
                standings.add(replace(chosen, before=before).after(rules))
        if not (self._last and self._last.grid.covers(matchup, standings)):
            self._last = _ScoreTable(analyse(matchup, *standings))
            self._solved += self._last.grid.starts
            if self._solved > MOST_POSITIONS:
                raise BadInput("The numbers in this conflict changed too often to review it.")
        self.caveats |= dict.fromkeys(caveats(matchup, self._last.grid))
        if not self._last.by_best_play:
            self.caveats[_BY_RANDOM_PLAY] = None
        return self._last


class _RoundJudge:
    """Compares one round, as it was played, with best play."""

    def __init__(self, table: _ScoreTable, played: PlayedRound) -> None:
        self._table, self._played = table, played
        self._scripts: Pair[Script] = both(lambda s: tuple(each[s] for each in played.actions))
        self._start = table.grid.position(played.matchup, played.standing)
        self._payoffs = table.payoffs([self._start], EXCHANGES)[0]
        # What was never revealed is taken as best play, given what was.
        shown = self._payoffs[
            _scripts_beginning_with(self._scripts[0]), _scripts_beginning_with(self._scripts[1])
        ]
        (self._expected,), mixes = solve_finely(shown[None])
        self._unrevealed_mixes = mixes[:, 0]

    def judged(self) -> RoundReview:
        values, ((first,), (second,)) = solve_finely(self._payoffs[None])
        value = float(values[0])
        losses = value - self._payoffs @ second, first @ self._payoffs - value
        lost = both(
            lambda side: max(
                0.0, float(losses[side][_scripts_beginning_with(self._scripts[side])].min())
            )
        )
        dice, now, worth = 0.0, self._start, float(self._expected)
        for slot, exchange in enumerate(self._played.exchanges):
            now, worth, mean = self._roll(now, slot, exchange)
            dice += worth - mean
        return RoundReview(
            # The table's own score, which is what the last round's dice were measured by.
            before=value if self._start.standing.decided else self._table.score(self._start),
            scripts=(0.0 - lost[0], lost[1]),
            expected=float(self._expected),
            dice=dice,
            after=worth,
            played=self._scripts,
            better=both(
                lambda s: (
                    _closest_sound_script(self._scripts[s], losses[s])
                    if lost[s] >= REAL_LOSS
                    else None
                )
            ),
        )

    def _roll(
        self, now: GridPosition, slot: int, exchange: Exchange
    ) -> tuple[GridPosition, float, float]:
        """Where an exchange left play and what that was worth, and the mean over all its dice.

        The mean takes the modifiers and edge that were really rolled, so help and adjustments
        are not mistaken for luck.
        """
        rules = self._table.grid.ruleset
        before = GridPosition(now.lineup, replace(exchange.before, full=now.standing.full))
        possible = after_rolling(rules, before, [exchange.moves])
        if ends(rules, before.standing, last_of_round=False):
            (after,) = possible  # The GM had already taken a side to zero, under sudden death.
        else:
            after = before.after(rules, result_of(rules, exchange, before.lineup))
        possible.setdefault(after, 0.0)  # Only a spent point could have led there.
        games = self._table.payoffs(list(possible), EXCHANGES - slot - 1)
        first, second = both(lambda side: self._scripts[side][slot + 1 :])
        games = games[
            :, _scripts_beginning_with(first, slot + 1), _scripts_beginning_with(second, slot + 1)
        ]
        worth = dict(
            zip(
                possible,
                (self._unrevealed_mixes[0] @ games @ self._unrevealed_mixes[1]).tolist(),
                strict=True,
            )
        )
        return after, worth[after], sum(chance * worth[each] for each, chance in possible.items())


def _scripts_beginning_with(actions: Sequence[Action], played: int = 0) -> slice:
    """Among the scripts for the rest of a round, those that begin with some actions."""
    count = len(ACTIONS) ** (EXCHANGES - played - len(actions))
    first = all_scripts(len(actions)).index(tuple(actions)) * count
    return slice(first, first + count)


def _closest_sound_script(script: Script, losses: Floats) -> Script:
    """Of the scripts that give up nothing, the one that changes fewest actions."""
    good = [each for each in zip(all_scripts(), losses, strict=True) if each[1] <= _NEGLIGIBLE_LOSS]
    best, _ = min(
        good, key=lambda e: (sum(a != b for a, b in zip(script, e[0], strict=False)), e[1])
    )
    return best[: len(script)]
