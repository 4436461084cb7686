"""The whole party, their own words and the GM's call, through the real bot."""

import json
import re
from datetime import timedelta

import pytest

from engine import limits
from tests.bot.games import begin, export, refused, roll, scripts, start
from tests.bot.scripted.sheets import FULL, join, take
from tests.playing import verify

PROSE = "*The airlock groans.* {name} plants both boots and **holds**.\n\n" + "Sparks fall. " * 145


@pytest.fixture
def five(sim, kira, jax, mira):
    return kira, jax, mira, sim.player("Zed"), sim.player("Tam")


async def post(player, text):
    return await player.member.send(player.channel, text)


async def data_of(player):
    (file,) = (await player.slash("privacy")).card.message.attachments
    return json.dumps(json.loads(await file.read()), ensure_ascii=False)


async def test_five_play_and_one_with_no_action_helps_until_the_gm_strikes_it(sim, gm, five):
    kira, jax, mira, zed, tam = five
    await start(gm, *five, strikes="9")
    assert "Acting: Kira, then Jax, then Mira." in sim.cards[-1].text
    await scripts((gm, "aaa"), (kira, "a"), (jax, "a"))
    assert "Kira: ⚔️ Attack" in (await zed.tap("Choose here")).text and zed.dms == []
    await scripts((mira, "a"))
    assert "Zed or Tam may Help, for +2" in sim.cards[-1].text
    await zed.fill("Help", intent="I shout")
    assert "🎲 Kira +4 +2 help" in sim.cards[-1].text and "Help" not in sim.cards[-1].labels
    form = await gm.tap("Adjust")
    await gm.submit(form, counts="")
    assert "The GM struck the Help of Zed" in sim.cards[-1].text
    await roll(gm)
    await tam.fill("Help", intent="I *trip* her")
    await roll(gm)
    assert "Tam · Help +2:\n> I trip her" in sim.cards[-1].text
    assert "+4 +2 help\n\nVexa ●" in sim.cards[-1].text
    assert sim.cards[-1].labels == ["Roll", "Describe", "Adjust", "Manage"]


async def test_a_latecomer_brings_their_sheet_while_play_goes_on(sim, gm, kira, mira):
    await mira.slash("character create", name="Rook", stats="guile +6, lore +1", gear="rope")
    await start(gm, kira, strikes="9")
    assert "To join, tap Manage" in (await mira.slash("script", actions="aaa")).text
    await mira.tap("Manage")
    form = await take(mira, "Guile", await mira.tap("Join late"))
    await scripts((gm, "aaa"), (kira, "aaa"))
    assert "needs Gamemaster to agree" in (await mira.submit(form)).text
    assert "Mira asks to join as Rook, with guile +6" in sim.cards[-1].text
    assert sim.cards[-1].pings == [gm.id] and "Rook" in await data_of(mira)
    await roll(gm)
    await gm.tap("GM: Let them in")
    assert "Mira took a seat, from the next round" in sim.cards[-1].text
    assert "Rook +6 · 🎒 rope" in sim.cards[-1].text
    for _ in range(2):
        await roll(gm)
    await scripts((gm, "aaa"), (mira, "aa"), (kira, "a"))
    await take(gm, "Lore", await gm.tap("Adjust"))
    assert "🎲 Rook +1 Lore" in sim.cards[-1].text


async def test_the_gm_adds_an_npc_and_takes_an_absent_member_out(sim, gm, kira, jax):
    await start(gm, kira, jax, strikes="9")
    await gm.tap("Manage")
    await gm.submit(await gm.manage("Add NPC"), name="Guard", modifier="2")
    assert "Gamemaster brought in Guard" in sim.cards[-1].text
    await gm.tap("Manage")
    await gm.choose("Who?", "Jax sits out", on=(await gm.tap("Sit out")).card)
    assert "Sitting out: Jax." in sim.cards[-1].text
    await scripts((gm, "aaa"), (kira, "aaa"))
    await gm.tap("Manage")
    await gm.choose("Who?", "Jax comes back", on=(await gm.tap("Sit out")).card)
    assert "Jax will be back in the turn order" in sim.cards[-1].text


async def test_a_replacement_brings_their_own_character(sim, gm, kira, jax):
    await gm.slash("conflict start", opposition="Vexa", modifier="5", strikes="9")
    await kira.fill("Join", modifier="4", name="Voss")
    await begin(gm)
    await scripts((gm, "aaa"), (kira, "aaa"))
    await roll(gm)
    await gm.slash("conflict replace", player=jax, member="Voss")
    assert refused(await kira.tap("Jax: Use my own character"), "has a seat")
    await jax.fill("Jax: Use my own character", name="Rook", modifier="7")
    await gm.tap("GM: Let them in")
    await roll(gm)
    transcript, _ = await export(gm)
    first, second = transcript.split("## Round 1 · exchange ")[1:]
    assert "Voss · Attack" in first
    assert "Rook" in second and "Voss" not in second


async def test_the_fullest_table_fits_and_still_asks_its_question(sim, gm):
    def longest(label, limit):
        return label.ljust(limit, "*")

    gear = ", ".join(f"{longest(n, limits.ITEM_NAME)} +9 attack/defend" for n in "abcdef")
    member = {"modifier": "-99, attack -98, defend -97, feint -96, maneuver -95", "gear": gear}
    member["means"] = longest("m", limits.MEANS)
    goals = {"goal": longest("g", limits.GOAL), "players_goal": longest("p", limits.GOAL)}
    await gm.slash("conflict start", modifier="1", strikes="9", **goals)
    players = [sim.player(longest(f"P{n}", 32)) for n in range(limits.SIDE_SIZE)]
    for n, player in enumerate(players):
        await player.fill("Join", name=longest(f"C{n}", limits.NAME), **member)
        if n:
            await gm.submit(
                await gm.manage("Add NPC"), name=longest(f"N{n}", limits.NAME), **member
            )
    assert "Add NPC" not in (await gm.tap("Manage")).card.labels
    lobby = sim.cards[-1].text
    await begin(gm)
    for text in lobby, sim.cards[-1].text:
        assert text.count("🎒 6 items") == 15 and "…" not in text and "Waiting for" in text
    assert "Lock in" in (await gm.tap("Choose here")).card.labels
    long = longest("i", limits.INTENT)
    await gm.slash("script", actions="aaa", intents=f"{long}|{long}")
    for player in players[:3]:
        await player.slash("script", actions="a", intents=long)
    for helper in gm, players[-1]:
        await helper.fill("Help", intent=long)
    await gm.tap("Adjust")
    await gm.tap("Manage")
    await roll(gm)
    assert sim.cards[-1].text.count("the rest is in the export") == 6
    assert "Waiting for Gamemaster to roll." in sim.cards[-1].text
    transcript = (await export(gm))[0].replace("\\", "")
    assert transcript.count(long) == 6 and transcript.count(longest("f", limits.ITEM_NAME)) == 16


async def test_two_of_the_longest_descriptions_show_whole_and_ping_nobody(sim, gm, kira):
    await start(gm, kira, strikes="9")
    await scripts((gm, "aaa"), (kira, "aaa"))
    text = f"{kira.member.mention} @everyone\n\n".ljust(limits.INTENT - 4, "x") + "End."
    for player in gm, kira:
        await player.fill("Describe", intent=text)
    await roll(gm)
    assert sim.cards[-1].text.count("End.") == 2 and sim.cards[-1].pings == []


async def test_use_as_my_action_takes_only_ones_own_post_at_the_right_time(sim, gm, kira, jax):
    await start(gm, kira, strikes="9", pace="post")
    mine = await post(kira, "I lunge.")
    assert refused(await kira.use_post(mine), "once your action is revealed")
    await scripts((gm, "aaa"), (kira, "aaa"))
    answer = await kira.slash("roll", dice="d20")
    for other in await post(gm, "Hers."), sim.cards[0].message, answer.card.message:
        assert refused(await kira.use_post(other), "not yours")
    assert (await jax.use_post(await post(jax, "Me too."))).card.refusal
    table, kira.channel = kira.channel, sim.server.create_text_channel("aside")
    assert refused(await kira.use_post(await post(kira, "Aside.")), "in the channel where")
    kira.channel = table
    await kira.use_post(mine)
    (live,) = (card for card in sim.cards if card.labels)
    assert "> I lunge." in live.text and mine.jump_url in live.markdown
    await gm.tap("Pass")
    assert refused(await kira.use_post(mine), "earlier exchange")


async def test_a_week_by_post_in_long_proxied_posts(sim, gm, five):
    kira, jax, mira, zed, tam = five
    proxy = sim.server.create_webhook(sim.channel, "Tupperbox")
    await start(gm, *five, strikes="9", pace="post", deadline="2 days")
    opened, written = sim.cards[-1].message.created_at, []

    async def write(player):
        await sim.wait(timedelta(hours=12))
        text = PROSE.format(name=player.user.name) + f"Ending {len(written)}."
        written.append(await proxy.send(text, username=player.user.name))
        assert "is your description" in (await player.use_post(written[-1])).text

    for actors, helper in ((kira, jax, mira), zed), ((zed, tam, kira), jax):
        await scripts((gm, "aaa"), *((actor, "a") for actor in actors))
        await write(helper)
        for actor in actors:
            await write(gm)
            if actor is tam:
                await tam.fill("Describe", intent="To follow", number="Deception +6")
                assert any("Tam: Deception +6" in card.text for card in sim.cards)
            await write(actor)
            if actor is tam:
                await gm.tap("Roll")
            card = sim.cards[-1]
            assert f"[Read on]({written[-1].jump_url})" in card.markdown and len(card.text) < 2_200
            assert "> *The airlock groans.*" in card.markdown and "Ending" not in card.text
        await sim.restart()
    assert sim.cards[-1].message.created_at - opened >= timedelta(days=7)
    await gm.slash("conflict concede")
    await gm.manage("Finalise")

    transcript, record = await export(kira)
    assert all(f"Ending {n}." in transcript for n in range(len(written)))
    assert "+6 Deception" in transcript and transcript.count("+2 help") == 2
    assert verify(record) == 12

    zeds = [each for each in written if each.author.name == "Zed"]
    held = await data_of(zed)
    assert len(zeds) == 2 and all(each.jump_url in held for each in zeds) and "Zed plants" in held
    await zed.tap("Erase my data…")
    await zed.tap("Erase everything")
    transcript, record = await export(kira)
    left = transcript + json.dumps(record)
    assert "Zed" not in left and not any(each.jump_url in left for each in zeds)
    assert verify(record) == 12


@pytest.fixture
async def sheets(gm, jax):
    """Vexa against Jax, each with a sheet, at the first roll. His Maneuver never fails."""
    await gm.slash("npc create", name="Vexa", stats="sabre +7, deception +2", gear="sabre, cloak")
    await jax.slash("character create", name="Jax", stats=f"blaster +5, {FULL}", gear="blaster +2")
    await gm.slash("conflict start", opposition="Vexa", modifier="sabre", strikes="9")
    await join(jax, "Blaster")
    await begin(gm)
    await scripts((gm, "ama"), (jax, "ama"))


@pytest.mark.parametrize("typed", [{"stat1": "deception"}, {"number": "decep"}])
async def test_a_proposed_stat_and_gear_cost_the_gm_one_tap(sim, gm, jax, sheets, typed):
    assert "🎲 Vexa +7 Sabre\n🎲 Jax +5 Blaster +2 blaster" in sim.cards[-1].text
    await jax.fill("Describe", intent="I talk her down", gear="", **typed)
    assert "Jax: Deception +1, without blaster." in sim.cards[-1].text
    await gm.tap("Roll")
    assert re.search(r"🎲 \d+\+7 Sabre\n.* 🎲 \d+\+1 Deception\n", sim.cards[-1].text)


async def test_the_gm_calls_for_a_skill_on_both_sides_in_three_taps(sim, gm, sheets):
    await gm.tap("Adjust")
    await gm.choose("Both sides roll…", "Deception +2 vs +1")
    assert "🎲 Vexa +2 Deception" in sim.cards[-1].text
    assert "🎲 Jax +1 Deception" in sim.cards[-1].text


async def test_after_an_undo_describe_asks_only_for_words(gm, jax, sheets):
    await roll(gm)
    await gm.slash("conflict undo")
    assert [*(await jax.tap("Describe")).fields] == ["intent"]


async def test_the_gm_is_offered_another_stat_when_its_weapon_is_taken(sim, gm, jax, sheets):
    await roll(gm)
    await jax.fill("Describe", intent="I kick", number="+40")
    await gm.fill("Describe", intent="She slips", number="-40")
    await roll(gm)
    await jax.choose("Disarm", "sabre")
    assert "Vexa will still roll Sabre. Gamemaster can choose another stat." in sim.cards[-1].text
    await take(gm, "Deception", await gm.tap("Another stat"))
    assert "🎲 Vexa +2 Deception" in sim.cards[-1].text
    assert not any(label.startswith("Start from") for label in sim.cards[-1].labels)
