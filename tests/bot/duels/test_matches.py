"""Even terms, referees, matches and records, through the real bot."""

from datetime import timedelta

from bot.demo.player import shown_in
from tests.bot.games import refused, scripts, start_duel


async def even_duel(challenger, opponent, **options):
    await challenger.slash("duel challenge", opponent=opponent, even=True, **options)
    assert not (await opponent.tap("Accept")).fields


async def lose(loser):
    await loser.slash("conflict concede")
    await loser.manage("Finalise")


def last_card(player):
    return [card for card in shown_in(player.channel) if not card.private][-1]


async def test_a_best_of_three_with_a_draw(sim, kira, jax):
    await even_duel(kira, jax, modifier="1", best_of=3, ruleset="contested")

    async def duel(hers, his):
        await scripts((kira, hers), (jax, his))
        await sim.wait(timedelta(seconds=10))
        return last_card(kira)

    first = await duel("aaa", "fff")
    assert "it is 1–0 to Kira" in first.text
    assert "Rematch" not in first.labels
    await jax.tap("Next duel")
    assert "A drawn duel does not count" in (await duel("aaa", "aaa")).text
    await kira.tap("Next duel")
    assert "Duel 3: it is 1–0 to Kira" in last_card(kira).text
    last = await duel("aaa", "fff")
    assert "Kira won the match, 2–0" in last.text
    assert "Next duel" not in last.labels

    assert "2 won, 1 drawn, 0 lost" in (await jax.slash("duel record", player=kira)).text
    await jax.manage("Finalise")
    table = (await jax.slash("duel record")).text
    assert "1. Kira · 2 won, 1 drawn, 0 lost\n2. Jax · 0 won, 1 drawn, 2 lost" in table
    assert f"/{kira.channel.id}/{last.message.id})" in table


async def test_a_match_is_set_up_and_walked_away_from_by_taps(kira, jax):
    await kira.slash("feint")
    await kira.tap("Duel")
    await kira.submit(await kira.choose("Challenge someone", jax), modifier="3", best_of="5")
    await kira.manage("Options")
    await kira.fill("Duel terms", even="even")
    assert "Even terms" in last_card(kira).text
    assert "Best of 5" in last_card(kira).text
    await jax.tap("Accept")
    await jax.slash("conflict concede")
    await jax.tap("Next duel")
    assert "You forfeit the match" in (await kira.tap("Walk away")).text
    await kira.tap("Yes, walk away")
    assert "Jax won the match, by forfeit" in last_card(kira).text


async def test_the_first_picker_of_an_uneven_duel_shows_the_numbers_the_odds_and_a_way_out(
    kira, jax
):
    await kira.slash("duel challenge", modifier="4")
    await jax.fill("Accept", modifier="9", gear="plot armour +20")
    hers, his = kira.dms[-1].text, jax.dms[-1].text
    assert "Kira ●●●● 4/4 · 🎲 +4" in hers
    assert "9/9 · 🎲 +9 · 🎒 plot armour +20" in hers
    assert "you win 0% and lose 100%" in hers
    assert "you win 100% and lose 0%" in his
    assert "nobody loses" in (await kira.tap("Walk away")).text
    await kira.tap("Yes, walk away")
    await kira.manage("Finalise")
    assert "no duels yet" in (await kira.slash("duel record", player=kira)).text


async def test_an_even_duel_by_code_asks_for_no_numbers(kira, jax):
    issued = await kira.slash_in_dm("duel challenge", even=True)
    code = issued.text.partition("code:")[2].strip("`")
    assert "even terms" in (await jax.slash_in_dm("duel join", code=code, modifier="9")).text
    assert "You are in" in (await jax.slash_in_dm("duel join", code=code)).text
    assert "Kira ●●●● 4/4 · 🎲 +4" in jax.dms[-2].text + jax.dms[-1].text


async def test_a_server_caps_its_duels_and_lifts_the_caps(sim, kira, jax):
    owner = sim.player("Owner", manager=True)
    assert refused(await owner.slash("settings server", duel_strikes="0"), "cap on strikes")
    shown = await owner.slash("settings server", duel_modifier="+5", duel_gear="0")
    assert "modifier +5 and gear +0" in shown.text
    await kira.slash("duel challenge", modifier="4")
    assert "At most: modifier +5" in last_card(kira).text
    assert refused(await jax.fill("Accept", modifier="19"), "modifiers are at most +5")
    await owner.slash("settings server", duel_modifier="none")
    assert "issued" in (await jax.slash("duel challenge", modifier="19")).text


async def test_a_challenge_opens_in_a_thread_and_a_repeat_points_to_it(sim, kira, jax, mira):
    first = await kira.slash("duel challenge", opponent=jax, modifier="4", thread=True)
    again = await kira.slash("duel challenge", opponent=jax, modifier="4", thread=True)
    (thread,) = kira.channel.threads
    assert "already open" in again.text
    assert f"<#{thread.id}>" in first.text
    assert f"<#{thread.id}>" in again.text
    for opponent, answer in ({}, "issued"), ({"opponent": mira}, "issued"), ({}, "already open"):
        assert answer in (await kira.slash("duel challenge", **opponent)).text
    assert refused(await mira.slash("duel challenge", where="dm", thread=True), "no thread")


async def test_records_keep_duels_in_dms_and_uneven_ones_where_they_belong(kira, jax, mira):
    await even_duel(kira, jax, where="dm")
    await lose(jax)
    await start_duel(kira, mira, "5", "4")
    await lose(kira)
    assert "No even duel" in (await kira.slash("duel record")).text
    assert "0 won, 0 drawn, 1 lost" in (await mira.slash("duel record", player=kira)).text
    assert "no duels yet" in (await mira.slash("duel record", player=kira, against=jax)).text
    own = await kira.slash("duel record", against=jax)
    assert own.card.private
    assert "1 won, 0 drawn, 1 lost" in own.text
    assert "Against Jax: 1 won, 0 drawn, 0 lost" in own.text
    assert "Kira beat Jax (conceded)" in own.text
    assert refused(await kira.slash("duel record", against=kira), "two different people")

    await mira.slash("feint")
    await mira.tap("Duel")
    await mira.tap("Records")
    await mira.tap("My record")
    assert "Mira beat Kira" in (await mira.choose("Head to head with", kira)).text


async def test_a_referee_undoes_and_awards_from_manage(sim, kira, jax):
    role = sim.server.create_role("Referees")
    await sim.player("Owner", manager=True).slash("settings server", referee_role=role)
    referee = sim.player("Zed", roles=[role])
    await even_duel(kira, jax)
    assert "Award the duel to" not in (await kira.tap("Manage")).card.labels
    await jax.slash("conflict concede")
    await referee.tap("Manage")
    await referee.tap("Undo")
    panel = (await referee.tap("Manage")).card
    assert {"Change numbers", "Award the duel to"} <= {*panel.labels}
    assert not {"Concede", "Pause", "Walk away"} & {*panel.labels}
    await referee.choose("Award the duel to", "Jax")
    assert "Zed, as referee, awarded the duel to Jax" in last_card(kira).text


async def test_after_three_draws_one_roll_decides_in_dms_too(sim, kira, jax):
    await even_duel(kira, jax, modifier="1", best_of=3, ruleset="contested", where="dm")
    for _ in range(3):
        await scripts((kira, "aaa"), (jax, "aaa"))
        await sim.wait(timedelta(seconds=10))
        await jax.tap("Next duel")
    assert "After 3 draws running, one roll decides" in kira.dms[-1].text
    assert "Draw it out" not in kira.dms[-1].labels
    await kira.tap("Roll")
    await jax.tap("Roll")
    assert "it is 1–0 to" in kira.dms[-1].text


async def test_a_clean_win_with_nothing_at_stake_says_nothing_of_compromise(sim, kira, jax):
    await start_duel(kira, jax)
    await jax.slash("conflict concede")
    assert "Kira won" in sim.cards[-1].text and "compromise" not in sim.cards[-1].text
