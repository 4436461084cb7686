"""Many commands from one person at one instant stay within the limits."""

import asyncio

import pytest

from tests.fake_discord import until

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_a_burst_of_starts_makes_a_thread_only_for_each_lobby(discord, channel):
    gm = discord.user("GM")
    burst = [gm.command(channel, "conflict start", thread=True) for _ in range(25)]
    await until(lambda: all("is open" in each.text or "limit" in each.text for each in burst))
    assert sum("is open" in each.text for each in burst) == 10
    assert discord.count("open_thread", channel=channel) == 10


@pytest.mark.parametrize("thread", [False, True])
async def test_identical_challenges_at_one_instant_open_one(discord, channel, thread):
    ann, bo = discord.user("Ann"), discord.user("Bo")
    burst = [ann.command(channel, "duel challenge", opponent=bo, thread=thread) for _ in range(3)]
    await until(lambda: all("issued" in each.text or "already open" in each.text for each in burst))
    assert sum("issued" in each.text for each in burst) == 1
    assert discord.count("open_thread", channel=channel) == thread


async def test_one_organiser_cannot_fill_every_channel_with_cups(discord):
    server, ann = discord.server(), discord.user("Ann")
    burst = (ann.command(server.channel(), "tournament start") for _ in range(12))
    answers = [each.text for each in await asyncio.gather(*burst)]
    assert sum("The cup is open" in each for each in answers) == 10
