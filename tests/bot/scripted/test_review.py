from tests.bot.games import refused, roll, scripts, start


async def test_whoever_asks_is_told_in_private_why_it_went_as_it_did(sim, gm, kira, jax):
    await start(gm, kira, modifier="+3", theirs="3")
    await scripts((gm, "fff"), (kira, "mmm"))
    for _ in range(3):
        await roll(gm)
    closing = sim.cards[-1]
    answer = await kira.tap("Review", on=closing)
    assert answer.card.private
    assert "Vexa began with a chance of 50%" in answer.text
    assert "No script by Vexa was a real mistake" in answer.text
    assert "In round 1, Kira gave up" in answer.text
    assert "with Maneuver–Maneuver–Maneuver" in answer.text
    (chart,) = answer.card.message.attachments
    assert "At the start: 50%. After round 1: 100%" in chart.description

    await gm.manage("Finalise")
    assert (await jax.tap("Review")).text == answer.text


async def test_a_concession_is_a_ruling_and_the_secret_actions_stay_secret(sim, gm, kira):
    await start(gm, kira, modifier="+3", theirs="3")
    await scripts((gm, "aff"), (kira, "amm"))
    await kira.slash("conflict concede")
    closing = sim.cards[-1]
    text = (await gm.tap("Review", on=closing)).text
    assert "Rulings (changes, help, other choices or a concession): 50% to Vexa" in text
    assert "Maneuver" not in text

    private_copy = (await gm.slash("conflict status")).card
    await gm.slash("conflict undo")
    assert refused(await gm.tap("Review", on=private_copy), "once it ends")


async def test_with_no_action_revealed_it_is_not_offered(sim, gm, kira):
    await start(gm, kira)
    await kira.slash("conflict concede")
    assert "Rematch" in sim.cards[-1].labels
    assert "Review" not in sim.cards[-1].labels
