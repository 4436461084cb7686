"""Nobody is conscripted or trapped, through the real bot."""

from datetime import timedelta

import pytest

from tests.bot.games import refused, scripts, start

DAY = timedelta(days=1)


def channel(sim):
    return "\n".join(card.text for card in sim.cards)


def pinged(sim):
    return {user.id for user in sim.cards[-1].message.mentions}


async def panel(player):
    return (await player.tap("Manage")).card.labels


async def test_a_stranger_is_pinged_and_gets_no_dm_until_they_act(sim, gm, kira, jax):
    await start(gm, kira, strikes="9")
    await gm.slash("conflict replace", player=jax, member="Kira")
    assert jax.id in pinged(sim) and "Jax can play on from here" in sim.cards[-1].text
    await jax.slash("conflict status")
    assert not jax.dms and "Decline" in sim.cards[-1].labels

    await scripts((jax, "aaa"), (gm, "aaa"))
    assert "Decline" not in sim.cards[-1].labels
    for _ in range(3):
        await gm.tap("Roll")
    assert "Lock in" in jax.dms[-1].labels and "Decline" not in jax.dms[-1].labels


async def test_someone_who_has_used_feint_gets_a_dm_and_can_decline_there(sim, gm, kira, jax):
    await jax.slash("character create", name="Rook", stats="axe +4")
    await start(gm, kira)
    await gm.slash("conflict handover", gm=jax)
    assert refused(await kira.tap("Decline"), "someone who was given a place")
    await jax.tap("Decline", on=jax.dms[-1])
    assert "Jax declined" in channel(sim) and "Gamemaster is the GM again" in channel(sim)
    await scripts((gm, "aaa"), (kira, "aaa"))
    assert refused(await jax.tap("Roll"), "Only the GM")


async def test_being_conscripted_twice_does_not_make_someone_a_user(gm, kira, jax):
    for _ in range(2):
        await start(gm, kira)
        await gm.slash("conflict replace", player=jax, modifier="3")
        await scripts((gm, "aaa"), (kira, "aaa"))
        await gm.slash("conflict cancel")
    await start(gm, kira)
    await gm.slash("conflict handover", gm=jax)
    assert not jax.dms


@pytest.mark.parametrize(
    ("command", "options"),
    [("handover", {}), ("replace", {"member": "Kira"}), ("replace", {"modifier": "3"})],
)
async def test_a_place_counts_only_once_it_is_taken(gm, kira, jax, monkeypatch, command, options):
    monkeypatch.setattr("engine.limits.OPEN_FOR_A_PERSON", 1)
    await gm.slash("conflict start", modifier="5")
    await kira.fill("Join", modifier="4")
    whom = {"gm" if command == "handover" else "player": jax}
    await gm.slash(f"conflict {command}", **whom, **options)
    await jax.slash_in_dm("duel challenge", modifier="3")
    await jax.tap("Withdraw")

    await (jax.tap("Begin") if command == "handover" else jax.manage("Leave"))
    if command != "handover":
        await jax.fill("Join", modifier="3")
    assert "which is the limit" in (await jax.slash_in_dm("duel challenge", modifier="3")).text


async def test_a_player_leaves_once_the_gm_and_lead_have_been_silent(sim, gm, kira, jax):
    await start(gm, kira, jax)
    await sim.wait(6 * DAY)
    await scripts((kira, "aa"))
    await sim.wait(6 * DAY)
    assert "Leave" not in await panel(jax) and "Leave" in await panel(kira)
    await sim.wait(DAY)
    assert "Leave" in await panel(jax)
    await jax.tap("Leave")
    await jax.tap("Yes, leave")
    assert "Jax left" in channel(sim)
    assert "None are open" in (await jax.slash("conflict list")).text


async def test_whoever_leaves_a_struggle_takes_their_character(sim, gm, kira, jax):
    await gm.slash("survival start", numbers="survival 50")
    for player in kira, jax:
        await player.fill("Join", name=player.user.name, numbers="survival 3/9")
    await gm.tap("Begin")
    assert refused(await gm.slash("survival rest", characters="Jax"), "still in a struggle")
    await sim.wait(7 * DAY)
    await jax.tap("Manage")
    await jax.tap("Leave")
    await jax.tap("Yes, leave")
    await gm.slash("survival rest", characters="Jax", length="day")
    assert "Jax recovered" in sim.cards[-1].text
    assert refused(await gm.slash("survival rest", characters="Kira"), "still in a struggle")


async def test_a_lobby_warns_its_host_who_can_keep_it_open(sim, gm, kira):
    await gm.slash("conflict start", modifier="5")
    await sim.wait(6 * DAY)
    assert pinged(sim) == {gm.id} and "about to lapse" in sim.cards[-1].text
    assert refused(await kira.tap("Keep it open"), "Only the GM")
    await gm.tap("Keep it open")
    await sim.wait(5 * DAY)
    assert "Join" in sim.cards[-1].labels and "Keep it open" not in sim.cards[-1].labels
    await sim.wait(DAY)
    assert channel(sim).count("about to lapse") == 1 and "Keep it open" in sim.cards[-1].labels
    await sim.wait(DAY)
    assert "about to lapse" not in channel(sim) and "has lapsed" in sim.cards[-1].text
