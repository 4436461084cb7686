import asyncio
import os
from datetime import UTC, datetime, timedelta
from functools import partialmethod

import pytest
from discord import AutoShardedClient

from engine.store import results
from engine.table.endings import Concede, Finalise
from tests.databases import sql
from tests.engine.store.playing import ANN, duel, referee_of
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


async def finished_long_ago(database):
    referee = referee_of(database)
    referee.now.at = datetime.now(UTC) - timedelta(days=11)
    conflict = await duel(referee)
    for command in Concede(), Finalise():
        await referee.play(conflict, ANN, command)
    await sql(database, "DELETE FROM posts")


@pytest.mark.parametrize("backend", ["sqlite"])
@pytest.mark.parametrize(("days", "kept"), [("", 1), ("10", 0)])
async def test_the_daily_round_keeps_who_won_before_it_deletes_an_old_conflict(
    discord, tmp_path, address, database, days, kept
):
    await finished_long_ago(database)
    # As an upgrade leaves it.
    await sql(database, "DELETE FROM results")
    await sql(database, "INSERT INTO memos VALUES ('results are owed after', '')")
    old_copy = database.file.with_suffix(".before-upgrade-from-0001.db")
    old_copy.touch()
    os.utime(old_copy, (0, 0))
    settings = {"FEINT_DATABASE_URL": address, "FEINT_KEEP_DAYS": days}
    async with BotProcess(discord, tmp_path, program=feint_in_a_hurry, **settings):
        await until(lambda: not old_copy.exists())  # That is the round's last step.
    assert await sql(database, "SELECT count(*) FROM conflicts") == [(kept,)]
    assert await sql(database, "SELECT winner FROM results") == [(1,)]


def feint_with_an_endless_round():
    async def back_fill(_):
        print("The round has begun", flush=True)
        await asyncio.Event().wait()

    results.back_fill = back_fill
    feint_in_a_hurry()


async def test_stopping_does_not_wait_for_a_long_round(discord, tmp_path):
    async with BotProcess(discord, tmp_path, program=feint_with_an_endless_round) as bot:
        await until(lambda: "The round has begun" in bot.log)
        assert await bot.stop() == 0
