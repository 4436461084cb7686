"""Kills `feint run` at seeded moments while duels are played, and checks that nothing shows it.

Run: python -m scripts.soak [KILLS] [FIRST_SEED]

Each trial plays the same duels, on the same dice, as a run that nobody disturbs. Players repeat
only the taps that got no answer. A lost pick, a second roll, or a card that is missing, repeated,
stale or out of order makes the two differ.
"""

import asyncio
import itertools
import os
import random
import re
import signal
import sys
import tempfile
from collections import Counter
from functools import partial
from pathlib import Path

import sqlalchemy as sa
from sqlalchemy.engine.default import DefaultDialect

from bot.cli import main as feint
from tests.fake_discord import DROP, BotProcess, FakeDiscord, Fault, until
from tests.fake_discord.duels import Duel

PACES = ("quick", "quick", "narrated")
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
            faults.append(Fault(skip=count, late=late, first=bot.kill, status=DROP))

    async def answers(self, send):
        """The interaction once it is answered, or None if the bot died first."""
        while not self.connected.is_set():
            await self.connected.wait()
        death, sent = self.death, send()
        answered = asyncio.ensure_future(sent)
        await asyncio.wait([answered, death], return_when=asyncio.FIRST_COMPLETED)
        answered.cancel()
        return None if sent.seconds is None else sent


class StubbornDuel(Duel):
    def __init__(self, reaper, seed):
        super().__init__(reaper.bot.discord.server().channel(), seed)
        self.reaper = reaper

    async def ask(self, send):
        while not (answer := await self.reaper.answers(send)):
            pass
        return answer

    async def challenge(self, **options):
        """A second challenge would be a second duel, so look for the first before repeating it."""
        ann, bo = self.players
        send = partial(ann.command, self.channel, "duel challenge", opponent=bo, modifier="5")
        opened = "SELECT 1 FROM conflicts WHERE channel = :channel"
        while not await self.reaper.answers(partial(send, **options)):
            if await self.reaper.bot.query(opened, channel=self.channel.id):
                return

    async def play(self, pace):
        await self.begin(pace=pace, strikes="3/3")
        await self.finish()

    async def record(self):
        """All that the players saw, and every event and die in the database."""
        cards = [
            (re.sub(r"<t:\d+", "<t:", card.text), [each["label"] for each in card.controls])
            for card in self.channel.messages
        ]
        # How a spent picker looks depends on whether its last tap was answered.
        dms = [len(player.dm.messages) for player in self.players]
        events = await self.reaper.bot.query(
            "SELECT number, card, event, dice FROM entries JOIN conflicts ON id = conflict_id "
            "WHERE channel = :channel ORDER BY number",
            channel=self.channel.id,
        )
        return cards, dms, events


async def play(seed, moments):
    """Plays the seed's duels through deaths at these moments. Gives the records and the kills."""
    with tempfile.TemporaryDirectory(prefix="feint-") as folder:
        async with FakeDiscord() as discord:
            bot = BotProcess(discord, Path(folder), FEINT_REQUESTS_PER_SECOND="100000")
            bot.patches["engine.services.referee.new_seed"] = partial(str, seed)
            reaper = Reaper(bot, random.Random(seed), moments)
            duels = [StubbornDuel(reaper, f"{seed}.{n}") for n in range(len(PACES))]
            try:
                async with asyncio.TaskGroup() as group:
                    reaping = group.create_task(reaper.run())
                    await asyncio.gather(*map(StubbornDuel.play, duels, PACES))
                    await bot.drained()
                    reaping.cancel()
            finally:
                await bot.kill()
            assert "Traceback" not in bot.log, bot.log
            assert await bot.query("PRAGMA integrity_check") == [("ok",)]
            return [await duel.record() for duel in duels], reaper.kills


async def trial(seed, moments):
    """Gives the kills that the duels came through."""
    expected, _ = await play(seed, ())
    found, kills = await play(seed, moments)
    for ours, theirs in zip(found, expected, strict=True):
        for got, wanted in zip(ours, theirs, strict=True):
            for one, other in itertools.zip_longest(got, wanted):
                assert one == other, f"Seed {seed}: {one!r} should have been {other!r}"
    return kills


async def main(wanted=200, first_seed=1):
    kills, seeds = Counter(), itertools.count(first_seed)
    while kills.total() < wanted:
        seed = next(seeds)
        kills += await trial(seed, random.Random(seed).choices(MOMENTS, k=100))
        print(f"Seed {seed} matches; {kills.total()} kills so far", file=sys.stderr)
    print("| Killed | Times |\n| --- | --- |")
    for moment in MOMENTS:
        print(f"| {moment} | {kills[moment]} |")
    print(f"| in all, over {(seed - first_seed + 1) * len(PACES)} duels | {kills.total()} |")


if __name__ == "__main__":
    asyncio.run(main(*map(int, sys.argv[1:])))
