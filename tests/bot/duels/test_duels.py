from datetime import timedelta
from unittest.mock import Mock

from engine.worker import WorkerFailed
from tests.bot.clients import use
from tests.bot.games import pick, refused, scripts, start, start_duel

ACCEPTED = "Accepted. The duel is played in DMs."


async def test_a_channel_duel_is_played_to_its_end_and_rematched(sim, kira, jax):
    await kira.slash(
        "duel challenge", opponent=jax, ruleset="contested", goal="The map", even=False
    )
    assert sim.cards[-1].pings == [jax.id]
    assert "Waiting for Jax to tap Accept" in sim.cards[-1].text
    assert "Anyone" not in sim.cards[-1].text
    await jax.fill("Accept", modifier="4", gear="rapier +1")
    await kira.fill("Set up", modifier="5")
    assert "Jax +4 · 🎒 rapier +1" in sim.cards[-1].text
    for _ in range(2):
        for player in (kira, jax):
            await pick(player, "Attack", "Attack", "Attack")
    assert (
        "A draw" in sim.cards[-1].text
        and "Kira: The map\n\nIt comes at a price" in sim.cards[-1].text
    )
    await jax.tap("Rematch")
    assert "Round 1" in kira.dms[-1].text and "Kira ●●●●● 5/5" in kira.dms[-1].text


async def test_a_plain_round_of_a_quick_duel_takes_at_most_eight_ordinary_requests(sim, kira, jax):
    await start_duel(kira, jax, strikes="9")
    before, cards = len(sim.env.http_requests), len(sim.cards)
    for player in (kira, jax):
        await pick(player, "Attack", "Attack", "Attack")
    made = sim.env.http_requests[before:]
    assert len([request for request in made if request.path.startswith("/channels")]) <= 8
    assert len(sim.cards) == cards + 3


async def test_a_picker_that_was_overtaken_by_a_typed_script_leads_to_unlock(sim, kira, jax):
    await start_duel(kira, jax)
    picker = kira.dms[-1]
    as_it_was = sim.env.backend.get_message(picker.message.channel.id, picker.message.id)
    await scripts((kira, "adf"))
    maneuver = picker.controls[picker.labels.index("Maneuver")]
    answer = await use(sim, kira.user, as_it_was, maneuver.custom_id)
    assert refused(answer, "Tap Unlock") and "Feint" in answer.text
    await kira.tap("Unlock", on=answer.card)
    await kira.tap("Change 1")
    await pick(kira, "Maneuver")
    await scripts((jax, "ddd"))
    assert any("Kira · Maneuver" in card.text for card in sim.cards)


async def test_a_duel_wholly_in_dms_sends_none_before_it_is_accepted(sim, kira, jax):
    await kira.slash("duel challenge", opponent=jax, modifier="3", where="dm", ruleset="contested")
    assert jax.dms == []
    await jax.fill("Accept", modifier="2")
    await pick(kira, "Attack", "Attack", "Attack")
    await pick(jax, "Feint", "Feint", "Feint")
    assert [card.text for card in sim.cards] == [f"{ACCEPTED}\nKira vs Jax · c1"]
    assert [card.text for card in kira.dms[-3:]] == [card.text for card in jax.dms[-3:]]
    assert "Kira won" in jax.dms[-1].text
    await kira.manage("Finalise")
    assert "seed-1" in jax.dms[-1].text


async def test_a_code_from_a_dm_admits_one_opponent_once(sim, kira, jax, mira):
    issued = await kira.slash_in_dm("duel challenge", modifier="3")
    code = issued.text.rpartition("code:")[2]
    assert "your own code" in (await kira.slash_in_dm("duel join", code=code)).text
    await jax.submit(await jax.slash_in_dm("duel join", code=code.upper()), modifier="2")
    assert "No duel has that code" in (await mira.slash_in_dm("duel join", code=code)).text
    await kira.slash_in_dm("script", actions="adf")
    await pick(jax, "Attack", "Attack", "Attack")
    assert any("Kira · Defend" in card.text for card in jax.dms) and sim.cards == []


async def test_closed_dms_are_named_and_the_channel_is_offered(sim, kira, jax):
    path = f"/channels/{jax.user.dm_channel.id}/messages"
    sim.env.inject_error("POST", path, status=403, code=50007, times=None)
    await start_duel(kira, jax, where="dm")
    assert "Feint cannot DM Jax" in sim.cards[-1].text
    assert "Asked." in (await jax.tap("Play here")).text
    assert f"others can read all of it: <#{sim.channel.id}>" in kira.dms[-1].text
    await kira.tap("Play here")
    await scripts((kira, "aaa"), (jax, "ddd"))
    assert "Jax · Defend" in sim.cards[-1].text


async def test_only_the_one_challenged_may_accept_or_decline(sim, kira, jax, mira):
    await kira.slash("duel challenge", opponent=jax, modifier="3")
    assert refused(await mira.tap("Accept"), "the seats are theirs")
    assert refused(await mira.tap("Decline"), "Only the challenger")
    await jax.tap("Decline")
    assert sim.cards[-1].text.startswith("The challenge was declined.") and not sim.cards[-1].labels
    assert refused(await kira.slash("duel challenge", opponent=kira), "cannot face yourself")


async def test_one_may_walk_away_from_plus_thirty_but_not_cancel_alone_once_locked_in(
    sim, kira, jax
):
    await start_duel(kira, jax, theirs="+30")
    await scripts((jax, "aaa"))
    await kira.slash("conflict cancel")
    assert "cancelled, with no winner" in sim.cards[-1].text

    await start_duel(kira, jax)
    await scripts((kira, "aaa"), (jax, "aaa"))
    assert "needs Kira to agree" in (await jax.slash("conflict cancel")).text
    assert refused(await jax.tap("Agree"), "for Kira to answer")
    await kira.tap("Refuse")
    assert "Kira said no" in sim.cards[-1].text and "Choose here" in sim.cards[-1].labels
    await jax.slash("conflict cancel")
    await kira.tap("Agree")
    assert "cancelled, with no winner" in sim.cards[-1].text


async def test_at_narrated_pace_both_tap_roll_and_a_change_clears_the_others_tap(sim, kira, jax):
    await start_duel(kira, jax, pace="narrated")
    await scripts((kira, "aaa"), (jax, "aaa"))
    await kira.tap("Roll")
    form = await jax.tap("Adjust")
    assert [*form.fields] == ["modifier1", "edge1"]
    await jax.submit(form, modifier1="+7")
    await jax.tap("Roll")
    assert "Waiting for Kira to roll" in sim.cards[-1].text
    await kira.tap("Roll")
    assert "+7\n" in sim.cards[-1].text


async def test_a_challenger_who_is_away_and_owes_a_modifier_is_called(sim, kira, jax):
    await kira.slash("duel challenge", opponent=jax, even=False)
    await sim.wait(timedelta(hours=1))
    await jax.fill("Accept", modifier="4")
    assert sim.cards[-1].pings == [kira.id]
    await kira.fill("Set up", modifier="5")
    assert "Round 1" in sim.cards[-1].text


async def test_only_a_proposal_is_answered_with_asked(sim, kira, jax):
    await start_duel(kira, jax)
    await kira.slash("conflict pause")
    await jax.tap("Agree")
    assert "Asked" in (await kira.slash("conflict set", goal="The map")).text
    assert (await kira.slash("conflict resume")).text == "Resumed."


async def test_status_gives_a_lost_code_back(sim, kira):
    issued = await kira.slash_in_dm("duel challenge", modifier="3")
    assert issued.text.rpartition("\n")[2] in (await kira.slash_in_dm("conflict status")).text


async def test_a_dm_duels_invitation_says_accepted_only_once_it_is(sim, kira, jax):
    await kira.slash("duel challenge", opponent=jax, modifier="3", where="dm")
    await kira.slash("conflict set", goal="The map")
    assert not any("Accepted" in card.text for card in sim.cards)
    await sim.wait(timedelta(hours=1))
    await kira.slash("conflict cancel")

    await kira.slash("duel challenge", opponent=jax, where="dm", even=False)
    await sim.wait(timedelta(hours=1))
    await jax.fill("Accept", modifier="2")
    await kira.fill("Set up", modifier="3")
    assert sim.cards[-1].text.startswith(ACCEPTED)


async def test_play_begins_without_advice_if_the_solver_fails(
    sim, gm, kira, jax, solver, monkeypatch, errors_logged
):
    monkeypatch.setattr(solver, "call", Mock(side_effect=WorkerFailed("ZeroDivisionError")))
    await start(gm, kira, modifier="+15")
    assert "Round 1" in sim.cards[-1].text
    await start_duel(kira, jax)
    assert "The numbers differ" in jax.dms[-1].text
    assert len(errors_logged()) == 2
