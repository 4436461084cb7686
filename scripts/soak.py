"""Kills `feint run` at seeded moments while games are played, and checks that nothing shows it.

Run: python -m scripts.soak [KILLS] [FIRST_SEED]

Odd seeds use SQLite. Even ones use PostgreSQL, if FEINT_TEST_POSTGRES names a server (see
`.ci/postgres`). Each trial plays its games undisturbed, and then makes the same moves, on the same
dice, while the bot keeps dying. Players repeat only what got no answer. A lost pick, a second
roll, or a card that is missing, repeated, stale or out of order makes the two runs differ.
"""

import asyncio
import itertools
import math
import os
import random
import re
import signal
import sys
import tempfile
from collections import Counter
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

import sqlalchemy as sa
from sqlalchemy.engine.default import DefaultDialect

from bot.cli import main as feint
from engine.store.database import Database
from tests.databases import SERVER, administer
from tests.fake_discord import DROP, BotProcess, FakeDiscord, Fault, until
from tests.fake_discord.playthrough import GAMES, Playthrough

MOMENTS = (
    "before a SQL statement",
    "before a commit",
    "after a commit",
    "before Discord acts on a request",
    "after Discord acts, before it answers",
    "0 to 20 ms after a request",
)


def run_until(moment, count):
    """In the bot's process: `feint run`, which dies at the `count`th such moment."""
    left = itertools.count(count, -1)

    def reached(now, *_):
        if now == moment and next(left) == 0:
            os.kill(os.getpid(), signal.SIGKILL)

    def do_commit(_, connection):
        reached("before a commit")
        connection.commit()
        reached("after a commit")

    DefaultDialect.do_commit = do_commit
    sa.event.listen(sa.Engine, "before_cursor_execute", partial(reached, "before a SQL statement"))
    feint()


class Reaper:
    """Starts the bot again and again, each time with a new moment to die at."""

    def __init__(self, bot, luck, moments):
        self.bot, self.luck, self.moments = bot, luck, moments
        self.kills, self.connected = Counter(), asyncio.Event()
        self.death = asyncio.get_running_loop().create_future()

    async def run(self):
        bot, identified = self.bot, self.bot.discord.gateway.identified
        for moment in itertools.chain(self.moments, [None]):
            self._arm(moment)
            before = len(identified)
            bot.spawn()
            await until(lambda n=before: len(identified) > n or not bot.alive)
            self.connected.set()
            assert await bot.exited() == -signal.SIGKILL, bot.log
            self.kills[moment] += 1
            self.connected.clear()
            self.death.set_result(None)
            self.death = asyncio.get_running_loop().create_future()

    def _arm(self, moment):
        bot, luck, faults = self.bot, self.luck, self.bot.discord.faults

        async def soon():
            self._killing = asyncio.create_task(later(luck.uniform(0, 0.02)))

        async def later(seconds):
            await asyncio.sleep(seconds)
            await bot.kill()

        faults.clear()
        count = luck.randrange(120 if moment == "before a SQL statement" else 20)
        bot.program = partial(run_until, moment, count)
        if moment == "0 to 20 ms after a request":
            faults.append(Fault(skip=count, first=soon))
        elif moment in MOMENTS[3:]:
            late = moment.startswith("after")
            # A request that the fake refuses never gets as far as the kill, so the next one must.
            faults.append(Fault(skip=count, late=late, first=bot.kill, status=DROP, times=math.inf))

    async def answers(self, send):
        """The interaction once it is answered, or None if the bot died first."""
        while not self.connected.is_set():
            await self.connected.wait()
        death, sent = self.death, send()
        answered = asyncio.ensure_future(sent)
        await asyncio.wait([answered, death], return_when=asyncio.FIRST_COMPLETED)
        answered.cancel()
        if sent.seconds is not None:
            return sent
        # By then the database has finished, or given up, whatever the dead process asked of it.
        await self.connected.wait()
        return None


@asynccontextmanager
async def new_bot(seed, backend):
    """A bot that is not yet started, on an empty database, and a connection to that database."""
    name = f"soak_{os.getpid()}"
    with tempfile.TemporaryDirectory(prefix="feint-") as folder:
        async with FakeDiscord() as discord:
            bot = BotProcess(discord, Path(folder), FEINT_REQUESTS_PER_SECOND="100000")
            bot.patches["engine.services.referee.new_seed"] = partial(str, seed)
            # The two runs' conflicts have different ids, which would choose different story lines.
            bot.patches["engine.table.story_lines.crc32"] = len
            bot.patches["engine.store.backends.election.BEAT_SECONDS"] = 0.2
            if backend == "postgres":
                await administer(f"CREATE DATABASE {name}")
                address = sa.make_url(SERVER).set(database=name)
                bot.settings["FEINT_DATABASE_URL"] = address.render_as_string(hide_password=False)
            database = Database(bot.settings["FEINT_DATABASE_URL"])
            try:
                yield bot, database
                await bot.kill()
                assert not re.search(" (ERROR|CRITICAL) ", bot.log), bot.log
                if backend == "sqlite":
                    assert await bot.query("PRAGMA integrity_check") == [("ok",)]
            finally:
                await bot.kill()
                await database.close()
                if backend == "postgres":
                    await administer(f"DROP DATABASE {name} WITH (FORCE)")


async def trial(seed, moments, backend="sqlite", games=GAMES):
    """Gives the kills that the games came through."""
    async with new_bot(seed, backend) as (bot, database):
        await bot.start()
        calm = [Playthrough(game, bot.discord, database) for game in games]
        luck = (random.Random(f"{seed}.{n}") for n in itertools.count())
        await asyncio.gather(*map(Playthrough.improvise, calm, luck))
        expected = [await table.record() for table in calm]

    async with new_bot(seed, backend) as (bot, database), asyncio.TaskGroup() as group:
        reaper = Reaper(bot, random.Random(seed), moments)
        reaping = group.create_task(reaper.run())
        tables = [Playthrough(game, bot.discord, database, reaper.answers) for game in games]
        await asyncio.gather(*map(Playthrough.repeat, tables, calm))
        found = [await table.record() for table in tables]
        reaping.cancel()

    for game, ours, theirs in zip(games, found, expected, strict=True):
        for one, other in itertools.zip_longest(ours, theirs):
            assert one == other, f"Seed {seed}, {game.name}: {one!r} should have been {other!r}"
    return reaper.kills


async def main(wanted=200, first_seed=1):
    kills, trials = {"sqlite": Counter(), "postgres": Counter()}, 0
    while (total := sum(each.total() for each in kills.values())) < wanted:
        seed, trials = first_seed + trials, trials + 1
        backend = "postgres" if SERVER and seed % 2 == 0 else "sqlite"
        moments = random.Random(seed).choices(MOMENTS, k=min(wanted - total, 100))
        kills[backend] += (more := await trial(seed, moments, backend))
        print(f"Seed {seed} matches on {backend}, through {more.total()} kills", file=sys.stderr)
    print("| Killed | SQLite | PostgreSQL |\n| --- | --- | --- |")
    for moment in MOMENTS:
        print(f"| {moment} | {kills['sqlite'][moment]} | {kills['postgres'][moment]} |")
    totals = " | ".join(str(each.total()) for each in kills.values())
    print(f"| in all, over {trials * len(GAMES)} games | {totals} |")


if __name__ == "__main__":
    asyncio.run(main(*map(int, sys.argv[1:])))
