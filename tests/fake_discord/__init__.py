"""A small Discord on a loopback socket, for running the real bot as a real process.

    async with FakeDiscord() as discord, BotProcess(discord, tmp_path) as bot:
        channel, ann, bo = discord.server().channel(), discord.user("Ann"), discord.user("Bo")
        await ann.command(channel, "duel challenge", opponent=bo, modifier="5")
        form = await bo.tap(await channel.card("Accept"), "Accept")
        await bo.submit(form, modifier="4")
        await bot.kill()

It does what the simulated Discord cannot: nonces, shards, races, retries, crashes and load.
"""

from tests.fake_discord.api import DROP, FakeDiscord, Fault
from tests.fake_discord.process import BotProcess
from tests.fake_discord.world import until

__all__ = ["DROP", "BotProcess", "FakeDiscord", "Fault", "until"]
