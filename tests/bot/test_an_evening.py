"""Three prepared scenes for five players, with a latecomer and a hidden boss."""

import json
import re

from tests.bot.games import begin, export, scripts
from tests.playing import verify

BOSS = b"""
title = "The drowned admiral"
scene = "Something in a *very* old coat climbs out of the box."
goal = "Take the ship down with it"
hidden = true
pace = "quick"
strikes = 9
[stats]
attack = "salt lore, athletics"
[[opposition]]
name = "The Admiral"
modifier = "+73"
gear = "barnacled sabre +17"
"""
STATS = "athletics +5, acrobatics +3, deception +2, piloting +4"


async def play_out(sim, gm, players):
    """Until it ends, each side walks into one Attack a round, and the third is a contest."""
    while "Rematch" not in sim.cards[-1].labels:
        waited = sim.cards[-1].text.partition("Waiting for")[2].partition("\n")[0]
        if gm.user.name in waited:
            await scripts((gm, "faa"))
        acting = (each for each in players if each.user.name in waited)
        in_turn = sorted(acting, key=lambda each: waited.index(each.user.name))
        await scripts(*zip(in_turn, "afa", strict=True))


async def data_of(player):
    files = (await player.slash("privacy")).card.message.attachments
    return json.dumps(json.loads(await files[0].read()), ensure_ascii=False) if files else ""


def conflict_in(card):
    return card.controls[0].custom_id.split(":")[2]


async def test_an_evening(sim, gm, kira, jax, mira):
    zed, tam = sim.player("Zed"), sim.player("Tam")
    party = kira, jax, mira, zed, tam
    for player in party:
        await player.slash("character create", name=f"Sailor {player.user.name}", stats=STATS)
    await gm.slash("encounter import", file=("boss.toml", BOSS))

    # The boarding. Tam is late.
    await gm.slash("feint")
    await gm.tap("Run a conflict")
    await gm.choose("Run an encounter", "Boarders")
    for player in party[:4]:
        await player.tap("Join")
        await player.tap("Use these")
    await gm.slash("conflict set", pace="quick", strikes="1/5")
    await begin(gm)
    await tam.tap("Manage")
    await tam.tap("Join late")
    await tam.tap("Use these")
    await gm.tap("GM: Let them in")
    await play_out(sim, gm, party)
    scenes = [conflict_in(sim.cards[-1])]
    assert "Sailor Kira’s side will owe" in sim.cards[-1].text
    await gm.fill("Propose terms", terms="Sorrel gets away with the key")
    await kira.tap("Accept")
    assert "Sorrel gets away with the key" in sim.cards[-1].text

    # The storm, with the strikes that the boarding cost. Its own stats are rolled.
    await gm.tap("Next scene")
    await gm.tap("Lost strikes: restored")
    await gm.choose("One of your encounters", "The long night")
    lobby = sim.cards[-1].text
    assert "Carried over: Sailor Kira’s side lost" in lobby and "Sorrel" not in lobby
    assert lobby.count("+4 (Defend +5, Maneuver +5)") == 5
    await gm.fill("Set up", strikes="1/")
    await begin(gm)
    await play_out(sim, gm, party)
    scenes += [conflict_in(sim.cards[-1])]
    assert any(re.search(r"🎲 .*\d\+4 Piloting", card.text) for card in sim.cards)
    await gm.submit(await gm.manage("GM’s outcome"), outcome="The box breaks open")

    # The boss, of whom no player is sent a number.
    await gm.tap("Next scene")
    await gm.choose("One of your encounters", "The drowned")
    assert "old coat" in sim.cards[-2].text
    await begin(gm)
    await play_out(sim, gm, party)
    scenes += [conflict_in(sim.cards[-1])]
    await tam.fill("Propose terms", terms="We reach the boats")
    await gm.tap("Accept")
    transcript, record = await export(tam, conflict=scenes[-1])
    seen = "".join(card.text for player in party for card in player.sees) + await data_of(tam)
    assert "We reach the boats" in transcript and record["seed"] is None
    for secret in "+73", "+ 73", "+17", "barnacled":
        assert secret not in seen + transcript + json.dumps(record)

    for scene in scenes:
        closing = [c for c in sim.cards if "Rematch" in c.labels and conflict_in(c) == scene]
        await gm.manage("Finalise", on=closing[-1])
        if "Show the foe" in closing[-1].text:
            await gm.manage("Show the foe", on=closing[-1])
            await gm.tap("Yes, show the foe")
        transcript, record = await export(tam, conflict=scene)
        assert verify(record) > 0
        assert record["outcome"] in transcript and "🎬" in transcript
    assert "+73" in transcript

    private = {
        tam: ("We reach the boats", "Sailor Tam"),
        gm: ("The drowned", "old coat", "salt lore", "box breaks", "barnacled", "Sorrel gets"),
    }
    for person, texts in private.items():
        held = await data_of(person)
        assert all(text in held for text in texts)
        await person.tap("Erase my data…")
        await person.tap("Erase everything")
        assert await data_of(person) == ""
        left = repr([await export(kira, conflict=scene) for scene in scenes])
        assert not any(text in left for text in texts)
    for scene in scenes:
        _, record = await export(kira, conflict=scene)
        assert verify(record) > 0
