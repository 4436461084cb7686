"""Preparing, keeping and running encounters, through the real bot."""

import io
import tomllib
from datetime import timedelta

from PIL import Image

from bot.demo.player import Player
from engine.encounters.file import from_document
from engine.services.encounter_service import EncounterLibrary
from engine.table.turn import Actor
from tests.bot.games import begin, export, refused, scripts, start

BRIDGE = b"""
title = "The toll bridge"
scene = "A troll, and a list of fees. @everyone"
[stats]
attack = "persuasion, intimidation"
defend = "insight"
[[opposition]]
name = "Grukk"
modifier = 4
"""


def picture(width=1600, height=900):
    Image.new("RGB", (width, height), "teal").save(file := io.BytesIO(), "PNG")
    return "bridge.png", file.getvalue()


async def file_of(answer):
    return tomllib.loads((await answer.card.message.attachments[0].read()).decode())


async def test_one_that_ships_is_run_in_three_taps_and_begin(sim, gm, kira):
    await gm.slash("feint")
    await gm.tap("Run a conflict")
    await gm.choose("Run an encounter", "Boarders")
    scene, lobby = sim.cards
    assert scene.message.content == "🎬 **Boarders at dawn**" and "black sloop" in scene.text
    assert "Captain Sorrel" in lobby.text and "Cut the sloop loose" in lobby.text
    await kira.fill("Join", modifier="5")
    await gm.tap("Begin")
    assert "Choose here" in sim.cards[-1].labels
    transcript, _ = await export(kira)
    assert "black sloop" in transcript


async def test_one_is_prepared_by_taps_in_private_and_follows_its_gm(sim, gm, kira):
    await sim.player("Owner", manager=True).slash("ruleset create", name="harsh", options="no cap")
    await gm.slash("npc create", name="Oro", stats="insight +6, stealth +1", gear="lamp")
    await gm.slash("encounter run")
    await gm.fill("New", title="The vault", scene="A door.\n\nIt listens.", goal="Stay shut")
    for name, modifier in ("Door", "+3, defend +5"), ("Rat", "1"), ("oro", "insight"):
        await gm.submit(await gm.choose("The opposition", "Add"), name=name, modifier=modifier)
    await gm.submit(await gm.choose("The opposition", "Change Rat"), name="")
    await gm.fill("Rules", rules="harsh", options="sudden death", pace="post", style="guarded")
    await gm.fill("Stats", feint="Stealth or deception")
    await gm.fill("Strikes", strikes="4")
    odds = await gm.fill("Odds", party="+4 +3")
    assert "The party +4, then +3 · 4 strikes" in odds.text and "%" in odds.text
    assert not sim.cards
    assert "The vault" not in await kira.suggestions("encounter run", "encounter")

    server = sim.env.create_guild("Elsewhere")
    away = Player(server.add_member(gm.user), server.create_text_channel("there"))
    await away.slash("encounter run", encounter="vault")
    lobby = next(card for card in away.sees if "Begin" in card.labels).text
    for part in "Door +3 (Defend +5)", "Oro +6 · 🎒 lamp", "4 strikes", "Stay shut", "by post":
        assert part in lobby
    assert "harsh (no cap and sudden death)" in lobby and "stealth or deception" in lobby
    assert "Rat" not in lobby


async def test_a_file_is_imported_replaced_exported_and_deleted(sim, gm):
    await gm.slash("encounter import", file=("bridge.toml", BRIDGE), picture=picture())
    again = await gm.slash("encounter import", file=("b.toml", BRIDGE.replace(b"= 4", b"= 7")))
    assert (await file_of(again))["opposition"][0]["modifier"] == "+4"
    exported = await gm.tap("Export")
    assert (await file_of(exported))["opposition"][0]["modifier"] == "+7"
    stored = Image.open(io.BytesIO(await exported.card.message.attachments[1].read()))
    assert stored.size == (900, 506)

    await gm.tap("Run it")
    assert sim.cards[0].message.attachments and "\\@everyone" in sim.cards[0].markdown
    await gm.slash("encounter run")
    await gm.choose("Open an encounter", "The toll")
    await gm.tap("Delete")
    assert (await file_of(await gm.tap("Yes, delete it")))["title"] == "The toll bridge"
    assert refused(await gm.slash("encounter run", encounter="toll"), "No encounter")


async def test_a_refused_edit_changes_nothing_and_two_forms_do_not_undo_each_other(gm):
    await gm.slash("encounter create", title="First")
    assert refused(await gm.slash("encounter create", title="FIRST"), "already have")
    await gm.slash("encounter create", title="Second", scene="Rain")
    one, other = await gm.tap("Story"), await gm.tap("Story")
    assert refused(await gm.fill("As text", toml='title = "first"'), "already have")
    await gm.submit(one, scene="Snow")
    shown = (await gm.submit(other, goal="Win")).text
    assert "Second" in shown and "Snow" in shown and "Win" in shown


async def test_a_sheet_uses_the_stats_that_are_called_for(sim, gm, kira):
    stats = "persuasion +2, intimidation +5, insight +1, stealth +9"
    await kira.slash("character create", name="Kestrel", stats=stats)
    await gm.slash("encounter import", file=("bridge.toml", BRIDGE))
    await gm.tap("Run it")
    assert "Attack: intimidation +5" in (await kira.tap("Join")).text
    await kira.tap("Use these")
    assert "Kestrel (Kira) +5 (Defend +1)" in sim.cards[-1].text


async def test_a_conflict_is_saved_without_anything_of_the_players(sim, gm, kira, jax):
    await gm.slash("npc create", name="Vexa", stats="sabre +5, insight +3")
    await kira.slash("character create", name="Kestrel", stats="piloting +4")
    await gm.slash("conflict start", opposition="Vexa", modifier="sabre", goal="The cockpit")
    await kira.tap("Join")
    await kira.submit(await kira.choose("Kestrel: stats", "Piloting"), goal="Kira’s own words")
    await begin(gm)
    assert "Save scene" not in (await kira.tap("Manage")).card.labels
    for title in "Vexa", "Vexa 2":
        await gm.tap("Manage")
        await gm.tap("More")
        await gm.tap("Save scene")
        saved = await file_of(await gm.tap("Export"))
        assert (saved["title"], saved["goal"]) == (title, "The cockpit")
        assert saved["opposition"][0]["sheet"] == {"sabre": 5, "insight": 3}
        assert not any(word in repr(saved) for word in ("Kira", "Kestrel", "piloting"))


async def test_the_oldest_of_many_is_reached_from_the_list_and_from_next_scene(sim, gm, kira):
    for number in range(26):
        await EncounterLibrary(sim.bot.services.referee, Actor(gm.id, "GM")).add(
            from_document({"title": f"No. {number}"})
        )
    await gm.slash("encounter run")
    await gm.tap("More")
    assert "No. 0" in (await gm.choose("Open an encounter", "No. 0")).text
    await start(gm, kira)
    await kira.slash("conflict concede")
    await gm.tap("Next scene")
    await gm.tap("More")
    await gm.choose("One of your encounters", "No. 0")
    assert "No. 0" in sim.cards[-2].text and "Kira +4" in sim.cards[-1].text


async def test_a_hidden_one_stays_hidden_into_the_next_scene_and_when_saved(sim, gm, kira):
    await gm.slash("encounter create", title="Fog")
    await gm.submit(await gm.choose("The opposition", "Add"), name="Wraith", modifier="+6")
    await gm.fill("Story", hidden="yes")
    assert "estimate its modifier" in (await gm.slash("encounter run", encounter="Fog")).text
    await kira.fill("Join", modifier="5")
    await begin(gm)
    await kira.slash("conflict concede")
    await gm.tap("Next scene")
    assert "estimate its modifier" in (await gm.tap("Same foes")).text
    assert "Wraith" in sim.cards[-1].text and not any("+6" in card.text for card in kira.sees)
    await gm.tap("Manage")
    await gm.tap("Save scene")
    saved = await file_of(await gm.tap("Export"))
    assert saved["hidden"] and saved["opposition"][0]["modifier"] == "+6"


async def test_a_role_is_pinged_although_the_scene_comes_first(sim, gm):
    crew = sim.server.create_role("Crew")
    await gm.slash("encounter run", encounter="storm", players=crew.mention)
    assert sum(crew.mention in card.message.content for card in sim.cards) == 1


async def test_the_gms_outcome_is_on_the_card_and_in_the_record_after_sealing(sim, gm, kira):
    await start(gm, kira)
    await kira.slash("conflict concede")
    await gm.manage("Finalise")
    await gm.submit(await gm.manage("GM’s outcome"), outcome="The *ship* is lost, @everyone")
    assert "> The *ship* is lost, \\@everyone" in sim.cards[-1].markdown
    transcript, record = await export(kira)
    assert "> The *ship* is lost" in transcript
    assert record["outcome"] == "The *ship* is lost, @everyone"


async def test_terms_reach_a_winner_who_is_away_on_a_whole_closing_card(sim, gm, kira):
    await start(gm, kira, pace="quick", strikes="9")
    await scripts((gm, "fff"), (kira, "aaa"))
    await kira.slash("conflict concede")
    await sim.wait(timedelta(days=2))
    await kira.fill("Propose terms", terms="I keep the boat")
    assert sim.cards[-1].pings == [gm.id] and sim.cards[-1].message.attachments
    untouched = await gm.manage("GM’s outcome")
    await gm.tap("Accept")
    await gm.submit(untouched)
    assert "Proposed by Kira, and accepted by Gamemaster" in sim.cards[-1].text


async def test_a_picture_is_given_and_removed_in_a_form(gm):
    await gm.slash("encounter create", title="Fog")
    assert refused(await gm.fill("Picture", picture=[("a.png", b"words")]), "not a whole PNG")
    assert (await gm.fill("Picture", picture=[picture()])).card.message.attachments
    assert not (await gm.fill("Picture", picture=[])).card.message.attachments


async def test_a_scene_that_automod_refuses_is_owned_up_to(sim, gm):
    path = f"/channels/{sim.channel.id}/messages"
    sim.env.inject_error("POST", path, status=400, code=200000, times=1)
    await gm.slash("encounter run", encounter="Boarders")
    assert "AutoMod refused" in sim.cards[0].text and "moved on" not in sim.cards[0].text


async def go_on_to(gm, encounter):
    await begin(gm)
    await gm.slash("conflict concede")
    await gm.tap("Next scene")
    await gm.choose("One of your encounters", encounter)


async def test_each_player_can_join_again_with_other_dice_whatever_the_rest_carry(
    sim, gm, kira, jax
):
    await gm.slash("encounter run", encounter="gander")
    for player in kira, jax:
        await player.fill("Join", modifier="4", gear="axe +1s attack")
    await go_on_to(gm, "Boarders")
    for player in kira, jax:
        await player.fill("Join", modifier="4", gear="axe")
    await begin(gm)
    assert "begins" in sim.cards[-1].text


async def test_called_for_stats_do_nothing_under_pools(sim, gm, kira):
    stoat = 'title="Stoat"\nrules="pools"\n[stats]\nattack="athletics"\n'
    stoat += '[[opposition]]\nname="Stoat"\nmodifier="5"'
    await gm.slash("encounter import", file=("stoat.toml", stoat.encode()))
    await kira.slash("character create", name="Kes", stats="athletics +11")
    await gm.slash("encounter run", encounter="Boarders")
    await kira.tap("Join")
    await kira.tap("Use these")
    await go_on_to(gm, "The gander")
    await kira.fill("Join", modifier="4", gear="axe +1s attack")
    await go_on_to(gm, "Stoat")
    assert "4 dice · 🎒 axe +1s Attack" in sim.cards[-1].text


async def test_changing_to_pools_drops_the_stats_that_a_scene_called_for(sim, gm, kira):
    await gm.slash("encounter run", encounter="storm")
    await kira.fill("Join", modifier="4", gear="axe +1 attack")
    assert "calls for" in sim.cards[-1].text and "+1 Attack" not in sim.cards[-1].text
    options = (await gm.manage("Options")).card
    await gm.choose("Rules", "Rules: Dice pools", on=options)
    assert "calls for" not in sim.cards[-1].text and "axe +1 Attack" in sim.cards[-1].text


async def test_save_scene_keeps_strikes_that_were_typed_over_wounds(gm, kira):
    await start(gm, kira)
    await gm.slash("conflict set", strikes="2/2")
    await gm.slash("conflict concede")
    for label in "Next scene", "Lost strikes: restored", "Same foes":
        await gm.tap(label)
    await gm.fill("Set up", strikes="9/8")
    assert "9 strikes for the opposition" in (await gm.manage("Save scene")).text
