"""Nobody outside a side learns more than who is ready."""

import itertools
import json

from tests.bot.games import begin, export, pick, refused, roll, scripts, start


async def all_that_outsiders_get(simulating, actions, intent):
    async with simulating(lambda: ("c1", "seed")) as sim:
        gm, kira, zed = (sim.player(name) for name in ("GM", "Kira", "Zed"))
        admin = sim.player("Admin", manager=True)
        await start(gm, kira)
        await pick(kira, *actions)
        await kira.fill("Describe", **{"1": intent})
        answers = []
        for outsider, command in itertools.product(
            (gm, zed, admin), ("conflict status", "conflict list", "odds")
        ):
            answers.append((await outsider.slash(command)).text)
        answers += [(await gm.slash("conflict undo")).text, await export(gm)]
        answers.append((await zed.tap("Choose here")).text)
        await scripts((gm, "ddd"))
        answers.append(await export(zed))
        seen = [(card.markdown, card.labels) for each in (gm, zed, admin) for card in each.sees]
        return json.dumps([answers, seen])


async def test_what_others_are_sent_does_not_depend_on_unrevealed_picks(simulating):
    first = await all_that_outsiders_get(simulating, ("Attack", "Defend", "Feint"), "I hide")
    second = await all_that_outsiders_get(simulating, ("Attack", "Maneuver", "Attack"), "I run")
    assert first == second
    assert "Ready: Kira" in first and r"**Kira** \u00b7 Attack" in first


async def test_the_gm_cannot_join_or_fill_in_or_hand_over_to_a_player(sim, gm, kira):
    await gm.slash("conflict start", modifier="5")
    assert refused(await gm.tap("Join"), "nobody sits on both sides")
    await kira.fill("Join", modifier="4")
    await begin(gm)
    await kira.tap("Feint")
    assert refused(await gm.slash("conflict replace", player=gm, member="Kira"), "both sides")
    assert refused(await gm.slash("conflict handover", gm=kira), "both sides")
    await gm.slash("conflict force")
    assert "Feint made the default move for Kira" in sim.cards[-1].text
    assert (await gm.slash("conflict status")).text.count("not chosen yet") == 2


async def test_a_newcomer_sees_only_picks_made_after_they_sat_down(sim, gm, kira, jax, mira):
    await start(gm, kira, jax)
    await scripts((kira, "ff"))
    await gm.slash("conflict replace", player=mira, member="Jax")
    assert (await mira.tap("Choose here")).text.count("chosen before you sat down") == 2
    assert refused(await gm.slash("conflict handover", gm=jax), "may have seen the other side")
    await jax.slash("conflict status")
    assert "secret script" not in jax.sees[-1].text


async def test_erasing_oneself_is_no_way_to_cross_over(sim, gm, kira, jax, mira):
    await start(gm, kira, jax)
    await scripts((kira, "ff"))
    await jax.slash("privacy")
    await jax.tap("Erase my data…")
    await jax.tap("Erase everything")
    assert refused(await gm.slash("conflict handover", gm=jax), "has since erased their data")
    await gm.slash("conflict replace", player=mira, member="Someone")
    await scripts((mira, "a"), (gm, "ddd"))
    await roll(gm)
    assert refused(await gm.slash("conflict handover", gm=jax), "has since erased their data")
    await roll(gm)
    await gm.slash("conflict handover", gm=jax)
    assert refused(await roll(gm), "Only the GM")


async def test_after_a_handover_the_new_gm_has_control_and_the_old_one_none(sim, gm, kira, jax):
    await start(gm, kira)
    await scripts((gm, "adf"), (kira, "mmm"))
    await gm.slash("conflict handover", gm=jax)
    assert refused(await roll(gm), "Only the GM")
    assert refused(await jax.slash("conflict replace", player=gm, member="Kira"), "may have seen")
    await roll(jax)
    assert "Vexa · Defend" in sim.cards[-1].text


async def test_a_manager_takes_over_without_seeing_a_script(sim, gm, kira):
    admin = sim.player("Admin", manager=True)
    await start(gm, kira)
    await gm.tap("Maneuver")
    await scripts((kira, "fff"))
    await admin.slash("conflict handover")
    assert "Admin took over as GM" in sim.cards[-1].text
    assert "1️⃣ chosen before you sat down 👈\n2️⃣ not chosen yet" in admin.dms[-1].text
