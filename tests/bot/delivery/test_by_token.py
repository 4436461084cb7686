"""Duels where the bot is not a member, and can only answer interactions."""

import pytest

from engine.store import owners
from tests.fake_discord import DROP, Fault, until
from tests.fake_discord.api import ORDINARY
from tests.fake_discord.duels import Duel

ATTACKS = ("Attack",) * 3
ROUND_ONE = ["1.1", "1.2", "1.3"]

shared = pytest.mark.asyncio(loop_scope="module")


class ChatDuel(Duel):
    """Its pickers come from Choose here, since no DM does."""

    async def picker(self, player):
        live = await until(self._live)
        return await self.choose_here(player, live) if live.having("choose") else None

    def _live(self):
        live = self.channel.messages[-1]
        settled = len(self.reveals) >= 3 * (self.round - 1) and live.having("choose")
        return live if settled or live.having("rematch") else None


async def private_answer(interaction):
    return (await until(lambda: interaction.text and interaction.replies))[-1]


@shared
@pytest.mark.parametrize("place", ["a DM", "a server without Feint", "a server with only commands"])
async def test_a_whole_duel_and_its_rematch_take_no_request_of_the_bots(bot, discord, place):
    lacking = discord.server(has_bot=False, has_commands="commands" in place)
    chat = discord.chat() if place == "a DM" else lacking.channel()
    before = discord.count(*ORDINARY)
    duel = await ChatDuel(chat).begin(strikes="2/2")
    await duel.finish()
    await bot.drained()
    assert duel.reveals[0] == "1.1" and duel.reveals == sorted(set(duel.reveals))
    assert not any(chat.find(verb) for verb in (":choose", ":catchup"))
    assert "secret script" not in chat.text

    await duel.players[1].tap(chat.messages[-1], ":rematch")
    await chat.card(":choose")
    assert discord.count(*ORDINARY) == before
    stored = await bot.query("SELECT server FROM conflicts WHERE channel = :id", id=chat.id)
    assert stored == [(None,)] * 2


@shared
async def test_a_match_on_even_terms_is_played_there_too(bot, discord):
    duel = ChatDuel(chat := discord.chat())
    (ann, bo), before = duel.players, discord.count(*ORDINARY)
    await duel.challenge(even=True, best_of=3)
    await bo.tap(await chat.card("Accept"), "Accept")
    await chat.card(":choose")
    await bo.command(chat, "conflict concede")
    await ann.tap(await chat.card("Next duel"), "Next duel")
    await chat.card("Duel 2: it is 1–0 to Ann")
    await bo.command(chat, "conflict concede")
    await chat.card("won the match, 2–0")
    assert discord.count(*ORDINARY) == before
    assert "2 won" in (await ann.command(chat, "duel record", against=bo)).text
    await bo.tap(chat.messages[-1], ":rematch")
    assert "Best of 3" in (await chat.card(":choose")).text
    assert discord.count(*ORDINARY) == before


async def kill_in_mid_reveal(bot, late):
    await bot.start()
    duel = await ChatDuel(bot.discord.chat()).begin(strikes="20/20")
    ann, bo = duel.players
    await duel.script(ann)
    picker = await duel.pick(bo)
    await bot.drained()
    bot.discord.faults.append(Fault("follow_up", status=DROP, skip=1, late=late, first=bot.kill))
    bo.tap(picker, ":lock")
    await bot.exited()
    return duel


@pytest.mark.parametrize("late", [False, True])
async def test_after_a_kill_in_mid_reveal_only_the_card_in_flight_can_come_twice(own_bot, late):
    duel = await kill_in_mid_reveal(own_bot, late)
    await own_bot.start()
    await until(lambda: "1.3" in duel.reveals)
    assert duel.reveals == (["1.1", "1.2", "1.2", "1.3"] if late else ROUND_ONE)
    assert await duel.play_round(ATTACKS)
    await until(lambda: "2.3" in duel.reveals)
    assert "token-" not in own_bot.log


async def test_cards_that_outlast_every_token_come_in_order_at_the_next_tap(own_bot):
    duel = await kill_in_mid_reveal(own_bot, late=False)
    own_bot.discord.expire_tokens()
    await own_bot.start(ahead=3600)
    await own_bot.drained()
    assert duel.reveals == ["1.1"]
    assert await own_bot.query("SELECT * FROM tokens") == []

    await duel.players[0].tap(duel.channel.messages[-1], ":catchup")
    await until(lambda: duel.reveals == ROUND_ONE)
    assert await duel.play_round(ATTACKS)


@shared
async def test_script_carries_no_card_and_a_token_carries_five(bot, discord):
    duel = await ChatDuel(discord.chat()).begin(strikes="20/20")
    ann, bo = duel.players
    await duel.channel.card(":choose")
    await bot.drained()
    discord.expire_tokens()
    for player in [ann, bo] * 2:
        (answer,) = (await player.command(duel.channel, "script", actions="aaa")).replies
        await bot.drained()
    assert duel.reveals == []

    await bo.tap(answer, ":catchup")
    await until(lambda: len(duel.reveals) == 5)
    await bot.drained()
    assert discord.count("follow_up", status=400) == 0
    await ann.tap(duel.channel.messages[-1], ":catchup")
    await until(lambda: duel.reveals == [*ROUND_ONE, "2.1", "2.2", "2.3"])
    assert "script" not in {card.carrier.data.get("name") for card in duel.channel.messages}


@shared
async def test_a_command_for_a_hidden_foe_elsewhere_carries_no_card(bot, discord, channel):
    duel = await ChatDuel(discord.chat()).begin(strikes="20/20")
    ann, chat = duel.players[0], duel.channel
    await ann.command(channel, "conflict start", opposition="Vexa", modifier="5", hidden=True)
    await chat.card(":choose")
    await bot.drained()
    discord.expire_tokens()
    for player in duel.players:
        await player.command(chat, "script", actions="aaa")
    answer = await ann.command(chat, "conflict set", conflict="Vexa", member="Vexa", modifier="77")
    await bot.drained()
    assert "Set." in answer.text and duel.reveals == []


@shared
async def test_a_token_that_discord_says_is_full_gives_way_to_the_next(bot, discord):
    duel = await ChatDuel(discord.chat()).begin(strikes="20/20")
    await duel.script(duel.players[0])
    picker = await duel.pick(duel.players[1])
    discord.faults.append(Fault("follow_up", status=400, code=40094))
    await duel.lock_in(duel.players[1], picker)
    await until(lambda: duel.reveals == ROUND_ONE)


@shared
async def test_a_copy_of_ones_data_comes_by_dm_once_the_follow_ups_run_out(bot, discord):
    duel = await ChatDuel(discord.chat()).begin()
    await bot.drained()
    ann = duel.players[0]
    discord.faults.append(Fault("follow_up", status=400, code=40094))
    assert (await ann.command(duel.channel, "privacy")).replies[0].having("erase?")
    await ann.dm.card("Your copy of your data")


@shared
async def test_whoever_did_not_install_it_concedes_and_erases_from_manage(bot, discord):
    duel = await ChatDuel(discord.chat()).begin(strikes="20/20")
    chat, bo = duel.channel, duel.players[1]
    await chat.card(":choose")

    async def follow(message, *verbs):
        for verb in verbs:
            message = await private_answer(await bo.tap(message, verb))
        return message

    await follow(chat.messages[-1], ":manage", "Concede", "Yes, concede")
    await follow(await chat.card(":rematch"), ":manage", ":erase?", ":erase")
    await bot.drained()
    assert await bot.query("SELECT * FROM attendance WHERE user_id = :id", id=bo.id) == []
    assert await bot.query("SELECT * FROM tokens WHERE user_id = :id", id=bo.id) == []
    assert not any(card.having("erase") for card in chat.messages)


@shared
async def test_the_front_door_leads_to_practice_and_a_roll_is_public(bot, discord):
    chat, ann = discord.chat(), discord.user("Ann")
    (home,) = (await ann.command(chat, "feint")).replies
    await ann.tap(home, "Learn by playing")
    picker = await Duel(chat).choose_here(ann, await chat.card(":choose"))
    for action in ATTACKS:
        await ann.tap(picker, action)
    assert "🎓" in picker.text and not picker.labelled("GM’s table")
    await ann.tap(picker, "Lock in")
    await until(lambda: Duel(chat).reveals == ROUND_ONE)
    await ann.command(chat, "conflict concede")
    await ann.tap(await chat.card(":rematch"), ":rematch")
    picker = await Duel(chat).choose_here(ann, await chat.card(":choose"))
    assert "What beats what" in picker.text
    assert "1d20" in (await ann.command(chat, "roll", dice="1d20")).text
    assert "1d20" in chat.messages[-1].text


async def test_privacy_never_shows_a_token(own_bot, address, connect):
    own_bot.settings["FEINT_DATABASE_URL"] = address
    await own_bot.start()
    duel = await ChatDuel(own_bot.discord.chat()).begin(strikes="20/20")
    await duel.play_round(ATTACKS)
    await duel.pick(duel.players[0])
    await own_bot.drained()
    assert duel.reveals == ROUND_ONE
    async with connect(address).read() as connection:
        theirs = await owners.rows_of(connection, duel.players[0].id)
    assert theirs["tokens"] and "token-" not in str(theirs)


@shared
@pytest.mark.parametrize(
    ("command", "options", "reason"),
    [
        ("duel challenge", {"deadline": "1h"}, "cannot keep a deadline"),
        ("duel challenge", {"where": "dm"}, "cannot DM"),
        ("conflict start", {"thread": True}, "](https://discord.com/oauth2/authorize?client_id="),
    ],
)
async def test_what_cannot_work_there_is_refused_with_the_reason(discord, command, options, reason):
    chat = discord.server(has_bot=False).channel()
    assert reason in (await discord.user("Ann").command(chat, command, **options)).text
    assert chat.messages == []


@shared
async def test_a_deadline_cannot_be_set_later_either(discord):
    duel = await ChatDuel(discord.chat()).begin()
    answer = await duel.players[0].command(duel.channel, "conflict set", deadline="1h")
    assert "cannot keep a deadline" in answer.text


@shared
async def test_a_server_that_denies_external_apps_is_told_so_and_loses_no_card(bot, discord):
    server = discord.server(has_bot=False, has_commands=False)
    duel = await ChatDuel(server.channel()).begin(strikes="20/20")
    ann, bo = duel.players
    await duel.script(ann)
    picker = await duel.pick(bo)
    server.allows_external_apps = False
    await duel.lock_in(bo, picker)
    await bot.drained()
    assert duel.reveals == []
    for command in "duel challenge", "duel practice":
        assert "Use External Apps" in (await ann.command(duel.channel, command)).text

    server.allows_external_apps = True
    await ann.tap(duel.channel.messages[-1], ":choose")
    await until(lambda: duel.reveals == ROUND_ONE)


@shared
async def test_a_duels_commands_can_be_installed_by_a_person(discord):
    anywhere = {
        each["name"]
        for each in discord.commands
        if 1 in each["integration_types"] and 2 in each["contexts"]
    }
    needed = "duel feint roll rules odds character script conflict privacy help"
    assert anywhere >= set(needed.split()) and "survival" not in anywhere


@shared
async def test_a_challenge_between_friends_is_not_moved_into_a_server_by_one(bot, discord):
    chat, server = discord.chat(), discord.server().channel()
    ann, bo = discord.user("Ann"), discord.user("Bo")
    await ann.command(chat, "duel challenge", opponent=bo)
    await chat.card("Accept")
    answer = await ann.command(server, "conflict resume")
    await until(lambda: "takes both" in answer.text)
    await bot.drained()
    assert server.text == ""
