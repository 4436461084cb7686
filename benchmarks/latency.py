"""How soon clicks are answered at 50 a second, with 10,000 open conflicts, and in what memory.

Run: python -m benchmarks.latency

Clicks come at random moments whether or not earlier ones have been answered. Feint has its
default settings, and the fake's rate limits are on.
"""

import asyncio
import itertools
import random
from functools import partial

from benchmarks import rig
from benchmarks.stock import stock
from tests.fake_discord import BotProcess
from tests.fake_discord.duels import ACTIONS

OPEN = 10_000
CLICKS = 2400
A_SECOND = 50
TABLES_AT_ONCE = 50
CLICKS_IN_A_ROUND = 8


def round_of(duel, luck):
    for player in duel.players:
        picker = player.dm.messages[-1]
        for _ in range(3):
            yield partial(player.tap, picker, luck.choice(ACTIONS))
        yield partial(player.tap, picker, "Lock in")


def by_turns(duels):
    """A round at each table, with many tables under way at once."""
    luck = random.Random(1)
    rounds = [list(round_of(duel, luck)) for duel in duels]
    moments = itertools.product(range(len(rounds)), range(CLICKS_IN_A_ROUND))
    apart = TABLES_AT_ONCE / CLICKS_IN_A_ROUND
    return [rounds[n][step] for n, step in sorted(moments, key=lambda m: m[0] + m[1] * apart)]


async def run(name, bot, clicks):
    luck, loop, sent = random.Random(1), asyncio.get_running_loop(), []
    await asyncio.sleep(3)  # For the servers to arrive.
    at, cpu = loop.time(), rig.cpu_seconds(bot)
    for click in clicks:
        at += luck.expovariate(A_SECOND)
        await asyncio.sleep(at - loop.time())
        sent.append(click())
    times = sorted(1000 * each.seconds for each in await asyncio.gather(*sent))
    return (
        name,
        *(f"{times[int(share * (len(times) - 1))]:.0f}" for share in (0.5, 0.99, 1)),
        f"{1000 * (rig.cpu_seconds(bot) - cpu) / len(times):.1f}",
        f"{rig.peak_megabytes(bot):.0f}",
    )


async def main():
    async with rig.stage(rate_limits=True) as (discord, folder):
        duels = await stock(rig.feint(discord, folder), OPEN, CLICKS // CLICKS_IN_A_ROUND)
        rig.settle_memory()
        user = discord.user("Ann")
        async with rig.bare(discord, folder, cold=True) as bot:
            bare = await run("Bare", bot, [partial(user.tap, rig.one_button(user), "Tap")] * CLICKS)
        async with BotProcess(discord, folder, patches={}, cold=True, FEINT_REVEAL_PAUSE="") as bot:
            feint = await run(f"Feint, {OPEN:,} open conflicts", bot, by_turns(duels))
            # No click was refused or lost, if every table is a round on.
            for duel in duels:
                await duel.channel.card("Round 3")
    heading = "Bot", "Median ms", "99% ms", "Slowest ms", "Processor ms a click", "Peak MB"
    rig.print_table(heading, bare, feint)


if __name__ == "__main__":
    asyncio.run(main())
