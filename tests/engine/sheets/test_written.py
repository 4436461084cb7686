"""Typed lists and tables: the formats that people write themselves."""

import io
import zipfile

import pytest
from openpyxl import Workbook

from engine import limits
from engine.errors import BadInput
from engine.sheets.entries import parse_stats
from engine.sheets.formats import xlsx

PARTY = {"Zoë": {"attack": 5, "wis save": -1}, "Bo": {"attack": 2, "wis save": 0}}
ROWS = [["name", "attack", "wis save"], ["Zoë", 5, -1], ["Bo", 2, 0]]


@pytest.mark.parametrize(
    "text",
    [
        "name,attack,wis save\nZoë,5,-1\nBo,2,0",
        "Our party, in spring\n\n;Name;Attack;Wis_Save\n;;;\n;Zoë;+5;−1\n;Bo;2,0;0;\n",
        'sep=:\nname:attack:wis save\nZoë:="5":1-\nBo:2E+00:\'+0',
        "attack\tCharacter\twis save\n5.0\tZoe\u0308\t(-1)\n2\t Bo \t0\n# the end",
        "```\n| name | attack | wis save |\n|:--|--|--|\n| Zoë | 5 | -1 |\n| Bo | 2 | 0 |\n```",
        "name,attack,wis save\nZoë,5,-1\nname,attack,wis save\nBo,2,0",
        "name,stat,modifier\nZoë,attack,5\nBo,attack,2\nzoë,wis save,-1\nBo,wis save,0",
        "name,stat,modifier\nZoë,attack,5\n,wis save,-1\nBo,,\n,attack,2\n,wis save,0",
        "| **Name** | *attack* | [wis save](x) |\n|-|-|-|\n| [[Zoë]] | `+5` | **-1** |\n|Bo|2|0|",
        "**Name:** Zoë\n- **attack** +5\n- _wis save_: `-1`\nName: Bo\nattack 2, wis save 0",
        "Party Member Name,attack,wis save\nZoë,5,-1\nBo,2,0",
        "Zoë,attack,5\nZoë,wis save,-1\nBo,attack,2\nBo,wis save,0",
        "name,Zoë,Bo\nattack,5,2\nwis save,-1,0",
        "Name: Zoë\nattack +5\nwis save: -1\n\nName: Bo\nattack 2; wis save = 0",
        "Zoë: attack +5, wis save -1\nBo: attack +2, wis save +0",
        "Zoë\nAttacks: attack +5\nSaves: wis -1\nname = Bo, attack +2\nSaving Throws\nwis +0",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_party_reads_the_same_however_it_is_laid_out(read, text, encoding):
    assert read(text.replace("\n", "\r\n").encode(encoding)) == PARTY


@pytest.mark.parametrize(
    "text", ["attack +5, tech +3", "attack,5\ntech,3", "stat;mod\nattack;5\ntech;3"]
)
def test_stats_without_a_name_take_that_of_the_file(read, text):
    assert read(text, "Kira_Voss.txt") == {"Kira Voss": {"attack": 5, "tech": 3}}


def test_scores_and_gear(read, sample):
    assert read(sample("party.csv"))["Kira Voss"] == {
        "attack": 5,
        "tech": 3,
        "wis save": -1,
        "dex": 2,
        "GEAR": "rope, sabre +1",
    }


@pytest.mark.parametrize(
    ("text", "stats"),
    [
        ("Saves: dex +4\nwis +2", {"dex save": 4, "wis": 2}),
        ("Saves: dex +4,\nwis +2\ncha +1", {"dex save": 4, "wis save": 2, "cha": 1}),
        ("Saves:\ndex +4\nwis +2\n\ncha +1", {"dex save": 4, "wis save": 2, "cha": 1}),
        ("Saves:\n\ndex +4\n\nwis +2\nSkills\ncha +1", {"dex save": 4, "wis save": 2, "cha": 1}),
        ("Ability,Skill,Total,Mod\nDex,Stealth,7,3", {"stealth": 7}),
        ("Ability,Mod,Save\nDex,3,5", {"dex": 3, "dex save": 5}),
        ("name,stealth mod,stealth prof,Stealth (total)\nBo,3,4,7", {"stealth": 7}),
        (
            'name,saves,skills\nBo,"Dex +3, Wis +0",Lore +1',
            {"dex save": 3, "wis save": 0, "lore": 1},
        ),
        ("name,str,int\nBo,12 (+1),3", {"str": 1, "int": -4}),
        ("name,str score,int\nBo,12,3", {"str": 1, "int": -4}),
        ("name,str,str mod\nBo,14,2", {"str": 2}),
        ("name,str score,str\nBo,14,2", {"str": 2}),
        ("name,str,int\nBo,3,1", {"str": 3, "int": 1}),
    ],
)
def test_a_number_is_read_by_what_stands_around_it(read, text, stats):
    assert [*read(text).values()] == [stats]


def test_six_scores_are_scores_and_settle_their_columns(read):
    ogre = {"str": 4, "dex": -1, "con": 3, "int": -3, "wis": -2, "cha": -2}
    table = read(
        "name,str,dex,con,int,wis,cha\nFrog,1,13,8,1,8,3\nOgre,1.9E+01,8.0,16,5,7,7\nBo,3,0,1,,,"
    )
    assert (table["Ogre"], table["Frog"]["str"], table["Bo"]["str"]) == (ogre, -5, 3)
    for typed in (
        "Str 19 Dex 8 Con 16 Int 5 Wis 7 Cha 7",
        "str 19, dex 8, con 16, int 5, wis 7, cha 7",
    ):
        assert read(typed, "Ogre.txt") == {"Ogre": ogre}
        assert {stat.name: stat.modifier for stat in parse_stats(typed)} == ogre


@pytest.mark.parametrize("label", ["hp_number", "HP (max)", "HitPoints", "AC value", "walk speed"])
def test_a_count_is_never_a_stat(read, label):
    assert read(f"name,attack,{label}\nBo,1,22")["Bo"].keys() == {"attack", "SKIPPED"}


@pytest.mark.parametrize("label", ["attack", "attacks", "save", "skill"])
@pytest.mark.parametrize("cell", ["about 5", "maybe +5", "+5 to hit", "5 ish", "+5 (rapier)"])
def test_a_remark_beside_a_number_is_never_a_stat(read, label, cell):
    bo = read(f"name,{label},tech\nBo,{cell},3")["Bo"]
    assert bo.keys() == {"tech", "SKIPPED"} and cell in bo["SKIPPED"]


def test_signed_numbers_around_a_table_are_listed(read):
    (bo,) = read("Tech +2\n| Stat | Value |\n| attack | +5 |\nSaves: dex +4").values()
    assert bo.keys() == {"attack", "SKIPPED"}
    assert "Row 1 is above" in bo["SKIPPED"] and "Row 4 has a number" in bo["SKIPPED"]


def test_a_characters_name_wins_over_another_name(read):
    assert list(read("Player Name,Character Name,attack\nSam,Bo,1")) == ["Bo"]


def test_a_column_that_may_belong_in_a_total_is_listed_against_its_stat(read):
    (bo,) = read("Skill,Mod,Prof\nStealth,3,2").values()
    assert bo["stealth"] == 3 and "2 under “Prof” is not added to Stealth" in bo["SKIPPED"]


def test_what_is_not_a_modifier_is_listed(read):
    zoe = read("name,class,hp,tech,lore,pilot,attack\nZoë,Rogue,31,2.5,1.000,(1),5\nTotal,,31")[
        "Zoë"
    ]
    assert zoe.keys() == {"attack", "SKIPPED"}
    for cause in ("Rogue", "“hp”", "2.5", "1.000", "(1) could be +1 or -1", "Row 3 is a total"):
        assert cause in zoe["SKIPPED"]


def test_two_rows_of_one_name_are_both_kept(read):
    guards = read("name,attack\nGuard,1\nguard,2")
    assert {name: stats["attack"] for name, stats in guards.items()} == {"Guard": 1, "guard (2)": 2}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("name,dex\nZoë,14", "Row 2: dex 14 is ambiguous"),
        ("name,stat,modifier\nZoë,dex,14", "Row 2: dex 14 is ambiguous"),
        ("attack +5\ndex 14", "Line 2: dex 14 is ambiguous"),
        ("name,str,dex,con,int,wis,cha\nZoë,7,2,1,3,1,2", "Row 2: str 7 is ambiguous"),
        ("name,attack,Attack\nZoë,1,2", "twice"),
        ("name,attack\nZoë,1\n,2", "Row 3.*no name"),
        ("name,attack\nVoss, Kira,2", "Row 2.*past the last heading"),
        ('name,attack\n"Zoë,1\nBo,2', "Row 2 opens a quote"),
        ("name,attack", "no rows"),
        ("name,attack\nZoë,five", "five"),
        ("attack,tech,gear\n5,3,sabre +1", "name column"),
        ("attack 2,5", "“5”"),
    ],
)
def test_what_is_not_clear_is_refused_with_its_place(read, text, cause):
    with pytest.raises(BadInput, match=cause):
        read(text)


def test_tables_past_a_limit_are_refused(read):
    with pytest.raises(BadInput, match="20,000 rows"):
        read("name,attack\n" + "Bo,1\n" * (limits.SHEET_ROWS + 1))
    with pytest.raises(BadInput, match="5,000 characters"):
        read("name,attack\n" + "Bo,1\n" * (limits.SHEET_CHARACTERS + 1))
    with pytest.raises(BadInput, match="150 stats"):
        read("".join(f"s{n}: 1\n" for n in range(limits.STATS + 1)))


def workbook(*sheets, edit=lambda book: None):
    book = Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    edit(book)
    book.save(file := io.BytesIO())
    return file.getvalue()


def with_worksheet(change):
    """The party's workbook, with the XML of its worksheet changed."""
    source, file = zipfile.ZipFile(io.BytesIO(workbook(ROWS))), io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as target:
        for name in source.namelist():
            xml = source.read(name)
            target.writestr(name, change(xml) if name.endswith("sheet1.xml") else xml)
    return file.getvalue()


def test_a_workbook_is_read_from_every_worksheet(read):
    assert read(workbook([], [["Party"], [], *ROWS[:2]], [ROWS[0], ["Bo", "+2", 0.0]])) == PARTY


def test_a_workbook_that_misstates_its_size_is_read_whole(read):
    assert read(with_worksheet(lambda xml: xml.replace(b"A1:C3", b"A1:A1"))) == PARTY


def test_a_formula_gives_its_saved_value(read):
    formula = with_worksheet(lambda xml: xml.replace(b"<v>5</v>", b"<f>2+3</f><v>5</v>"))
    assert read(formula) == PARTY


def test_a_workbook_lists_what_it_could_not_read(read):
    def edit(book):
        book.worksheets[0]["D2"].number_format = "+0;-0"
        book.worksheets[1].sheet_state = "hidden"

    data = workbook([["name", "tech", "lore", "str"], ["Zoë", "=D2+1", True, 7]], ROWS, edit=edit)
    ((name, zoe),) = read(data).items()
    assert (name, zoe["str"], len(zoe)) == ("Zoë", 7, 2)
    assert all(cause in zoe["SKIPPED"] for cause in ("=D2+1", "True", "hidden"))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda xml: xml + b" " * xlsx.UNPACKED_BYTES, "unpacks past"),
        (lambda xml: b'<!DOCTYPE a [<!ENTITY b "bb">]>' + xml, "entities"),
        (
            lambda xml: xml.replace(b"<sheetData>", b"<sheetData>" + b"<a/>" * xlsx.TAGS),
            "too large",
        ),
        (lambda xml: xml[:-20], "damaged"),
    ],
)
def test_a_workbook_that_is_a_bomb_or_damaged_is_refused(read, change, cause):
    with pytest.raises(BadInput, match=cause):
        read(with_worksheet(change))


def test_a_zip_that_understates_its_size_is_not_unpacked(read):
    size = 1_000_000
    data = with_worksheet(lambda xml: xml.ljust(size))
    with pytest.raises(BadInput, match="damaged"):
        read(data.replace(size.to_bytes(4, "little"), (2000).to_bytes(4, "little")))
