"""How long other people's cards take while one person asks for hundreds of exports at once.

Run: python -m benchmarks.floods
"""

import asyncio
import time

from benchmarks import rig
from tests.fake_discord import until
from tests.fake_discord.duels import Duel

EXPORTS = 600
ROUNDS = 20


async def seconds_to_reveal(duel, meanwhile=lambda: None):
    """From the last script of a round to its third reveal."""
    first, second = duel.players
    await duel.script(first)
    picker = await duel.pick(second)
    meanwhile()
    start = time.perf_counter()
    await duel.lock_in(second, picker)
    await until(lambda: len(duel.reveals) == 3 * duel.round)
    duel.round += 1
    return time.perf_counter() - start


async def main():
    async with rig.stage() as (discord, folder), rig.feint(discord, folder) as bot:
        long, other = Duel(discord.server().channel()), Duel(discord.server().channel())
        for duel in long, other:
            await duel.begin(strikes="99/99")
        for _ in range(ROUNDS):
            await seconds_to_reveal(long)

        def flood():
            for _ in range(EXPORTS):
                long.players[0].command(long.channel, "conflict export")

        quiet = await seconds_to_reveal(other)
        flooded = await seconds_to_reveal(other, flood)
        assert "ERROR" not in bot.log, bot.log
    rig.print_table(
        ("Meanwhile", "Seconds until another table has its three reveals"),
        ("Nothing", f"{quiet:.2f}"),
        (f"{EXPORTS} exports of a duel of {ROUNDS} rounds", f"{flooded:.2f}"),
    )


if __name__ == "__main__":
    asyncio.run(main())
