"""The GM's control, and games by post."""

from datetime import timedelta

import pytest

from bot.demo.player import Player, shown_in
from engine import limits
from tests.bot.games import begin, export, pick, refused, scripts, start, start_duel


async def test_the_last_blow_is_undone_in_the_open_and_replays_the_same_dice(sim, gm, kira):
    await start(gm, kira, modifier="1", theirs="30", gear="sabre", pace="quick")
    await scripts((gm, "aaa"), (kira, "aam"))
    blow = next(line for line in sim.cards[-1].text.split("\n") if line.startswith("🌀 Kira"))
    await gm.slash("conflict undo")
    assert "undid round 1, exchange 3" in sim.cards[-1].text
    assert sim.cards[-2].labels == [] and "Adjust" in sim.cards[-1].labels
    await gm.tap("Roll")
    assert blow in sim.cards[-1].text and "Kira won" in sim.cards[-1].text


async def test_set_leaves_a_visible_note(sim, gm, kira):
    await start(gm, kira)
    assert await gm.suggestions("conflict set", "member", "ki") == {"Kira": "#2"}
    await gm.slash(
        "conflict set",
        strikes="7/5",
        edge="+1/0",
        member="#2",
        modifier="+2, defend +6",
        gear="shield +1",
        players_goal="Escape",
        pace="post",
    )
    for note in (
        "Vexa ●●●●●●● 7/7 · next roll: advantage",
        "modifier of Kira to +2 (Defend +6)",
        "gear of Kira: shield +1",
        "goal of Kira: Escape",
        "pace to post",
    ):
        assert note in sim.cards[-1].text
    assert "**Kira** **+4**" in (await export(gm))[0]


async def test_a_paused_conflict_resumes_in_another_channel(sim, gm, kira):
    await start(gm, kira)
    await scripts((gm, "aaa"))
    await gm.slash("conflict pause")
    assert refused(await kira.slash("script", actions="ddd"), "paused")
    gm.channel = kira.channel = sim.server.create_text_channel("den")
    await gm.slash("conflict resume")
    await scripts((kira, "ddd"))
    assert "Kira · Defend" in [card for card in shown_in(gm.channel) if not card.private][-1].text
    assert sim.cards[-1].labels == []


async def test_an_empty_seat_is_filled_from_the_next_round(sim, gm, kira, jax):
    await start(gm, kira, pace="quick", strikes="9")
    await gm.slash("conflict replace", player=jax, modifier="+1")
    await scripts((gm, "aaa"), (kira, "aaa"))
    assert "1️⃣ Jax: tap an action below" in (await jax.tap("Choose here")).text


async def test_a_deadline_survives_a_restart_with_one_reminder(sim, gm, kira):
    await start(gm, kira, deadline="24h", on_timeout="default")
    await scripts((gm, "aaa"))
    due = sim.cards[-1].text.rpartition("⏰ Due ")[2].partition("\n")[0]
    assert due.startswith("<t:")
    for hours in (10, 9):
        await sim.wait(timedelta(hours=hours))
        await sim.restart()
    await sim.wait(timedelta(hours=4))
    (reminder,) = [card for card in sim.cards if "A reminder for Kira" in card.text]
    assert reminder.pings == [kira.id] and due in reminder.text
    await sim.wait(timedelta(hours=1, seconds=1))
    assert "Round 1, exchange 1" in sim.cards[-1].text


async def test_when_one_of_three_is_silent_a_teammate_fills_in(sim, gm, kira, jax, mira):
    await start(gm, kira, jax, mira, deadline="2 days", on_timeout="teammate", pace="quick")
    await scripts((gm, "ddd"), (kira, "a"), (jax, "a"))
    await sim.wait(timedelta(days=2, seconds=1))
    assert "Waiting for Mira. Kira and Jax may fill in." in sim.cards[-1].text
    assert {kira.id, jax.id} <= set(sim.cards[-1].pings)
    await pick(jax, "Feint")
    assert any("Mira · Feint" in card.text for card in sim.cards)


async def test_a_teammate_who_did_not_fill_in_is_not_called_late(sim, gm, kira, jax):
    await start(gm, kira, jax, deadline="1 day", on_timeout="teammate")
    await scripts((gm, "ddd"), (kira, "aa"))
    await sim.wait(timedelta(days=2, seconds=1))
    assert any("default move for Jax." in card.text for card in sim.cards)


async def test_list_shows_what_waits_for_me_in_every_server(sim, gm, kira, jax):
    await start(gm, kira)
    await scripts((kira, "aaa"))
    other = sim.env.create_guild("Elsewhere")
    channel = other.create_text_channel("duels")
    away_kira, away_jax = (type(kira)(other.add_member(p.user), channel) for p in (kira, jax))
    await sim.env.settle()
    await start_duel(away_kira, away_jax)
    listing = (await kira.slash_in_dm("conflict list")).text
    assert listing.index("👉 Your move: Kira vs Jax") < listing.index("\nVexa vs Kira")
    assert f"https://discord.com/channels/{other.id}/{channel.id}" in listing


async def test_a_paused_conflict_is_not_listed_as_my_move(gm, kira, jax):
    await start(gm, kira)
    await start_duel(kira, jax)
    await start(gm, kira)
    await gm.slash("conflict pause", conflict="c3")
    listing = (await kira.slash("conflict list")).text
    assert [line for line in listing.splitlines() if " vs " in line] == [
        "👉 Your move: Kira vs Jax · c2",
        "👉 Your move: Vexa vs Kira · c1",
        "Vexa vs Kira · c3",
    ]


async def test_status_brings_the_card_back_to_the_bottom(sim, gm, kira):
    await start(gm, kira)
    await scripts((gm, "aaa"), (kira, "aaa"))
    await kira.slash("conflict status")
    assert (sim.cards[-2].labels, sim.cards[-1].labels) == (
        [],
        ["Roll", "Describe", "Adjust", "Manage"],
    )


async def test_a_conflict_opens_in_its_own_thread(sim, gm, kira):
    await gm.slash("conflict start", opposition="Vexa", modifier="5", thread=True)
    (thread,) = sim.channel.threads
    gm.channel = kira.channel = thread
    await kira.fill("Join", modifier="4")
    await begin(gm)
    assert "Round 1" in thread.last_message.embeds[0].description
    assert not any(card.message.embeds for card in sim.cards)


@pytest.mark.parametrize("mark", ["*", "😀"])
async def test_the_longest_text_in_every_field_is_shown_whole(sim, gm, mark):
    def longest(letter, limit):
        return letter + mark * (limit - 2) + letter

    gear = ", ".join(f"{longest(n, limits.ITEM_NAME)} +99 attack/defend/feint" for n in "abcdef")
    member = {"modifier": "-99, attack -98, defend -97, feint -96, maneuver -95", "gear": gear}
    member |= {"name": longest("n", limits.NAME), "means": longest("m", limits.MEANS)}
    goals = {"goal": longest("g", limits.GOAL), "players_goal": longest("p", limits.GOAL)}
    players = [sim.player(longest(n, 32)) for n in "xyz"]
    await gm.slash("conflict start", strikes="99", deadline="29d 23h 59m", **goals)
    await gm.fill("Set up", name=member["name"], modifier="1")
    for _ in range(2):
        await gm.submit(await gm.manage("Add NPC"), **member)
    await gm.slash("conflict set", member="#1", gear=gear, modifier=member["modifier"])
    for player in players:
        await player.fill("Join", **member)
    await begin(gm)
    assert sim.cards[-1].text.count(longest("f", limits.ITEM_NAME)) == 6
    assert all(goal in sim.cards[-1].text for goal in goals.values())
    assert "Waiting for" in sim.cards[-1].text
    await gm.slash("conflict list")
    await gm.slash("conflict concede")
    assert all(goal in sim.cards[-1].text for goal in goals.values())


async def test_resume_on_a_private_copy_does_not_move_the_conflict(sim, gm, kira):
    await start(gm, kira)
    await gm.slash("conflict pause")
    gm.channel = sim.server.create_text_channel("den")
    await gm.tap("Resume", on=(await gm.slash("conflict status")).card)
    assert "resumed the conflict" in sim.cards[-1].text


@pytest.mark.parametrize("command", ["conflict force", "conflict concede"])
async def test_a_picker_stops_asking_once_play_has_gone_on_without_it(sim, gm, kira, command):
    await start(gm, kira)
    await scripts((gm, "aaa"))
    await gm.slash(command)
    kept = "Your script for round 1" if command == "conflict force" else "Kira won"
    assert kept in kira.dms[0].text and kira.dms[0].labels == []


async def test_an_undo_that_another_has_overtaken_does_nothing(sim, gm, kira, monkeypatch):
    await start(gm, kira, pace="quick", strikes="9")
    await scripts((gm, "aaa"), (kira, "aaa"))
    referee = sim.bot.services.referee
    play = referee.play

    async def after_its_twin(*move):
        await play(*move)
        return await play(*move)

    monkeypatch.setattr(referee, "play", after_its_twin)
    assert refused(await gm.slash("conflict undo"), "nothing changed")
    assert "undid round 1, exchange 3" in sim.cards[-1].text


async def test_nobody_is_brought_in_from_another_server(sim, gm, kira, jax):
    await start(gm, kira)
    elsewhere = sim.env.create_guild("Elsewhere")
    channel = elsewhere.create_text_channel("table")
    gm, jax = (Player(elsewhere.add_member(each.user), channel) for each in (gm, jax))
    assert refused(await gm.slash("conflict handover", gm=jax), "its own server")
    assert refused(await gm.slash("conflict replace", player=jax, member="Kira"), "its own server")
