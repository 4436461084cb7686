import pytest

from tests.bot.games import begin


async def play_out(player, last_card, in_dm=False):
    for _ in range(30):
        if "Rematch" in last_card().labels:
            return
        await (player.slash_in_dm if in_dm else player.slash)("script", actions="aaf")
    pytest.fail("It never ended.")


async def test_a_practice_duel_needs_no_options_and_can_be_played_again(sim, kira):
    await kira.slash("duel practice")
    assert "The cunning computer" in sim.cards[0].text
    await play_out(kira, lambda: sim.cards[-1])
    await kira.tap("Rematch")
    assert "Round 1: choose your actions" in sim.cards[-1].text


async def test_a_practice_duel_in_dms_outlasts_a_restart(sim, kira):
    await kira.slash_in_dm(
        "duel practice", modifier="2", style="reckless", opponent_modifier="1", options="no cap"
    )
    assert any("(no cap)" in card.text and "reckless computer" in card.text for card in kira.dms)
    await sim.restart()
    await play_out(kira, lambda: [c for c in kira.dms if not c.private][-1], in_dm=True)
    assert sim.cards == []


async def test_a_gm_hands_their_side_to_the_computer_and_takes_it_back(sim, gm, kira):
    await gm.slash("conflict start", modifier="4", strikes="9", pace="quick", computer="tricky")
    assert "scripted by the computer" in sim.cards[-1].text
    await kira.fill("Join", modifier="4")
    await begin(gm)
    assert gm.dms == []
    await kira.slash("script", actions="ddd")
    assert "Round 2" in sim.cards[-1].text

    await gm.slash("conflict set", computer="off")
    await kira.slash("script", actions="ddd")
    assert "Waiting for Gamemaster" in sim.cards[-1].text
    assert "Lock in" in (await gm.tap("Choose here")).card.labels
    await gm.slash("conflict set", computer="cunning")
    assert "Round 3" in sim.cards[-1].text


async def test_the_computer_scripts_only_a_gms_own_side(gm, kira):
    assert "own side" in (await gm.slash("conflict start", mode="teams", computer="random")).text
    await kira.slash("duel practice")
    assert "own side" in (await kira.slash("conflict set", computer="random")).text
