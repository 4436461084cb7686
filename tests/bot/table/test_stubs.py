"""A message that has served its turn becomes something worth keeping, or goes."""

from datetime import timedelta

from bot.table.cards import conflict
from tests.bot.games import begin, export, pick, roll, scripts, start
from tests.playing import GM, KIRA, against_gm


async def test_the_channel_keeps_the_line_up_and_one_card_for_each_exchange(sim, gm, kira):
    await start(gm, kira, strikes="9/9")
    await scripts((gm, "aaa"), (kira, "aaa"))
    for _ in range(3):
        await roll(gm)
    line_up, *results = sim.cards
    assert "begins" in line_up.text
    assert [f"Exchange 1.{n}" in card.text for n, card in enumerate(results, 1)] == [True] * 3
    assert "**Gamemaster** opened" in (await export(kira))[0]


async def test_a_spent_picker_keeps_its_script_out_of_the_notification(gm, kira):
    await start(gm, kira)
    await scripts((gm, "mmm"))
    await pick(kira, "Attack", "Defend", "Feint")
    (kept,) = kira.dms
    assert "Defend" not in kept.message.content and kept.labels == []
    assert "Attack, 🛡️ Defend, 🎭 Feint" in kept.text and "Maneuver" not in kept.text
    assert [card for card in gm.dms if not card.private] == []


async def test_a_spent_plan_says_how_its_round_went(gm, kira):
    await gm.slash("survival start", opposition="Ogre", numbers="survival 90, club d4")
    await kira.fill("Join", numbers="str 10, survival 90")
    await begin(gm)
    for player in kira, gm:
        await player.tap("Fight on", on=player.dms[-1])
    for player in kira, gm:
        assert "In round 1 you dealt" in player.dms[0].text and player.dms[0].labels == []


def test_word_of_ones_turn_says_nothing_that_goes_out_of_date():
    session = against_gm(deadline=timedelta(days=2))
    for player in GM, KIRA:
        session.script(player, "aaa")
    turn, deadline, link = filter(None, conflict.private(session.view(GM)).lines)
    assert turn == "👉 Your turn came at round 1, exchange 1."
    assert "Its deadline: <t:" in deadline and "Go to it" in link
