"""Sheets in play, through the real bot."""

import pytest

from engine import limits
from engine.store.schema import metadata
from tests.bot.games import begin
from tests.bot.scripted.sheets import FULL, join, take


def offered(card):
    return [option.label for menu in card.controls for option in getattr(menu, "options", ())]


async def to_the_first_roll(gm, player):
    await begin(gm)
    for each in (gm, player):
        await each.slash("script", actions="aaa")


@pytest.fixture
async def table(gm, kira):
    """Vexa against Voss, each with a sheet of forty stats or so, at the first roll."""
    await gm.slash("npc create", name="Vexa", stats=f"sabre +7, secret art +8, {FULL}")
    await kira.slash("character create", name="Voss", stats=FULL)
    await gm.slash("conflict start", opposition="Vexa", modifier="sabre")
    await join(kira, "Wrestling")
    await to_the_first_roll(gm, kira)


async def test_join_offers_the_character_and_its_stats_privately(sim, gm, kira, jax):
    await kira.slash("character create", name="Bo", stats="lore +1")
    await kira.slash("character create", name="Voss", stats="blaster +5, tech +3", gear="rope")
    await gm.slash("conflict start", modifier="+3")
    offer = await kira.tap("Join")
    assert offer.card.private and offered(offer.card) == ["Blaster +5", "Tech +3", "Bo"]
    await kira.submit(await take(kira, "Tech", offer), means="Slicing")
    assert "Voss (Kira) +3 · 🎒 rope · Slicing" in sim.cards[-1].text

    await kira.tap("Join")
    await kira.choose("Another character", "Bo")
    await kira.fill("Type a number", modifier="lore")
    assert "Bo (Kira) +1 · Slicing" in sim.cards[-1].text

    await jax.fill("Join", modifier="2")
    assert "Jax +2" in sim.cards[-1].text


async def test_a_sheet_is_never_required_and_can_be_taken_back(sim, gm, kira):
    await kira.slash("character create", name="Voss", stats="tech +3")
    await gm.slash("conflict start", modifier="+3")
    await join(kira, "Tech")
    await kira.tap("Join")
    await kira.fill("Without a sheet", modifier="4", name="")
    assert "Kira +4" in sim.cards[-1].text
    await to_the_first_roll(gm, kira)
    assert "modifier1" in (await gm.tap("Adjust")).fields


async def test_a_saved_npc_is_suggested_and_the_table_sees_one_of_its_numbers(sim, gm, kira):
    await gm.slash("npc create", name="Darth Vexa", stats="sabre +7, secret art +8", gear="cloak")
    assert list(await gm.suggestions("conflict start", "opposition", "vex")) == [
        "Darth Vexa",
        "vex",
    ]
    assert await kira.suggestions("conflict start", "opposition") == {}

    opened = await gm.slash("conflict start", opposition="darth vexa")
    assert opened.card.private and "no modifier yet" in sim.cards[-1].text
    await take(gm, "Sabre", opened)
    assert "Darth Vexa +7 · 🎒 cloak" in sim.cards[-1].text

    await gm.slash("npc create", name="Acolyte", stats="knife +2, secret rite +6")
    await gm.submit(await gm.manage("Add NPC"), name="acolyte", modifier="knife")
    assert "Acolyte +2" in sim.cards[-1].text
    assert all("secret rite" not in card.text.lower() for card in kira.sees)


async def test_set_up_takes_a_saved_npc_and_keeps_its_first_copy(sim, gm):
    await gm.slash("npc create", name="Vexa", stats="sabre +7, lore +1", gear="cloak")
    await gm.slash("contest d20")
    await take(gm, "Sabre", await gm.fill("Set up", name="Vexa"))
    await gm.slash("npc edit", stats="lore +4", gear="none")
    await gm.fill("Set up", modifier="lore")
    assert "Vexa +1 · 🎒 cloak" in sim.cards[-1].text


async def test_any_stat_of_a_full_sheet_is_two_taps_and_holds_for_one_roll(sim, gm, table):
    offer = await gm.tap("Adjust")
    assert offer.card.private and {"Sabre +7", "Gun a +1"} <= {*offered(offer.card)}
    await gm.choose("Voss: skills", "Technology")
    assert "🎲 Voss +2 Technology" in sim.cards[-1].text

    await gm.fill("Number or edge", edge1="1")
    assert "🎲 Voss +2 Technology (adjusted from +9), granted advantage" in sim.cards[-1].text
    await gm.tap("Roll")
    assert "🎲 Voss +9" in sim.cards[-1].text
    assert "moment has passed" in (await take(gm, "Sabre", offer)).text


async def test_editing_or_deleting_a_sheet_does_not_alter_a_conflict_or_its_rematch(
    sim, gm, kira, table
):
    await kira.slash("character edit", stats="technology +30")
    await gm.slash("npc delete")
    await gm.tap("Delete")
    await sim.restart()
    before = offered((await gm.tap("Adjust")).card)
    assert "Technology +2" in before and "Sabre +7" in before

    await kira.slash("conflict concede")
    await gm.tap("Rematch")
    await to_the_first_roll(gm, kira)
    assert offered((await gm.tap("Adjust")).card) == before


async def test_an_npcs_sheet_reaches_no_player_no_export_and_no_later_gm(sim, gm, kira, table):
    assert "Only the GM" in (await kira.tap("Adjust")).text
    for file in (await kira.slash("conflict export")).card.message.attachments:
        assert b"secret art" not in await file.read()

    admin = sim.player("Admin", manager=True)
    await admin.slash("conflict handover")
    stats = offered((await admin.tap("Adjust")).card)
    assert len(stats) == 40 and "Secret art +8" not in stats


async def test_a_duellist_accepts_with_a_sheet_and_sees_only_their_own(sim, kira, jax):
    await kira.slash("character create", name="Voss", stats="blaster +5, tech +3")
    await jax.slash("character create", name="Rook", stats="axe +4, lore -1")
    await kira.slash("duel challenge", opponent=jax, modifier="blaster", pace="narrated")
    await join(jax, "Axe", "Accept")
    for each in (kira, jax):
        await each.slash("script", actions="aaa")
    assert offered((await kira.tap("Adjust")).card) == ["Blaster +5", "Tech +3"]
    offer = await jax.tap("Adjust")
    assert offered(offer.card) == ["Axe +4", "Lore −1"]
    await take(jax, "Lore", offer)
    assert "🎲 Rook −1 Lore" in sim.cards[-1].text


async def test_a_character_follows_its_owner_into_a_duel_by_code(kira, jax):
    await jax.slash("character create", name="Rook", stats="axe +4")
    issued = await kira.slash_in_dm("duel challenge", modifier="3")
    offer = await jax.slash_in_dm("duel join", code=issued.text.rpartition("code:")[2])
    await jax.submit(await take(jax, "Axe", offer))
    assert any("Rook (Jax) +4" in card.text for card in kira.dms)


async def test_every_stat_of_the_largest_sheets_can_be_reached(gm, kira):
    stats = ", ".join(f"{f's{n:03}':x<{limits.STAT_NAME}} +1" for n in range(limits.STATS))
    name = "N" * limits.NAME
    await gm.slash("npc import", file=("a.txt", f"Name: {name}\n{stats}".encode()))
    await kira.slash("character import", file=("a.txt", f"Name: M{name[1:]}\n{stats}".encode()))

    async def turning(player, answer, pages):
        seen = offered(answer.card)
        for _ in range(pages - 1):
            seen += offered((answer := await player.tap("More stats")).card)
        return seen, answer

    await gm.tap("Save")
    seen, last = await turning(gm, await gm.slash("conflict start", opposition=name), 2)
    assert len(set(seen)) == limits.STATS
    await take(gm, "S149", last)

    await kira.tap("Save")
    seen, last = await turning(kira, await kira.tap("Join"), 2)
    assert len(set(seen)) == limits.STATS
    await kira.submit(await take(kira, "S149", last))

    await to_the_first_roll(gm, kira)
    seen, _ = await turning(gm, await gm.tap("Adjust"), 4)
    seen = [label for label in seen if " vs " not in label]
    assert len(seen) == 2 * limits.STATS and len(set(seen)) == limits.STATS


async def test_privacy_shows_and_erases_sheets_previews_and_copies(sim, gm, kira, jax):
    await gm.slash("npc create", name="Vexa", stats="sorcery +7")
    await kira.slash(
        "character create", name="Voss", stats="blaster +5, slicing +3", gear="datapad"
    )
    await kira.slash("npc create", name="Minion", stats="grovel +1")
    await kira.slash("npc import", file=("a.txt", b"Name: Unsaved\nlurking +2"))
    await gm.slash("conflict start", opposition="Vexa")
    await join(kira, "Blaster")
    await jax.fill("Join", modifier="2")
    await begin(gm)
    await kira.slash("character edit", remove="slicing", stats="piloting +4")

    async def everything_stored():
        async with sim.bot.database.read() as connection:
            return str(
                [(await connection.execute(t.select())).all() for t in metadata.sorted_tables]
            )

    hers = ("Voss", "piloting", "datapad", "Minion", "grovel", "Unsaved", "lurking", "slicing")
    shown = (await (await kira.slash("privacy")).card.message.attachments[0].read()).decode()
    assert [word for word in hers if word not in shown] == [] and "sorcery" not in shown

    await kira.tap("Erase my data…")
    await kira.tap("Erase everything")
    stored = await everything_stored()
    assert [word for word in (*hers, str(kira.id)) if word in stored] == []
    assert stored.count("sorcery") == 2
