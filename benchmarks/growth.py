"""Whether a click or a start costs more with ten times the conflicts, or in round 40.

Run: python -m benchmarks.growth

One table plays at a time, so that no click shares its cost, and the two cases take turns.
"""

import asyncio
import time
from statistics import median

from benchmarks import rig
from benchmarks.stock import stock
from tests.fake_discord.duels import Duel

FEW = 5_000
STARTS = 3
TABLES = 10
LATE_ROUND = 40


async def start(bot):
    """From a new interpreter to the first answer that needs the database."""
    user, began = bot.discord.user("Ann"), time.perf_counter()
    await bot.start()
    await user.command(user.dm, "conflict list")
    return time.perf_counter() - began, rig.cpu_seconds(bot)


async def one_round(bot, duel, meter):
    async with meter.measuring(bot):
        assert await duel.play_round()
        await duel.channel.card(f"Round {duel.round}:")
        for player in duel.players:
            await duel.picker(player)


async def whole_duel(bot, seed, meter):
    """Opening one counts too, since that is where the limits are checked."""
    async with meter.measuring(bot):
        duel = await Duel(bot.discord.servers[-1].channel(), seed).begin()
        await duel.finish()


def row(what, small, large):
    return what, f"{small:.2f}", f"{large:.2f}", f"{large / small:.2f}"


def click_rows(what, small, large):
    return (
        row(f"{what}: ms a click", 1000 / small.rate, 1000 / large.rate),
        row(f"{what}: processor ms a click", small.cpu_ms, large.cpu_ms),
    )


async def with_more_conflicts():
    async with rig.stage() as few, rig.stage() as many:
        tables = [await stock(rig.feint(*few), FEW, TABLES)]
        tables += [await stock(rig.feint(*many), 10 * FEW, TABLES)]
        for discord, _ in few, many:
            # The same servers for both, or this would time the gateway instead.
            del discord.servers[FEW // 10 :]
        rig.settle_memory()
        bots = [rig.feint(*each, cold=True) for each in (few, many)]
        starts, meters = ([], []), (rig.Meter(), rig.Meter())
        try:
            for _ in range(STARTS):
                for bot, times in zip(bots, starts, strict=True):
                    await bot.kill()
                    times.append(await start(bot))
            for table in range(TABLES):
                for bot, duels, meter in zip(bots, tables, meters, strict=True):
                    meter = meter if table else rig.Meter()  # The first warms up.
                    await one_round(bot, duels[table], meter)
                    await whole_duel(bot, table, meter)
        finally:
            for bot in bots:
                await bot.kill()
    what = f"{FEW:,} and {10 * FEW:,} conflicts"
    seconds, cpu = ([median(each[part] for each in times) for times in starts] for part in (0, 1))
    return (
        *click_rows(what, *meters),
        row(f"{what}: seconds to start", *seconds),
        row(f"{what}: processor seconds to start", *cpu),
    )


async def in_a_late_round():
    async def until_late(duel):
        while duel.round < LATE_ROUND:
            assert await duel.play_round()

    async with rig.stage() as (discord, folder), rig.feint(discord, folder) as bot:
        server, first, late = discord.server(), rig.Meter(), rig.Meter()
        duels = [await Duel(server.channel(), n).begin(strikes="99/99") for n in range(2 * TABLES)]
        await asyncio.gather(*map(until_late, duels[TABLES:]))
        await bot.drained()
        for young, old in zip(duels[:TABLES], duels[TABLES:], strict=True):
            await one_round(bot, young, first)
            await one_round(bot, old, late)
    return click_rows(f"Rounds 1 and {LATE_ROUND}", first, late)


async def main():
    rows = *await with_more_conflicts(), *await in_a_late_round()
    rig.print_table(("Measure", "First", "Second", "Ratio"), *rows)


if __name__ == "__main__":
    asyncio.run(main())
