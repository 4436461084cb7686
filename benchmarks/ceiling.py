"""How many of Discord's 50 requests a second a round takes, and what happens past them.

Run: python -m benchmarks.ceiling

The fake's rate limits are on, and Feint has its default settings.
"""

import asyncio
import time

from benchmarks import rig
from bot.hosting.config import Config
from tests.fake_discord import BotProcess
from tests.fake_discord.api import ORDINARY
from tests.fake_discord.duels import Duel

CROWD = 100
ROUND_SECONDS = 60


async def requests_in_a_round(bot):
    """Unhurried, so that no two edits merge."""
    duel = await Duel(bot.discord.server().channel()).begin(strikes="20/20")
    await bot.drained()
    before = bot.discord.count(*ORDINARY)
    for player in duel.players:
        await duel.script(player)
        await bot.drained()
    await duel.channel.card("Round 2")
    await bot.drained()
    return bot.discord.count(*ORDINARY) - before


async def crowd(bot):
    """Seconds until every table has its round, when all of them play it at once."""
    duels = [Duel(bot.discord.server().channel(), seed) for seed in range(CROWD)]
    await asyncio.gather(*(duel.begin(strikes="20/20") for duel in duels))
    await bot.drained()
    start = time.perf_counter()
    await asyncio.gather(*(duel.play_round() for duel in duels))
    await asyncio.gather(*(duel.channel.card("Round 2") for duel in duels))
    await bot.drained()
    return time.perf_counter() - start


async def main():
    async with (
        rig.stage(rate_limits=True) as (discord, folder),
        BotProcess(discord, folder, patches={}, FEINT_REVEAL_PAUSE="") as bot,
    ):
        requests, seconds = await requests_in_a_round(bot), await crowd(bot)
    rate = Config.model_fields["requests_per_second"].default
    rig.print_table(
        ("Measure", "Figure"),
        ("Ordinary requests for a round of a quick channel duel", requests),
        (f"Rounds a second, at Feint’s {rate} requests a second", f"{rate / requests:.1f}"),
        (f"Live tables, at a round every {ROUND_SECONDS} s", rate * ROUND_SECONDS // requests),
        (f"Seconds for {CROWD} tables that all play a round at once", f"{seconds:.0f}"),
        (
            f"Answers of 429, in {discord.count(*ORDINARY):,} requests",
            discord.count(*ORDINARY, status=429),
        ),
    )


if __name__ == "__main__":
    asyncio.run(main())
