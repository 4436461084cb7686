"""The queue is long, or holds cards that cannot be sent."""

import asyncio
import math

from tests.fake_discord import Fault, until
from tests.fake_discord.duels import Duel

ATTACKS = ("Attack",) * 3
ROUND_ONE = ["1.1", "1.2", "1.3"]

_REDRAWS = """
WITH RECURSIVE counted(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counted WHERE n < :copies)
INSERT INTO conflicts (id, version, game, format, stage, server, channel, opened, state)
SELECT :name || n, version, game, format, 'sealed', server, channel, opened, state
FROM counted, conflicts WHERE channel = :channel AND stage != 'sealed'
"""
_QUEUE = """
INSERT INTO posts (conflict_id, dm, target, kind, number, nonce, version, message, attempts, due)
SELECT id, false, channel, 'card', 2, id, 1, :message, 0, :due FROM conflicts
WHERE channel = :channel AND stage = 'sealed'
"""


async def pile_up(bot, duel, name, copies, due):
    """Queues that many old conflicts' redraws in the duel's channel."""
    channel, message = duel.channel.id, duel.channel.post({}).id
    await bot.execute(_REDRAWS, copies=copies, name=name, channel=channel)
    await bot.execute(_QUEUE, message=message, due=due, channel=channel)


async def test_a_live_duel_and_a_quiet_server_go_ahead_of_9000_redraws(own_bot):
    discord = own_bot.discord
    await own_bot.start()
    crowded, quiet = [await Duel(discord.server().channel()).begin(strikes="20/20") for _ in "ab"]
    await own_bot.drained()
    await own_bot.kill()
    await pile_up(own_bot, crowded, "a", 9000, due=1)
    await pile_up(own_bot, quiet, "b", 3, due=2)
    before = discord.count("edit", channel=quiet.channel)

    slow = Fault("edit", crowded.channel, times=math.inf, first=lambda: asyncio.sleep(0.05))
    discord.faults.append(slow)
    await own_bot.start()
    await until(lambda: discord.count("edit", channel=quiet.channel) == before + 3)
    await crowded.play_round(ATTACKS)
    await until(lambda: crowded.reveals == ROUND_ONE)
    assert discord.count("edit", channel=crowded.channel) < 2000


async def test_on_windows_a_held_card_stops_no_delivery(own_bot):
    own_bot.program = "tests.fake_discord.launcher:as_on_windows"
    await own_bot.start()
    duel = await Duel(own_bot.discord.server().channel()).begin(strikes="20/20")
    await own_bot.drained()
    own_bot.discord.faults.append(Fault("send", duel.channel, 403, 50013, times=math.inf))
    await duel.play_round(ATTACKS)
    await own_bot.drained()
    own_bot.discord.faults.clear()
    await duel.script(duel.players[0])
    await until(lambda: duel.reveals == ROUND_ONE)
