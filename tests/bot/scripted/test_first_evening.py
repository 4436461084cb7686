"""What a table that has read nothing meets, where one scene or card leads to the next."""

from datetime import timedelta

from tests.bot.games import begin, refused, roll, scripts, start, start_duel


async def win_a_scene(gm, kira, **options):
    await start(gm, kira, theirs="12", strikes="1/1", pace="quick", **options)
    await scripts((gm, "fff"), (kira, "aaa"))
    await gm.tap("Next scene")


async def test_a_mistyped_modifier_and_its_roll_are_mended_in_one_visit_to_manage(sim, gm, kira):
    await start(gm, kira, theirs="31", length="short")
    await scripts((gm, "aaa"), (kira, "aaa"))
    await roll(gm)
    assert "+31" in sim.cards[-1].text
    await gm.tap("Manage")
    answer = await gm.submit(await gm.choose("Change numbers", "Kira"), modifier="+3")
    await gm.tap("Undo", on=answer.card)
    await roll(gm)
    assert "Exchange 1.1" in sim.cards[-1].text and "+31" not in sim.cards[-1].text


async def test_a_modifier_does_not_become_dice_in_the_next_scene(sim, gm, kira):
    await win_a_scene(gm, kira)
    await gm.choose("One of your encounters", "The gander")
    assert "12 dice" not in sim.cards[-1].text and "Tap Join" in sim.cards[-1].text
    assert refused(await gm.tap("Begin"), "Tap Join to give Kira")
    await kira.fill("Join", modifier="4")
    await begin(gm)
    assert "begins" in sim.cards[-1].text and "Kira 4 dice" in sim.cards[-1].text


async def test_a_lobby_says_whose_points_were_for_other_dice(sim, gm, kira):
    await start(gm, kira)
    await gm.submit(await gm.manage("Points"), point="2")
    await kira.slash("conflict concede")
    await gm.tap("Next scene")
    await gm.choose("One of your encounters", "The gander")
    assert "Kira had points for other dice" in sim.cards[-1].text
    await gm.submit(await gm.manage("Points"), fate="1")
    assert "1 fate point for Kira" in sim.cards[-1].text and "other dice" not in sim.cards[-1].text


async def test_new_foes_are_not_told_in_the_words_of_the_last_scene(sim, gm, kira):
    await win_a_scene(gm, kira, kind="chase")
    await gm.tap("New foes")
    assert "Rules: Standard" in sim.cards[-1].text and "Chase" not in sim.cards[-1].text


async def test_a_hidden_foes_length_is_not_stated(sim, gm, kira):
    await start(gm, kira, length="short", hidden=True)
    assert "Rules: Standard" in sim.cards[-1].text and "Length" not in sim.cards[-1].text
    warning = "players can work out its starting strikes"
    assert warning in (await gm.tap("Manage")).text
    assert warning not in (await kira.tap("Manage")).text
    await gm.slash("conflict set", starting_strikes="5/")
    assert warning not in (await gm.tap("Manage")).text


async def test_a_duel_with_no_goals_owes_no_compromise(sim, kira, jax):
    await start_duel(kira, jax, strikes="2/2")
    await scripts((kira, "aaf"), (jax, "ffa"))
    closing = sim.cards[-1]
    assert "Kira won" in closing.text and "1/2" in closing.text
    assert "compromise" not in closing.text and "Propose terms" not in closing.labels


async def test_a_reminder_is_still_true_once_the_time_is_up(sim, gm, kira):
    await start(gm, kira, deadline="1 day")
    await sim.wait(timedelta(days=2))
    card = sim.cards[-1].text
    assert "A reminder" in card and "Overdue" in card and "nearly" not in card
