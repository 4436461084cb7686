"""A deadline runs only while its player could have moved."""

import asyncio
import math
import re
import time

import pytest

from tests.fake_discord import DROP, Fault, until
from tests.fake_discord.duels import Duel

MINUTE = 60
ATTACKS = ("Attack",) * 3


async def begun(bot):
    """A duel in its second round, which whoever takes 30 minutes forfeits."""
    await bot.start()
    terms = {"strikes": "20/20", "deadline": "30m", "on_timeout": "forfeit"}
    duel = await Duel(bot.discord.server().channel()).begin(**terms)
    await duel.play_round(ATTACKS)
    await bot.drained()
    return duel


async def skip_to(bot, minutes, was_up):
    await bot.kill()
    await bot.start(ahead=minutes * MINUTE, was_up=was_up)


def minutes_due(message):
    """When a message says that the move is due, in minutes from the real present."""
    times = re.findall(r"<t:(\d+)", message.text)
    return round((int(times[-1]) - time.time()) / MINUTE) if times else None


async def told(bot):
    events = " ".join(event for (event,) in await bot.query("SELECT event FROM entries"))
    return re.findall("reminded|forfeited|expired", events)


async def until_told(bot, *events):
    async with asyncio.timeout(60):
        while await told(bot) != [*events]:  # noqa: ASYNC110
            await asyncio.sleep(0.05)
    await bot.drained()


@pytest.fixture(autouse=True)
def _hurried(own_bot):
    own_bot.patches["bot.hosting.uptime.BEAT_SECONDS"] = 2


async def test_being_down_past_the_deadline_forfeits_nobody(own_bot):
    duel = await begun(own_bot)
    await duel.script(duel.players[0])
    await skip_to(own_bot, 23, was_up=True)
    await until_told(own_bot, "reminded")

    await skip_to(own_bot, 123, was_up=False)
    picker = await duel.picker(duel.players[1])
    await until(lambda: minutes_due(picker) == minutes_due(duel.channel.messages[-1]) == 130)
    assert await told(own_bot) == ["reminded"]

    await skip_to(own_bot, 131, was_up=True)
    await until_told(own_bot, "reminded", "forfeited")


async def test_the_clock_starts_when_the_picker_gets_through_an_outage(own_bot):
    duel, discord = await begun(own_bot), own_bot.discord
    discord.faults.append(Fault("send", status=503, times=math.inf))
    await duel.play_round(ATTACKS)
    await skip_to(own_bot, 120, was_up=True)
    await until(lambda n=discord.count("send", status=503): discord.count("send") > n + 40)
    assert await told(own_bot) == []

    discord.faults.clear()
    pickers = [await duel.picker(player) for player in duel.players]
    await until(lambda: {*map(minutes_due, (*pickers, duel.channel.messages[-1]))} == {150})
    assert len(duel.reveals) == 6 and await told(own_bot) == []


@pytest.mark.parametrize("broken", ["requests", "gateway"])
async def test_an_outage_with_nothing_to_send_is_noticed(own_bot, broken):
    own_bot.patches["bot.hosting.uptime.BEAT_SECONDS"] = 0.2
    duel, discord = await begun(own_bot), own_bot.discord
    mended, serve = asyncio.Event(), discord.gateway.serve

    async def serve_once_mended(request):
        await mended.wait()
        return await serve(request)

    async def is_down():
        return await own_bot.query("SELECT 1 FROM heartbeats WHERE trusted_until = 0")

    assert not await is_down()
    began = time.time()
    if broken == "gateway":
        discord.gateway.serve = serve_once_mended
        discord.gateway.cut()
    else:
        discord.faults.append(Fault("application", status=503, times=math.inf))
        discord.faults.append(Fault("answer", status=DROP, times=2))
        duel.players[0].command(duel.channel, "conflict list")
    async with asyncio.timeout(60):
        while not await is_down():  # noqa: ASYNC110
            await asyncio.sleep(0.05)
        mended.set()
        discord.faults.clear()
        while await is_down():  # noqa: ASYNC110
            await asyncio.sleep(0.05)
    assert await own_bot.query("SELECT 1 FROM outages WHERE ended > :began", began=began)
    assert await duel.play_round(ATTACKS)
