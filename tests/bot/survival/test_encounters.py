"""Prepared encounters and Next scene, for Gods & Monsters."""

from datetime import timedelta

import pytest

from engine.encounters.file import read_encounter, write_encounter
from engine.errors import BadInput
from tests.bot.survival.struggles import DRAGON, HERO, RHINO, channel, fight_on, once, save, totals

POKER = f"""
title = "High stakes"
game = "survival"
ability = "charisma"
takes = "1h 30m"
npcs_concede = false

[[opposition]]
name = "Rhino"
numbers = "{RHINO}, poker +1"
field = "poker"
"""
BARS = (
    'title = "Cell"\ngame = "survival"\ncontest = true\n[obstacle]\nkind = "Iron bar"\nsize = 1.5'
)


@pytest.mark.parametrize("text", [POKER, BARS], ids=["creatures", "obstacle"])
def test_a_file_is_written_as_it_is_read(text):
    encounter = read_encounter(text.encode())
    assert read_encounter(write_encounter(encounter)) == encounter


def test_a_file_gets_the_terms_that_its_command_would():
    terms = read_encounter(POKER.encode()).part.terms
    assert (terms.kind, terms.easy_to_leave, terms.npcs_concede) == ("mind", True, False)
    assert terms.takes == timedelta(minutes=90)
    terms = read_encounter(BARS.encode()).part.terms
    assert (terms.kind, terms.easy_to_leave) == ("body", True)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (POKER.replace('= "poker"', '= "whist"'), "Foe 1.*not their field"),
        (POKER.replace("str 22", "str +6"), "Foe 1.*not a modifier"),
        (BARS.replace("1.5", '"wide"'), "obstacle.*Write a size"),
    ],
    ids=["field", "numbers", "size"],
)
def test_a_fault_in_a_file_is_named_with_its_place(text, cause):
    with pytest.raises(BadInput, match=cause):
        read_encounter(text.encode())


async def test_the_party_takes_its_wounds_into_a_prepared_next_scene(sim, gm, mira, jax):
    await gm.slash("encounter import", file=("poker.toml", POKER.encode()))
    await save(mira, HERO)
    await save(jax, "survival 1, end 1", "Tam")
    await gm.slash("survival start", opposition="Dragon", numbers=DRAGON.replace("+12", "+40"))
    for player in mira, jax:
        await player.fill("Join")
    await gm.tap("Begin")
    await gm.fill("Attacks", form1="3")
    await fight_on(sim, gm, mira, jax, until=once)
    assert "Tam took" in channel(sim) and "lay dying" in channel(sim)
    await gm.slash("conflict concede")
    verve, _, _ = await totals(mira)
    await gm.tap("Next scene")
    await gm.choose("One of your encounters", "High stakes")
    lobby = sim.cards[-1].text
    assert verve < 12 and f"verve {verve}/12" in lobby and "Rhino · poker +1" in lobby
    assert not [word for word in ("Tam", "Dragon", "sword", "horn") if word in lobby]
    await gm.tap("Begin")
    assert "temporary verve to lose first: 1d10" in sim.cards[-1].text


async def test_an_encounter_is_saved_from_a_lobby_and_changed_by_taps(sim, gm, mira):
    await save(mira, HERO)
    await gm.slash("survival start", opposition="Dragon", numbers=f"str 19, {DRAGON}")
    await gm.tap("Manage")
    saved = await gm.tap("Save scene")
    assert "attack +12, claws 2 x d6, breath 5d8" in saved.text
    assert "Win for The party: 41.4%" in (await gm.fill("Odds", party="18")).text
    await gm.submit(await gm.choose("The opposition", "Add a foe"), name="Kobold", numbers="str 8")
    await gm.submit(await gm.choose("The opposition", "Add an obstacle"), size="12 feet")
    await gm.fill("Terms", difficulty="easy")
    await gm.tap("As a contest")
    await gm.tap("Run it")
    await mira.fill("Join")
    await gm.tap("Begin")
    assert "Mira: 15 strength + 3 field + 2 easy − 2 size = 18" in sim.cards[-1].text
    assert "The chasm · 4 yards" in sim.cards[-1].text and "Kobold" in sim.cards[-1].text
