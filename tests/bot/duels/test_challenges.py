"""Who can be challenged, on what terms, and when the result counts."""

from datetime import timedelta

import pytest

from tests.bot.games import export, refused, scripts, start_duel


async def test_a_rematch_is_an_invitation_that_one_can_have_turned_off(sim, kira, jax):
    await start_duel(kira, jax)
    await jax.slash("settings me", invitations=False)
    await jax.slash("conflict concede")
    dms = len(jax.dms)
    assert refused(await kira.tap("Rematch"), "Jax does not take duel invitations")
    assert len(jax.dms) == dms and "Rematch" in sim.cards[-1].labels
    await jax.tap("Rematch")
    assert "Round 1" in sim.cards[-1].text


async def test_a_duel_counts_as_soon_as_it_ends_and_an_undo_takes_it_out(kira, jax):
    await start_duel(kira, jax, theirs="5")
    await jax.slash("conflict concede")
    for whose in {}, {"player": kira}:
        assert "1 won, 0 drawn, 0 lost" in (await kira.slash("duel record", **whose)).text
    await jax.slash("conflict undo")
    await kira.tap("Agree")
    assert "no duels yet" in (await kira.slash("duel record", player=kira)).text
    await kira.slash("conflict concede")
    await kira.manage("Finalise")
    assert "0 won, 0 drawn, 1 lost" in (await kira.slash("duel record", player=kira)).text


@pytest.mark.parametrize(("cap", "numbers"), [("none", "+4 · 4 strikes"), ("2", "+2 · 2 strikes")])
async def test_a_challenge_with_only_an_opponent_is_even_and_accepted_in_a_tap(
    sim, kira, jax, cap, numbers
):
    await sim.player("Admin", manager=True).slash("settings server", duel_modifier=cap)
    assert "Set up" not in (await kira.slash("duel challenge", opponent=jax)).text
    await jax.tap("Accept")
    assert "Round 1" in sim.cards[-1].text and sim.cards[-1].text.count(numbers) == 2


async def test_the_challenge_form_left_empty_is_an_even_duel(sim, kira, jax):
    await kira.slash("feint")
    await kira.tap("Duel")
    await kira.submit(await kira.choose("Challenge someone", jax))
    await jax.tap("Accept")
    assert "Round 1" in sim.cards[-1].text


async def test_feint_lists_a_match_between_its_duels_even_once_sealed(sim, kira, jax):
    await start_duel(kira, jax, best_of=3)
    await jax.slash("conflict concede")
    assert "Kira vs Jax · next duel" in (await kira.slash("feint")).text
    await sim.wait(timedelta(days=2))
    await jax.slash("feint")
    await jax.tap("Next duel", on=(await jax.choose("Open one of your conflicts", "Kira")).card)
    await jax.slash("conflict concede")
    assert "Nothing is waiting" in (await kira.slash("feint")).text


async def test_an_erased_winner_is_someone_on_the_card_and_in_the_transcript(sim, kira, jax):
    await start_duel(kira, jax)
    await scripts((kira, "ddd"), (jax, "ddd"))
    await jax.slash("conflict concede")
    await sim.bot.services.privacy.erase(kira.id)
    await sim.env.settle()
    transcript, _record = await export(jax)
    for text in sim.cards[-1].text, transcript.replace("*", ""):
        assert "Someone won" in text and "empty seat" not in text and "Kira" not in text
