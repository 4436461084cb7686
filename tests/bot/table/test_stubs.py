"""A message that has served its turn becomes something worth keeping, or goes."""

from datetime import timedelta

from bot.table.cards import conflict
from tests.bot.clients import use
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


async def test_a_reminder_goes_once_its_move_is_made(sim, gm, kira):
    await start(gm, kira, strikes="9/9", deadline="4h")
    await scripts((gm, "aaa"))
    await sim.wait(timedelta(hours=3, minutes=1))
    assert "A reminder for Kira" in sim.cards[-1].text
    await scripts((kira, "aaa"))
    line_up, reveal = sim.cards
    assert "begins" in line_up.text and "exchange 1 of 3" in reveal.text
    assert "A reminder for **Kira**" in (await export(kira))[0]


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


async def test_a_slow_tap_on_a_picker_that_has_been_deleted_is_still_answered(sim, gm, kira):
    await start(gm, kira)
    copy = kira.dms[-1]
    attack = copy.controls[copy.labels.index("Attack")].custom_id
    message = sim.env.backend.messages[copy.message.channel.id][copy.message.id]
    await kira.tap("Choose here")
    assert message.id not in [card.message.id for card in kira.dms]
    assert "1️⃣ ⚔️ Attack" in (await use(sim, kira, message, attack)).text


def test_a_result_between_quick_reveals_is_drawn_as_it_will_stay():
    session = against_gm(pace="quick", strikes="9/9")
    for player in GM, KIRA:
        session.script(player, "aaa")
    number = session.table.card
    entries = [entry for entry in session.history if entry.card == number]
    while_live = conflict.public_card(session.view(), number, entries)
    session.wait(seconds=3)
    assert conflict.public_card(session.view(), number, entries).footer == while_live.footer
