"""Nothing that follows a conflict gives a player its hidden foe's numbers, or the dice's seed."""

from datetime import timedelta

import pytest

from tests.bot.effects import all_shown
from tests.bot.games import begin, export, refused, roll, scripts

HIDDEN = ("+37", "4737", "/37", "tentacle", "lurking", "seed-")


async def scripted(gm, kira):
    await gm.slash("conflict start", modifier="+37", gear="tentacle +1", hidden=True)
    await kira.fill("Join", modifier="4")
    await begin(gm)
    await scripts((gm, "aaa"), (kira, "aaa"))
    await roll(gm)


async def struggle(gm, kira):
    await gm.slash("survival start", numbers="survival 4737, lurking +3, tentacle d4", hidden=True)
    await kira.fill("Join", numbers="survival 90, attack +30")
    await begin(gm)
    for player in gm, kira:
        await player.tap("Fight on")


async def all_they_can_get(player):
    """What a player sees, with the answers and files of each command that tells of a conflict."""
    found = [*map(str, await export(player))]
    for command in "odds", "conflict status", "conflict list", "feint", "privacy":
        found.append(all_shown(await player.slash(command)))
    found.append(all_shown(await player.tap("Manage")))
    for card in player.sees:
        files = (each for each in card.message.attachments if not each.filename.endswith(".png"))
        found += card.text, *[(await file.read()).decode() for file in files]
    return "\n".join(found)


@pytest.mark.parametrize("played", [scripted, struggle])
async def test_a_foe_stays_hidden_through_a_next_scene_a_day_and_a_rematch(sim, gm, kira, played):
    await played(gm, kira)
    await kira.slash("conflict concede")
    closing = sim.cards[-1]
    if "Review" in closing.labels:
        assert refused(await kira.tap("Review"), "only the GM")
    await gm.tap("Next scene")
    await gm.tap("Same foes")
    await gm.slash("conflict cancel")
    await sim.wait(timedelta(days=2))
    await gm.tap("Rematch")
    await begin(gm)
    seen = await all_they_can_get(kira)
    assert [word for word in HIDDEN if word in seen] == []

    await gm.manage("Show the foe", on=closing)
    await gm.tap("Yes, show the foe")
    shown = "\n".join(card.text for card in kira.sees)
    assert "tentacle" in shown and "seed-" in shown
