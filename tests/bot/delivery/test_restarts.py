"""The process is killed or stopped, and started again."""

import asyncio
import sqlite3
from contextlib import closing

from scripts import soak
from tests.fake_discord import DROP, Fault, until
from tests.fake_discord.duels import Duel

HOUR = 3600
ROUND_ONE = ["1.1", "1.2", "1.3"]
ATTACKS = ("Attack",) * 3


async def begun(bot, **options):
    await bot.start()
    duel = await Duel(bot.discord.server().channel()).begin(strikes="20/20", **options)
    await bot.drained()
    return duel


async def restart(bot, ahead=0):
    await bot.kill()
    await bot.start(ahead=ahead, was_up=True)
    await bot.drained()


async def test_games_come_through_a_kill_at_each_kind_of_moment_unchanged():
    assert set(await soak.trial(1, soak.MOMENTS, games=soak.GAMES[2:5:2])) == set(soak.MOMENTS)


async def test_the_reveals_go_on_by_themselves_after_a_kill(own_bot):
    own_bot.settings["FEINT_REVEAL_PAUSE"] = "600"
    duel = await begun(own_bot)
    await duel.play_round(ATTACKS)
    await own_bot.drained()
    assert duel.reveals == ["1.1"]
    own_bot.settings["FEINT_REVEAL_PAUSE"] = "0"
    await restart(own_bot, ahead=HOUR)
    assert duel.reveals == ROUND_ONE


async def test_past_the_nonces_life_only_the_card_in_flight_comes_twice(own_bot):
    duel = await begun(own_bot)
    kill = Fault("send", duel.channel, DROP, skip=1, late=True, first=own_bot.kill)
    own_bot.discord.faults.append(kill)
    await duel.script(duel.players[0])
    duel.players[1].tap(await duel.pick(duel.players[1]), "Lock in")
    await own_bot.exited()
    own_bot.discord.nonces.clear()
    await restart(own_bot)
    assert duel.reveals == ["1.1", "1.2", "1.2", "1.3"]


async def test_sigterm_finishes_the_send_in_flight_and_leaves_the_rest_queued(own_bot):
    duel, released = await begun(own_bot), asyncio.Event()
    stall = Fault("send", duel.channel, first=released.wait)
    own_bot.discord.faults.append(stall)
    await duel.play_round(ATTACKS)
    await until(lambda: stall.times == 0)
    stopping = asyncio.create_task(own_bot.stop())
    await until(lambda: "Stopping" in own_bot.log)
    released.set()
    assert await stopping == 0
    own_bot.discord.nonces.clear()
    await restart(own_bot)
    assert duel.reveals == ROUND_ONE


async def test_sigterm_answers_a_tap_that_is_being_saved(own_bot):
    own_bot.patches["bot.client.LAST_ANSWERS_SECONDS"] = 600
    own_bot.patches["engine.store.database.LOCK_WAIT_SECONDS"] = 600
    duel = await begun(own_bot)
    ann, bo = duel.players
    with closing(sqlite3.connect(own_bot.file)) as lock:
        lock.execute("BEGIN IMMEDIATE")
        tap = ann.tap(await duel.picker(ann), "Feint")
        await bo.command(duel.channel, "help")
        stopping = asyncio.create_task(own_bot.stop())
        await until(own_bot.discord.gateway.sessions[0].socket.is_closing)
    assert await stopping == 0
    assert "**🎭 Feint**" in tap.text


async def test_sigterm_while_logging_in_stops_cleanly(own_bot):
    stall = Fault("register", first=asyncio.Event().wait)
    own_bot.discord.faults.append(stall)
    own_bot.spawn()
    await until(lambda: stall.times == 0)
    assert await own_bot.stop() == 0


async def test_a_deadline_reminds_once_and_falls_once_across_restarts(own_bot):
    duel = await begun(own_bot, deadline="24h", on_timeout="default")
    await duel.play_round(ATTACKS)
    await duel.script(duel.players[0])
    told = []
    for hours in 12, 19, 20, 25, 26:
        await restart(own_bot, ahead=hours * HOUR)
        told.append([duel.channel.text.count(each) for each in ("A reminder", "Time is up")])
    assert told == [[0, 0], [1, 0], [1, 0], [0, 1], [0, 1]]
    assert duel.reveals == [*ROUND_ONE, "2.1", "2.2", "2.3"]


async def test_conflicts_in_sibling_threads_go_on_after_one_is_archived_for_a_week(own_bot):
    await own_bot.start()
    channel = own_bot.discord.server().channel()
    asleep, awake = [await Duel(channel.thread()).begin(strikes="20/20") for _ in range(2)]
    await own_bot.drained()
    asleep.channel.set_thread(archived=True)
    await restart(own_bot, ahead=7 * 24 * HOUR)
    await asyncio.gather(asleep.play_round(ATTACKS), awake.play_round(("Defend",) * 3))
    await own_bot.drained()
    assert asleep.reveals == awake.reveals == ROUND_ONE
    assert "· Defend" not in asleep.channel.text
    assert "· Attack" not in awake.channel.text
    assert not channel.messages


async def test_an_invitation_and_a_lobby_lapse_after_a_week(own_bot):
    await own_bot.start()
    channel, gm = own_bot.discord.server().channel(), own_bot.discord.user("GM")
    await Duel(channel).challenge()
    await gm.command(channel, "conflict start")
    await restart(own_bot, ahead=6 * 24 * HOUR)
    assert [bool(card.controls) for card in channel.messages[-2:]] == [True, True]
    await restart(own_bot, ahead=8 * 24 * HOUR)
    assert [("lapsed" in card.text, card.controls) for card in channel.messages[-2:]] == [
        (True, [])
    ] * 2


async def test_a_request_that_is_never_answered_is_given_up_on(own_bot):
    own_bot.patches["bot.delivery.network.SILENCE_SECONDS"] = 0.05
    own_bot.discord.faults.append(Fault("me", first=asyncio.Event().wait))
    own_bot.spawn()
    assert await own_bot.exited() == 1
    assert "Cannot reach Discord" in own_bot.log
