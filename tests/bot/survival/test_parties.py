"""A real party's struggles through the real bot, and the questions that Feint asks on the way."""

import re

from tests.bot.games import export, refused
from tests.bot.survival.struggles import (
    DRAGON,
    HERO,
    RHINO,
    channel,
    fight_on,
    make_it_a_contest,
    once,
    over,
    save,
    struggle,
    verified,
)


async def manage(player, menu, option, **typed):
    """Changes something from the Manage panel."""
    panel = (await player.tap("Manage")).card
    return await player.submit(await player.choose(menu, option, on=panel), **typed)


async def test_poker_against_the_rhinoceros(sim, gm, mira):
    await gm.slash("survival start", opposition="Rhino", numbers=RHINO, kind="mind")
    assert "which of Rhino’s fields applies here? Until you say, none does" in sim.cards[-1].text
    assert "horn" not in sim.cards[-1].text and "easy to leave" in sim.cards[-1].text
    sheet = "cha 18, survival 60, War Craft +3, Gaming +1 (poker)"
    answer = await mira.fill("Join", numbers=sheet)
    assert "Which of Mira’s fields applies here?" in answer.text
    await mira.choose("Mira’s field", "Gaming", on=answer.card)
    assert refused(await mira.choose("Rhino’s field", "fighting"), "for the Guide to say")
    await gm.choose("Rhino’s field", "None")
    assert "❓" not in sim.cards[-1].text and "Gaming +1" in sim.cards[-1].text
    await gm.tap("Begin")
    assert "temporary verve" not in channel(sim)
    assert "Rhino will attack Mira: 50% to hit, for d3−2" in gm.dms[-1].text

    await fight_on(sim, gm, mira, label="Play on")
    assert "Round 1: " in channel(sim) and "Time passed" not in channel(sim)
    assert re.search(r"Round \d+\nRhino took \d+ → survival \d+/40", channel(sim))
    assert "Rhino conceded sooner than be injured" in channel(sim)
    assert "Experience is due for Rhino" in sim.cards[-1].text
    assert await verified(gm)


async def test_a_player_with_several_fields_must_choose_outside_combat(gm, mira):
    await save(mira, "War Craft +3, Gaming +1 (chess)")
    await gm.slash("survival start", numbers="survival 5", kind="mind")
    field = (await mira.tap("Join")).fields["field"]
    assert field["required"] and not any(each.get("default") for each in field["options"])


async def test_a_mental_ability_with_no_kind_is_a_struggle_of_minds(sim, gm, mira):
    await save(mira, "int 12, survival 9")
    await struggle(gm, mira, "contest start", ability="intelligence", numbers="int 9, axe d8")
    assert "A struggle of minds, by intelligence · difficult." in channel(sim)
    assert "Draw it out" not in sim.cards[-1].labels


async def test_a_player_sees_the_odds_before_a_contest_and_can_go_back(sim, gm, mira):
    await save(mira, HERO.replace("90", "9"))
    await struggle(gm, mira, opposition="Dragon", numbers=DRAGON)
    stakes = await mira.tap("Make it a contest")
    assert "the Guide has yet to give the strength of Dragon" in stakes.text
    assert "7 to 52 damage (2 × d6 + 5d8)" in stakes.text and "could kill Mira" in stakes.text
    await mira.tap("Ask the Guide")
    assert gm.member.mention in sim.cards[-1].message.content
    await gm.fill("Give scores", **{"1": "19"})
    assert "Give scores" not in sim.cards[-1].labels
    stakes = await mira.tap("Make it a contest")
    assert "Dragon: 17 or under" in stakes.text and "a win for Mira is 41.4%" in stakes.text
    assert "Fight on" in (await mira.tap("Back")).card.labels
    assert "Round 1: choose your plans" in sim.cards[-1].text


async def test_a_band_is_planned_from_one_picker_and_left_for_dead_one_by_one(sim, gm, mira, jax):
    await save(mira, "str 30, survival 90, attack +20, sword d8")
    await save(jax, "str 30, survival 90", "Tam")
    goblin = "str 1, survival 50, fortitude 60"
    await gm.slash("survival start", opposition="Grub", numbers="str 1, survival 1, fortitude -5")
    for name in ("Snik", "Snak"):
        await gm.submit(await gm.manage("Add NPC"), name=name, numbers=goblin)
    for player in (mira, jax):
        await player.fill("Join")
    await gm.tap("Begin")
    picker = await gm.choose("Target", "Spread")
    assert re.findall(r"(\w+) will attack (\w+)", picker.text) == [
        ("Grub", "Mira"),
        ("Snik", "Tam"),
        ("Snak", "Mira"),
    ]
    await fight_on(sim, gm, mira, jax, until=once)
    assert re.search(r"Last round you dealt [1-9]\d* damage, and took \d", mira.dms[-1].text)
    await make_it_a_contest(mira)
    await mira.tap("Roll to the end")
    assert "What becomes of Grub, Snik and Snak?" in sim.cards[-1].text
    await gm.fill("Left for dead")
    assert re.findall(r"one killing attack on (\w+)", channel(sim)) == ["Snik", "Grub", "Snak"]
    assert over(sim) and "Experience is due for Grub" in sim.cards[-1].text
    assert "No experience for Snik and Snak, beaten by contest" in sim.cards[-1].text
    assert await verified(gm)


async def test_a_whole_struggle_with_a_correction_by_taps_alone(sim, gm, mira):
    await mira.slash("feint")
    await mira.tap("My characters")
    await mira.tap("Gods & Monsters")
    await mira.fill("New", name="Mira", numbers=HERO)
    form = await mira.tap("Edit")
    await mira.submit(form, numbers=form.fields["numbers"]["value"].replace("d8", "d10"))
    await gm.slash("feint")
    await gm.tap("Run a conflict")
    await gm.tap("Survival")
    set_up = await gm.tap("Set up")
    await mira.fill("Join", goal="Cross the bridge")
    await gm.submit(set_up, name="Troll", numbers="survival 40, attack +20, club d6")
    await gm.manage("Options")
    await gm.choose("Defends", "Defends: wisdom")
    lobby = sim.cards[-1].text
    assert "Cross the bridge" in lobby and "sword d10" in lobby and "wisdom defends" in lobby
    await gm.tap("Begin")

    await fight_on(sim, gm, mira, until=once)
    await gm.tap("Manage")
    await gm.tap("Undo")
    assert "Undone. This no longer stands" in sim.cards[-2].text
    await manage(gm, "Change numbers", "Troll", situation="-40", survival="1")
    await manage(gm, "Change numbers", "Troll: field", damage="d4")
    await gm.tap("Roll")
    assert "Troll missed Mira" in sim.cards[-1].text
    await mira.tap("Manage")
    assert "20 attack − 40 situation" in (await mira.tap("The dice")).text
    await fight_on(sim, gm, mira)
    assert "Troll" in sim.cards[-1].text.partition("\n")[0], (
        "the last round shares the closing card"
    )
    await gm.tap("Manage")
    await gm.tap("Rest")
    await gm.tap("A day")
    assert "A day’s rest" in sim.cards[-1].text

    await mira.tap("Delete")
    assert "You have none" in (await mira.tap("Yes, delete")).text


async def test_an_obstacle_is_set_up_by_taps_and_takes_no_time_that_nobody_gave(sim, gm, mira):
    await save(mira, HERO)
    await gm.slash("survival start")
    await gm.manage("Options")
    await gm.submit(await gm.choose("Make the opposition an obstacle", "Chasm"), size="10 feet")
    await mira.fill("Join")
    await gm.tap("Begin")
    assert "34 survival: 10 × 3.33 yards" in channel(sim) and "easy to leave" in channel(sim)
    await manage(gm, "Change numbers", "The chasm", damage="d4")
    assert "set damage to d4" in sim.cards[-1].text
    await fight_on(sim, mira, label="Play on")
    assert not re.search("second|minute|hour", channel(sim).partition("Finalise")[0])


async def test_a_warrior_typed_in_for_a_fight_loses_verve_first_as_a_saved_one_does(
    sim, gm, mira, kira
):
    await gm.slash("survival start", opposition="Dragon", numbers=DRAGON)
    await mira.fill("Join", numbers="warrior, survival 9, verve 9")
    await kira.fill("Join", numbers="survival 9, verve 9")
    assert "Mira · archetypal" in sim.cards[-1].text
    assert "Kira · not archetypal" in sim.cards[-1].text


async def test_four_against_a_dragon_that_splits_its_attacks_with_a_fifth_arriving_late(sim, gm):
    *four, late = party = [sim.player(name) for name in ("Ana", "Bo", "Cy", "Di", "Eve")]
    await gm.slash("survival start", opposition="Dragon", numbers=DRAGON.replace("120", "60"))
    for player in four:
        await player.fill("Join", numbers=HERO, archetypal="yes")
    await gm.tap("Begin")
    await gm.fill("Attacks", form0="2,3", form1="5")
    messages = len(sim.cards)
    await fight_on(sim, gm, *four, until=once)
    hits = re.findall(r"Dragon hit (\w+) for .* · (\w+): ", sim.cards[-1].text)
    assert hits == [("Ana", "claws"), ("Bo", "claws"), ("Di", "breath")]
    assert len(sim.cards) == messages + 1

    await late.tap("Manage")
    assert "It needs Gamemaster to agree" in (await late.fill("Join late", numbers=HERO)).text
    assert "asks to join as Eve, with survival 90, fighting +3, sword d8" in sim.cards[-1].text
    await gm.tap("GM: Let them in")
    await gm.tap("Manage")
    await gm.submit(await gm.manage("Add NPC"), name="Kobold", numbers="survival 1, fortitude -5")
    await gm.fill("Attacks", form1="6")
    await fight_on(sim, gm, *party, until=once)
    assert re.search(r"hit Eve for .* breath", sim.cards[-1].text)
    assert re.search(r"Eve (hit|missed) Dragon", sim.cards[-1].text)

    await gm.slash("conflict concede")
    assert "Experience is due for Dragon and Kobold" in sim.cards[-1].text
    transcript, _ = await export(late)
    assert "Dragon at Eve: rolled" in transcript
    assert await verified(gm)


async def test_long_descriptions_are_secret_until_the_round_and_outlive_an_undo(sim, gm, mira):
    await save(mira, HERO)
    await struggle(gm, mira, opposition="Ogre", numbers="str 10, survival 90")
    prose = "*She circles.*\n\n" + "And waits. " * 170 + "@everyone"
    await mira.fill("Describe", text=prose)
    await gm.use_post(await gm.member.send(gm.channel, "The ogre roars."))
    assert "circles" not in channel(sim) + gm.dms[-1].text
    await fight_on(sim, gm, mira, until=once)
    await gm.slash("conflict undo")
    await gm.tap("Roll")
    card = sim.cards[-1]
    assert (
        "**Mira**:\n> *She circles.*" in card.markdown and "> The ogre roars. [↗" in card.markdown
    )
    await fight_on(sim, gm, mira, until=once)
    assert "circles" not in sim.cards[-1].text

    await make_it_a_contest(mira)
    await mira.submit(await mira.tap("Describe", on=sim.cards[-1]), text="She lunges.")
    await gm.tap("Roll to the end")
    assert "> She lunges." in sim.cards[-1].text
    assert (await export(mira))[0].count("And waits.") == 2 * 170


async def test_a_creature_that_was_beaten_earns_experience_though_the_rest_is_cancelled(
    sim, gm, mira
):
    await gm.slash("survival start", opposition="Grub", numbers="survival 1")
    await gm.submit(await gm.manage("Add NPC"), name="Ogre", numbers="survival 200")
    await mira.fill("Join", numbers="str 18, survival 90, fighting +9, sword d8")
    await gm.tap("Begin")
    await fight_on(sim, gm, mira, until=lambda sim: "put Grub out" in channel(sim))
    await gm.slash("conflict cancel")
    for text in sim.cards[-1].text, (await export(gm))[0].replace("*", ""):
        assert "Experience is due for Grub" in text and "No experience is due for Ogre" in text


async def test_a_picker_that_turns_to_another_npc_keeps_its_decline_button(sim, gm, mira, jax):
    await save(jax)
    await gm.slash("survival start", opposition="Dragon", numbers=DRAGON)
    await gm.submit(await gm.manage("Add NPC"), name="Ogre", numbers="survival 20")
    await mira.fill("Join", numbers=HERO)
    await gm.tap("Begin")
    await gm.slash("conflict handover", gm=jax)
    picker = (await jax.tap("Choose here")).card
    assert "Decline" in (await jax.choose("Whose plan", "Plan for Ogre", on=picker)).card.labels
