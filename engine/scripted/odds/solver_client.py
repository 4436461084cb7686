"""The bot's door to the solver: asks a worker process, and remembers its answers."""

import asyncio
import logging
import pickle
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, cast

from cachetools import LRUCache

from engine.errors import BadInput, NotNow, Refusal
from engine.scripted.actions import EXCHANGES
from engine.scripted.exchange import Move, Standing
from engine.scripted.odds.answers import BALANCE_MODIFIER, Advice, Balance, Odds, Solution
from engine.scripted.odds.matchup import Matchup
from engine.scripted.ruleset import Ruleset
from engine.sides import Pair
from engine.worker import Worker

log = logging.getLogger(__name__)

_Question = tuple[str, tuple[object, ...]]
_SOLVE = "engine.scripted.odds.solver:solve"
_QUESTION_BYTES = 10_000
"""About what a question, with its own copy of a ruleset, weighs in the cache."""


class SolverClient:
    """No process starts until the first question. Any question can raise a `Refusal`."""

    def __init__(
        self, most_waiting: int = 16, most_bytes: int = 24 * 2**20, patience: float = 120
    ) -> None:
        self.worker = Worker(patience, "Those odds take too long to work out. Try fewer strikes.")
        self._queue = ThreadPoolExecutor(max_workers=1, thread_name_prefix="odds")
        self._most_waiting = most_waiting
        self._waiting: dict[_Question, asyncio.Task[Any]] = {}
        self._known: LRUCache[_Question, object] = LRUCache(most_bytes, _weight)
        self._closed = False

    async def odds(
        self,
        matchup: Matchup,
        standing: Standing | None = None,
        exchanges_left: int = EXCHANGES,
        revealed: tuple[Pair[Move], ...] = (),
    ) -> Odds:
        asked = matchup, standing or matchup.opening, exchanges_left, revealed
        return cast(Odds, await self._ask("engine.scripted.odds.solver:odds", *asked))

    async def advice(self, matchup: Matchup) -> Advice:
        return cast(Advice, await self._ask("engine.scripted.odds.advice:advise", matchup))

    async def balance(self, ruleset: Ruleset, modifier: int = BALANCE_MODIFIER) -> Balance:
        return cast(
            Balance, await self._ask("engine.scripted.odds.balance:balance", ruleset, modifier)
        )

    async def chart(self, odds: Odds, names: Pair[str]) -> tuple[bytes, str]:
        """A PNG and its alt text."""
        return cast(
            tuple[bytes, str], await self._ask("engine.scripted.odds.chart:chart", odds, names)
        )

    async def solution(self, matchup: Matchup) -> Solution:
        return cast(Solution, await self._ask(_SOLVE, matchup, None))

    def solution_if_ready(self, matchup: Matchup, standing: Standing) -> Solution | None:
        """Never waits and never refuses: with no solution at hand, it starts on one if it can."""
        # The opening's solution serves unless the GM or uncapped healing took play outside it.
        for start in (None, standing):
            question = _SOLVE, (matchup, start)
            answer = self._known.get(question)
            if answer is None:
                self._start(question, spare=self._most_waiting // 2)
            if not isinstance(answer, Solution):
                break
            if answer.grid.number(standing) is not None:
                return answer
        return None

    async def close(self) -> None:
        """Ends the worker at once. Whoever is waiting gets a refusal."""
        self._closed = True
        self.worker.close()
        await asyncio.gather(*self._waiting.values())
        self._queue.shutdown()

    async def _ask(self, function: str, *arguments: object) -> object:
        question = function, arguments
        answer = self._known.get(question)
        if answer is None:
            task = self._start(question)
            if task is None:
                raise NotNow("Feint is too busy to work out odds. Try again in a minute.")
            # One asker giving up must not take the answer from the others.
            answer = await asyncio.shield(task)
        if isinstance(answer, Exception):
            raise type(answer)(*answer.args)
        return answer

    def _start(self, question: _Question, spare: int = 0) -> asyncio.Task[Any] | None:
        """None if that would leave fewer than `spare` places in the queue."""
        room = not self._closed and len(self._waiting) + spare < self._most_waiting
        if room and question not in self._waiting:
            self._waiting[question] = asyncio.create_task(self._work(question))
        return self._waiting.get(question)

    async def _work(self, question: _Question) -> object:
        """Returns its errors, since nobody may be waiting to catch them."""
        loop = asyncio.get_running_loop()
        try:
            answer = await loop.run_in_executor(self._queue, self.worker.call, *question)
        except BadInput as refusal:
            answer = BadInput(*refusal.args)
        except Exception as error:
            if not isinstance(error, Refusal):
                log.exception("The solver failed")
            return error
        finally:
            del self._waiting[question]
        with suppress(ValueError):  # Larger than the whole cache.
            self._known[question] = answer
        return answer


def _weight(answer: object) -> int:
    return _QUESTION_BYTES + len(pickle.dumps(answer))
