"""Clicks a second while playing whole duels, beside the bare bot.

Run: python -m benchmarks.throughput
"""

import asyncio

from benchmarks import rig
from tests.fake_discord.duels import Duel

TABLES = 50
DUELS_AT_EACH = 2
BARE_CLICKS_AT_EACH = 100
TURNS = 3


async def duels(bot, channels, count):
    async def table(seed, channel):
        for _ in range(count):
            duel = await Duel(channel.server.channel(), seed).begin()
            await duel.finish()

    await asyncio.gather(*(table(seed, channel) for seed, channel in enumerate(channels)))
    await bot.drained()


async def clicks(bot, count):
    async def table(user):
        message = rig.one_button(user)
        for _ in range(count):
            await user.tap(message, "Tap")

    await asyncio.gather(*(table(bot.discord.user("Ann")) for _ in range(TABLES)))


async def main():
    bare, feint = rig.Meter(), rig.Meter()
    async with (
        rig.stage() as (discord, folder),
        rig.stage() as (other, elsewhere),
        rig.feint(discord, folder) as feint_bot,
        rig.bare(other, elsewhere) as bare_bot,
    ):
        channels = [discord.server().channel() for _ in range(TABLES)]
        await clicks(bare_bot, 2)
        await duels(feint_bot, channels[:5], 1)
        # By turns, so that whatever else the machine does falls on both.
        for _ in range(TURNS):
            async with bare.measuring(bare_bot):
                await clicks(bare_bot, BARE_CLICKS_AT_EACH)
            async with feint.measuring(feint_bot):
                await duels(feint_bot, channels, DUELS_AT_EACH)
    rig.print_table(
        ("Bot", "Clicks", "Clicks a second", "Processor ms a click"),
        ("Bare", bare.clicks, f"{bare.rate:.0f}", f"{bare.cpu_ms:.2f}"),
        ("Feint", feint.clicks, f"{feint.rate:.0f}", f"{feint.cpu_ms:.2f}"),
        (
            "Feint’s speed, as a share of the bare bot’s",
            "",
            f"{feint.rate / bare.rate:.2f}",
            f"{bare.cpu_ms / feint.cpu_ms:.2f}",
        ),
    )


if __name__ == "__main__":
    asyncio.run(main())
