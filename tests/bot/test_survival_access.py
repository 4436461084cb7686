"""Who may use each command and control of a struggle. Anyone else changes nothing."""

from tests.bot.games import refused
from tests.bot.test_survival import save, struggle
from tests.databases import contents

GUIDE, PLAYING = "Only the GM", "Only someone playing"


async def state(sim):
    tables = await contents(sim.bot.database)
    return tables["conflicts"], tables["survivors"]


async def refuse(sim, *tries):
    """Each try is something that someone does, and the reason that they are given."""
    before = await state(sim)
    for attempt, why in tries:
        answer = await attempt
        assert refused(answer, why), answer.text
    assert await state(sim) == before


async def test_the_lobby_is_the_guides_to_set_up_and_the_invited_players_to_join(
    sim, gm, mira, jax
):
    await save(mira)
    await gm.slash("survival start", numbers="survival 9", players=f"<@{mira.id}>")
    await mira.fill("Join")
    await refuse(
        sim,
        *((mira.tap(label), GUIDE) for label in ("Set up", "Terms", "Add NPC", "Begin")),
        (gm.tap("Join"), "nobody sits on both sides"),
        (jax.tap("Join"), "issued to other players"),
        (mira.slash("survival terms", difficulty="a snap"), GUIDE),
        (mira.slash("survival set", member="Mira", situation="+9"), GUIDE),
        (mira.slash_in_dm("survival character", numbers="str 9"), "belongs to a server"),
    )


async def test_a_form_is_refused_to_a_guide_who_has_handed_over_since_opening_it(sim, gm, jax):
    await gm.slash("survival start", numbers="survival 9")
    forms = [await gm.tap(label) for label in ("Set up", "Terms", "Add NPC")]
    await gm.slash("conflict handover", gm=jax)
    await refuse(sim, *((gm.submit(form), GUIDE) for form in forms))


async def test_opening_a_struggle_takes_the_gm_role_where_there_is_one(sim, mira):
    admin = sim.player("Admin", manager=True)
    await admin.slash("settings server", gm_role=sim.server.create_role("Guides"))
    commands = "survival start", "survival obstacle", "contest start", "contest d20"
    await refuse(sim, *((mira.slash(command), "needs the GM role") for command in commands))


async def test_in_play_each_control_is_for_those_whom_it_concerns(sim, gm, mira, jax):
    await save(mira)
    await struggle(gm, mira, numbers="str 30, survival 50, club d6")
    old_picker = mira.dms[-1]
    await refuse(
        sim,
        (jax.tap("Fight on"), PLAYING),
        (jax.tap("Choose here"), "nothing to choose"),
        (mira.slash("script", actions="adf"), "for scripted conflicts"),
        (mira.slash("conflict undo"), GUIDE),
    )
    await gm.tap("Fight on")
    await mira.tap("Fight on", on=sim.cards[-1])
    await gm.slash("conflict undo")
    await refuse(
        sim,
        *((mira.tap(label), GUIDE) for label in ("Roll", "Choose again")),
        (gm.tap("Make it a contest"), "Only a player character"),
        (jax.tap("Make it a contest"), PLAYING),
        *((mira.tap(label, on=old_picker), "moment has passed") for label in old_picker.labels),
    )
    await mira.tap("Make it a contest", on=sim.cards[-1])
    await refuse(
        sim,
        *((jax.tap(label), "someone playing") for label in sim.cards[-1].labels[:-1]),
        (mira.choose("Difficulty", "A snap"), GUIDE),
        (gm.tap("Draw it out"), "Only a player character"),
    )
    await gm.tap("Roll to the end")
    await refuse(sim, *((mira.tap(label), GUIDE) for label in sim.cards[-1].labels))
