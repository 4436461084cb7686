"""Gods & Monsters, played through the real bot."""

import re

from tests.bot.games import export, refused
from tests.bot.survival.struggles import (
    MIRA,
    channel,
    fight_on,
    make_it_a_contest,
    on_a_slow_client,
    save,
    struggle,
    the_dice,
    totals,
)
from tests.databases import contents
from tests.playing import verify


async def test_a_chess_conflict_weakens_the_next_sword_fight(sim, gm, mira):
    await save(mira)
    await struggle(
        gm,
        mira,
        opposition="The Count",
        numbers="int 15, survival 4, chess +3",
        kind="mind",
        takes="1 hour",
        players_goal="Win the map",
        joining={"archetypal": "yes", "field": "#2"},
    )
    assert "temporary verve to lose first: 3d10" in sim.cards[-1].text
    cards = len(sim.cards)
    await fight_on(sim, gm, mira, until=lambda sim: True)
    assert len(sim.cards) == cards + 1
    assert "Round 1 · 15 minutes" in sim.cards[-1].text
    assert "11 + 3 field + 1 charisma − 2 defense = 13" in await the_dice(mira)
    await fight_on(sim, gm, mira, label="Play on")
    assert "The Count conceded" in channel(sim)
    assert "Won by Mira: Win the map" in sim.cards[-1].text
    assert "Experience is due" in sim.cards[-1].text
    verve, survival, _ = await totals(mira)
    assert verve < 12

    await sim.restart()
    await struggle(gm, mira, opposition="A guard", numbers="survival 9, verve 1, spear d6")
    assert f"d8 · archetypal · verve {verve}/12 · survival {survival}/14" in sim.cards[-1].text


async def test_a_losing_dragon_fight_is_made_a_contest_and_ends_in_capture(sim, gm, mira):
    await save(mira, MIRA.replace("survival 14", "survival 90"))
    dragon = "str 30, agi 15, end 20, survival 200, attack +8, claws 2d6, breath 5d8"
    await struggle(gm, mira, opposition="Dragon", numbers=dragon)
    await fight_on(sim, gm, mira, until=lambda sim: "hit Mira" in sim.cards[-1].text)
    before = await totals(mira)
    assert "Make it a contest" not in gm.dms[-1].labels
    stakes = await make_it_a_contest(mira)
    assert "Dragon: cannot fail" in stakes and "Mira: 18 or under on a d20" in stakes
    assert "a win for Mira is 0.0%" in stakes
    assert "would cost Mira 7 to 52 damage (2d6 + 5d8), including 7 injuries." in stakes
    working = "Mira: 15 strength + 3 field + 1 agility + 1 endurance − 2 very difficult = 18"
    assert working in sim.cards[-1].text
    assert await totals(mira) == before
    await mira.tap("Roll to the end")

    dealt = int(re.search(r"landed on Mira: (\d+) damage, including 7 injuries", channel(sim))[1])
    assert sim.cards[-1].labels == ["Captured", "Semi-conscious", "Left for dead", "Manage"]
    assert refused(await mira.tap("Captured"), "Only the GM")
    assert refused(await mira.slash("conflict concede"), "its result is final")
    await gm.tap("Captured")
    assert "Captured: Mira" in channel(sim) and "Dragon won" in sim.cards[-1].text
    verve, survival, injuries = await totals(mira)
    assert (verve + survival, injuries) == (before[0] + before[1] - (dealt - 7), 7)

    await gm.manage("Finalise")
    transcript, record = await export(mira)
    assert "made it a contest" in transcript and "Captured" in transcript
    assert verify(record) > 7


async def test_a_contest_against_iron_bars_is_drawn_out_into_a_conflict(sim, gm, mira):
    await save(mira, MIRA.replace("survival 14", "survival 60"))
    options = {"obstacle": "iron bar", "size": "1.5", "difficulty": "nearly impossible"}
    await struggle(gm, mira, "contest start", {"field": "#3"}, takes="20m", **options)
    assert "Mira: 15 strength + 2 field − 8 nearly impossible = 9" in sim.cards[-1].text
    assert refused(await gm.tap("Draw it out"), "Only a player character")
    await mira.tap("Draw it out")
    survival, die = re.search(r"(\d+) survival: d10 \((\d+)\) × 1.5 inches", channel(sim)).groups()
    assert int(survival) == (3 * int(die) + 1) // 2
    assert "Waiting for Mira." in sim.cards[-1].text and not gm.dms

    await fight_on(sim, mira, label="Play on")
    assert "Round 1 · 5 minutes" in channel(sim)
    working = r"The iron bar at Mira: rolled \d+, needing at most 11 − 1 defense = 10"
    assert re.search(working, await the_dice(mira))
    assert "The iron bar no longer stood in the way" in channel(sim)
    assert "Mira won" in sim.cards[-1].text and "No experience is due" in sim.cards[-1].text


async def test_a_struggle_is_set_up_and_finished_by_taps_alone(sim, gm, kira):
    await gm.slash("survival start")
    assert refused(await gm.tap("Begin"), "needs its numbers")
    await gm.fill("Set up", name="Sphinx", numbers="cha 18, survival 30, riddles +1", goal="Eat")
    await gm.submit(await gm.manage("Terms"), kind="mind")
    assert "by charisma · intelligence defends · easy to leave" in sim.cards[-1].text
    answer = await kira.fill("Join", numbers="cha 12, end 17")
    assert "survival 8/8" in answer.text and "adding nothing: strength" in answer.text
    await gm.tap("Begin")
    await kira.tap("Leave", on=kira.dms[-1])
    await gm.tap("Fight on", on=sim.cards[-1])
    assert "Kira got away." in channel(sim) and "Nobody was hurt" in channel(sim)
    assert "Won by Sphinx: Eat" in sim.cards[-1].text


async def test_the_pool_and_maneuvers_stay_secret_and_are_then_repeated_by_one_tap(sim, gm, mira):
    await save(mira, "warrior, str 18, survival 99, fighting +7, sword d8, dagger d4")
    await struggle(gm, mira, opposition="Ogre", numbers="survival 500")
    seen = channel(sim), [card.text for card in gm.dms]
    answer = await mira.fill("Pool", attacks="2", damage="2")
    assert refused(answer, "moves 10 points, and the pool has 9")
    await mira.fill("Pool", attacks="1", damage="2", points="1", purpose="Trip @everyone")
    await mira.fill("Maneuver", maneuver="called shot", ground="high ground", form="1")
    assert "Pool" not in gm.dms[-1].labels
    assert (channel(sim), [card.text for card in gm.dms]) == seen

    for number in (1, 2):
        await fight_on(sim, mira, gm, until=lambda sim: True)
        card = sim.cards[-1].text
        assert f"Round {number} ·" in card and "1 for “Trip @everyone”" in card
        working = "11 + 7 field + 2 strength − 7 pool − 3 called shot + 1 high ground = 11"
        assert working in await the_dice(mira)
    assert re.search(r"dagger: \d\+6", channel(sim))


async def test_a_picker_that_was_overtaken_by_another_copy_leads_to_unlock(sim, gm, mira):
    await save(mira)
    await struggle(gm, mira, opposition="Ogre", numbers="survival 50")
    tap_late = on_a_slow_client(sim, mira, mira.dms[-1])
    await mira.tap("Fight on", on=(await mira.slash("conflict status")).card)
    answer = await tap_late("Maneuver")
    assert refused(answer, "Tap Unlock")
    assert "Fight on" in (await mira.tap("Unlock", on=answer.card)).card.labels


async def test_a_guide_plans_for_each_of_several_npcs(sim, gm, mira, jax):
    await save(mira)
    await save(jax, "survival 30", "Tam")
    await save(jax, "survival 40", "Oro")
    await save(gm, "survival 20, verve 5, bite d4", "Wolf")
    await gm.slash("survival start", opposition="Bandit", numbers="survival 30")
    await gm.submit(await gm.manage("Add NPC"), name="wolf")
    await mira.fill("Join")
    await jax.tap("Join")
    await jax.submit(await jax.choose("Your character", "Tam"))
    await gm.tap("Begin")
    await gm.tap("Bandit: Leave")
    await gm.fill("Wolf: Maneuver", target="4")
    assert "Ready" not in sim.cards[-1].text
    await fight_on(sim, gm, mira, jax, until=lambda sim: True)
    card = sim.cards[-1].text
    assert "Wolf missed Tam" in card and "Bandit got away" in card
    assert "+ 4 leaving" in await the_dice(mira)
    assert "Mira will attack Wolf" in mira.dms[-1].text


async def test_an_undone_round_gives_the_damage_back_and_replays_the_same_dice(sim, gm, mira):
    await save(mira)
    await struggle(gm, mira, opposition="Ogre", numbers="survival 50, attack +20, club d6")
    await fight_on(sim, gm, mira, until=lambda sim: True)
    hurt = await totals(mira)
    await gm.slash("conflict undo")
    assert await totals(mira) == (12, 14, 0) != hurt
    await sim.restart()
    assert refused(await mira.tap("Roll"), "Only the GM")
    await gm.slash("survival set", member="Mira", archetypal=False, situation="+2")
    assert "For Mira, Gamemaster set archetypal to no and situation to +2" in sim.cards[-1].text
    await gm.tap("Roll")
    assert "+ 2 situation" in await the_dice(mira)
    assert await totals(mira) == (12, 14 - (12 - hurt[0]), 0)
    await gm.slash("conflict undo")
    await gm.slash("survival terms", takes="2 minutes", major="wisdom")
    assert "set major to wisdom and takes to 2 minutes" in sim.cards[-1].text
    assert sim.cards[-1].labels == ["Roll", "Manage"], (
        "nobody plans anew on dice that they have seen"
    )


async def test_a_contest_that_cannot_end_asks_the_guide_for_another_difficulty(sim, gm, mira):
    await save(mira, "str 8, agi 17, end 12, survival 20, sword d6")
    options = {"opposition": "Thug", "numbers": "survival 20, str 1"}
    await struggle(gm, mira, "contest start", difficulty="practically impossible", **options)
    assert "Neither side can succeed" in sim.cards[-1].text
    assert "Roll" not in sim.cards[-1].labels
    assert refused(await mira.choose("Difficulty", "Easy"), "Only the GM")
    await gm.choose("Difficulty", "Very difficult")
    assert "8 strength + 3 agility − 2 very difficult = 9" in sim.cards[-1].text
    assert sim.cards[-1].labels == ["Roll", "Roll to the end", "Draw it out", "Describe", "Manage"]
    assert "Difficulty" in (await gm.tap("Manage")).card.labels
    await mira.manage("Endurance major")
    assert "8 strength + 1 endurance + 2 agility − 2 very difficult = 9" in sim.cards[-1].text
    while "Roll" in sim.cards[-1].labels:
        await mira.tap("Roll")
    await gm.fill("Left for dead")
    assert "Mira made one killing attack on Thug" in channel(sim)
    assert "No experience for Thug, beaten by contest" in sim.cards[-1].text


async def test_with_no_opponent_a_contest_is_one_roll(sim, gm, mira):
    await save(mira, "wis 12")
    await struggle(gm, mira, "contest start", ability="wisdom", difficulty="a snap")
    assert "Draw it out" not in sim.cards[-1].labels, "nobody has a field to draw it out with"
    assert "Mira: 12 wisdom + 8 a snap = 20" in sim.cards[-1].text
    await mira.tap("Roll")
    assert "(could not fail)" in sim.cards[-1].text and "Mira won" in sim.cards[-1].text


async def test_an_obstacle_can_be_the_guides_own(sim, gm, mira):
    await save(mira)
    await gm.slash("survival obstacle", obstacle="paper")
    await mira.fill("Join", field="none")
    assert refused(await gm.tap("Begin"), "without survival")
    await gm.fill("Set up", name="A screen", survival="3", damage="d4")
    await gm.tap("Begin")
    assert "A screen · d4 · survival 3" in sim.cards[-1].text
    await gm.slash("survival set", weapon="2d6")
    assert "For A screen, Gamemaster set damage to 2d6" in sim.cards[-1].text


async def test_rests_and_edits_to_totals_are_announced(sim, gm, mira, jax):
    assert all(card.private for card in (await save(mira)).cards)
    await mira.slash("survival totals", name="mira", verve=0, survival=2, injuries=1)
    assert "Now: verve 0/12 · survival 2/14 · 1 injury" in sim.cards[-1].text
    await mira.slash("survival rest", characters="Mira", length="day", mend="survival")
    assert "Mira recovered 12 verve and 3 survival" in sim.cards[-1].text
    await mira.slash("survival rest", characters="Mira")
    assert re.search(r"Health \d+ [≤>] 7 ", sim.cards[-1].text), "8, less an injury"

    was = await totals(mira)
    await save(mira, MIRA.replace("sword", "axe"))
    assert await totals(mira) == was and "set the totals" not in sim.cards[-1].text
    await save(mira, MIRA.replace("survival 14", "survival 14/14"))
    assert "Mira set the totals of Mira" in sim.cards[-1].text
    assert refused(await jax.slash("survival delete", name="Mira"), "no character")
    assert refused(await jax.slash("survival character", name="Mira"), "no character")
    await mira.slash("survival totals", name="Mira", verve=1)
    await mira.slash("survival delete", name="Mira")
    assert "Mira deleted Mira" in sim.cards[-1].text


async def test_rest_is_the_guides_and_falls_on_the_last_party_here(sim, mira, jax):
    role = sim.server.create_role("Guides")
    gm = sim.player("Guide", manager=True)
    await gm.slash("settings server", gm_role=role)
    await save(mira, "survival 3/9")
    await struggle(gm, mira, numbers="survival 5")
    assert refused(await gm.slash("survival rest"), "still in a struggle")
    await gm.slash("conflict cancel")
    assert refused(await jax.slash("survival rest"), "not yours")
    assert refused(await jax.slash("survival totals", name="Mira", survival=1), "not yours")
    assert await gm.suggestions("survival rest", "characters", "m") == {"Mira": "Mira"}
    await gm.slash("survival rest", length="day")
    assert await totals(mira) == (0, 4, 0)


async def test_a_character_is_read_from_a_file(sim, mira):
    file = ("Old_Tam.txt", "STR: 12\r\nEnd: 15\r\nChess +3 (openings)\r\n".encode("utf-16"))
    answer = await mira.slash("survival character", file=file)
    assert "Old Tam · level 1\nsurvival 7/7" in answer.text and "Chess +3 (openings)" in answer.text


async def test_rules_shows_this_game_when_asked_or_when_it_is_played_here(sim, gm):
    assert "Draw it out" in (await gm.slash("rules", survival="switching")).text
    await gm.slash("contest start")
    assert "practically impossible −16" in (await gm.slash("rules")).text
    assert "heals one injury" in (await gm.tap("Damage")).text


async def test_privacy_shows_and_erases_a_character_and_all_that_they_wrote(sim, gm, mira, jax):
    await save(mira, "warrior, survival 30, Zweikampf +3 (Ringen), Nagel d6", "Brunhild")
    await save(jax)
    await gm.slash("survival start", numbers="survival 99")
    await mira.fill("Join", field="#1")
    await jax.fill("Join")
    await gm.tap("Begin")
    await mira.fill("Pool", points="1", purpose="Geheim")
    await mira.fill("Describe", text="Schleicht")
    await fight_on(sim, gm, mira, jax, until=lambda sim: True)
    hers = "Brunhild", "Zweikampf", "Ringen", "Nagel", "Geheim", "Schleicht"

    answer = await mira.slash("privacy")
    shown = (await answer.card.message.attachments[0].read()).decode()
    assert [word for word in hers if word not in shown] == []
    await mira.tap("Erase my data…")
    await mira.tap(mira.sees[-1].labels[0])
    kept = repr(await contents(sim.bot.database))
    assert [word for word in (*hers, str(mira.id)) if word in kept] == []
    await fight_on(sim, gm, jax, until=lambda sim: True)
    assert "Round 2 ·" in sim.cards[-1].text


async def test_a_contest_says_who_must_roll(sim, gm, mira, jax):
    await gm.slash("contest start", obstacle="iron bar")
    assert "The obstacle does not roll" in sim.cards[-1].text
    for player in mira, jax:
        await player.fill("Join", numbers="str 12, survival 9")
    await gm.tap("Begin")
    assert "Waiting for Mira or Jax to roll" in sim.cards[-1].text
