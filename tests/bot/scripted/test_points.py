"""Points, from the GM's form to the result's card. The first roll of the test seed is 13 to 11."""

import random
from datetime import timedelta

from tests.bot.games import begin, cards, export, refused, roll, scripts, start
from tests.playing import verify


async def give_points(gm, **typed):
    return await gm.submit(await gm.manage("Points"), **typed)


async def test_a_point_is_spent_on_the_card_that_then_tells_the_result(sim, gm, kira):
    await gm.slash("conflict start", opposition="Vexa", modifier="4")
    await kira.fill("Join", modifier="4")
    assert refused(await give_points(gm, point="x"), "must be a number")
    await give_points(gm, point="2")
    assert "2 points for Kira" in sim.cards[-1].text
    await begin(gm)
    assert "2 points for Kira" in kira.dms[-1].text
    await scripts((gm, "aaa"), (kira, "aaa"))
    await roll(gm)
    asked, posted = sim.cards[-1], len(cards(gm.channel))
    assert asked.labels == ["Spend", "Keep", "Manage"]
    assert (
        "Vexa · Attack 17" in asked.text and "If it stands, Kira will lose a strike" in asked.text
    )
    await kira.tap("Spend")
    result = sim.cards[-1]
    assert (result.message.id, len(cards(gm.channel))) == (asked.message.id, posted)
    assert "Kira had 15, and spent a point" in result.text and "Exchange 1.1" in result.text
    assert "Kira had 15, and spent a point" in (await export(kira))[0]
    await give_points(gm, point="3")
    assert "set Kira to 3 points" in sim.cards[-1].text


async def test_an_undo_strikes_out_a_roll_that_was_waiting(sim, gm, kira):
    await start(gm, kira, modifier="4")
    await give_points(gm, point="1")
    await scripts((gm, "aaa"), (kira, "aaa"))
    await roll(gm)
    await gm.slash("conflict undo")
    undone, again = sim.cards[-2:]
    assert "no longer stands" in undone.text and "Kira · Attack 15" in undone.text
    assert not undone.labels and "Roll" in again.labels


async def test_only_the_gm_sees_the_dice_on_which_a_hidden_foe_may_spend(sim, gm, kira):
    await start(gm, kira, modifier="1", strikes="7/7", hidden=True)
    await give_points(gm, members="1", point="1")
    await scripts((gm, "aaa"), (kira, "aaa"))
    waiting = await roll(gm)
    assert waiting.card.private and "7/7" in waiting.text and "13+1" in waiting.text
    assert "Vexa · Attack 14" in sim.cards[-1].text and "13" not in sim.cards[-1].text
    assert "🎲" in (await gm.tap("Spend")).text


async def test_the_computer_spends_its_points_unasked(sim, gm, kira):
    await start(gm, kira, modifier="1", strikes="7/7", computer="reckless", pace="narrated")
    await give_points(gm, members="1", point="9")
    await scripts((kira, "ddd"))
    for _ in range(3):
        await roll(gm)
    assert any("Vexa had" in card.text for card in sim.cards)


async def test_a_contest_says_that_points_do_not_count_in_it(sim, gm, kira):
    await gm.slash("contest d20", modifier="4")
    await kira.fill("Join", modifier="4")
    await give_points(gm, point="1")
    await begin(gm)
    assert "Points cannot be spent on this roll" in sim.cards[-1].text


async def test_a_party_at_twelve_plays_a_shipped_encounter_with_a_swap_and_a_point(
    sim, gm, kira, jax, mira
):
    party = kira, jax, mira
    await gm.slash("encounter run", encounter="_boarding")
    for player in party:
        await player.fill("Join", modifier="+12")
    await give_points(gm, point="1")
    assert "word on the odds" not in (await gm.tap("Begin")).text
    await jax.choose("Swap turns", "Mira to take action 2")
    await mira.tap("Agree to swap")
    luck, rounds = random.Random(1), 0
    while "Rematch" not in (live := sim.cards[-1]).labels:
        if "Choose here" in live.labels:
            rounds += 1
            await scripts((gm, "".join(luck.choices("adf", k=3))))
            await scripts(*((player, luck.choice("adf")) for player in party))
        elif "Spend" in live.labels:
            asked = next(player for player in party if f"{player.user.name} may" in live.text)
            await asked.tap("Spend")
        else:
            await roll(gm)
    await gm.manage("Finalise")
    _, record = await export(gm)
    names = {member["seat"]: member["name"] for member in record["members"]}
    rolls = [line["event"] for line in record["history"] if line["event"]["kind"] == "resolved"]
    actors = [names[each["seats"][1]] for each in rolls]
    assert actors[:6] == ["Kira", "Mira", "Jax", "Kira", "Jax", "Mira"]
    assert any(each["exchange"]["spent"] for each in rolls)
    assert 2 <= rounds <= 4 and record["ending"]["how"] == "played"
    assert verify(record) == sum(len(line["dice"]) for line in record["history"]) > 0


async def test_persona_and_then_fate_are_spent_on_one_pool(sim, gm, kira):
    await start(gm, kira, theirs="15", modifier="5", ruleset="pools", strikes="30/9", hidden=True)
    await give_points(gm, members="1,2", fate="2", persona="1")
    await scripts((gm, "aaa"), (kira, "aaa"))
    await roll(gm)
    assert sim.cards[-1].labels == ["Reroll failures", "Reroll one", "Open sixes", "Keep", "Manage"]
    await kira.tap("Reroll failures")
    assert "2 fate points for Kira" in sim.cards[-1].text
    assert refused(await kira.tap("Reroll failures"), "needs the right point")
    await kira.tap("Open sixes")
    assert refused(await kira.tap("Keep"), "That is for Vexa to choose")
    await gm.tap("Keep")
    result = next(card.text for card in sim.cards if "Exchange 1.1" in card.text)
    assert "spent persona on the failures" in result and "spent fate on the sixes" in result
    await kira.slash("conflict concede")
    await gm.manage("Show the foe")
    await gm.tap("Yes, show the foe")
    assert verify((await export(kira))[1]) > 20


async def test_a_lone_maneuver_that_misses_its_disarm_can_be_rolled_again(sim, gm, kira):
    await start(gm, kira, theirs="5", strikes="9")
    await give_points(gm, point="1")
    await scripts((gm, "mmm"), (kira, "mmm"))
    await roll(gm)
    assert "Kira · Maneuver 16" in sim.cards[-1].text and "Spend" in sim.cards[-1].labels


async def test_what_would_stand_is_told_as_the_result_will_tell_it(sim, gm, kira):
    await start(gm, kira, modifier="9", theirs="9", strikes="5/1")
    await give_points(gm, point="1")
    await gm.slash("conflict set", strikes="3/")
    await scripts((gm, "fda"), (kira, "dma"))
    await roll(gm)
    await roll(gm)
    assert "If it stands, Vexa will win a strike back" in sim.cards[-1].text
    await kira.tap("Keep")
    await roll(gm)
    assert "Spend" in sim.cards[-1].labels and "will lose" not in sim.cards[-1].text


async def test_an_undo_strikes_out_the_roll_and_nothing_that_still_stands(sim, gm, kira, mira):
    await start(gm, kira, modifier="4")
    await give_points(gm, point="1")
    await scripts((gm, "aaa"), (kira, "aaa"))
    await roll(gm)
    await gm.slash("conflict handover", gm=mira)
    await kira.tap("Keep")
    await give_points(mira, point="3")
    await mira.slash("conflict undo")
    (undone,) = (card.markdown for card in sim.cards if "no longer stands" in card.text)
    struck = "".join(line for line in undone.splitlines() if line.startswith("~~"))
    assert "Attack" in struck and "Mira" not in struck
    assert "Mira** the GM" in undone


async def test_a_reminder_does_not_stay_on_a_quick_result(sim, gm, kira):
    await start(gm, kira, modifier="4", pace="quick", deadline="20m")
    await give_points(gm, point="1")
    await scripts((gm, "aaa"), (kira, "aaa"))
    await sim.wait(timedelta(minutes=16))
    assert "A reminder" in sim.cards[-1].text
    await kira.tap("Keep")
    assert not any("A reminder" in card.text for card in sim.cards)


async def test_points_is_refused_once_the_last_member_has_left(gm, kira):
    await gm.slash("conflict start")
    await kira.fill("Join", modifier="4")
    panel = (await gm.tap("Manage")).card
    await kira.manage("Leave")
    assert refused(await gm.tap("Points", on=panel), "Nobody has a seat")
