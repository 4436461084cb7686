"""No picker lies, and keeping them honest stays within a round's budget of requests."""

import asyncio
import re

import pytest

from tests.fake_discord import Fault, until
from tests.fake_discord.api import ORDINARY
from tests.fake_discord.duels import Duel

pytestmark = pytest.mark.asyncio(loop_scope="module")


def is_open(picker):
    return not picker.deleted and bool(picker.having("lock") or picker.having("unlock"))


async def test_choosing_here_deletes_the_dm_and_closes_other_copies_with_a_link(bot, duel):
    ann, _ = duel.players
    await duel.picker(ann)
    first = await duel.choose_here(ann)
    await until(lambda: not ann.dm.messages)
    second = await duel.choose_here(ann)
    await until(lambda: not is_open(first))
    await bot.drained()
    assert is_open(second)
    assert f"<#{duel.channel.id}>" in first.text and not ann.dm.messages


async def test_a_closed_picker_of_a_duel_in_dms_can_be_opened_again(bot, channel):
    duel = await Duel(channel).begin(where="dm")
    ann, _ = duel.players
    by_dm = await duel.picker(ann)
    await ann.command(ann.dm, "conflict status")
    await until(lambda: by_dm.having("choose"))
    reopened = await duel.choose_here(ann, by_dm)
    assert is_open(reopened) and reopened not in ann.dm.messages


@pytest.mark.parametrize("tokens_expire", [False, True])
async def test_the_reveal_closes_every_picker_that_can_be_reached(bot, duel, tokens_expire):
    ann, bo = duel.players
    pickers = [await duel.picker(player) for player in duel.players]
    await duel.script(ann)
    if tokens_expire:
        bot.discord.expire_tokens()
    await bo.command(duel.channel, "script", actions="aaa")
    await bot.drained()
    assert not any(map(is_open, pickers))


async def test_the_reveal_closes_a_private_answer(bot, duel):
    ann, bo = duel.players
    (answer,) = (await ann.command(duel.channel, "script", actions="aaa")).replies
    await until(lambda: not ann.dm.find(":lock"))
    assert is_open(answer)
    await duel.script(bo)
    await until(lambda: not is_open(answer))


async def test_a_teammates_pick_shows_on_a_private_answer_and_undo_closes_the_gms(bot, channel):
    gm, kira, jax = map(bot.discord.user, ("GM", "Kira", "Jax"))
    await gm.command(channel, "conflict start", modifier="9", pace="quick")
    for player in kira, jax:
        await player.submit(await player.tap(await channel.card(":join"), ":join"), modifier="9")
    await gm.tap(await channel.card(":begin"), ":begin")
    await channel.card(":choose")
    picker = await Duel(channel).choose_here(jax)
    await until(lambda: not jax.dm.find(":lock"))
    before = picker.text
    await kira.command(channel, "script", actions="mm")
    await until(lambda: picker.text != before)
    assert is_open(picker)

    await jax.command(channel, "script", actions="a")
    await gm.command(channel, "script", actions="aaa")
    await bot.drained()
    second = gm.dm.find(":lock")
    await gm.command(channel, "conflict undo")
    await until(lambda: not is_open(second))


async def test_a_redraw_that_lands_after_a_pick_does_not_hide_it(bot, duel):
    ann, released = duel.players[0], asyncio.Event()
    picker = await duel.picker(ann)
    await ann.tap(picker, "Feint")
    slow = Fault("edit_follow_up", first=released.wait)
    bot.discord.faults.append(slow)
    # As when a restart finds it still queued.
    await bot.execute("UPDATE posts SET due = 0 WHERE target = :ann", ann=ann.id)
    await Duel(duel.channel.server.channel()).challenge()  # It wakes the sender.
    await until(lambda: not slow.times)
    await ann.tap(picker, "Maneuver")
    released.set()
    await bot.drained()
    assert re.search("1️⃣ .*Feint.*\n2️⃣ .*Maneuver", picker.text)


@pytest.mark.parametrize("in_use", ["dm", "here"])
async def test_a_picker_that_a_crash_left_unrecorded_is_found_again(bot, duel, in_use):
    ann = duel.players[0]
    by_dm = await duel.picker(ann)
    as_sent = dict(by_dm.body)
    picker = await duel.choose_here(ann) if in_use == "here" else by_dm
    await ann.tap(picker, "Feint")
    await bot.stored("SELECT 1 FROM tokens WHERE user_id = :ann", ann=ann.id)
    await bot.drained()
    # As when Feint died after drawing it, and before it had saved the message's id.
    by_dm.deleted, ann.dm.messages[:] = False, [by_dm]
    by_dm.edit(as_sent)
    unrecorded = "message = NULL, closed = false, due = 0, since = 0"
    await bot.execute(f"UPDATE posts SET {unrecorded} WHERE target = :ann", ann=ann.id)
    await Duel(duel.channel.server.channel()).challenge()  # It wakes the sender.
    await bot.drained()
    assert re.search("1️⃣ .*Feint", picker.text) and is_open(picker)
    assert ann.dm.messages == ([by_dm] if in_use == "dm" else [])


@pytest.mark.parametrize(
    ("where", "how", "most"), [("channel", "dm", 7), ("channel", "here", 7), ("dm", "dm", 9)]
)
async def test_a_round_keeps_within_its_requests_and_picks_take_none(
    bot, channel, where, how, most
):
    duel = await Duel(channel).begin(strikes="20/20", where=where)
    await bot.drained()
    for _ in range(2):
        before, pickers = bot.discord.count(*ORDINARY), []
        for player in duel.players:
            picker = await (duel.choose_here(player) if how == "here" else duel.picker(player))
            await until(lambda p=player: how != "here" or not p.dm.find(":lock"))
            requests = bot.discord.count(*ORDINARY)
            for _ in range(3):
                await player.tap(picker, "Attack")
            assert bot.discord.count(*ORDINARY) == requests
            await duel.lock_in(player, picker)
            await bot.drained()
            pickers.append(picker)
        duel.round += 1
        assert bot.discord.count(*ORDINARY) - before <= most
        assert not any(map(is_open, pickers))


async def test_a_typed_script_costs_one_more_request_to_close_the_picker_by_dm(bot, duel):
    before = bot.discord.count(*ORDINARY)
    for player in duel.players:
        await player.command(duel.channel, "script", actions="aaa")
        await bot.drained()
    assert bot.discord.count(*ORDINARY) - before <= 7 + 2


async def test_roll_takes_the_buttons_off_its_card_with_its_own_token(bot, channel):
    duel = await Duel(channel).begin(strikes="20/20", pace="narrated")
    await duel.play_round(("Attack",) * 3)
    await channel.card(":roll")
    await bot.drained()
    edits = bot.discord.count("edit", "delete", channel=channel)
    await duel.picker(duel.players[0])
    await bot.drained()
    assert channel.find(":roll") is None
    assert bot.discord.count("edit", "delete", channel=channel) == edits


async def test_a_plan_in_a_struggle_redraws_no_teammates_picker(bot, channel):
    guide, mira, tam = map(bot.discord.user, ("Guide", "Mira", "Tam"))
    await guide.command(channel, "survival start", opposition="Ogre", numbers="survival 50")
    for player in mira, tam:
        form = await player.tap(await channel.card(":enter"), ":enter")
        await player.submit(form, numbers="str 12, survival 9")
    await guide.tap(await channel.card(":begin"), ":begin")
    await mira.tap(await mira.dm.card(":fight"), ":fight")
    await bot.drained()
    assert tam.dm.find(":fight") and bot.discord.count("edit", channel=tam.dm) == 0
