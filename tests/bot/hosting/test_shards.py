"""One duel across two processes: its channel is on shard 1, and its DMs reach shard 0."""

import asyncio
import math
import os
import signal

import pytest

from tests.fake_discord import BotProcess, FakeDiscord, Fault, until
from tests.fake_discord.duels import Duel

ELECTED = "now sends the cards"


@pytest.fixture
async def discord():
    async with FakeDiscord(shards=2) as fake:
        yield fake


@pytest.fixture
async def shards(discord, new_address, tmp_path):
    address = await new_address("postgres")
    processes = [
        BotProcess(
            discord,
            tmp_path,
            shards=[id],
            FEINT_DATABASE_URL=address,
            FEINT_SHARD_COUNT="2",
            FEINT_SHARD_IDS=str(id),
        )
        for id in (0, 1)
    ]
    for process in processes:
        process.patches["engine.store.backends.election.BEAT_SECONDS"] = 0.05
    yield processes
    for process in processes:
        await process.kill()
        print(process.log)


def exchanges(channel):
    return Duel(channel).reveals


async def start_in_turn(first, second):
    await first.start()
    await until(lambda: ELECTED in first.log)
    await second.start()


async def test_processes_that_start_together_set_up_once_and_share_a_duel(discord, shards):
    channel = discord.server(shard=1).channel()
    await asyncio.gather(*(process.start() for process in shards))
    duel = await Duel(channel).begin(ruleset="contested")
    await duel.play_round(("Attack",) * 3)
    await duel.picker(duel.players[0])
    await shards[0].drained()
    assert exchanges(channel) == ["1.1", "1.2", "1.3"]
    assert discord.count("register") == 1
    assert sum(ELECTED in process.log for process in shards) == 1
    assert [await process.stop() for process in shards] == [0, 0]
    assert not any("ERROR" in process.log for process in shards)


@pytest.mark.parametrize("victim", [0, 1], ids=["the DMs’ process", "the channel’s process"])
async def test_when_the_sender_is_killed_in_mid_reveal_the_other_goes_on(discord, shards, victim):
    sender, other = shards[victim], shards[1 - victim]
    channel = discord.server(shard=1).channel()
    await start_in_turn(sender, other)
    duel = await Duel(channel).begin(ruleset="contested")
    ann, bo = duel.players
    await duel.script(ann)
    picker = await duel.pick(bo)
    await sender.drained()
    assert ELECTED not in other.log

    # Discord takes the first reveal, and the sender dies before it can note that.
    discord.faults.append(Fault("send", channel, late=True, first=sender.kill))
    bo.tap(picker, "Lock in")
    duel.round += 1
    await duel.picker(ann)
    await other.drained()
    assert not sender.alive
    assert exchanges(channel) == ["1.1", "1.2", "1.3"]

    await sender.start()
    await duel.play_round(("Attack",) * 3)
    await channel.card("Rematch")
    assert exchanges(channel) == ["1.1", "1.2", "1.3", "2.1", "2.2", "2.3"]
    assert sender.log.count(ELECTED) == 1


async def test_a_sender_that_freezes_is_replaced(discord, shards):
    other, sender = shards
    sender.patches["engine.store.backends.election.SILENT_SECONDS"] = 1
    await start_in_turn(sender, other)
    os.kill(sender.pid, signal.SIGSTOP)
    await until(lambda: ELECTED in other.log)
    os.kill(sender.pid, signal.SIGCONT)
    await until(lambda: "Out of the election" in sender.log)


def feint_that_is_ready_at_once():
    from discord.state import ConnectionState

    from bot.cli import main

    ConnectionState.guild_ready_timeout = property(lambda _: 0.05, lambda *_: None)
    main()


async def test_held_cards_are_tried_again_when_one_shard_starts_a_new_session(discord, tmp_path):
    channel = discord.server(shard=1).channel()
    patches = {"bot.delivery.faults.REFUSED_RETRY_SECONDS": ()}
    async with BotProcess(
        discord, tmp_path, patches=patches, program=feint_that_is_ready_at_once
    ) as bot:
        await until(lambda: "Connected as" in bot.log)
        discord.faults.append(Fault("send", channel, 403, 50013, times=math.inf))
        await Duel(channel).challenge()
        await bot.drained()
        discord.faults.clear()
        discord.gateway.cut(1, resumable=False)
        await channel.card("Accept")
