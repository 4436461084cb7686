"""Small files that once gave a wrong number, and formats that are named and not read."""

import csv
import io
import json
from pathlib import Path

import pytest
from openpyxl import Workbook

from engine.errors import BadInput
from engine.sheets.importing import import_sheets
from engine.sheets.stats import stat_key

CASES = Path(__file__).parent / "files" / "cases"
EXPECTED = json.loads((CASES / "sheets.json").read_bytes())


@pytest.mark.parametrize("name", EXPECTED)
def test_each_case_gives_its_right_values(name):
    (sheet,) = import_sheets((CASES / name).read_bytes(), name)
    stats = {stat_key(stat.name): stat.modifier for stat in sheet.character.stats}
    stats["name"] = sheet.character.name
    assert {stat: stats.get(stat) for stat in EXPECTED[name]} == EXPECTED[name]


@pytest.mark.parametrize(
    ("source", "advice"),
    [
        ((CASES / "dndbeyond-shape.json").read_bytes(), "D&D Beyond.*/character create"),
        ({"name": "Mara", "stats": [{"id": 1, "value": 14}]}, "D&D Beyond"),
        ("https://www.dndbeyond.com/characters/1", "D&D Beyond"),
        ((CASES / "obsidian.yaml").read_bytes(), "Obsidian.*/npc import"),
        ("```statblock\nmonster: Newt\n```\nIt bites for +4.", "Obsidian"),
        ("name: Newt\nstats:\n  - 14\n  - 12", "Obsidian"),
        ({"name": "Pell", "baseAbilityScores": {"Strength": 8}}, "sw5e.com.*/character create"),
        ({"actor": {"name": "Pell", "system": {}, "_stats": {"systemId": "pf2e"}}}, "pf2e"),
        ({"monster": [{"name": "Newt"}]}, "5e.tools.*stat block"),
        ([{"name": "Newt", "source": "MM", "str": 1, "dex": 13}], "5e.tools.*stat block"),
        ({"name": "Pell", "system": {}, "_stats": {"systemId": "pf2e"}}, "pf2e.*Pathbuilder"),
        ({"name": "Pell", "system": {"saves": {"fortitude": {}}}}, "pf2e.*Pathbuilder"),
        ({"name": "Pell", "data": {"abilities": {}, "attributes": {"bab": 1}}}, "another game"),
        ({"success": False, "error": "No such build"}, "Pathbuilder.*again"),
        ({"success": True, "data": {}}, "known format"),
        ({"name": "Newt", "strength": 1, "dexterity": 9, "saves": {"dex": 3}}, "known format"),
    ],
)
def test_a_format_that_is_not_read_is_named(read, source, advice):
    with pytest.raises(BadInput, match=advice):
        read(source)


def test_a_foundry_actor_may_be_wrapped(read, sample):
    actor = sample("foundry.json")
    assert read({"actor": actor}) == read([{"actor": actor}]) == read(actor)


def test_avraes_spreadsheet_is_named_as_csv_and_as_xlsx(read):
    book = Workbook()
    cells = {"C5": "Character name", "C6": "Mara", "T5": "Rogue 1"}
    cells |= {f"C{top + down}": 2 + 6 * down for top in range(13, 39, 5) for down in (0, 2)}
    for place, value in (cells | {f"I{row}": 1 for row in range(25, 43)}).items():
        book.active[place] = value
    book.save(file := io.BytesIO())
    csv.writer(text := io.StringIO()).writerows(book.active.values)
    for source in (file.getvalue(), text.getvalue()):
        with pytest.raises(BadInput, match=r"Avrae.*/character create"):
            read(source)
