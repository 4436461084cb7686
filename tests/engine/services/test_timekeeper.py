"""The clock reads only what is due, and wakes when an outage ends."""

import asyncio
from datetime import timedelta

from engine.services.timekeeper import Timekeeper
from engine.store import conflict_queries
from tests.engine.store.playing import ANN, duel, referee_of, send_all

HOUR = timedelta(hours=1)


async def test_the_clock_asks_to_run_at_the_first_reminder(database):
    referee = referee_of(database)
    clock = Timekeeper(referee)
    assert await clock.run_clock() is None
    await duel(referee, deadline=8 * HOUR)
    await duel(referee, deadline=4 * HOUR)
    assert await clock.run_clock() == referee.now() + 3 * HOUR


async def test_an_outage_that_ends_as_it_is_waited_for_delays_nothing(database, monkeypatch):
    referee = referee_of(database)
    clock, ending = Timekeeper(referee), []
    conflict = await duel(referee, deadline=HOUR)
    await send_all(referee)
    referee.now.advance(minutes=50)
    await clock.report((), [0], HOUR, 1)
    referee.now.advance(seconds=5)

    async def postpone(*args, real=conflict_queries.postpone):
        ending.append(asyncio.create_task(clock.report([0], (), HOUR, 1)))
        await asyncio.wait(ending, timeout=0.2)
        await real(*args)

    monkeypatch.setattr(conflict_queries, "postpone", postpone)
    await clock.run_clock()
    await ending[0]
    referee.now.advance(seconds=1)
    await clock.run_clock()
    assert (await referee.view(conflict, ANN)).table.clock.made_up
