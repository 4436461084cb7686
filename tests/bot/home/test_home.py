"""`/feint`, Options and Manage: whole games by taps alone, within the budgets of taps."""

import re
from datetime import timedelta

import discord
import pytest

from tests.bot.games import begin, pick, refused, roll, scripts, start, start_duel

PRIMARY = discord.ButtonStyle.primary


async def manage(player):
    return (await player.tap("Manage")).card


async def more(player):
    return (await player.tap("More", on=await manage(player))).card


async def play_to_the_end(sim, players, rollers):
    """One tap for each exchange, and one new card; and one more card for each round."""

    def posted_after(card):
        """Counts by id, since a card that has nothing left to say is deleted."""
        return sum(each.message.id > card.message.id for each in sim.cards)

    while "Rematch" not in sim.cards[-1].labels:
        before = sim.cards[-1]
        if "Choose here" in sim.cards[-1].labels:
            for player in players:
                await pick(player, "Attack", "Attack", "Attack")
            assert posted_after(before) == (1 if rollers else 3)
        else:
            for player in rollers:
                await roll(player)
            assert posted_after(before) == 1


async def test_a_conflict_with_a_correction_is_played_by_taps_alone(sim, gm, kira):
    await gm.slash("feint")
    await gm.tap("Run a conflict")
    await gm.tap("Scripted")
    assert "secretly picks three actions" in sim.cards[-1].text
    await gm.fill("Set up", name="Vexa", modifier="+8")
    await gm.manage("Options")
    await gm.choose("Rules", "Rules: Rock")
    await gm.choose("Kind", "Kind: fight")
    await gm.fill("Gear and means", gear="shield +2 defend, maneuver", means="Sheer menace")
    await gm.fill("Deadline", deadline="2 days", on_timeout="default")
    await gm.fill("More", options="no cap,reroll ties")
    lobby = sim.cards[-1].text
    assert "Vexa +8 · 🎒 shield +2 D/M · Sheer menace" in lobby and "2 days for each" in lobby
    assert "Fight · Rules: Rock paper scissors (no cap and reroll ties)" in lobby
    await kira.fill("Join", modifier="5")
    await begin(gm)
    for player in gm, kira:
        await pick(player, "Attack", "Attack", "Attack")
    await kira.fill("Describe", intent="I lunge")
    await gm.fill("Adjust", modifier0="+9")
    await gm.tap("Roll")

    await gm.tap("Undo", on=await manage(gm))
    assert sim.cards[-2].text.startswith("↩️ Undone.") and not sim.cards[-2].labels
    assert "> I lunge" in sim.cards[-1].text and "+9 (adjusted from +8)" in sim.cards[-1].text
    assert " went back to " in sim.cards[-1].text
    await gm.submit(await gm.choose("Change numbers", "Vexa", on=await manage(gm)), modifier="+5")
    assert "🎲 Vexa +5\n" in sim.cards[-1].text
    assert "Vexa ●●●●● 5/5" in sim.cards[-1].text

    await play_to_the_end(sim, (gm, kira), (gm,))
    assert not [card for card in sim.cards if "Continued below" in card.text]
    assert all(card.message.content.strip() for card in (*gm.sees, *kira.sees))


async def test_a_duel_with_a_correction_is_played_by_taps_alone(sim, kira, jax):
    await kira.slash("feint")
    await kira.tap("Duel")
    await kira.submit(await kira.choose("Challenge someone", jax), modifier="+6")
    assert sim.cards[-1].pings == [jax.id] and "Anyone" not in sim.cards[-1].text
    assert "👉 Kira vs " in (await jax.slash("help")).text
    await jax.fill("Accept", modifier="+4")
    await jax.submit(
        await jax.choose("Change numbers", "Strikes", on=await manage(jax)), starting0="4"
    )
    await kira.tap("Agree")
    assert "Kira ●●●● 4/4" in sim.cards[-1].text
    await play_to_the_end(sim, (kira, jax), ())


async def test_the_first_pick_against_the_computer_is_two_taps_from_the_door(kira):
    await kira.slash("feint")
    picker = (await kira.tap("Learn by playing")).card
    assert "1️⃣ ⚔️ Attack" in (await kira.tap("Attack", on=picker)).text


async def test_home_opens_a_conflict_at_its_picker_and_tells_namesakes_apart(kira, jax):
    for _ in range(2):
        await start_duel(kira, jax)
    home = (await kira.slash("feint")).card
    assert "Kira vs Jax · c1" in home.text and "Kira vs Jax · c2" in home.text
    assert refused(
        await kira.slash("script", actions="aaa"), "Kira vs Jax · c2 or Kira vs Jax · c1"
    )
    assert "Locked in" in (await kira.slash("script", actions="aaa", conflict="c1")).text
    opened = await kira.choose("Open one of your conflicts", "Kira vs Jax · c2", on=home)
    assert "your secret script" in opened.text


@pytest.mark.parametrize("page", ["Run a conflict", "My characters", "Rules"])
async def test_each_page_leads_back(kira, page):
    home = (await kira.slash("feint")).text
    assert (await kira.tap(page)).text.startswith(page)
    assert (await kira.tap("Back")).text == home


async def test_manage_holds_just_what_each_person_may_do(sim, gm, kira, jax, mira):
    await start(gm, kira, jax)
    anyone = {"Rules", "Odds", "Export"}
    steering = {"Change numbers", "Move play on", "Pause", "Add NPC", "Sit out", "More"}
    occasional = {
        "Deadline",
        "Replace",
        "Hand over",
        "Save scene",
        "Points",
        "Concede",
        "Cancel it",
    }
    occasional |= {"Back"}
    assert set((await more(gm)).labels) == anyone | occasional
    assert set((await gm.tap("Back")).card.labels) == steering
    expected = {
        kira: {"One roll", "My character", "Concede"},
        jax: {"One roll", "My character"},
        mira: {"Join late"},
        sim.player("Admin", manager=True): {"Join late", "Hand over", "Cancel it"},
    }
    for player, own in expected.items():
        assert set((await manage(player)).labels) == anyone | own, player.user.name
    assert len((await mira.tap("Export")).card.message.attachments) == 2


async def test_the_fullest_manage_has_no_row_that_a_phone_would_wrap(gm, kira):
    await gm.slash("survival start", opposition="Dragon", numbers="survival 120")
    await kira.fill("Join", numbers="survival 90")
    await gm.tap("Begin")
    for player in gm, kira:
        await player.tap("Fight on")
    pages = await manage(gm), await more(gm)
    assert {"Undo", "Cancel it"} <= {label for page in pages for label in page.labels}
    assert max(len(row.children) for page in pages for row in page.message.components) == 3


async def test_a_lobby_s_manage_does_not_contradict_its_card(sim, gm, kira, jax):
    await gm.slash("conflict start", modifier="5")
    assert "Waiting for players" in sim.cards[-1].text
    assert "Waiting" not in (await manage(gm)).text
    await kira.slash("duel challenge", opponent=jax, modifier="5")
    assert "Waiting for Jax" in (await manage(kira)).text


async def test_a_panel_is_checked_again_once_its_holder_is_no_longer_gm(sim, gm, kira, jax, mira):
    await start(gm, kira)
    await gm.tap("Replace", on=await more(gm))
    await gm.choose("Whose seat?", "Kira")
    await gm.choose("Who sits down?", mira)
    assert "Mira took over from Kira" in sim.cards[-1].text
    stale, stale_more = await manage(gm), await more(gm)
    await gm.tap("Hand over", on=await more(gm))
    await gm.choose("The new GM", jax)
    for label in "Move play on", "Pause", "Deadline", "Replace", "Hand over":
        page = stale if label in stale.labels else stale_more
        assert refused(await gm.tap(label, on=page), "Only the GM"), label
    assert refused(await gm.choose("Change numbers", "Strikes", on=stale), "Only the GM")
    await mira.tap("Concede", on=await manage(mira))
    await mira.tap("Yes, concede")
    assert "conceded" in sim.cards[-1].text


async def test_a_form_writes_only_what_its_user_changed(sim, gm, kira):
    await gm.slash("conflict start", modifier="5")
    form, again = await gm.tap("Set up"), await gm.tap("Set up")
    assert form.result.modal["custom_id"] != again.result.modal["custom_id"]
    await kira.fill("Join", modifier="4", goal="Reach the jump")
    await sim.restart()
    await gm.submit(form, name="Vexa")
    assert "Vexa +5" in sim.cards[-1].text and "Reach the jump" in sim.cards[-1].text


async def test_nothing_typed_is_dropped_without_a_word(sim, gm, kira, jax):
    await gm.slash("conflict start", modifier="5", on_timeout="forfeit")
    assert "no deadline, so “the late side forfeits” does not apply" in sim.cards[-1].text
    late = await jax.tap("Join")
    await kira.fill("Join", modifier="4", goal="Ours")
    assert "You typed: Mine" in (await jax.submit(late, modifier="3", goal="Mine")).text


async def test_two_goblins_can_be_told_apart(sim, gm):
    await gm.slash("conflict start", opposition="Goblin", modifier="2")
    await gm.submit(await gm.manage("Add NPC"), name="Goblin", modifier="3")
    await gm.slash("conflict set", member="goblin 2", modifier="1")
    assert "• Goblin 1 +2\n• Goblin 2 +1" in sim.cards[-1].text


async def test_whoever_took_up_an_open_challenge_can_withdraw(sim, kira, jax, mira):
    await kira.slash("duel challenge", even=False)
    panel = (await kira.tap("Manage")).card
    await jax.fill("Accept", modifier="4", goal="Mine")
    assert refused(await kira.tap("Options", on=panel), "accepted on these terms")
    await jax.tap("Withdraw")
    await mira.fill("Accept", modifier="2")
    assert "Kira vs Mira" in sim.cards[-1].text and "Mine" not in sim.cards[-1].text


async def test_those_who_are_away_are_pinged_when_their_moment_comes(sim, gm, kira):
    await gm.slash("conflict start", modifier="5")
    await sim.wait(timedelta(hours=1))
    await kira.fill("Join", modifier="4")
    assert sim.cards[-1].pings == [gm.id]
    await begin(gm)
    await scripts((kira, "aaa"))
    await sim.wait(timedelta(hours=1))
    await scripts((gm, "aaa"))
    assert sim.cards[-1].pings == [kira.id]
    await sim.wait(timedelta(hours=1))
    await kira.fill("Describe", intent="I lunge")
    assert sim.cards[-1].pings == [gm.id]
    await gm.tap("Roll")
    assert sim.cards[-1].pings == []


async def test_the_picker_shows_both_sides_numbers_and_teaches_only_once(gm, kira):
    await start(gm, kira, gear="sabre +1", strikes="6", pace="quick")
    assert "Costs the foe no strikes, and Feint hits you for free." in kira.dms[-1].text
    await scripts((gm, "adf"), (kira, "dda"))
    text = kira.dms[-1].text
    assert re.search(r"Vexa .* · 🎲 \+5 · 🎒 sabre \+1\nKira .* · 🎲 \+4\n", text)
    assert "Last round, Vexa: Attack, Defend, Feint" in text
    assert "Attack beats Feint. Defend beats Attack." in text and "for free" not in text


async def test_with_no_dice_there_is_no_adjust_and_the_button_is_continue(sim, gm, kira):
    await start(gm, kira)
    await scripts((gm, "aaa"), (kira, "fff"))
    assert sim.cards[-1].labels == ["Continue", "Describe", "Manage"]
    assert "so Kira will lose a strike." in sim.cards[-1].text


async def test_starting_strikes_keep_the_damage_and_outlive_an_undo(sim, gm, kira):
    await start(gm, kira, modifier="8", theirs="7")
    await scripts((gm, "fff"), (kira, "aaa"))
    await roll(gm)
    await gm.slash("conflict set", starting_strikes="5/")
    assert "Vexa ●●●●○ 4/5" in sim.cards[-1].text
    await gm.slash("conflict undo")
    assert "Vexa went back to 5 strikes" in sim.cards[-1].text and "5/5" in sim.cards[-1].text


async def test_a_menu_that_opens_a_form_is_redrawn_so_that_it_can_be_used_again(sim, gm, kira):
    await start(gm, kira)
    panel = await manage(gm)
    await gm.choose("Change numbers", "Strikes", on=panel)
    last = sim.env.http_requests[-1]
    assert last.method == "PATCH" and last.path.endswith(f"/messages/{panel.message.id}")
    assert gm.sees[-1].labels == panel.labels


def highlighted(card):
    return [each.label for each in card.controls if getattr(each, "style", None) == PRIMARY]


def rows(card):
    return [len(row.children) for row in card.message.components]


async def test_the_tutorial_is_urged_only_on_someone_who_has_not_played(sim, kira, jax, mira):
    await kira.slash("duel challenge", opponent=jax, modifier="5")
    assert highlighted((await kira.slash("feint")).card) == ["Learn by playing"]
    await jax.fill("Accept", modifier="4")
    await jax.slash("conflict concede")
    await kira.manage("Finalise")
    home = (await kira.slash("feint")).card
    assert "Learn by playing" in home.labels and not highlighted(home) and "New" not in home.text
    assert "New here?" in (await mira.slash("feint")).text


async def test_a_challenge_from_the_menu_names_its_opponent(sim, kira, jax):
    await kira.slash("feint")
    await kira.tap("Duel")
    await kira.submit(await kira.choose("Challenge someone", jax), modifier="+6")
    assert "Kira vs Jax" in sim.cards[-1].text


@pytest.mark.parametrize("command", ["conflict start", "survival start"])
async def test_hiding_the_foe_keeps_the_options_open(gm, command):
    await gm.slash(command)
    await gm.manage("Options")
    panel = (await gm.tap("Hide the foe")).card
    assert "The opposition is hidden" in panel.text and "Deadline" in panel.labels
    assert "is hidden" not in (await gm.tap("Show the foe", on=panel)).text


async def test_a_lobby_of_five_is_brief_and_its_opening_card_is_whole(sim, gm):
    await gm.slash("encounter run", encounter="Boarders at dawn")
    assert "Cold swordplay" in sim.cards[-1].text and min(rows(sim.cards[-1])) > 1
    for name in "Kira", "Jax", "Mira", "Bo", "Zed":
        await sim.player(name).fill("Join", modifier="4", gear="rope", means="Covering fire")
    lobby = sim.cards[-1]
    assert "• Zed +4 · 🎒 rope\n" in lobby.text and "Feint rolls deception or stealth" in lobby.text
    assert len(lobby.message.embeds[0].description.splitlines()) <= 18
    await begin(gm)
    assert "Zed +4 · 🎒 rope · Covering fire" in "".join(card.text for card in sim.cards)


async def test_no_button_of_a_closing_card_is_alone_on_its_row(sim, gm, kira):
    await start(gm, kira)
    await scripts((gm, "aaa"), (kira, "fff"))
    await roll(gm)
    await kira.slash("conflict concede")
    assert rows(sim.cards[-1]) == [2, 2]
    await gm.manage("Finalise")
    assert min(rows(sim.cards[-1])) > 1


async def test_a_match_between_duels_is_listed_behind_later_conflicts(kira, jax, monkeypatch):
    monkeypatch.setattr("bot.home.controls._RECENT", 1)
    await start_duel(kira, jax, best_of=3)
    await jax.slash("conflict concede")
    await kira.slash("duel challenge")
    await kira.tap("Decline")
    assert "next duel" in (await kira.slash("feint")).text
