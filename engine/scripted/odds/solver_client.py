"""Asks the solver in worker processes, and remembers their answers."""

import asyncio
import logging
import pickle
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple, cast

from cachetools import LRUCache

from engine.errors import BadInput, NotNow, Refusal
from engine.fair_queue import FairQueue
from engine.scripted.actions import EXCHANGES
from engine.scripted.exchange import Standing
from engine.scripted.odds.answers import BALANCE_MODIFIER, Advice, Balance, Odds, Solution
from engine.scripted.odds.matchup import Matchup
from engine.scripted.odds.review.findings import Review
from engine.scripted.odds.review.played import PlayedConflict
from engine.scripted.rolls import Move
from engine.scripted.ruleset import Ruleset
from engine.sides import Pair
from engine.worker import Worker

log = logging.getLogger(__name__)

WORKERS = 2
"""Nobody holds more than one worker, so one person's large questions delay nobody else."""
MOST_FOR_ONE = 4
"""How many questions one person can have waiting."""

_Question = tuple[str, tuple[object, ...]]
_SOLVE = "solver:solve"
_QUESTION_BYTES = 10_000
"""About what a question, with its own copy of a ruleset, weighs in the cache."""


class _Waiting(NamedTuple):
    asker: int | None
    answer: asyncio.Task[Any]


class SolverClient:
    """Asks the solver. No process starts before a question, and any question may be refused.

    `asker` is the id of the user for whom it is asked. Askers take turns.
    """

    def __init__(
        self, most_waiting: int = 64, most_bytes: int = 24 * 2**20, patience: float = 120
    ) -> None:
        too_slow = "Those odds take too long to work out. Try smaller numbers."
        self.workers = [Worker(patience, too_slow) for _ in range(WORKERS)]
        self._queue = FairQueue(self.workers)
        self._threads = ThreadPoolExecutor(WORKERS, thread_name_prefix="odds")
        self._most_waiting = most_waiting
        self._waiting: dict[_Question, _Waiting] = {}
        self._known: LRUCache[_Question, object] = LRUCache(most_bytes, _cache_size)
        self._closed = False

    async def odds(
        self,
        matchup: Matchup,
        standing: Standing | None = None,
        exchanges_left: int = EXCHANGES,
        revealed: tuple[Pair[Move], ...] = (),
        *,
        asker: int,
    ) -> Odds:
        asked = matchup, standing or matchup.opening, exchanges_left, revealed
        return cast(Odds, await self._ask(asker, "solver:odds", *asked))

    async def advice(self, matchup: Matchup, wounds: Pair[int] = (0, 0), *, asker: int) -> Advice:
        return cast(Advice, await self._ask(asker, "advice:advise", matchup, wounds))

    async def balance(
        self, ruleset: Ruleset, modifier: int = BALANCE_MODIFIER, *, asker: int
    ) -> Balance:
        return cast(Balance, await self._ask(asker, "balance:balance", ruleset, modifier))

    async def chart(self, odds: Odds, names: Pair[str], *, asker: int) -> tuple[bytes, str]:
        """A PNG and its alt text."""
        return cast(tuple[bytes, str], await self._ask(asker, "chart:chart", odds, names))

    async def review(self, conflict: PlayedConflict, *, asker: int) -> Review:
        return cast(Review, await self._ask(asker, "review.judging:review", conflict))

    async def review_chart(
        self, review: Review, names: Pair[str], *, asker: int
    ) -> tuple[bytes, str]:
        return cast(tuple[bytes, str], await self._ask(asker, "review.chart:chart", review, names))

    def solution_if_ready(
        self, matchup: Matchup, standing: Standing, opening: Matchup, *, asker: int | None
    ) -> Solution | None:
        """A remembered solution, or else None after starting on one. It never waits or refuses."""
        # The opening's solution serves unless a choice, the GM or uncapped healing left its grid.
        for start in ((opening, opening.opening), (matchup, standing)):
            question = _SOLVE, start
            answer = self._known.get(question)
            if answer is None and not self._why_too_busy(asker, share=0.5):
                self._start(question, asker)
            if not isinstance(answer, Solution):
                break
            if answer.grid.covers(matchup, [standing]):
                return answer
        return None

    async def close(self) -> None:
        """Ends the workers at once. Whoever is waiting gets a refusal."""
        self._closed = True
        for worker in self.workers:
            worker.close()
        await asyncio.gather(*(each.answer for each in self._waiting.values()))
        self._threads.shutdown()

    async def _ask(self, asker: int, function: str, *arguments: object) -> object:
        question = function, arguments
        answer = self._known.get(question)
        if answer is None:
            if question not in self._waiting and (why := self._why_too_busy(asker)):
                raise NotNow(why)
            # One asker giving up must not take the answer from the others.
            answer = await asyncio.shield(self._start(question, asker))
        if isinstance(answer, Exception):
            raise type(answer)(*answer.args)
        return answer

    def _why_too_busy(self, asker: int | None, share: float = 1) -> str | None:
        """Why a question must wait, if only `share` of the queue and the asker's may be filled."""
        if self._closed or len(self._waiting) >= share * self._most_waiting:
            return "Feint is too busy to work out odds. Try again in a minute."
        if sum(each.asker == asker for each in self._waiting.values()) >= share * MOST_FOR_ONE:
            return "Feint is still working on your earlier questions. Ask again once they are in."
        return None

    def _start(self, question: _Question, asker: int | None) -> asyncio.Task[Any]:
        if question not in self._waiting:
            task = asyncio.create_task(self._work(question, asker))
            self._waiting[question] = _Waiting(asker, task)
        return self._waiting[question].answer

    async def _work(self, question: _Question, asker: int | None) -> object:
        """Asks a worker. Errors are returned, since nobody may be waiting to catch them."""
        loop, (function, arguments) = asyncio.get_running_loop(), question
        try:
            async with self._queue.turn(asker) as worker:
                call = partial(worker.call, f"{__package__}.{function}", arguments)
                answer = await loop.run_in_executor(self._threads, call)
        except BadInput as refusal:
            answer = BadInput(*refusal.args)
        except Refusal as refusal:
            return refusal
        except Exception:
            # A refusal, so that whatever can do without the odds goes on without them.
            log.exception("The solver failed")
            return NotNow("Feint could not work out those odds. Its host’s log says why.")
        finally:
            del self._waiting[question]
        with suppress(ValueError):  # Larger than the whole cache.
            self._known[question] = answer
        return answer


def _cache_size(answer: object) -> int:
    return _QUESTION_BYTES + len(pickle.dumps(answer))
