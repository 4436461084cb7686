"""Cards are true of a name that is many, such as The wolves, as well as of one."""

import re

from tests.bot.games import begin, export, roll, scripts

SINGULAR_VERB = re.compile(r"[Tt]he wolves,? (?:who |now |still )?(?:is|\w+[^\Ws]s|was|has)\b")


async def all_that_was_said(gm, kira):
    transcript, _ = await export(gm)
    return "\n".join([transcript.replace("*", ""), *(card.text for card in (*gm.sees, *kira.dms))])


async def test_in_a_scripted_conflict(sim, gm, kira):
    await gm.slash("conflict start", opposition="The wolves", modifier="30", strikes="3/1")
    await kira.fill("Join", modifier="1")
    await begin(gm)
    await scripts((gm, "aaa"), (kira, "aaa"))
    for _ in range(3):
        await roll(gm)
    said = await all_that_was_said(gm, kira)
    assert "The wolves won." in said and SINGULAR_VERB.findall(said) == []


async def test_in_a_struggle(sim, gm, kira):
    await gm.slash("survival character", name="The wolves", numbers="survival 50/90, bite d4")
    await gm.slash("survival start", opposition="The wolves")
    await kira.fill("Join", numbers="survival 90")
    await begin(gm)
    await gm.slash("survival rest", characters="The wolves")
    for player in gm, kira:
        await player.tap("Fight on")
    await kira.slash("conflict concede")
    await gm.slash("survival rest", characters="The wolves")
    said = await all_that_was_said(gm, kira)
    assert "for The wolves" not in said
    assert "The wolves won:" in said and SINGULAR_VERB.findall(said) == []
