"""Setting up and correcting through the real bot's forms."""

import re

from tests.bot.games import begin, export, roll, scripts, start
from tests.bot.scripted.sheets import join, take
from tests.playing import verify

VOSS = "rapier attack +7, survival +1, athletics +2, perception +3, acrobatics +4, deception +5"
TOLL = """
title = "The toll"
length = "short"
players_strikes = 5
stats = { attack = "persuasion" }
opposition = [{ name = "Ogre", modifier = "party +1, defend party", sheet = { club = 7 } }]
"""


async def test_my_character_opens_with_what_is_stored_and_a_correction_is_followed(sim, gm, kira):
    await gm.slash(
        "conflict start", opposition="Vexa", modifier="party +1", gear="sabre", length="medium"
    )
    await kira.fill("Join", modifier="+15, defend +3", name="Voss", means="Guile", gear="rope")
    assert "Length: medium" in sim.cards[-1].text and "about 3 rounds" in sim.cards[-1].text
    await gm.fill("Set up", length="book")
    await begin(gm)

    form = await kira.manage("My character")
    shown = [form.fields[name]["value"] for name in ("modifier", "name", "means", "gear")]
    assert shown == ["+15, defend +3", "Voss", "Guile", "rope"]
    await kira.submit(form, modifier="+5")
    await gm.tap("GM: Let them in")
    told = sim.cards[-1].text
    assert (
        "set the modifier of Voss to +5" in told
        and "5/5" in told
        and "Vexa will now roll +6" in told
    )


async def test_an_encounters_forms_change_only_what_was_edited(gm):
    async def exported():
        return await (await gm.tap("Export")).card.message.attachments[0].read()

    await gm.slash("npc create", name="Goblin", stats="knife +3", gear="knife")
    await gm.slash("encounter import", file=("toll.toml", TOLL.encode()))
    before = await exported()
    for button in "Story", "Rules", "Stats", "Strikes":
        await gm.fill(button)
    await gm.submit(await gm.choose("The opposition", "Change Ogre"))
    assert await exported() == before and b'"party +1, defend party"' in before

    await gm.submit(await gm.choose("The opposition", "Change Ogre"), name="Goblin")
    assert b"club" not in await exported()


async def test_a_saved_foe_is_replaced_whole_and_begin_offers_a_length(sim, gm, kira):
    admin = sim.player("Admin", manager=True)
    await gm.slash("npc create", name="Ogre", stats="club +7", gear="club")
    await gm.slash("npc create", name="Goblin", stats="knife +3, stealth +6")
    await gm.slash("conflict start", opposition="Ogre")
    offer = await gm.fill("Set up", name="Goblin")
    assert "Goblin (no modifier yet)" in sim.cards[-1].text and "club" not in sim.cards[-1].text
    await take(gm, "Knife", offer)
    await kira.fill("Join", modifier="+7")
    assert "At medium length" in (await gm.tap("Begin")).text
    await gm.tap("Begin at medium length")
    assert "Goblin +3 · 4 strikes" in sim.cards[-1].text

    await admin.slash("settings server", length="short")
    await kira.slash("duel practice", modifier="+9")
    assert "Kira +9 · 3 strikes" in "".join(card.text for card in sim.cards)


async def test_a_scenes_stats_last_for_that_scene_and_a_gap_is_said(sim, gm, kira):
    await kira.slash("character create", name="Voss", stats=VOSS, gear="rapier +2 attack")
    await gm.slash("encounter run", encounter="_storm")
    await gm.fill("Set up", length="book")
    await join(kira, "Rapier", means="Seamanship")
    by_the_menu = sim.cards[-1].text
    await kira.tap("Join")
    await kira.tap("Use these")
    assert sim.cards[-1].text == by_the_menu and "Seamanship · 1 strike" in by_the_menu

    await begin(gm)
    await gm.slash("conflict concede")
    assert "With New foes: Voss would roll Rapier attack +7" in (await gm.tap("Next scene")).text
    await gm.choose("One of your encounters", "The price")
    assert "no stat for Attack on the sheet, Voss will roll Perception" in sim.cards[-1].text
    offer = await kira.tap("Join")
    assert "you have no persuasion, diplomacy or intimidation" in offer.text
    await kira.submit(await take(kira, "Deception", offer))
    assert "no stat for" not in sim.cards[-1].text

    await begin(gm)
    await scripts((kira, "aaa"))
    assert "Voss +5 Deception\n" in sim.cards[-1].text, "the rapier does not add to it"
    await gm.slash("conflict concede")
    await gm.tap("Next scene")
    await gm.tap("New foes")
    assert "Voss (Kira) +7 · 🎒 rapier" in sim.cards[-1].text


async def test_next_scene_says_what_carries_over_and_warns_of_a_lost_weapon(sim, gm, kira):
    await kira.slash("character create", name="Voss", stats=VOSS, gear="rapier")
    await gm.slash("conflict start", opposition="Vexa", modifier="+30", strikes="5")
    await join(kira, "Rapier")
    await begin(gm)
    await scripts((gm, "maa"), (kira, "maa"))
    await roll(gm)
    await gm.slash("conflict set", strikes="3/4")
    await gm.slash("conflict concede")
    assert "with all their strikes and gear" in (await gm.tap("Next scene")).text
    await gm.tap("Lost gear: restored")
    panel = (await gm.tap("Lost strikes: restored")).text
    assert "Carried over: Voss lost 1 strike; Voss lost rapier." in panel
    assert "With Same foes: Vexa lost 2 strikes." in panel
    await gm.tap("Same foes")
    assert "Voss will still roll Rapier attack" in sim.cards[-1].text

    await gm.tap("Manage")
    await gm.submit(await gm.choose("Change numbers", "Voss"), another_stat="athletics")
    assert "Voss (Kira) +2 · 4 strikes" in sim.cards[-1].text
    assert "still roll" not in sim.cards[-1].text


async def test_typed_starting_strikes_are_taken_back_in_play(sim, gm, kira):
    await start(gm, kira, modifier="+5", theirs="+4", strikes="9/8")
    await gm.slash("conflict set", strikes="8/6")
    await gm.tap("Manage")
    await gm.submit(await gm.choose("Change numbers", "Strikes"), starting1="")
    assert "8/9" in sim.cards[-1].text and "2/4" in sim.cards[-1].text
    await gm.slash("conflict set", member="Kira", modifier="+7", starting_strikes="Auto/")
    assert "4/5" in sim.cards[-1].text and "5/7" in sim.cards[-1].text


async def test_disposition_that_is_taken_back_is_rolled_and_a_hidden_foes_stays_hidden(
    sim, gm, kira
):
    await start(gm, kira, modifier="3, base 23", ruleset="pools", strikes="9", hidden=True)
    await gm.slash("conflict set", starting_strikes="auto")
    seen = "\n".join(card.text for card in kira.sees)
    full = 4 + int(re.search(r"Kira rolled for disposition: base 4 \+ (\d)", seen)[1])
    assert f"{full}/{full}" in seen and "Vexa rolled" not in seen
    assert "Vexa rolled for disposition: base 23" in (await gm.tap("Manage")).text
    changed = (await export(kira))[1]["history"][-1]
    assert (changed["event"]["rolls"][0], changed["event"]["starting"]) == (None, [None, full])
    assert changed["dice"] == []

    await kira.slash("conflict concede")
    await gm.manage("Show the foe")
    await gm.tap("Yes, show the foe")
    assert verify((await export(gm))[1]) == 7


async def test_a_gm_who_renames_a_foe_is_told_what_it_keeps(gm):
    await gm.slash("npc create", name="Ogre", stats="club +7", gear="club")
    await gm.slash("conflict start", opposition="Ogre")
    assert "It keeps its sheet" in (await gm.fill("Set up", name="Goblin")).text
    assert "keeps" not in (await gm.fill("Set up", name="Imp", modifier="+2")).text
    assert "keeps" not in (await gm.fill("Set up", name="Impling")).text
