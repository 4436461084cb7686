"""A corrected modifier gives the same numbers by every command and form, and outlasts an undo."""

import pytest

from tests.bot.games import export, roll, scripts, start


async def by_command(gm, kira):
    await gm.slash("conflict set", member="Kira", modifier="+5")


async def by_change_numbers(gm, kira):
    await gm.tap("Manage")
    await gm.submit(await gm.choose("Change numbers", "Kira"), modifier="+5")


async def by_my_character(gm, kira):
    await kira.submit(await kira.manage("My character"), modifier="+5")
    await gm.tap("GM: Let them in")


@pytest.mark.parametrize("correct", [by_command, by_change_numbers, by_my_character])
async def test_the_strikes_follow_and_an_undo_takes_back_only_the_damage(gm, kira, correct):
    async def standing():
        return (await export(gm))[1]["board"]["position"]["standing"]

    await start(gm, kira, modifier="+30", theirs="+15", strikes="9/")
    await scripts((gm, "aaa"), (kira, "fff"))
    await roll(gm)
    damage = 15 - (await standing())["strikes"][1]
    assert damage > 0

    await correct(gm, kira)
    corrected = await standing()
    assert (corrected["strikes"], corrected["full"]) == ([9, 5 - damage], [9, 5])
    await gm.slash("conflict undo")
    undone = await standing()
    assert undone["strikes"] == undone["full"] == [9, 5]
