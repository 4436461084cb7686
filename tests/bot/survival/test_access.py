"""Why a struggle refuses someone. The table of who may do what is in `test_permissions`."""

from tests.bot.games import refused
from tests.bot.survival.struggles import make_it_a_contest, on_a_slow_client, save, struggle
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


async def test_in_play_each_control_is_for_those_whom_it_concerns(sim, gm, mira, jax):
    await save(mira)
    await struggle(gm, mira, numbers="str 30, survival 50, club d6")
    old_picker = mira.dms[-1]
    tap_late = on_a_slow_client(sim, mira, old_picker)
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
        (mira.tap("Roll"), GUIDE),
        *((tap_late(label), "moment has passed") for label in old_picker.labels),
    )
    await gm.tap("Roll")
    await make_it_a_contest(mira)
    await refuse(
        sim,
        *((jax.tap(label), "someone playing") for label in sim.cards[-1].labels[1:-1]),
        (gm.tap("Draw it out"), "Only a player character"),
    )
    assert "Difficulty" not in (await mira.tap("Manage")).card.labels
    await gm.tap("Roll to the end")
    await refuse(sim, *((mira.tap(label), GUIDE) for label in sim.cards[-1].labels[1:-1]))


async def test_a_character_belongs_to_a_server(mira):
    answer = await mira.slash_in_dm("survival character", numbers="str 9")
    assert "belongs to a server" in answer.text
