"""Rate limits, server errors, and connections that drop or hang."""

import asyncio
import time

import pytest

from tests.fake_discord import DROP, Fault, until
from tests.fake_discord.duels import Duel

pytestmark = pytest.mark.asyncio(loop_scope="module")

ROUND_ONE = ["1.1", "1.2", "1.3"]
ATTACKS = ("Attack",) * 3


@pytest.mark.parametrize(
    ("status", "late"),
    [(429, False), (503, False), (DROP, False), (503, True), (DROP, True), (502, True)],
)
async def test_after_a_passing_fault_each_card_comes_once_and_in_order(bot, duel, status, late):
    bot.discord.faults.append(Fault("send", duel.channel, status, late=late))
    await duel.play_round(ATTACKS)
    await bot.drained()
    assert bot.discord.count("send", channel=duel.channel, status=status) == 1
    assert duel.reveals == ROUND_ONE


async def test_a_card_that_changed_before_its_send_was_repeated_is_brought_up_to_date(bot, duel):
    released = asyncio.Event()
    lost = Fault("send", duel.channel, DROP, skip=2, late=True, first=released.wait)
    bot.discord.faults.append(lost)
    await duel.play_round(ATTACKS)
    card = await duel.channel.card("Round 2")
    await duel.script(duel.players[0])
    released.set()
    await bot.drained()
    assert "Ready: Ann" in card.text
    assert duel.reveals == ROUND_ONE


async def test_a_send_is_tried_for_as_long_as_discord_fails(bot, discord, duel):
    discord.faults.append(Fault("send", duel.channel, 503, times=25))
    await duel.play_round(ATTACKS)
    await bot.drained()
    assert duel.reveals == ROUND_ONE
    assert bot.log.count("was not sent: TEMPORARY (503)") < 25


async def test_a_long_rate_limit_is_waited_out_in_the_queue(bot, discord, duel):
    discord.faults.append(Fault("edit", duel.channel, 429, retry_after=7200))
    await duel.script(duel.players[0])
    await bot.drained()
    waits = "SELECT due FROM posts WHERE target = :to AND due IS NOT NULL"
    ((due,),) = await bot.query(waits, to=duel.channel.id)
    assert 3600 < due - time.time() <= 7200
    await duel.script(duel.players[1])
    await bot.drained()
    assert duel.reveals == ROUND_ONE


async def test_a_stuck_channel_delays_no_other(bot, discord, duel):
    released = asyncio.Event()
    discord.faults.append(Fault("send", duel.channel, first=released.wait))
    await duel.play_round(ATTACKS)
    await duel.players[0].dm.card("Round 2")
    other = await Duel(duel.channel.server.channel()).begin(strikes="20/20")
    await other.play_round(ATTACKS)
    await other.channel.card("Round 2")
    assert duel.reveals == []
    released.set()
    await bot.drained()
    assert duel.reveals == other.reveals == ROUND_ONE


@pytest.mark.parametrize("late", [False, True])
async def test_an_answer_whose_connection_drops_is_given_once(discord, duel, late):
    ann, _ = duel.players
    answers = discord.count("answer")
    discord.faults.append(Fault("answer", status=DROP, late=late))
    listing = await ann.command(duel.channel, "conflict list")
    await until(lambda: discord.count("answer") == answers + 2)
    assert listing.text.count("Your conflicts") == 1


async def test_a_tap_made_while_the_gateway_is_down_acts_once_it_resumes(bot, discord, duel):
    ann, bo = duel.players
    await duel.script(ann)
    picker = await duel.pick(bo)
    sessions = len(discord.gateway.identified)
    discord.gateway.cut()
    await bo.tap(picker, "Lock in")
    await bot.drained()
    assert duel.reveals == ROUND_ONE
    assert (discord.gateway.resumes, len(discord.gateway.identified)) == (1, sessions)


async def test_play_goes_on_in_a_new_session_if_the_old_one_cannot_resume(bot, discord, duel):
    sessions = len(discord.gateway.identified)
    discord.gateway.cut(resumable=False)
    await until(lambda: len(discord.gateway.identified) > sessions)
    await duel.play_round(ATTACKS)
    await bot.drained()
    assert duel.reveals == ROUND_ONE
