"""The stored-total formats, Feint's export, and what holds for every format."""

import io
import json
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from engine import limits
from engine.errors import BadInput
from engine.sheets.character import Character
from engine.sheets.entries import write_stats
from engine.sheets.formats.feint import export_sheets
from engine.sheets.importing import Imported, import_sheets


def test_monsters_use_stored_totals_and_fall_back_on_abilities(read, sample):
    monsters = read(sample("monsters.json"))
    hexer = monsters["Bog Hexer"]
    expected = {"sickle": 5, "bite": 0, "spell attack": 4, "stealth": 7, "wisdom save": 0}
    assert hexer.items() >= (expected | {"acrobatics": 3, "GEAR": "Sickle"}).items()
    assert "fog" not in hexer
    assert "Fog" in hexer["SKIPPED"]
    assert read(sample("monsters.json")[1]) == {"Newt": monsters["Newt"]}


def test_pathbuilder_adds_rank_level_and_items(read, sample):
    expected = {
        "fortitude": 11,
        "perception": 12,
        "stealth": 14,
        "deception": -1,
        "sailing lore": 7,
        "longbow": 14,
        "spell attack": 10,
        "GEAR": "Longbow",
    }
    assert read(sample("pathbuilder.json"))["Brontë"].items() >= expected.items()


def test_old_pathbuilder_weapons_are_worked_out_and_never_guessed(read, sample):
    document = sample("pathbuilder.json")
    document["build"]["weapons"] = [
        {"name": name, "prof": "martial", "pot": 1} for name in ("Rapier", "Maul", "Moon Hook")
    ]
    stats = read(document)["Brontë"]
    assert (stats["rapier"], stats["maul"], stats.get("moon hook")) == (12, 9, None)
    assert "Moon Hook is +9 with Strength or +12 with Dexterity" in stats["SKIPPED"]


def test_focus_spells_have_an_attack_too(read, sample):
    document = sample("pathbuilder.json")
    build = document["build"]
    build["focus"] = {"divine": {"wis": {"abilityBonus": 1, "proficiency": 2, "itemBonus": 0}}}
    assert read(document)["Brontë"]["divine focus attack"] == 3 + build["level"]
    build["spellCasters"] = []
    assert read(document)["Brontë"]["spell attack"] == 3 + build["level"]


def test_a_resilient_rune_counts_once(read, sample):
    document = sample("pathbuilder.json")
    document["build"]["armor"] = [{"res": "resilient", "worn": True}]
    document["build"]["mods"] = {"Reflex": {"Item Bonus": 1}}
    stats = read(document)["Brontë"]
    assert (stats["fortitude"], stats["reflex"]) == (12, 14)


def test_an_armour_penalty_that_may_apply_is_listed(read, sample):
    document = sample("pathbuilder.json")
    document["build"]["armor"] = [{"name": "Full Plate", "prof": "heavy", "worn": True}]
    assert "Full Plate is not taken off acrobatics" in read(document)["Brontë"]["SKIPPED"]
    document["build"]["abilities"]["str"] = 18
    assert "Full Plate" not in read(document)["Brontë"].get("SKIPPED", "")


def test_a_long_name_is_cut_and_a_wrong_field_is_named(read, sample):
    newt = sample("monsters.json")[1]
    assert "cut to 40" in read(newt | {"name": "N" * 50})["N" * 40]["SKIPPED"]
    with pytest.raises(BadInput, match=r"\[1\].wisdom should be a number"):
        read([newt, newt | {"wisdom": "high"}])


def test_an_export_imports_unchanged():
    characters = [
        Character.from_typed(
            "Zoë 🎲", "dex +14, hp 30, sword +1: 7", "shield +2 defend, rope, rope"
        ),
        Character("Blank"),
    ]
    assert import_sheets(export_sheets(characters)) == tuple(map(Imported, characters))


def zipped(name):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr(name, "<a/>")
    return file.getvalue()


@pytest.mark.parametrize(
    ("data", "kind"),
    [
        (b"%PDF-1.7\nname,attack\nBo,1", "a PDF"),
        (b"\x89PNG\r\n\x1a\n", "a picture"),
        (b"\xff\xd8\xff\xe0", "a picture"),
        (b"<!doctype html>", "a web page"),
        pytest.param(zipped("word/document.xml"), "not an xlsx", id="docx"),
        (b"\x7fELF\x02\x01", "not text"),
        (b"", "empty"),
        (b"[]", "no character"),
        (b'{"hello": 1}', "known format"),
        (b"Once upon a time", "name column"),
    ],
)
def test_another_kind_of_file_is_told_which_formats_work(data, kind):
    with pytest.raises(
        BadInput,
        match=f"{kind}.*xlsx, a 5e or Pathfinder 2e stat block, CSV, TSV, a typed list.*Foundry",
    ):
        import_sheets(data, "party.csv")


def test_files_past_a_limit_or_from_a_later_version_are_refused(read):
    with pytest.raises(BadInput, match="16 MB"):
        read(b" " * (limits.SHEET_BYTES + 1))
    with pytest.raises(BadInput, match="1,000,000 values"):
        read("[" + "[]," * 500_000 + "[]]")
    with pytest.raises(BadInput, match="version 2"):
        read({"format": "feint-characters", "version": 2})


def check_characters_or_a_refusal(data):
    """Whatever is imported is within the limits, and survives an export and an edit form."""
    try:
        characters = [sheet.character for sheet in import_sheets(data)]
    except BadInput as refusal:
        assert 10 < len(str(refusal).encode()) < 1000
        return
    assert characters
    assert [sheet.character for sheet in import_sheets(export_sheets(characters))] == characters
    for character in characters:
        edited = Character.from_typed(character.name, write_stats(character.stats))
        assert (edited.name, edited.stats) == (character.name, character.stats)


CELLS = st.sampled_from(
    ["name", "stat", "modifier", "gear", "dex", "attack", "Bo", "5", "-1", "14", "", '"', "a +1"]
) | st.text(max_size=4)
TABLES = st.lists(st.lists(CELLS, max_size=4), max_size=4)
HEADERS = st.sampled_from([[], ["name", "attack", "gear"], ["name", "stat", "modifier"]])
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(-1e300, 1e300) | CELLS,
    lambda values: st.lists(values, max_size=2) | st.dictionaries(CELLS, values, max_size=2),
    max_leaves=3,
)


@given(st.binary())
def test_any_bytes(data):
    check_characters_or_a_refusal(data)


@settings(max_examples=200)
@given(HEADERS, TABLES, st.sampled_from([",", ";", "\t", " ", ": "]))
def test_any_table_or_list(header, rows, separator):
    check_characters_or_a_refusal("\n".join(map(separator.join, [header, *rows])).encode())


@settings(max_examples=25)
@given(HEADERS, TABLES, st.none() | st.integers(0, 4000))
def test_any_workbook(header, rows, damaged):
    book = Workbook()
    for row in (header, *rows):
        book.active.append([cell if cell.isprintable() else None for cell in row])
    book.save(file := io.BytesIO())
    data = bytearray(file.getvalue())
    if damaged is not None:
        data[damaged] ^= 0xFF
    check_characters_or_a_refusal(bytes(data))


def places(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


@pytest.mark.parametrize("name", ["foundry.json", "monsters.json", "pathbuilder.json", "export"])
@settings(max_examples=100)
@given(data=st.data())
def test_json_with_any_value_in_any_place(sample, name, data):
    exported = export_sheets([Character.from_typed("Bo", "tech +3", "shield +2 defend")])
    document = json.loads(exported) if name == "export" else sample(name)
    spots = list(places(document))
    parent, key = spots[data.draw(st.integers(0, len(spots) - 1))]
    parent[key] = data.draw(VALUES)
    check_characters_or_a_refusal(json.dumps(document).encode())
