"""What Feint does with each of Discord's error codes."""

import math

import pytest

from tests.fake_discord import DROP, Fault, until
from tests.fake_discord.duels import Duel
from tests.fake_discord.world import Channel

pytestmark = pytest.mark.asyncio(loop_scope="module")

ROUND_ONE = ["1.1", "1.2", "1.3"]
ATTACKS = ("Attack",) * 3


async def narrated(bot, channel):
    """A GM's conflict at its first reveal: the GM, and the card with Roll."""
    gm, kira = bot.discord.user("GM"), bot.discord.user("Kira")
    await gm.command(channel, "conflict start", modifier="9")
    await kira.submit(await kira.tap(await channel.card("Join"), "Join"), modifier="9")
    await gm.tap(await channel.card("Begin"), "Begin")
    for player in gm, kira:
        await player.command(channel, "script", actions="aaa")
    await bot.drained()
    return gm, channel.find("Roll")


@pytest.mark.parametrize("code", [50007, 50278])
async def test_closed_dms_are_not_tried_again_and_the_picker_opens_in_the_channel(
    bot, discord, channel, code
):
    duel = Duel(channel)
    ann, bo = duel.players
    discord.faults.append(Fault("send", bo.dm, 403, code, times=math.inf))
    await duel.begin(strikes="20/20")
    notice = await channel.card("cannot DM **Bo**")
    picker = await duel.choose_here(bo, notice)
    for _ in range(3):
        await bo.tap(picker, "Feint")
    await bo.tap(picker, "Lock in")
    await duel.script(ann)
    await bot.drained()
    assert duel.reveals == ROUND_ONE
    assert picker not in channel.messages
    assert discord.count("send", channel=bo.dm) == 1


async def test_dms_opened_too_fast_are_opened_later_and_only_once(bot, discord, channel):
    opened = discord.count("open_dm")
    discord.faults.append(Fault("open_dm", status=400, code=40003, times=2))
    duel = await Duel(channel).begin(strikes="20/20")
    await duel.play_round(ATTACKS)
    await bot.drained()
    assert [len(player.dm.messages) for player in duel.players] == [2, 2]
    assert discord.count("open_dm") - opened == 4


async def test_a_stored_dm_channel_that_fails_is_opened_afresh(bot, discord, duel):
    ann, _ = duel.players
    discord.faults.append(Fault("send", ann.dm, 404, 10003))
    await duel.play_round(ATTACKS)
    await ann.dm.card("Round 2")
    await bot.drained()
    assert "cannot DM" not in duel.channel.text


@pytest.mark.parametrize(("status", "code"), [(404, 10062), (404, 10015), (401, 50027)])
async def test_a_tap_that_has_expired_is_saved_and_answered_as_the_bot(discord, duel, status, code):
    ann, _ = duel.players
    picker = await duel.picker(ann)
    discord.faults.append(Fault("answer", status=status, code=code))
    tap = ann.tap(picker, "Feint")
    assert await ann.dm.card("1️⃣ **🎭 Feint**") is picker
    assert tap.seconds is None


async def test_a_private_answer_that_has_expired_goes_by_dm_and_never_to_the_channel(discord, duel):
    ann, _ = duel.players
    discord.faults.append(Fault("answer", status=404, code=10062))
    ann.command(duel.channel, "script", actions="fff")
    assert "Feint" in (await ann.dm.card("Locked in")).text
    assert "🎭" not in duel.channel.text


async def test_without_send_messages_the_roll_is_kept_the_gm_told_and_play_resumes(bot, channel):
    gm, card = await narrated(bot, channel)
    channel.deny(send_messages=True)
    await gm.tap(card, "Roll")
    await gm.dm.card("Feint needs **Send Messages** in its channel")
    await bot.drained()
    assert card.deleted
    assert not channel.find("exchange 2")

    channel.deny()
    second = await channel.card("exchange 2")
    await bot.drained()
    assert "needs" not in (await gm.tap(second, "Roll")).text
    await channel.card("exchange 3")
    assert Duel(channel).reveals == ROUND_ONE[:2]


async def test_without_access_the_cards_are_held_and_then_come_in_order(bot, discord, duel):
    duel.channel.deny(view_channel=True)
    for _ in range(2):
        await duel.play_round(ATTACKS)
    await bot.drained()
    assert duel.reveals == []
    for player in duel.players:
        assert player.dm.find("Feint needs **View Channel** in its channel")
    duel.channel.deny()
    await duel.channel.card("Round 3")
    assert duel.reveals == [*ROUND_ONE, "2.1", "2.2", "2.3"]


async def test_a_locked_thread_holds_the_cards_until_it_is_unlocked(bot, channel):
    duel = await Duel(channel.thread()).begin(strikes="20/20")
    await bot.drained()
    duel.channel.set_thread(locked=True)
    await duel.play_round(ATTACKS)
    await duel.players[0].dm.card("gone or locked")
    await bot.drained()
    duel.channel.set_thread()
    await duel.channel.card("Round 2")
    assert duel.reveals == ROUND_ONE


async def test_a_permission_granted_without_word_from_discord_is_found_at_the_next_move(bot, duel):
    bot.discord.faults.append(Fault("send", duel.channel, 403, 50013, times=math.inf))
    await duel.play_round(ATTACKS)
    await bot.drained()
    assert duel.reveals == []
    bot.discord.faults.clear()
    await duel.script(duel.players[0])
    await bot.drained()
    assert duel.reveals == ROUND_ONE


async def test_a_conflict_whose_channel_is_gone_resumes_elsewhere_with_its_cards(bot, duel):
    ann, _ = duel.players
    duel.channel.deleted = True
    await duel.play_round(ATTACKS)
    await ann.dm.card("/conflict resume")
    await bot.drained()
    duel.channel = duel.channel.server.channel()
    await ann.command(duel.channel, "conflict resume")
    await duel.channel.card("brought the conflict here")
    await duel.play_round(ATTACKS)
    await bot.drained()
    assert duel.reveals == [*ROUND_ONE, "2.1", "2.2", "2.3"]


@pytest.mark.parametrize(("status", "code"), [(404, 10008), (400, 50083)])
async def test_a_card_that_cannot_be_edited_is_posted_anew(bot, discord, duel, status, code):
    old = duel.channel.messages[-1]
    discord.faults.append(Fault("edit", duel.channel, status, code, times=math.inf))
    await duel.script(duel.players[0])
    await bot.drained()
    assert duel.channel.messages[-2:] == [old, duel.channel.find("Ready: Ann")]


async def test_too_many_edits_of_old_messages_are_waited_out(bot, discord, duel):
    live, before = duel.channel.messages[-1], duel.channel.messages[-1].text
    discord.faults.append(Fault("edit", duel.channel, 429, 30046, times=7))
    await duel.script(duel.players[0])
    await bot.drained()
    assert duel.channel.messages[-1] is live and live.text != before


async def test_where_uploads_are_limited_a_card_comes_without_its_picture(bot, discord, duel):
    duel.channel.server.allows_uploads = False
    await duel.play_round(ATTACKS)
    await duel.players[0].command(duel.channel, "conflict concede")
    closing = await duel.channel.card(":rematch")
    assert discord.count("send", "edit", channel=duel.channel, status=403) >= 1
    assert not closing.body.get("attachments") and "attachment://" not in str(closing.body)


async def test_a_second_thread_in_a_channel_opens_at_once(discord, channel):
    for _ in range(2):
        opening = discord.user("GM").command(channel, "conflict start", thread=True)
        assert await until(lambda o=opening: "The lobby is open" in o.text)
    assert discord.count("open_thread", channel=channel, status=200) == 2


async def test_when_threads_are_rationed_the_gm_is_told_and_gets_theirs_later(discord, channel):
    limit, discord.thread_limit = discord.thread_limit, (1, 1.5)
    opening = discord.user("GM").command(channel, "conflict start", thread=True)
    await until(lambda: "The lobby is open" in opening.text)
    discord.thread_limit = limit
    assert "rationing threads" in opening.text


async def test_a_lobby_that_cannot_be_deleted_is_not_posted_anew(bot, discord, channel):
    discord.faults.append(Fault("edit", channel, 404, 10008, times=math.inf))
    discord.faults.append(Fault("delete", channel, 404, 10008, times=math.inf))
    discord.faults.append(Fault("delete_follow_up", status=404, code=10008, times=math.inf))
    await Duel(channel).begin()
    await bot.drained()
    assert len(channel.messages) == 2


async def test_a_rejected_card_is_logged_and_blocks_nothing(bot, discord, duel):
    discord.faults.append(Fault("send", duel.channel, 400, 50035))
    sent = discord.count("send", channel=duel.channel)
    await duel.script(duel.players[0])
    await duel.script(duel.players[1])
    await until(lambda: "1.3" in duel.reveals)
    assert duel.reveals == ["1.2", "1.3"]
    assert discord.count("send", channel=duel.channel) - sent == 3
    assert "REJECTED (50035)" in bot.log


async def test_a_thread_that_a_new_card_cannot_reopen_holds_the_cards(bot, discord, channel):
    duel = await Duel(channel.thread()).begin(strikes="20/20")
    await bot.drained()
    discord.faults.append(Fault(None, duel.channel, 400, 50083, times=math.inf))
    await duel.play_round(ATTACKS)
    await bot.drained()
    assert duel.players[0].dm.find("gone or locked")
    discord.faults.clear()
    duel.channel.set_thread()
    await duel.channel.card("Round 2")
    assert duel.reveals == ROUND_ONE


async def test_in_a_private_thread_the_cards_come_once_feint_is_added(bot, discord, channel):
    # Discord says nothing of a private thread to those outside it.
    thread = Channel(discord, channel.server, parent=channel)
    discord.faults.append(Fault("send", thread, 403, 50001, times=math.inf))
    gm = discord.user("GM")
    await gm.command(thread, "conflict start")
    await bot.drained()
    assert "private thread, @mention Feint" in gm.dm.text
    discord.faults.clear()
    channel.server.tell("THREAD_CREATE", thread.payload())
    await thread.card("Join")


@pytest.mark.parametrize(("status", "code"), [(400, 200000), (413, 40005)])
async def test_an_answer_that_discord_rejects_is_replaced_in_private(
    discord, channel, status, code
):
    discord.faults.append(Fault("answer", status=status, code=code))
    roll = await discord.user("Ann").command(channel, "roll", dice="1d20 a banned word")
    assert f"code {code}" in roll.text and channel.messages == []


@pytest.mark.parametrize("status", [403, 429, DROP])
async def test_a_thread_that_cannot_be_made_is_explained(discord, channel, status):
    discord.faults.append(Fault("open_thread", status=status, retry_after=300))
    opening = discord.user("GM").command(channel, "conflict start", thread=True)
    assert await until(lambda: "would not make the thread" in opening.text)


async def test_a_voice_channels_chat_needs_connect_as_well(discord):
    channel = Channel(discord, discord.server())
    channel.is_voice = True
    answer = await discord.user("Ann").command(channel, "duel challenge")
    assert "Feint needs Connect in this channel" in answer.text


@pytest.mark.parametrize(("banned", "winner"), [("plunder", "Vexa"), ("Vexa", "The opposition")])
async def test_a_card_that_automod_refuses_comes_without_peoples_words(
    discord, channel, banned, winner
):
    gm, kira = discord.user("GM"), discord.user("Kira")
    foe = {"opposition": "Vexa", "modifier": "4", "goal": "plunder", "gear": "plunder sack"}
    await gm.command(channel, "conflict start", **foe)
    await kira.submit(await kira.tap(await channel.card("Join"), "Join"), modifier="4")
    await gm.tap(await channel.card("Begin"), "Begin")
    await channel.card(":choose")
    channel.banned_word = banned
    await kira.command(channel, "conflict concede")
    closing = await channel.card("Rematch")
    assert f"**{winner}** won" in closing.text and "AutoMod refused this card" in closing.text
    assert closing.text.startswith(f"<@{gm.id}>")


async def test_a_cups_card_that_automod_refuses_numbers_its_players(discord, channel):
    channel.banned_word = "Rude"
    await discord.user("GM").command(channel, "tournament start")
    await discord.user("Rude").tap(await channel.card("Join"), "Join")
    assert "AutoMod" in (await channel.card("Player 1")).text


async def test_a_guests_answer_that_discord_makes_private_is_owned_up_to(bot, discord):
    chat, ann = discord.server(has_bot=False, has_commands=False).channel(), discord.user("Ann")
    chat.banned_word = "plunder"
    roll = await ann.command(chat, "roll", dice="1d20 plunder")
    await until(lambda: "nobody else has seen it" in roll.text)
    await ann.command(chat, "duel challenge", goal="plunder")
    assert "AutoMod refused this card" in (await chat.card("Accept")).text

    chat = chat.server.channel()
    chat.banned_word = " "  # Every card is made private, as in slow mode.
    answer = await ann.command(chat, "duel challenge")
    await until(lambda: "nobody else has seen it" in answer.text)
    await bot.drained()
    assert "is issued" not in answer.text and chat.messages == []
    chat.banned_word = None
    (explanation,) = (reply for reply in answer.replies[1:] if not reply.deleted)
    await ann.tap(explanation, ":catchup")
    await chat.card("Accept")
