"""`/settings`: a server's defaults, and a person's own."""

from tests.bot.games import refused, start


async def test_a_servers_defaults_and_gm_role(sim, gm, kira):
    role = sim.server.create_role("Guides")
    admin, guide = sim.player("Admin", manager=True), sim.player("Guide", roles=[role])
    assert refused(await gm.slash("settings server", pace="post"), "Manage Server")
    await admin.slash("settings server", ruleset="rps", pace="post", deadline="2d", gm_role=role)
    assert refused(await gm.slash("conflict start"), "needs the GM role")
    await guide.slash("conflict start")
    assert (
        "Rules: Rock paper scissors · Pace: by post" in sim.cards[-1].text
        and "2 days" in sim.cards[-1].text
    )
    assert refused(await guide.slash("conflict handover", gm=kira), "needs the GM role")


async def test_a_person_may_turn_off_dms_and_invitations(sim, gm, kira, jax):
    await kira.slash("settings me", dms=False, invitations=False)
    assert refused(await jax.slash("duel challenge", opponent=kira), "does not take duel")
    await start(gm, kira)
    assert kira.dms == [] and "Lock in" in (await kira.tap("Choose here")).card.labels
