"""A spoiler stays covered in every short field of prose, on cards and in the transcript."""

import re

from tests.bot.games import begin, export, roll, scripts

SPOILER = "to ||Zed|| *it*"


async def covered_and_open(gm, player):
    """How often the spoiler is shown covered, and what is left when those are taken away."""
    transcript, _ = await export(gm)
    cards = (*gm.sees, *player.sees)
    shown = "\n".join((transcript, *(card.markdown for card in cards)))
    return shown.count(r"to ||Zed|| \*it\*"), re.sub(r"\|\|Zed\|\|", "", shown)


async def test_in_goals_means_and_a_named_loss(sim, gm, kira):
    await gm.slash("conflict start", opposition="Vexa", modifier="1", strikes="9/9", goal=SPOILER)
    await kira.fill("Join", modifier="40", means=SPOILER)
    assert sim.cards[-1].markdown.count("||Zed||") == 2
    await begin(gm)
    await gm.slash("conflict set", players_goal=SPOILER)
    await scripts((gm, "ddd"), (kira, "mmm"))
    await roll(gm)
    await kira.fill("Name the loss", loss=SPOILER)
    await kira.slash("conflict concede")
    covered, rest = await covered_and_open(gm, kira)
    assert covered >= 6 and "Zed" not in rest


async def test_in_the_purpose_of_a_pools_points(gm, kira):
    await gm.slash("survival start", opposition="Ogre", numbers="survival 90, club d4")
    await kira.fill("Join", numbers="warrior, survival 90, fighting +7, sword d8")
    await begin(gm)
    await kira.fill("Pool", points="1", purpose=SPOILER)
    for player in kira, gm:
        await player.tap("Fight on", on=player.dms[-1])
    await kira.manage("The dice")
    covered, rest = await covered_and_open(gm, kira)
    assert covered >= 2 and "Zed" not in rest
