import asyncio
import os
import signal
import subprocess
import sys
from dataclasses import replace

import pytest

from engine.errors import BadInput, NotNow
from engine.scripted.odds.matchup import Matchup
from engine.scripted.odds.solver_client import SolverClient
from engine.scripted.ruleset_file import ruleset_named
from engine.worker import Worker


def duel(*modifiers):
    return Matchup.duel(ruleset_named("rps"), modifiers)


@pytest.fixture
async def client():
    client = SolverClient(most_waiting=4, most_bytes=100_000)
    yield client
    await client.close()


async def test_it_starts_late_answers_once_and_outlives_its_worker(client):
    assert client.worker.pid is None
    impatient = asyncio.create_task(client.odds(duel(4, 3)))
    await asyncio.sleep(0)
    impatient.cancel()
    first, second = await asyncio.gather(client.odds(duel(4, 3)), client.odds(duel(4, 3)))
    assert first is second is await client.odds(duel(4, 3))
    assert first.best.score == pytest.approx(0.7274, abs=0.001)

    os.kill(client.worker.pid, signal.SIGTERM)
    assert (await client.advice(duel(6, 1))).lopsided
    with pytest.raises(BadInput, match="this many strikes"):
        await client.solution(duel(40, 40))

    for modifiers in ((4, 4), (5, 4)):
        await client.solution(duel(*modifiers))
    again = await client.odds(duel(4, 3))
    assert again is not first, "The cache has overflowed."
    assert again.random == first.random


async def test_the_computer_never_waits_for_a_solution(client):
    matchup = duel(2, 2)
    for standing in (matchup.opening, replace(matchup.opening, edge=(2, -2))):
        assert client.solution_if_ready(matchup, standing) is None
        async with asyncio.timeout(60):
            while (solution := client.solution_if_ready(matchup, standing)) is None:  # noqa: ASYNC110
                await asyncio.sleep(0.01)
        assert solution.at(standing).score > 0.499


async def test_a_full_queue_refuses_and_closing_releases_everyone(client):
    for lead in range(10):
        client.solution_if_ready(duel(20, lead), duel(20, lead).opening)
    # The computer's requests leave half of the places for people.
    asked = [asyncio.create_task(client.odds(duel(20, 20 - lead))) for lead in range(3)]
    with pytest.raises(NotNow, match="too busy"):
        await asked.pop()
    await client.close()
    for task in asked:
        with pytest.raises(NotNow, match="stopping"):
            await task
    assert client.worker.pid is None
    assert client.solution_if_ready(duel(1, 1), duel(1, 1).opening) is None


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
    await client.chart(await client.odds(matchup), ("A", "B"))
    await client.advice(matchup), await client.solution(matchup)
    await client.balance(matchup.ruleset, 1)
    await client.close()

asyncio.run(ask())
print({"numpy", "highspy", "PIL", "scipy"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "set()"
