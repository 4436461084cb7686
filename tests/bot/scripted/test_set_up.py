"""Setting up and correcting through the real bot's forms."""

from tests.bot.games import begin, export, roll, scripts
from tests.bot.scripted.sheets import join, take

VOSS = "rapier attack +7, survival +1, athletics +2, perception +3, acrobatics +4, deception +5"
TOLL = """
title = "The toll"
length = "short"
players_strikes = 5
stats = { attack = "persuasion" }
opposition = [{ name = "Ogre", modifier = "party +1, defend party", sheet = { club = 7 } }]
"""


async def numbers(gm):
    """Everything stored of the members and the terms."""
    record = (await export(gm))[1]
    return record["board"], record["members"], record["goals"]


async def test_each_form_opens_with_what_is_stored_and_unchanged_changes_nothing(sim, gm, kira):
    async def submit_unchanged(*openers):
        before = await numbers(gm)
        for player, opener in openers:
            assert not (await player.submit(await opener())).text.startswith("🚫")
        assert await numbers(gm) == before

    async def change_numbers(what):
        await gm.tap("Manage")
        return await gm.choose("Change numbers", what)

    await gm.slash(
        "conflict start", opposition="Vexa", modifier="party +1", gear="sabre", length="medium"
    )
    await kira.fill("Join", modifier="+15, defend +3", name="Voss", means="Guile", gear="rope")
    assert "Length: medium" in sim.cards[-1].text and "about 3 rounds" in sim.cards[-1].text
    await gm.fill("Set up", length="book")
    await gm.manage("Options")
    await submit_unchanged(
        (gm, lambda: gm.tap("Set up")),
        (gm, lambda: gm.tap("Gear and means")),
        (gm, lambda: gm.tap("More")),
        (kira, lambda: kira.tap("Join")),
    )
    await begin(gm)
    await submit_unchanged(
        *(
            (gm, lambda what=what: change_numbers(what))
            for what in ("Vexa", "Strikes", "Edge", "Goals")
        ),
        (kira, lambda: kira.manage("My character")),
    )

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
    assert "With New foes: Voss rolls Rapier attack +7" in (await gm.tap("Next scene")).text
    await gm.choose("One of your encounters", "The price")
    assert "Voss’s sheet has no stat for Attack, so rolls Perception" in sim.cards[-1].text
    offer = await kira.tap("Join")
    assert "you have no persuasion, diplomacy or intimidation" in offer.text
    await kira.submit(await take(kira, "Deception", offer))
    assert "has no stat" not in sim.cards[-1].text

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
