"""`/character` and `/npc`, through the real bot."""

import json
from datetime import timedelta
from pathlib import Path

from engine import limits

FILES = Path(__file__).parents[2] / "engine" / "sheets" / "files"


def reads(answer):
    return answer.text.replace("\u00a0", " ")


def options(card, menu="Open one"):
    return [option.label for option in card.controls[card.labels.index(menu)].options]


async def attached(answer):
    return await answer.card.message.attachments[0].read()


async def test_a_character_is_made_in_a_form_and_follows_its_owner(sim, kira):
    form = await kira.slash("character create", stats="attack +5, dex 14")
    refused = await kira.submit(form, name="Voss")
    assert "dex 14 is ambiguous" in refused.text
    form = await kira.slash("character create")
    assert form.fields["stats"]["value"] == "attack +5, dex 14"
    await kira.submit(form, stats="attack +5, dex score 14", gear="sabre +1")

    await sim.restart()
    shown = reads(await kira.slash_in_dm("character show"))
    assert all(part in shown for part in ("Voss", "attack +5 · dex +2", "sabre +1"))
    assert sim.cards == []


async def test_a_sheet_is_edited_by_options_or_in_the_form(kira):
    await kira.slash("character create", name="Voss", stats="attack +5, tech +3, wis save -1")
    edited = await kira.slash("character edit", stats="Tech +4, lore +1", remove="att", rename="V")
    assert "V · ✅ picked\ntech +4 · wis save −1 · lore +1" in reads(edited)
    edited = await kira.fill("Edit", stats="pilot +2", gear="rope")
    assert "pilot +2\n🎒 rope" in reads(edited)


async def test_a_name_in_use_is_refused_and_the_sheet_is_kept(kira):
    await kira.slash("character create", name="Voss", stats="attack +5")
    await kira.slash("character create", name="Bo", stats="attack +1")
    again = await kira.slash("character create", name="VOSS", stats="attack +0")
    renamed = await kira.slash("character edit", name="bo", rename="voss")
    assert "already have Voss" in again.text and "already have Voss" in renamed.text
    assert "attack +5" in reads(await kira.slash("character show", name="vo"))


async def test_deleting_asks_first_and_brings_back_the_one_picked_before(kira):
    for name in ("Ash", "Bo", "Cy"):
        await kira.slash("character create", name=name, stats="attack +1")
    await kira.slash("character pick", name="Ash")
    await kira.slash("character delete")
    assert "3 saved" in (await kira.tap("Keep")).text
    await kira.slash("character delete")
    assert "2 saved · ✅ picked: Cy" in (await kira.tap("Delete")).text


async def test_deleting_everything_spares_what_was_added_since_it_asked(gm):
    await gm.slash("npc create", name="Ash", stats="attack +1")
    asked = await gm.slash("npc delete", everything=True)
    await gm.slash("npc create", name="Bo", stats="attack +1")
    assert "nothing was deleted" in (await gm.tap("Delete", on=asked.card)).text
    await gm.slash("npc delete", everything=True)
    assert "Deleted Bo and Ash.\nYour NPCs\nNone yet" in (await gm.tap("Delete")).text


async def test_npcs_are_their_gms_alone(sim, gm, kira):
    made = await gm.slash("npc create", name="Vexa", stats="sabre +7")
    assert made.card.private and sim.cards == []
    assert await gm.suggestions("npc show", "name", "ve") == {"Vexa": "Vexa"}
    assert await kira.suggestions("npc show", "name", "ve") == {}
    assert "no NPC" in (await kira.slash("npc show", name="Vexa")).text
    assert "no character" in (await gm.slash("character show", name="Vexa")).text


async def test_a_level_one_rogue_has_stealth_six_and_is_told_what_was_skipped(kira):
    actor = json.loads((FILES / "foundry.json").read_bytes())
    actor["system"]["bonuses"] = {"abilities": {"save": "1d4"}}
    shown = await kira.slash("character import", file=("zoe.json", json.dumps(actor).encode()))
    assert shown.card.private
    assert "stealth +6" in reads(shown)
    assert "Skipped\n• “1d4” in the bonus to saves is not a plain number" in shown.text
    assert "None yet" in (await kira.slash("character list")).text

    assert "Saved 1 character" in (await kira.tap("Save")).text
    assert "6 [stealth]" in (await kira.slash("roll", dice="stealth")).text


async def test_a_preview_outlasts_a_restart_and_says_what_it_replaces(sim, kira):
    await kira.slash("character create", name="zoë", stats="attack +9")
    shown = await kira.slash("character import", file=("p.csv", (FILES / "party.csv").read_bytes()))
    assert "Found 3 characters" in shown.text and "replaces your zoë" in shown.text
    await sim.restart()
    assert "3 saved · ✅ picked: Zoë" in (await kira.tap("Save all")).text
    assert "attack +2" in reads(await kira.slash("character show"))


async def test_a_refused_discarded_or_old_import_saves_nothing(sim, kira):
    assert "a PDF" in (await kira.slash("character import", file=("a.csv", b"%PDF-1.7"))).text
    too_big = ("a.csv", bytes(limits.SHEET_BYTES + 1))
    assert "16 MB" in (await kira.slash("character import", file=too_big)).text
    await kira.slash("character import", file=("a.txt", b"attack +5"))
    await kira.tap("Discard")
    await kira.slash("npc import", file=("a.txt", b"attack +5"))
    await sim.wait(limits.PREVIEW_LIFE + timedelta(seconds=1))
    assert "preview is closed" in (await kira.tap("Save")).text
    for command in ("character list", "npc list"):
        assert "None yet" in (await kira.slash(command)).text


async def test_an_export_imports_unchanged(kira, jax):
    await kira.slash("character create", name="Zoë 🎲", stats="dex +14", gear="shield +2 defend")
    await kira.slash("character create", name="Bo", stats="tech -3")
    exported = await attached(await kira.slash("character export"))
    await jax.slash("character import", file=("mine.json", exported))
    await jax.tap("Save all")
    assert await attached(await jax.slash("character export")) == exported
    assert [each["name"] for each in json.loads(exported)["characters"]] == ["Bo", "Zoë 🎲"]


async def test_sixty_npcs_with_the_longest_names_are_all_previewed_listed_and_suggested(gm):
    names = [f"{number:02}".ljust(limits.NAME, "*") for number in range(60)]
    table = "name,attack,hp\n" + "".join(f"{name},3,10\n" for name in names)
    shown = await gm.slash("npc import", file=("npcs.csv", table.encode()))
    report = (await attached(shown)).decode()
    assert all(name in report for name in names) and report.count("Skipped") == 60

    pages = [options((await gm.tap("Save all")).card)]
    pages += [options((await gm.tap("Next")).card) for _ in range(2)]
    assert [name for page in pages for name in page] == names
    assert names[59] in (await gm.choose("Open one", "59")).text
    assert len(await gm.suggestions("npc show", "name")) == 25
    assert list(await gm.suggestions("npc show", "name", "59")) == [names[59]]


async def test_the_largest_sheet_is_shown_and_edited_whole(kira):
    names = [f"s{number:03}".ljust(limits.STAT_NAME, "*") for number in range(limits.STATS)]
    text = "\n".join(f"{name}: -99" for name in names)
    await kira.slash("character import", file=("big.txt", text.encode()))
    await kira.tap("Save")
    page = await kira.fill("Edit", name="Bigger")
    shown = page.text
    while not page.card.controls[-1].disabled:
        page = await kira.tap("Next")
        shown += page.text
    assert "Bigger" in shown and all(name in shown for name in names)


async def test_a_foe_is_pasted_from_its_stat_block(sim, gm):
    top, _, rest = (FILES / "cases" / "stat-block.txt").read_text().partition("Skills")
    form = await gm.slash("npc import")
    assert "six ability scores" in (await gm.submit(form, text=top[:55])).text
    await gm.slash("npc list")
    form = await gm.tap("Paste a stat block")
    assert form.fields["text"]["value"] == top[:55]
    shown = await gm.submit(form, text=top, more=f"Skills{rest}")
    assert all(part in reads(shown) for part in ("Bog Lurker", "bite +4", "stealth +5"))
    assert shown.card.private and sim.cards == []
    await gm.tap("Save")
    assert "4 [bite]" in (await gm.slash("roll", dice="bite")).text


async def test_a_preview_quotes_unread_numbers_and_leaves_their_stats_out(gm):
    block = (FILES / "cases" / "stat-block.txt").read_text().replace("Dex +3", "Dxe +3")
    shown = reads(await gm.submit(await gm.slash("npc import"), text=block))
    assert "Could not read “Dxe +3”" in shown and "No value for strength save" in shown
    assert "stealth +5" in shown and "Saves" not in shown
