"""Who may change a saved character between struggles, and what the channel is told."""

import pytest

from tests.bot.clients import tap_as_it_was
from tests.bot.games import refused
from tests.bot.survival.struggles import channel, fight_on, once, save, struggle, totals

HURT = "level 2, survival 3/14"


async def test_with_no_gm_role_only_their_player_their_guide_and_a_manager_may(sim, gm, mira, jax):
    await save(mira, HURT)
    assert refused(await gm.slash("survival totals", name="Mira", dying=True), "not yours")
    await struggle(gm, mira, numbers="survival 9")
    await mira.slash("conflict concede")
    assert refused(await jax.slash("survival totals", name="Mira", dying=True), "not yours")
    assert refused(await jax.slash("survival rest", length="day"), "not yours")
    for allowed in mira, gm, sim.player("Admin", manager=True):
        await allowed.slash("survival rest", characters="Mira", length="day")
    assert await totals(mira) == (0, 9, 0)


async def test_a_hidden_foes_totals_are_never_announced_until_it_is_shown(sim, gm, mira):
    await save(gm, "level 2, survival 55/77", "Shade")
    await save(mira, HURT)
    await struggle(gm, mira, opposition="Shade", hidden=True)
    await mira.slash("conflict concede")
    admin = sim.player("Admin", manager=True)
    assert refused(await admin.slash("survival totals", name="Shade", survival=99), "not yours")
    (answer,) = (await gm.slash("survival totals", name="Shade", survival=61)).cards
    assert "61/77" in answer.text and answer.private, "A public answer would show the options"
    assert "63/77" in (await gm.slash("survival rest", characters="Shade", length="day")).card.text
    assert "Shade rested" in channel(sim) and "/77" not in channel(sim)

    await gm.manage("Show the foe")
    await gm.tap("Yes, show the foe")
    await gm.slash("survival totals", name="Shade", survival=64)
    assert "64/77" in sim.cards[-1].text


async def test_rewriting_or_deleting_a_hidden_foe_announces_no_number(sim, gm):
    await save(gm, "survival 55/77", "Shade")
    await gm.slash("survival start", opposition="Shade", hidden=True)
    await gm.slash("conflict cancel")
    assert all(card.private for card in (await save(gm, "survival 56/77", "Shade")).cards)
    await gm.slash("survival delete", name="Shade")
    assert "deleted Shade" in channel(sim) and "/77" not in channel(sim)


async def test_new_never_replaces_a_character_but_may_be_sent_twice(mira):
    await mira.slash("feint")
    await mira.tap("My characters")
    await mira.tap("Gods & Monsters")
    first, again, other = [await mira.tap("New") for _ in range(3)]
    for form in first, again:
        assert not (await mira.submit(form, name="Mira", numbers=HURT)).card.refusal
    assert refused(await mira.submit(other, name="mira", numbers="survival 1"), "already have")
    assert await totals(mira) == (0, 3, 0)
    assert "replaces the sheet" in (await save(mira, "level 2, survival 15")).text


async def test_rest_rests_those_who_can_names_the_others_and_acts_once(sim, gm, mira, jax, kira):
    await gm.slash("survival start", numbers="survival 9")
    for player, name in (mira, "Mira"), (jax, "Tam"), (kira, "Ash"):
        await player.fill("Join", name=name, numbers=HURT)
    await gm.tap("Begin")
    await gm.slash("conflict cancel")
    await gm.slash("survival totals", name="Tam", dying=True)
    await kira.slash("survival delete", name="Ash")
    offer = (await gm.manage("Rest")).card
    await gm.tap("A day")
    told = sim.cards[-1].text
    assert "Mira recovered 2 survival" in told
    assert "No rest for Tam: dying" in told and "Ash: deleted" in told
    assert "nobody rested again" in (await tap_as_it_was(sim, gm, offer, "A day")).text
    assert await totals(mira) == (0, 5, 0)


@pytest.mark.parametrize("route", ["Set up", "Add NPC", "obstacle"])
async def test_each_form_that_takes_a_foes_numbers_can_hide_them(sim, gm, route):
    await gm.slash("survival start", numbers="survival 5")
    if route == "obstacle":
        await gm.manage("Options")
        form = await gm.choose("Make the opposition an obstacle", "Paper")
        await gm.submit(form, survival="7777", hiding="yes")
    else:
        form = await (gm.tap(route) if route == "Set up" else gm.manage(route))
        await gm.submit(form, numbers="survival 7777", hiding="yes")
    assert "unhurt" in sim.cards[-1].text
    assert not [sent for sent in sim.env.http_requests if "**7777" in str(sent.json)]


async def test_next_scene_says_who_is_seated_and_whose_wounds_carry_over(sim, gm, mira, jax):
    await gm.slash("survival start", opposition="Ogre", numbers="survival 4/9")
    for player, name in (mira, "Mira"), (jax, "Tam"):
        await player.fill("Join", name=name, numbers=HURT)
    await gm.tap("Begin")
    await mira.slash("conflict concede")
    await gm.slash("survival totals", name="Tam", dying=True)
    offer = (await gm.tap("Next scene")).text
    assert "Not seated: Tam" in offer and "Mira: survival 3/14" in offer
    assert "Ogre would come back unhurt" in offer
    await gm.tap("Same foes")
    lobby = sim.cards[-1].text
    assert "survival 9/9" in lobby and "survival 3/14" in lobby and "Tam" not in lobby


async def test_an_old_card_gives_a_former_guide_no_hold_on_a_character(sim, gm, mira, jax):
    await save(mira)
    await struggle(jax, mira, joining={"field": "#1"}, numbers="survival 9")
    await jax.slash("conflict concede")
    old = sim.cards[-1]
    await struggle(gm, mira, joining={"field": "#1"}, numbers="survival 9")
    await gm.slash("conflict concede")
    await jax.tap("New foes", on=(await jax.tap("Next scene", on=old)).card)
    assert "Mira" not in sim.cards[-1].text
    await jax.slash("survival set", member="Mira", survival=0)
    assert await totals(mira) == (12, 14, 0)


async def test_a_name_that_is_no_longer_saved_keeps_nobody_else_from_resting(sim, mira, jax):
    await save(mira, HURT)
    await mira.slash("survival rest", characters="Mira, Voss")
    assert "Voss: not saved in this server" in channel(sim)
    assert (await totals(mira))[1] > 3
    answer = await mira.slash("survival rest", characters="Mira", player=jax)
    assert refused(answer, "not one of that player’s characters")


async def test_a_one_off_foes_corrected_survival_holds_in_the_rematch(sim, gm, mira):
    await save(mira)
    await gm.slash("survival start", opposition="Rhino", numbers="survival 40")
    await gm.slash("survival set", survival=60)
    assert "survival 60" in (await gm.manage("Save scene")).text
    await mira.fill("Join", field="#1")
    await gm.tap("Begin")
    await gm.slash("conflict concede")
    await gm.tap("Rematch")
    assert "survival 60/60" in sim.cards[-1].text


async def test_a_guide_who_renames_a_saved_foe_is_told_who_takes_the_damage(gm):
    await save(gm, "survival 40", "Rhino")
    await gm.slash("survival start", opposition="Rhino")
    assert "keeps its saved character" in (await gm.fill("Set up", name="Goblin")).text
    assert "keeps" not in (await gm.fill("Set up", name="Imp", numbers="survival 5")).text


async def test_a_total_that_is_set_and_set_back_leaves_undo_as_it_was(sim, gm, mira):
    await save(mira, "str 15, survival 90, sword d8")
    await struggle(gm, mira, numbers="survival 37, attack +40, club d6")
    await fight_on(sim, gm, mira, until=once)
    _, hurt, _ = await totals(mira)
    for survival in 90, hurt:
        await gm.slash("survival set", member="Mira", survival=survival)
    await gm.manage("Undo")
    assert (hurt < 90, (await totals(mira))[1]) == (True, 90)


async def test_a_mistyped_sheet_does_not_heal(mira):
    await save(mira, "survival 4/14")
    assert refused(await save(mira, "survival 1"), "write survival 0/1")
    await save(mira, "survival 14")
    assert (await totals(mira))[1] == 4
    await save(mira, "survival 0/1")
    assert (await totals(mira))[1] == 0


async def test_a_saved_foe_who_was_never_shown_stays_hidden_in_other_struggles(sim, gm, mira):
    await save(mira, "survival 90")
    await save(gm, "survival 37, club d4", "Ogre")
    await struggle(gm, mira, opposition="Ogre")
    await gm.slash("conflict concede")
    in_the_open = sim.cards[-1]
    await save(gm, "survival 37, maul d12", "Ogre")
    await struggle(gm, mira, opposition="Ogre", hidden=True)
    await gm.slash("conflict concede")
    await struggle(gm, mira, numbers="survival 9")
    assert refused(await gm.submit(await gm.manage("Add NPC"), name="Ogre"), "stayed hidden")
    await gm.slash("conflict concede")
    await gm.slash("survival start", opposition="Ogre")
    await gm.slash("conflict cancel")
    await gm.tap("Rematch", on=in_the_open)
    assert "Ogre" in sim.cards[-1].text and "maul" not in channel(sim)


async def test_a_cancelled_lobby_does_not_keep_a_saved_foe_from_being_shown(sim, gm, mira):
    await save(mira, "survival 90")
    await save(gm, "survival 37, club d6", "Ogre")
    await struggle(gm, mira, opposition="Ogre", hidden=True)
    await gm.slash("conflict concede")
    closing = sim.cards[-1]
    await gm.slash("survival start", opposition="Ogre")
    await gm.slash("conflict cancel")
    await gm.manage("Show the foe", on=closing)
    await gm.tap("Yes, show the foe")
    await struggle(gm, mira, numbers="survival 9")
    await gm.submit(await gm.manage("Add NPC"), name="Ogre")
    assert "Ogre" in sim.cards[-1].text


async def test_the_party_goes_on_without_a_hidden_foe_who_is_dying(sim, gm, mira):
    await save(mira, "survival 90")
    await save(gm, "survival 37, club d6", "Ogre")
    await struggle(gm, mira, opposition="Ogre", hidden=True)
    await gm.slash("conflict concede")
    await gm.slash("survival totals", name="Ogre", dying=True)
    assert "Not seated: Ogre" in (await gm.tap("Next scene")).text
