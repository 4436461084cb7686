"""Dice pools, through the real bot."""

import re
from datetime import timedelta
from functools import partial

from tests.bot.games import begin, cards, export, refused, roll, scripts, start
from tests.playing import verify

CHOICES = "Open sixes", "Reroll one", "Position and impede"


async def play_on(sim, gm, party):
    """Takes the first choice at each step of a round, until it waits for scripts or has ended."""
    for _ in range(12):
        card = sim.cards[-1]
        if {"Roll", "Continue"} & {*card.labels}:
            await roll(gm)
        elif choices := [label for label in CHOICES if label in card.labels]:
            waiting = re.search(r"Waiting for (\w+)", card.text)[1]
            chooser = next(each for each in (gm, *party) if each.user.name == waiting)
            await chooser.tap(choices[0], on=card)
        else:
            return
    raise AssertionError(f"Play is stuck at: {card.text}")


async def test_three_mice_against_a_snake(sim, gm, kira, jax, mira):
    await gm.slash("conflict start", opposition="Snake", modifier="6", ruleset="pools")
    form = await kira.tap("Join")
    assert form.result.modal["components"][0]["label"] == "Dice"
    await kira.submit(form, modifier="5, maneuver 9, health 6")
    await jax.fill("Join", modifier="4d6", gear="axe +1s attack, -1 defend, feint")
    await mira.fill("Join", modifier="4 dice")
    await gm.submit(await gm.manage("Points"), fate="1")
    assert "Snake 6 dice · disposition is rolled at Begin" in sim.cards[-1].text
    await begin(gm)
    rolled = re.search(r"Kira rolled for disposition: base 6 \+ (\d) succ", sim.cards[-1].text)
    assert f"Kira’s side · {6 + int(rolled[1])} disposition" in sim.cards[-1].text

    await scripts((gm, "mdf"), (kira, "m"), (jax, "a"), (mira, "a"))
    assert "Kira 11 dice (9 +2 from Jax and Mira)" in sim.cards[-1].text
    await play_on(sim, gm, (kira, jax, mira))
    for _ in range(3):
        if "Rematch" in sim.cards[-1].labels:
            break
        await scripts((gm, "fff"), (kira, "a"), (jax, "a"), (mira, "a"))
        await play_on(sim, gm, (kira, jax, mira))
    await gm.manage("Finalise")

    transcript, record = await export(gm)
    for told in "gained position", "+1 position", "+1s axe", "from Mira and Kira", "spent fate":
        assert told in transcript.replace("\\", ""), told
    assert not any(re.search(r"strike|modifier|d20|advantage", card.text) for card in sim.cards)
    assert record["ending"]["winner"] == 1
    assert verify(record) == sum(len(line["dice"]) for line in record["history"])


async def test_help_is_struck_out_and_a_test_made_versus_in_the_forms(sim, gm, kira, jax, mira):
    await start(gm, kira, jax, mira, modifier="15", ruleset="pools", strikes="20")
    await scripts((gm, "aaa"), (kira, "a"), (jax, "a"), (mira, "a"))
    assert "Help" not in sim.cards[-1].labels
    await kira.fill("Describe", intent="Not you, Jax", lenders="4", number="Hunter 5d6")
    assert "Kira 5 dice (4 +1 from Mira)" in sim.cards[-1].text
    assert "Hunter 5 dice" in sim.cards[-1].text
    assert refused(await gm.fill("Adjust", modifier1="31"), "from 0 to 30")
    await gm.fill("Adjust", modifier1="5", counts="1 lender 3,versus")
    assert "It is now a versus test" in sim.cards[-1].text
    await roll(gm)
    result = next(card for card in reversed(sim.cards) if "Exchange 1.1" in card.text)
    assert "(5 Hunter +1 from Jax)" in result.text
    markdown = result.markdown.replace("\xa0", " ")
    total, successes, failures = re.search(
        r"Vexa · Attack \*\*(\d+) successes\*\* · 🎲 \*\*([456 ]+)\*\* ~~([123 ]+)~~", markdown
    ).groups()
    assert (len(successes.split()), len(failures.split())) == (int(total), 15 - int(total))
    assert result.text.count(" lost ") == 1


async def test_a_hidden_foe_shows_only_its_successes(sim, gm, kira):
    await start(gm, kira, modifier="17, base 23", ruleset="pools", hidden=True)
    await scripts((gm, "ddd"), (kira, "ddd"))
    await roll(gm)
    seen = "\n".join(card.text for card in kira.sees)
    assert re.search(r"Vexa · Defend \d+ successes\n", seen)
    assert not re.search(r"17 dice|base 23|Vexa rolled", seen)
    assert "Vexa rolled for disposition: base 23" in (await gm.tap("Manage")).text
    began = next(e for e in (await export(kira))[1]["history"] if e["event"]["kind"] == "began")
    assert (began["event"]["rolls"][0], began["dice"]) == (None, [])


async def test_a_saved_d20_sheet_is_not_offered(sim, gm, kira):
    await kira.slash("character create", name="Kira", stats="stealth +7")
    await gm.slash("npc create", name="Vexa", stats="sabre +9", gear="sabre +1")
    await gm.slash("conflict start", opposition="Vexa", modifier="3", ruleset="pools")
    assert "modifier" in (await kira.tap("Join")).fields
    assert "Vexa 3 dice ·" in sim.cards[-1].text and "sabre" not in sim.cards[-1].text


async def test_an_even_duel_counts_in_the_standings(sim, kira, jax):
    await kira.slash(
        "duel challenge", opponent=jax, modifier="9, base 1", even=True, ruleset="pools"
    )
    await jax.tap("Accept")
    assert "Both rolled for disposition" in sim.cards[-1].text
    await jax.slash("conflict concede")
    await jax.manage("Finalise")
    assert "1. Kira · 1 won" in (await jax.slash("duel record")).text


async def test_a_best_of_three_rolls_disposition_for_each_duel(sim, kira, jax):
    await kira.slash(
        "duel challenge", opponent=jax, modifier="12", even=True, ruleset="pools", best_of=3
    )
    await jax.tap("Accept")
    for hers, his, score in (
        ("aaa", "fff", "it is 1–0 to Kira"),
        ("fff", "aaa", "1–1"),
        ("aaa", "fff", "Kira won the match, 2–1"),
    ):
        assert "Both rolled for disposition" in cards(kira.channel)[-1].text
        while "Review" not in cards(kira.channel)[-1].labels:
            await scripts((kira, hers), (jax, his))
            await sim.wait(timedelta(seconds=10))
        closing = cards(kira.channel)[-1]
        assert score in closing.text
        assert "Chart of disposition" in closing.message.attachments[0].description
        if "Next duel" in closing.labels:
            await jax.tap("Next duel")
    assert not any(re.search(r"strike|modifier", card.text) for card in sim.cards)
    assert "2 won, 0 drawn, 1 lost" in (await jax.slash("duel record", player=kira)).text


async def test_a_servers_caps_are_told_in_dice_and_disposition(sim, kira):
    owner = sim.player("Owner", manager=True)
    caps = await owner.slash(
        "settings server", ruleset="pools", duel_modifier="5", duel_strikes="8"
    )
    assert "dice 5 and 8 disposition" in caps.text
    assert refused(await kira.slash("duel challenge", modifier="6"), "dice are at most 5")
    assert refused(await kira.slash("duel challenge", modifier="5", strikes="9"), "8 disposition")


async def test_a_cup_plays_its_duels_with_pools(sim, gm, kira, jax):
    await gm.slash("tournament start", ruleset="pools")
    assert "everyone has 4 dice" in sim.cards[-1].text
    players = {each.user.name: each for each in (gm, kira, jax)}
    for player in players.values():
        await player.tap("Join")
    await gm.tap("Begin")
    (thread,) = gm.channel.threads
    first, second = (player for name, player in players.items() if name in thread.name)
    first.channel = second.channel = thread
    await scripts((first, "aaa"), (second, "fff"))
    await sim.wait(timedelta(seconds=10))
    assert any(re.search(r"lost \d disposition", card.text) for card in cards(thread))


async def test_the_shipped_encounter_carries_lost_disposition_into_the_next_scene(sim, gm, kira):
    await gm.slash("encounter run", encounter="_gander")
    await kira.fill("Join", modifier="4, base 20")
    await begin(gm)
    await gm.slash("conflict set", strikes="/10")
    await kira.slash("conflict concede")
    full = int(re.search(r"10/(\d+)", "".join(card.text for card in sim.cards))[1])
    await gm.tap("Next scene")
    await gm.tap("Lost disposition: restored")
    await gm.tap("Same foes")
    await begin(gm)
    rolled = int(re.search(r"base 20 \+ (\d) success", sim.cards[-1].text)[1])
    assert f"{20 + rolled - (full - 10)} disposition" in sim.cards[-1].text


async def test_the_challenge_form_asks_for_dice_where_pools_are_the_default(sim, kira):
    await sim.player("Admin", manager=True).slash("settings server", ruleset="pools")
    await kira.slash("feint")
    await kira.tap("Duel")
    form = await kira.tap("Anyone")
    assert "Your dice" in str(form.result.modal) and "modifier," not in str(form.result.modal)


async def test_a_refusal_of_a_number_says_disposition(gm, kira):
    await gm.slash("conflict start", ruleset="pools", opposition="Vexa", modifier="4")
    assert "Disposition must be from 1" in (await gm.slash("conflict set", strikes="0")).text
    await kira.fill("Join", modifier="4")
    await begin(gm)
    assert "Disposition must be a number" in (await gm.slash("conflict set", strikes="x")).text


async def test_no_card_holds_out_a_target_that_the_dice_cannot_reach(sim, gm, kira):
    await start(gm, kira, modifier="4", theirs="2", strikes="9", ruleset="pools")
    await gm.slash("conflict set", strikes="5/5")
    await scripts((gm, "dmd"), (kira, "dmd"))
    assert "Vexa rolls past 3" in sim.cards[-1].text and "Kira rolls" not in sim.cards[-1].text
    await roll(gm)
    card = sim.cards[-1].text
    assert not re.search("Kira · Defend.*needed", card)
    assert "Kira rolls will go toward the upper hand." in card
    assert "Vexa rolls will go toward the upper hand or a disarm." in card
    await gm.submit(await gm.manage("Points"), fate="1")
    assert "Kira rolls will go toward the upper hand or a disarm." in sim.cards[-1].text


async def test_a_contest_that_is_drawn_out_shows_the_rolls_for_disposition(sim, gm, kira):
    await gm.slash("contest d20", opposition="Vexa", modifier="5", ruleset="pools")
    await kira.fill("Join", modifier="4")
    await begin(gm)
    await kira.tap("Draw it out")
    assert sim.cards[-1].text.count("rolled for disposition") == 2
    await gm.slash("conflict set", member="Kira", modifier="9")
    assert "Kira rolled for disposition: base 4" in (await export(gm))[0]


async def test_a_foe_who_follows_the_party_has_a_plain_base(sim, gm, kira):
    start_with = partial(gm.slash, "conflict start", opposition="Vexa", ruleset="pools")
    assert refused(await start_with(modifier="party +1, base party"), "party +1, base 4")
    await start_with(modifier="party +1, base 4")
    await kira.fill("Join", modifier="5")
    assert "6 dice (base 4)" in sim.cards[-1].text
    assert (await gm.tap("Set up")).fields["modifier"]["value"] == "party +1, base 4"


async def test_a_point_is_offered_where_it_could_overtake_a_hidden_foes_gear(sim, gm, kira):
    terms = {"ruleset": "pools", "gear": "axe +2s attack", "strikes": "9/1", "hidden": True}
    await start(gm, kira, modifier="7", theirs="7", **terms)
    await gm.submit(await gm.manage("Points"), persona="1")
    await scripts((gm, "aaa"), (kira, "ddd"))
    await gm.fill("Adjust", modifier1="6")
    await roll(gm)
    assert "7 successes" in sim.cards[-1].text and "Reroll failures" in sim.cards[-1].labels


async def test_a_point_on_a_roll_that_never_counted_goes_into_the_next_scene(sim, gm, kira):
    await start(gm, kira, modifier="12", theirs="9", ruleset="pools", length="long")
    await gm.submit(await gm.manage("Points"), fate="2", persona="1")
    await scripts((gm, "aaa"), (kira, "ddd"))
    await roll(gm)
    await kira.tap("Reroll one")
    assert "Keep" in sim.cards[-1].labels
    await kira.slash("conflict concede")
    assert "2 fate points" in (await gm.tap("Next scene")).text


async def test_a_roll_for_disposition_names_what_was_lost_earlier(sim, gm, kira):
    await start(gm, kira, ruleset="pools", modifier="5", strikes="6/")
    await gm.slash("conflict set", strikes="/1")
    await gm.slash("conflict concede")
    for label in "Next scene", "Lost disposition: restored", "Same foes":
        await gm.tap(label)
    await begin(gm)
    assert re.search(r"Kira rolled for disposition: .*, less \d lost earlier", sim.cards[-1].text)
