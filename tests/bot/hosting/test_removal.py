import asyncio
from functools import partialmethod

from discord import AutoShardedClient

from tests.fake_discord import BotProcess, until
from tests.fake_discord.duels import Duel
from tests.fake_discord.world import PATIENCE_SECONDS

DAY = 24 * 60 * 60


def feint_in_a_hurry():
    """discord.py waits two seconds for more servers each time that it connects."""
    from bot.cli import main

    AutoShardedClient.__init__ = partialmethod(AutoShardedClient.__init__, guild_ready_timeout=0.1)
    main()


async def marked(bot, *servers):
    """Waits until exactly these servers are noted as having removed the bot."""
    query = "SELECT server FROM servers WHERE removed IS NOT NULL ORDER BY server"
    async with asyncio.timeout(PATIENCE_SECONDS):
        while await bot.query(query) != [(server.id,) for server in servers]:  # noqa: ASYNC110
            await asyncio.sleep(0.02)


async def test_a_server_is_erased_however_the_bot_was_removed(discord, tmp_path):
    stays, returns, in_sight, while_cut_off, while_down = (discord.server() for _ in range(5))
    channels = [server.channel() for server in discord.servers]
    async with BotProcess(discord, tmp_path, program=feint_in_a_hurry) as bot:
        for channel in channels:
            await Duel(channel).challenge()
        await until(lambda: "Connected as" in bot.log)

        stays.tell("GUILD_DELETE", {"id": str(stays.id), "unavailable": True})  # An outage.
        for server in returns, in_sight:
            server.tell("GUILD_DELETE", {"id": str(server.id)})
        await marked(bot, returns, in_sight)
        returns.tell("GUILD_CREATE", returns.payload())
        await marked(bot, in_sight)

        discord.servers[:] = stays, returns, while_down
        discord.gateway.cut(resumable=False)
        await marked(bot, in_sight, while_cut_off)

        await bot.kill()
        discord.servers.remove(while_down)
        await bot.start(ahead=31 * DAY)
        await marked(bot, while_down)
        kept = await bot.query("SELECT server FROM conflicts ORDER BY server")
    assert kept == [(server.id,) for server in (stays, returns, while_down)]
