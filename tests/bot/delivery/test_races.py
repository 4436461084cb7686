"""Taps that arrive together have exactly one effect."""

import asyncio

import pytest

from tests.fake_discord import Fault, until
from tests.fake_discord.duels import Duel

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def rolls(bot, channel):
    sql = (
        "SELECT count(*) FROM entries JOIN conflicts ON id = conflict_id "
        "WHERE channel = :channel AND dice != '[]'"
    )
    return (await bot.query(sql, channel=channel.id))[0][0]


async def test_two_settings_changed_at_once_are_both_kept(bot, duel):
    ann, _ = duel.players
    changes = {"dms": False}, {"invitations": False}
    await asyncio.gather(*(ann.command(duel.channel, "settings me", **each) for each in changes))
    kept = await bot.query("SELECT dms, invitations FROM people WHERE user_id = :ann", ann=ann.id)
    assert kept == [(False, False)]


async def test_a_double_tap_picks_once(duel):
    ann, _ = duel.players
    picker = await duel.picker(ann)
    await asyncio.gather(ann.tap(picker, "Feint"), ann.tap(picker, "Feint"))
    assert "1️⃣ **🎭 Feint**\n2️⃣ *tap an action below* 👈\n3️⃣ *not chosen yet*" in picker.text


async def test_both_sides_locking_in_at_once_and_twice_start_one_round(bot, duel):
    pickers = [(player, await duel.pick(player)) for player in duel.players]
    taps = await asyncio.gather(*(player.tap(picker, "Lock in") for player, picker in pickers * 2))
    await bot.drained()
    assert duel.reveals == ["1.1", "1.2", "1.3"]
    assert await rolls(bot, duel.channel) == 3
    assert sum("That moment has passed" in tap.text for tap in taps) == 2


async def test_roll_tapped_from_two_devices_rolls_once(bot, discord, channel):
    gm, kira = discord.user("GM"), discord.user("Kira")
    await gm.command(channel, "conflict start", modifier="9")
    await kira.submit(await kira.tap(await channel.card("Join"), "Join"), modifier="9")
    await gm.tap(await channel.card("Begin"), "Begin")
    await asyncio.gather(*(each.command(channel, "script", actions="aaa") for each in (gm, kira)))
    card = await channel.card("Roll")
    taps = await asyncio.gather(gm.tap(card, "Roll"), gm.tap(card, "Roll"))
    await bot.drained()
    assert await rolls(bot, channel) == 1
    assert Duel(channel).reveals == ["1.1"]
    assert sum("That moment has passed" in tap.text for tap in taps) == 1


async def test_of_two_who_accept_an_open_challenge_at_once_only_one_duels(bot, discord, channel):
    ann, *rivals = map(discord.user, ("Ann", "Bo", "Cy"))
    await ann.command(channel, "duel challenge", modifier="5")
    invitation = await channel.card("Accept")
    forms = [(rival, await rival.tap(invitation, "Accept")) for rival in rivals]
    await asyncio.gather(*(rival.submit(form, modifier="5") for rival, form in forms))
    await bot.drained()
    assert sorted(len(rival.dm.messages) for rival in rivals) == [0, 1]
    assert channel.text.count("A duel begins") == 1


async def test_rematch_tapped_by_both_opens_one_duel(bot, duel):
    await duel.players[0].command(duel.channel, "conflict concede")
    closing = await duel.channel.card("Rematch")
    await asyncio.gather(*(player.tap(closing, "Rematch") for player in duel.players))
    await bot.drained()
    assert duel.channel.text.count("A duel begins") == 2


async def test_a_burst_of_challenges_stops_at_the_limit_for_a_minute(bot, discord, channel):
    ann, *others = map(discord.user, ("Ann", *["Bo"] * 15))
    burst = (ann.command(channel, "duel challenge", opponent=each) for each in others)
    answers = [each.text for each in await asyncio.gather(*burst)]
    await bot.drained()
    assert len(channel.messages) == 10
    assert sum("10 conflicts in a minute, which is the limit" in each for each in answers) == 5


@pytest.mark.parametrize("last", [False, True])
async def test_a_slow_redraw_for_a_teammates_pick_does_not_hide_ones_own(bot, channel, last):
    gm, kira, jax = map(bot.discord.user, ("GM", "Kira", "Jax"))
    await gm.command(channel, "conflict start", modifier="9")
    for player in kira, jax:
        await player.submit(await player.tap(await channel.card("Join"), "Join"), modifier="9")
    await gm.tap(await channel.card("Begin"), "Begin")
    picker = await jax.dm.card("Lock in")
    if last:
        await gm.command(channel, "script", actions="aaa")
    await bot.drained()

    released = asyncio.Event()
    bot.discord.faults.append(slow := Fault("edit", jax.dm, first=released.wait))
    await kira.command(channel, "script", actions="aa")
    await until(lambda: not slow.times)
    await jax.tap(picker, "Feint")
    await jax.tap(picker, "Lock in")
    released.set()
    await bot.drained()
    assert not picker.labelled("Lock in")
    assert ("script for round 1" if last else "Jax: **🎭 Feint**") in picker.text
