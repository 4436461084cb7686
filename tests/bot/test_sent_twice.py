"""A form that is submitted twice acts once, and so does a rest that is typed twice."""

from datetime import timedelta

import pytest

from tests.bot.clients import submitter
from tests.bot.double_taps import database_of, outcome
from tests.bot.games import refused


async def opened(sim, player, panel, label):
    return submitter(sim, player, panel.card, await player.tap(label, panel.card))


@pytest.mark.parametrize(
    ("command", "numbers"),
    [("conflict start", {"modifier": "5"}), ("survival start", {"numbers": "survival 9"})],
)
async def test_a_form_acts_again_only_if_it_is_opened_again(sim, gm, command, numbers):
    await gm.slash(command, **numbers)
    submit = await opened(sim, gm, await gm.tap("Manage"), "Add NPC")
    with database_of(sim) as database:
        await submit(name="Imp", **numbers)
        once = outcome(sim, database)
        await sim.wait(timedelta(seconds=20))
        assert "counts once" in (await submit(name="Imp", **numbers)).text
        assert outcome(sim, database) == once
    await gm.submit(await gm.manage("Add NPC"), name="Imp", **numbers)
    assert sim.cards[-1].text.count("• Imp") == 2


async def test_a_form_that_opens_a_cup_opens_one(sim, gm):
    await gm.slash("feint")
    submit = await opened(sim, gm, await gm.tap("Duel"), "Start a cup")
    for _ in range(2):
        await submit()
        assert len(sim.cards) == 1


async def test_a_form_that_was_refused_or_changed_is_no_repeat(sim, gm):
    await gm.slash("conflict start", modifier="5")
    submit = await opened(sim, gm, await gm.tap("Manage"), "Add NPC")
    for _ in range(2):
        assert refused(await submit(name="Imp", modifier="9999"), "modifier")
    for name in "Imp", "Rat":
        await submit(name=name, modifier="1")
        assert name in sim.cards[-1].text


async def test_a_rest_typed_twice_is_one_rest_until_it_is_asked_for_again(sim, kira):
    async def rest():
        return await kira.slash("survival rest", characters="Tam", length="day")

    await kira.slash("survival character", name="Tam", numbers="survival 3/90")
    await rest()
    assert refused(await rest(), "counts once") and len(sim.cards) == 1
    await rest()
    await sim.wait(timedelta(seconds=11))
    await rest()
    assert len({card.text for card in sim.cards}) == 3
