"""The bridge between a d20 contest and a scripted conflict, through the real bot."""

import re

from tests.bot.games import begin, export, refused, scripts, start, start_duel
from tests.playing import verify


async def contest(gm, *players, **options):
    await gm.slash("contest d20", opposition="Vexa", modifier="+5", **options)
    for player in players:
        await player.fill("Join", modifier="3")
    await begin(gm)


def throws(sim):
    """Each side's die and total, in the last contest that was rolled."""
    card = next(card for card in reversed(sim.cards) if "won the contest" in card.text)
    found = re.findall(r"(\w+) (\d+) · 🎲 (\d+)", card.text)[-2:]
    return {name: (int(die), int(total)) for name, total, die in found}


async def test_one_opposed_roll_settles_it_and_undo_gives_no_second_chance(sim, gm, kira, jax):
    await contest(gm, kira, players_goal="Slip past")
    assert refused(await jax.tap("Roll"), "Only the GM or someone playing")
    await kira.tap("Roll")
    rolled = throws(sim)
    assert {name: total - die for name, (die, total) in rolled.items()} == {"Vexa": 5, "Kira": 3}
    assert f"{max(rolled, key=lambda name: rolled[name][1])} won." in sim.cards[-1].text
    assert "compromise" not in sim.cards[-1].text

    await gm.slash("conflict undo")
    assert "Draw it out" not in sim.cards[-1].labels
    await gm.fill("Adjust", modifier1="+6")
    await gm.tap("Roll")
    assert throws(sim)["Kira"] == (rolled["Kira"][0], rolled["Kira"][1] + 3)
    await gm.manage("Finalise")
    assert verify((await export(kira))[1]) >= 4


async def test_a_player_draws_it_out_once_and_may_then_ask_to_settle(sim, gm, kira):
    await contest(gm, kira, pace="quick")
    assert refused(await gm.tap("Draw it out"), "Only a player character")
    await kira.tap("Draw it out")
    assert "Round 1: choose your actions" in sim.cards[-1].text
    assert "5/5" in sim.cards[-1].text and "3/3" in sim.cards[-1].text
    await scripts((gm, "mmm"), (kira, "mmm"))

    assert refused(await gm.slash("conflict settle"), "Only a player character")
    assert "It needs Gamemaster to agree" in (await kira.slash("conflict settle")).text
    assert refused(await kira.tap("Agree"), "for Gamemaster to answer")
    await gm.tap("Agree")
    assert "🎲 Kira +3 +3 strikes" in sim.cards[-1].text
    assert "Draw it out" not in sim.cards[-1].labels
    await kira.tap("Roll")
    assert {n: total - die for n, (die, total) in throws(sim).items()} == {"Vexa": 10, "Kira": 6}
    assert "Rematch" in sim.cards[-1].labels


async def test_a_settling_that_is_refused_or_undone_leaves_the_scripts_as_they_were(sim, gm, kira):
    await start(gm, kira)
    await scripts((kira, "afm"))
    await kira.slash("conflict settle")
    await gm.tap("Refuse")
    await kira.slash("conflict settle")
    await gm.tap("Agree")
    await gm.slash("conflict undo")
    await scripts((gm, "ddd"))
    assert "Kira · Attack" in sim.cards[-1].text


async def test_a_duel_is_settled_only_if_both_agree_and_both_roll(sim, kira, jax):
    await start_duel(kira, jax)
    await kira.slash("conflict settle")
    await jax.tap("Agree")
    await kira.tap("Roll")
    assert "Waiting for Jax" in sim.cards[-1].text
    await jax.tap("Roll")
    assert {n: total - die for n, (die, total) in throws(sim).items()} == {"Kira": 10, "Jax": 8}


async def test_a_team_rolls_through_its_lead_and_any_member_may_draw_it_out(sim, gm, kira, jax):
    await contest(gm, kira, jax)
    assert refused(await jax.tap("Roll"), "rolls through its lead")
    await jax.tap("Draw it out")
    assert "Waiting for Gamemaster, Kira and Jax" in sim.cards[-1].text
