"""Five buttons at most: `conftest.py` checks the number, and these check where the rest go."""

from tests.bot.games import scripts, start


async def test_the_lobby_and_the_closing_card_keep_only_the_next_taps(sim, gm, kira):
    await gm.slash("conflict start", modifier="4")
    await kira.fill("Join", modifier="4")
    assert sim.cards[-1].labels == ["Join", "Set up", "Begin", "Manage"]
    await gm.tap("Begin")
    await kira.slash("conflict concede")
    assert sim.cards[-1].labels == ["Next scene", "Rematch", "Manage"]
    assert "goal" not in sim.cards[-1].text


async def test_a_crowded_out_button_is_named_and_works_from_manage(sim, gm, kira, jax):
    await start(gm, kira)
    await scripts((gm, "aaa"), (kira, "aaa"))
    await jax.submit(await jax.manage("Join late"), modifier="3")
    assert sim.cards[-1].labels == ["Roll", "Describe", "Manage", "GM: Let them in", "Refuse"]
    assert "Under Manage: Adjust." in sim.cards[-1].text
    assert "modifier0" in (await gm.manage("Adjust")).fields
