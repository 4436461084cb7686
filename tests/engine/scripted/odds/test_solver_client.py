import asyncio
import os
import signal
import subprocess
import sys
import threading
from dataclasses import replace
from functools import partial

import pytest

from engine.errors import BadInput, NotNow
from engine.scripted.odds.matchup import Matchup
from engine.scripted.odds.solver_client import MOST_FOR_ONE, SolverClient
from engine.scripted.ruleset_file import ruleset_named
from engine.worker import Worker


def duel(*modifiers):
    return Matchup.duel(ruleset_named("rps"), modifiers)


def started(client):
    return [worker.pid for worker in client.workers if worker.pid]


@pytest.fixture
async def client():
    client = SolverClient(most_waiting=4, most_bytes=100_000)
    yield client
    await client.close()


async def test_it_starts_late_answers_once_and_outlives_its_worker(client):
    assert not started(client)
    impatient = asyncio.create_task(client.odds(duel(4, 3), asker=1))
    await asyncio.sleep(0)
    impatient.cancel()
    first, second = await asyncio.gather(
        client.odds(duel(4, 3), asker=1), client.odds(duel(4, 3), asker=1)
    )
    assert first is second is await client.odds(duel(4, 3), asker=1)
    assert first.best.score == pytest.approx(0.7274, abs=0.001)

    os.kill(*started(client), signal.SIGTERM)
    assert (await client.advice(duel(6, 1), asker=1)).lopsided
    with pytest.raises(BadInput, match="Try smaller numbers"):
        await client.odds(Matchup.duel(ruleset_named("initial"), (99, 99)), asker=1)

    for modifier in range(10):
        await client.odds(duel(1, -modifier), asker=1)
    again = await client.odds(duel(4, 3), asker=1)
    assert again is not first, "The cache has overflowed."
    assert again.random == first.random


async def test_the_computer_never_waits_for_a_solution(client):
    matchup = duel(2, 2)
    ready = partial(client.solution_if_ready, matchup, opening=matchup, asker=1)
    for standing in (matchup.opening, replace(matchup.opening, edge=(2, -2))):
        assert ready(standing) is None
        async with asyncio.timeout(60):
            while (solution := ready(standing)) is None:  # noqa: ASYNC110
                await asyncio.sleep(0.01)
        assert solution.at(matchup, standing).score > 0.499


async def test_a_full_queue_refuses_and_closing_releases_everyone(client):
    for lead in range(10):
        client.solution_if_ready(duel(20, lead), duel(20, lead).opening, duel(20, lead), asker=lead)
    # The computer's requests leave half of the places for people.
    asked = [asyncio.create_task(client.odds(duel(20, 20 - n), asker=n)) for n in range(3)]
    with pytest.raises(NotNow, match="too busy"):
        await asked.pop()
    await client.close()
    for task in asked:
        with pytest.raises(NotNow, match="stopping"):
            await task
    assert not started(client)
    assert client.solution_if_ready(duel(1, 1), duel(1, 1).opening, duel(1, 1), asker=1) is None


class Held:
    """A worker that answers small questions at once, and large ones when it is let."""

    def __init__(self, let, served):
        self.let, self.served = let, served

    def call(self, function, arguments):
        strikes = arguments[0].full
        self.served.append(strikes)
        if strikes[0] >= 20:
            assert self.let.wait(60)
        return strikes

    def close(self):
        self.let.set()


@pytest.fixture
async def held(monkeypatch):
    let, served = threading.Event(), []
    monkeypatch.setattr("engine.scripted.odds.solver_client.Worker", lambda *_: Held(let, served))
    client = SolverClient()
    yield client, let, served
    await client.close()


async def test_sixteen_large_questions_from_one_person_stall_nobody_else(held):
    client, let, _ = held
    large = [asyncio.create_task(client.odds(duel(30, 14 + n), asker=1)) for n in range(16)]
    await asyncio.sleep(0)
    async with asyncio.timeout(30):
        assert await client.odds(duel(4, 3), asker=2) == (4, 3)
    assert not any(task.done() for task in large[:MOST_FOR_ONE])
    for task in large[MOST_FOR_ONE:]:
        with pytest.raises(NotNow, match="your earlier questions"):
            await task
    let.set()
    await asyncio.gather(*large[:MOST_FOR_ONE])
    assert await client.odds(duel(30, 29), asker=1) == (30, 29)


async def test_when_every_worker_is_busy_a_newcomer_goes_before_anyones_backlog(held):
    client, let, served = held
    asked = [client.odds(duel(20 + asker, n), asker=asker) for asker in (1, 2) for n in (1, 2, 3)]
    everyone = asyncio.gather(*asked, client.odds(duel(4, 3), asker=3))
    let.set()
    await everyone
    assert served.index((4, 3)) < min(served.index((21, 3)), served.index((22, 3)))


def test_a_worker_that_fails_dies_or_hangs_is_reported():
    worker = Worker(patience=30)
    with pytest.raises(RuntimeError, match="ValueError"):
        worker.call("math:sqrt", (-1,))
    assert worker.call("os:getenv", ("OPENBLAS_NUM_THREADS",)) == "1"
    with pytest.raises(NotNow, match="Try again"):
        worker.call("os:_exit", (1,))
    hasty = Worker(patience=0.05)
    with pytest.raises(BadInput, match="too long"):
        hasty.call("time:sleep", (60,))
    assert worker.pid is hasty.pid is None


def test_the_asking_process_loads_no_heavy_library():
    program = """
import asyncio, sys
from engine.scripted.odds import computer, wording
from engine.scripted.odds.matchup import Matchup
from engine.scripted.odds.solver_client import SolverClient
from engine.scripted.ruleset_file import ruleset_named

async def ask():
    client, matchup = SolverClient(), Matchup.duel(ruleset_named("rps"), (2, 1))
    await client.chart(await client.odds(matchup, asker=1), ("A", "B"), asker=1)
    client.solution_if_ready(matchup, matchup.opening, matchup, asker=1)
    await client.advice(matchup, asker=1)
    await client.balance(matchup.ruleset, 1, asker=1)
    await client.close()

asyncio.run(ask())
print({"numpy", "highspy", "PIL", "scipy"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "set()"
