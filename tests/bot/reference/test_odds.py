import pytest


async def begin(gm, kira, mine="+4", theirs="+3", **options):
    await gm.slash("conflict start", opposition="Vexa", modifier=mine, **options)
    await kira.fill("Join", modifier=theirs)
    return await gm.tap("Begin")


async def test_the_odds_of_a_setup_come_privately_with_a_chart(kira):
    answer = await kira.slash("odds", modifier="+4", opponent_modifier="3", ruleset="rps")
    assert answer.card.private
    for fact in ("your side: 68.6%", "Draw: 9.8%", "2.5 rounds", "0.727", "Feint 33%"):
        assert fact in answer.text
    (chart,) = answer.card.message.attachments
    assert (await chart.read()).startswith(b"\x89PNG")
    assert "your side 68.6%" in chart.description


async def test_a_team_is_shown_in_turn_order_and_what_is_assumed_is_said(kira):
    answer = await kira.slash_in_dm(
        "odds", modifier="3, feint +6/1", gear="sabre +1 attack, focus +1", strikes="2/"
    )
    assert "+4 (Attack +5, Feint +7), then +1 · 2 strikes" in answer.text
    assert "taking the item worth most" in answer.text


async def test_past_a_size_only_random_play_is_given(kira):
    answer = await kira.slash("odds", modifier="31", ruleset="rps")
    assert "at random" in answer.text
    assert "their best" not in answer.text
    assert "the limit is 30 strikes against 30" in answer.text


async def test_what_cannot_be_answered_says_why(kira):
    for options, hint in [
        ({}, "No conflict is open here"),
        ({"ruleset": "rps"}, "Give a modifier too"),
        ({"modifier": "five"}, "number in digits"),
        ({"modifier": "1/2/3/4/5/6/7/8/9"}, "8 members at most"),
        ({"modifier": "4", "gear": "axe +1s attack"}, "only dice pools"),
        ({"modifier": "30", "gear": "axe +1", "ruleset": "pools"}, "30 dice at most"),
        ({"modifier": "30", "ruleset": "pools"}, "45 disposition against 45 has too many"),
        ({"modifier": "1", "options": "gore"}, "no option “gore”"),
        ({"modifier": "1", "contest": "d20", "strikes": "3"}, "A contest has no strikes"),
        ({"modifier": "20", "opponent_modifier": "21", "contest": "survival"}, "Neither side can"),
    ]:
        assert hint in (await kira.slash("odds", **options)).text


async def test_a_running_conflict_tells_nothing_of_the_scripts(gm, kira, jax):
    await gm.slash("conflict start", opposition="Vexa", modifier="+4")
    assert "no odds yet" in (await gm.slash("odds")).text
    await kira.fill("Join", modifier="+3")
    in_the_lobby = (await gm.slash("odds")).text
    assert "Win for Vexa: 65.2%" in in_the_lobby
    await gm.tap("Begin")
    await kira.slash("script", actions="fff")
    for asker in (gm, kira, jax):
        assert (await asker.slash("odds")).text == in_the_lobby

    await gm.slash("script", actions="aaa")
    revealed = (await jax.slash("odds")).text
    assert "count as not yet chosen" in revealed
    assert "Mix for" not in revealed
    assert "Win for Vexa: 65.2%" not in revealed


@pytest.mark.parametrize(
    ("options", "exactly"),
    [
        ({"contest": "d20", "modifier": "+4", "opponent_modifier": "+3"}, "55.1% (exactly 70/127)"),
        ({"contest": "pools", "modifier": "2", "opponent_modifier": "1"}, "(exactly 4/5)"),
        ({"contest": "pools", "modifier": "0"}, "(exactly 1/2)"),
        ({"contest": "survival", "modifier": "15", "opponent_modifier": "10"}, "(exactly 3/4)"),
        ({"contest": "survival", "modifier": "7"}, "your side: 35.0% (exactly 7/20)"),
    ],
)
async def test_a_contest_has_exact_odds(kira, options, exactly):
    assert exactly in (await kira.slash("odds", **options)).text


async def test_a_running_contest_is_compared_with_drawing_it_out(gm, kira):
    await gm.slash("contest d20", opposition="Vexa", modifier="+4")
    await kira.fill("Join", modifier="+3")
    assert not (await gm.tap("Begin")).cards
    text = (await kira.slash("odds")).text
    assert "Win for Vexa: 55.1%" in text
    assert "drawn out, and both script at random\nWin for Vexa: 65.2%" in text


async def test_a_survival_contest_has_odds_from_its_lobby_until_it_is_decided(sim, gm, mira):
    await mira.slash("survival character", name="Mira", numbers="str 17, survival 20")
    await gm.slash("contest start", opposition="Thug", numbers="str 12, survival 20")
    assert "no odds yet" in (await gm.slash("odds")).text
    await mira.fill("Join")
    in_the_lobby = (await gm.slash("odds")).text
    # Combat is very difficult: 10 and 15, so ½ × ¼ against ½ × ¾.
    assert "10 for Thug and 15 for Mira" in in_the_lobby
    assert "Win for Mira: 75.0% (exactly 3/4)" in in_the_lobby
    await gm.tap("Begin")
    assert (await mira.slash("odds")).text == in_the_lobby
    await gm.tap("Roll to the end")
    assert "decided" in (await mira.slash("odds")).text


async def test_an_unopposed_contest_and_a_survival_conflict_say_what_their_odds_are(gm, mira):
    await mira.slash("survival character", name="Mira", numbers="str 9, wis 12, survival 9")
    await gm.slash("contest start", opposition="The riddle", ability="wisdom")
    await mira.fill("Join")
    assert "Win for Mira: 60.0%" in (await gm.slash("odds")).text
    await gm.slash("conflict cancel")
    await gm.slash("survival start", opposition="Thug", numbers="str 12, survival 20")
    await mira.fill("Join")
    await gm.tap("Begin")
    assert "if a player makes it a contest now" in (await gm.slash("odds")).text


async def test_an_even_conflict_begins_without_a_word(gm, kira):
    assert not (await begin(gm, kira)).cards


async def test_the_gm_alone_is_warned_and_one_tap_evens_it_out(sim, gm, kira):
    advice = (await begin(gm, kira, "+9", "+2")).card
    assert advice.private
    assert "This is lopsided" in advice.text
    assert "Begin" in sim.cards[-1].labels
    assert not any("lopsided" in card.text for card in kira.sees)

    mend, _anyway = advice.labels
    assert mend == "Begin at medium length"
    await gm.tap(mend)
    assert "choose your actions" in sim.cards[-1].text
    assert "Vexa +9 · 4 strikes" in sim.cards[-1].text
    assert "Kira +2 · 4 strikes" in sim.cards[-1].text


async def test_advice_lapses_once_play_has_begun(sim, gm, kira):
    advice = (await begin(gm, kira, "+19", "+19", ruleset="rps")).card
    assert "This is long: 15.7 rounds" in advice.text
    again = (await gm.tap("Begin")).card
    await gm.tap("Begin anyway", on=again)
    assert "19 strikes" in sim.cards[-1].text
    assert "moment has passed" in (await gm.tap(advice.labels[0], on=advice)).text


async def test_a_pools_lobby_has_odds_before_its_disposition_is_rolled(gm, kira, jax):
    await gm.slash("conflict start", opposition="Snake", modifier="2", ruleset="pools")
    await kira.fill("Join", modifier="1, base 2", gear="axe +1s attack")
    await jax.fill("Join", modifier="1")
    text = (await kira.slash("odds")).text
    assert "Snake 2 dice · about 3 disposition" in text
    assert "2 dice (Attack 2 dice +1s), then 2 dice · about 3 disposition" in text
    assert "Disposition has yet to be rolled" in text
    assert "help is counted" in text
    assert "strike" not in text


async def test_begin_warns_of_lopsided_pools_in_their_own_words(gm, kira):
    advice = (await begin(gm, kira, "5", "1", ruleset="pools")).card
    assert "This is lopsided" in advice.text
    assert "the numbers of dice are the cause" in advice.text


async def test_the_balance_of_pools_says_what_disposition_it_assumes(kira):
    text = (await kira.slash("ruleset balance", ruleset="pools", modifier="2 dice")).text
    assert "at 2 dice against 2 dice" in text
    assert "middling roll: 3, or 4 in the lead" in text


async def test_typed_numbers_have_the_servers_length_unless_strikes_are_typed(sim, kira):
    await sim.player("Owner", manager=True).slash("settings server", length="short")
    text = (await kira.slash("odds", modifier="+5", strikes="/2")).text
    assert "3 strikes" in text and "2 strikes" in text and "5 strikes" not in text
