"""What shortens scripting: swaps, Script for me, and one form by post."""

import json
from datetime import timedelta

import pytest

from tests.bot.games import begin, cards, export, pick, refused, roll, scripts, start


async def test_teammates_swap_on_their_pickers(sim, gm, kira, jax, mira):
    await start(gm, kira, jax, mira, strikes="9")
    assert "Swap turns" not in gm.dms[-1].labels
    await jax.tap("Defend")
    asked = await jax.choose("Swap turns", "Mira to take action 2")
    assert "You asked to swap" in asked.text and "Swap turns" in kira.dms[-1].labels
    question = mira.dms[-1]
    assert "Jax would take action 3 and Mira would take action 2" in question.text
    agreed = await mira.tap("Agree to swap", on=question)
    assert "2️⃣ Mira: 🛡️ Defend" in agreed.text and "3️⃣ Jax: tap an action" in jax.dms[-1].text
    assert refused(await jax.tap("Lock in"), "Choose action 3 first")
    await pick(jax, "Feint")
    await mira.tap("Lock in")
    await scripts((kira, "a"), (gm, "aaa"))
    await roll(gm)
    assert "Mira · Defend" in sim.cards[-1].text


async def test_a_swap_can_be_turned_down_or_taken_back(gm, kira, jax):
    await start(gm, kira, jax)
    for player, label in (jax, "Keep my turn"), (kira, "Take it back"):
        await kira.choose("Swap turns", "Jax to take action 1")
        await player.tap(label)
        for each in kira, jax:
            assert "1️⃣ Kira" in each.dms[-1].text and "Swap turns" in each.dms[-1].labels


async def all_that_outsiders_get(simulating, swaps):
    async with simulating(lambda: ("c1", "seed")) as sim:
        gm, kira, jax, zed = (sim.player(name) for name in ("GM", "Kira", "Jax", "Zed"))
        await start(gm, kira, jax, strikes="2")
        if swaps:
            await kira.choose("Swap turns", "Kira to take action 2")
            await jax.tap("Agree to swap")
            await jax.choose("Swap turns", "Jax to take action 1")
        await scripts((kira, "aa"), (jax, "a"))
        answers = [(await gm.slash(name)).text for name in ("conflict status", "odds")]
        await scripts((gm, "ddd"))
        answers += (await zed.slash("odds")).text, await export(zed)
        seen = [(card.markdown, card.labels) for each in (gm, zed) for card in each.sees]
        return json.dumps([answers, seen])


async def test_what_others_are_sent_does_not_depend_on_an_unrevealed_swap(simulating):
    plain, swapped = [await all_that_outsiders_get(simulating, swaps) for swaps in (False, True)]
    assert plain == swapped and "Swaps are ignored" in plain


@pytest.mark.parametrize("ruleset", ["minimal-recovery", "pools"])
async def test_script_for_me_fills_the_round_in_secret_for_the_gm_to_change(sim, gm, kira, ruleset):
    await start(gm, kira, ruleset=ruleset)
    assert "Script for me" not in kira.dms[-1].labels
    public = [card.markdown for card in sim.cards]
    filled = await gm.tap("Script for me")
    assert "Style: cunning" in filled.text and "not chosen" not in filled.text
    assert "Style: reckless" in (await gm.tap("Script for me")).text
    assert [card.markdown for card in sim.cards] == public
    await gm.tap("Change 1")
    await pick(gm, "Maneuver")
    await scripts((kira, "aaa"))
    assert "Vexa · Maneuver" in sim.cards[-1].text


async def test_a_gm_swaps_npcs_at_once_on_a_picker_that_still_fits(gm, kira):
    await gm.slash("conflict start", opposition="Vexa", modifier="5")
    await gm.submit(await gm.manage("Add NPC"), name="Hound", modifier="2")
    await kira.fill("Join", modifier="5")
    await begin(gm)
    await gm.tap("Script for me")
    assert "1️⃣ Hound" in (await gm.choose("Swap turns", "Hound to take action 1")).text


async def follow_the_picker(player, **typed):
    """Picks for each empty slot, and fills in the form that Lock in opens."""
    while "tap an action below" in player.dms[-1].text:
        await player.tap("Attack", on=player.dms[-1])
    form = await player.tap("Lock in", on=player.dms[-1])
    words = {name: f"{player.user.name} lunges" for name in form.fields if name.isdigit()}
    await player.submit(form, **words | typed)


async def test_three_people_play_three_rounds_by_post_in_nine_waits(sim, gm, kira, jax):
    await gm.slash("conflict start", opposition="Vexa", modifier="5", strikes="12", deadline="12h")
    assert "Hours for each move" in sim.cards[-1].text
    await gm.tap("Play by post")
    assert "Hours for each move" not in sim.cards[-1].text
    for player in kira, jax:
        await player.fill("Join", modifier="5")
    await begin(gm)
    waits = 0
    while "Round 4" not in sim.cards[-1].text:
        await follow_the_picker(next(p for p in (gm, kira, jax) if "Lock in" in p.dms[-1].labels))
        waits += 1
    assert waits == 9
    results = [card.text for card in cards(gm.channel) if "Exchange " in card.text]
    assert len(results) == 9 and all("Gamemaster lunges" in text for text in results)


async def test_by_post_someone_may_ask_to_answer_the_reveal_and_another_need_not_describe(
    sim, gm, kira
):
    await start(gm, kira, pace="post", strikes="9")
    await follow_the_picker(kira, reveal="wait")
    again = await kira.tap("Describe")
    assert again.fields["0"]["value"] == "Kira lunges"
    assert [o["value"] for o in again.fields["reveal"]["options"] if o.get("default")] == ["wait"]
    await follow_the_picker(gm, **dict.fromkeys("012", ""))
    assert "Waiting for Kira to describe or pass" in sim.cards[-1].text
    await kira.fill("Describe", intent="I duck")
    assert "I duck" in sim.cards[-1].text and "Exchange 1.1" in sim.cards[-1].text


async def test_a_deadline_of_hours_that_is_set_in_play_suggests_playing_by_post(sim, gm, kira):
    await start(gm, kira)
    await gm.slash("conflict set", deadline="10m")
    assert "Play by post" not in sim.cards[-1].labels
    await gm.slash("conflict set", deadline="1 day")
    await gm.tap("Play by post")
    assert refused(await kira.tap("Lock in"), "Choose action 1 first")
    form = await pick(kira, "Attack", "Attack", "Attack")
    assert form.fields.keys() == {"0", "1", "2", "reveal"}


async def test_script_for_me_in_one_seat_keeps_the_swap_of_two_others(sim, gm, kira, jax, mira):
    await gm.slash("conflict start", mode="teams")
    zed = sim.player("Zed")
    for player, side in (kira, 1), (jax, 1), (mira, 1), (zed, 2):
        await player.fill(f"Join side {side}", modifier="4")
    await begin(gm)
    await kira.choose("Swap turns", "Jax to take action 1")
    await jax.tap("Agree to swap")
    await scripts((jax, "d"), (kira, "a"), (zed, "aaa"))
    await gm.slash("conflict replace", player=gm, member="Mira")
    for label in "Choose here", "Script for me", "Lock in":
        await gm.tap(label)
    assert "Jax · Defend" in sim.cards[-1].text


async def test_by_post_someone_who_missed_the_scripts_is_not_waited_for_that_round(sim, gm, kira):
    await start(gm, kira, pace="post", strikes="9", deadline="1 day", on_timeout="default")
    for label in "Choose here", "Feint", "Feint", "Feint":
        await gm.tap(label)
    await gm.fill("Lock in")
    await sim.wait(timedelta(days=1, minutes=1))
    assert any("Exchange 1.1" in card.text for card in sim.cards)
    assert "Round 2: choose" in sim.cards[-1].text
    await scripts((gm, "fff"), (kira, "aaa"))
    assert "Kira to describe or pass" in sim.cards[-1].text
