"""The rule for pasted stat blocks: each stat is right, or else absent and reported."""

import random
import re
from pathlib import Path

import pytest

from engine.errors import BadInput
from engine.sheets.importing import import_sheets
from engine.sheets.stats import ABILITIES, SKILLS

CASES = Path(__file__).parent / "files" / "cases"
MANGLINGS = 60

TOP = "Bog Lurker\nMedium monstrosity, unaligned\nArmor Class 13\nHit Points 22 (4d8 + 4)\n"
ACROSS = "STR DEX CON INT WIS CHA\n14 (+2) 12 (+1) 13 (+1) 6 (−2) 11 (+0) 7 (−2)\n"
SAVES = "Saving Throws Dex +3, Int −1, Wis +4\n"
ROWS = """| | Str | Dex | Con | Int | Wis | Cha |
| Score | 14 | 12 | 13 | 6 | 11 | 7 |
| Modifier | +2 | +1 | +1 | -2 | +0 | -2 |
| Saving Throw | +2 | +3 | +1 | -1 | +4 | -2 |
"""
BESIDE = """MOD SAVE MOD SAVE MOD SAVE
Str 14 +2 +2 Dex 12 +1 +3 Con 13 +1 +1
Int 6 −2 −1 Wis 11 +0 +4 Cha 7 −2 −2
"""
REST = """Skills Sleight of Hand +3, Stealth +5
Senses passive Perception 10
Challenge 1 (200 XP) Proficiency Bonus +2
Spellcasting. It uses Wisdom (spell save DC 10, +7 to hit with spell attacks).
Actions
Bite. Melee Weapon Attack: +6 to hit, reach 5 ft. Hit: 5 (1d6 + 2) piercing damage.
Hand Crossbow. Ranged Attack Roll: +8, range 30/120 ft. Hit: 2 (1d6 − 1) Piercing damage.
"""
MODIFIERS = {"str": 2, "dex": 1, "con": 1, "int": -2, "wis": 0, "cha": -2}
LURKER = (
    {name: MODIFIERS[key] for key, name in ABILITIES.items()}
    | {f"{name} save": MODIFIERS[key] for key, name in ABILITIES.items()}
    | {name: MODIFIERS[key] for name, key in SKILLS.items()}
    | {"dexterity save": 3, "intelligence save": -1, "wisdom save": 4}
    | {"sleight of hand": 3, "stealth": 5, "spell attack": 7, "bite": 6, "hand crossbow": 8}
)
OLD = TOP + ACROSS + SAVES + REST
PATHFINDER = """Marsh Stalker Creature 2
Medium Animal
Perception +8; darkvision
Skills Athletics +7, Swamp Lore +4, Stealth +9
Str +3, Dex +4, Con +1, Int -4, Wis +2, Cha -1
AC 18; Fort +7, Ref +10, Will +6
Melee [one-action] jaws +11 [+6/+1] (reach 10 feet), Damage 1d8+3 piercing
Ranged ◆ +1 longbow +12, Damage 1d8 piercing
Primal Innate Spells DC 18, attack +13; 1st fear
"""
STALKER = (
    dict(zip(ABILITIES.values(), (3, 4, 1, -4, 2, -1), strict=True))
    | {"perception": 8, "athletics": 7, "swamp lore": 4, "stealth": 9}
    | {"fortitude": 7, "reflex": 10, "will": 6, "jaws": 11, "longbow": 12, "spell attack": 13}
)
BLOCKS = {
    "2014": (OLD, LURKER),
    "bonus first": (OLD.replace(SAVES, "Saves +3 Dexterity, -1 Int, +4 Wisdom\n"), LURKER),
    "rows": (TOP + ROWS + REST, LURKER),
    "2024": (TOP + BESIDE + REST, LURKER),
    "Pathfinder": (PATHFINDER, STALKER),
}
MARKUP = ["**{}**", "*{}*", "_{}_", "`{}`", "[[{}]]", "[{}](a-1.md)", "<b>{}</b>", "***{}***"]


def imported(text):
    (sheet,) = import_sheets(text.encode())
    return {stat.name: stat.modifier for stat in sheet.character.stats}, " ".join(sheet.skipped)


def mangled(block, chance):
    """The block with spaces and line breaks lost, lines wrapped, and markup on its words."""
    top, body = block.split("\n", 1)
    rate = chance.choice([0.03, 0.1, 0.3, 0.9])
    text = ""
    for word, gap in re.findall(r"(\S+)(\s)", body):
        if chance.random() < rate and word.strip("|") and "[" not in word:
            word = chance.choice(MARKUP).format(word)
        if chance.random() < rate:
            gap = chance.choice(["", "\n", " "])
        text += word + gap
    start = chance.choice(["", "", "> ", "    "])
    return "".join(f"{start}{line}\n" for line in [top, *text.split("\n")])


@pytest.mark.parametrize("layout", BLOCKS)
def test_a_whole_block_is_read_with_nothing_to_report(layout):
    block, right = BLOCKS[layout]
    assert imported(block) == (right, "")


@pytest.mark.parametrize("layout", BLOCKS)
def test_in_a_mangled_block_each_stat_is_right_or_absent_and_reported(layout):
    block, right = BLOCKS[layout]
    right = {name.replace(" ", ""): total for name, total in right.items()}
    whole = 0
    for seed in range(MANGLINGS):
        text = mangled(block, random.Random(seed))
        try:
            stats, notes = imported(text)
        except BadInput:
            continue
        stats = {name.replace(" ", ""): total for name, total in stats.items()}
        assert stats.items() <= right.items(), text
        for name in right.keys() - stats.keys():
            quoted = f"{right[name]:+}" in notes.replace(" ", "")
            is_skill = name in {skill.replace(" ", "") for skill in SKILLS}
            listed = name in notes.replace(" ", "") or (is_skill and "skills not" in notes)
            assert quoted or listed, (name, text)
        whole += stats == right
    assert whole > MANGLINGS / 2


@pytest.mark.parametrize(
    ("layout", "old", "new", "absent", "quoted"),
    [
        ("2024", "12 +1 +3", "12 +1", "dexterity save", "Dex 12 +1"),
        ("2024", "12 +1 +3", "12 +1 3", "dexterity save", "Dex 12 +1"),
        ("2024", "6 −2 −1", "6−21", "arcana", "Int 6-21"),
        ("rows", "| +3 | +1 | -1", "| | +1 | -1", "dexterity save", "Saving Throw +2 +1"),
        ("rows", "Saving Throw", "ST", "dexterity save", "ST +2 +3"),
        ("2014", "Dex +3", "Dxe +3", "dexterity save", "Dxe +3"),
        ("2014", "Dex +3, Int −1, Wis +4", "Dex, Int, Wis", "wisdom save", "Wis"),
        ("2014", "Saving Throws", "Resists with", "wisdom save", "Wis +4"),
        ("2014", "Stealth +5", "Stelth +5", "stealth", "Stelth +5"),
        ("2014", "Stealth +5", "Stealth 5", "stealth", "Stealth 5"),
        ("2014", "Stealth +5", "Stealth - 5", "stealth", "Stealth - 5"),
        ("2014", "Stealth +5", "Stealth +5 + 1d4", "stealth", "Stealth +5 + 1d4"),
        ("2014", "Stealth +5", "Stealth +5, Stealth +6", "stealth", "both +5 and +6"),
        ("2014", "Skills", "Trained in", "stealth", "Stealth +5"),
        ("2014", "Senses", "Also Arcana +4\nDamage Immunities fire\nSenses", "arcana", "Arcana +4"),
        ("2014", "Hit Points", "Arcana +4\nHit Points", "arcana", "Arcana +4"),
        ("rows", "Saving Throw", "\n12\nA Book\n", "wisdom save", "+2 +3 +1"),
        ("2014", "+6 to hit", "+6 + PB to hit", "bite", "+6 + PB"),
        ("2014", "+6 to hit", "PB + 4 to hit", "bite", "no plain total"),
        ("2014", "+6 to hit", "+1 0 to hit", "bite", "+1 0"),
        ("2014", "Stealth +5", "Stealth +1\n0", "stealth", "Stealth +1"),
        ("Pathfinder", "Stealth +9", "Stelth +9", "stealth", "Stelth +9"),
        ("Pathfinder", "jaws +11", "jaws +1 1", "jaws", "+1 1"),
        ("Pathfinder", "Ref +10", "Ref +1\n0", "reflex", "Ref +1"),
    ],
)
def test_a_stat_whose_line_is_not_understood_gets_no_value(layout, old, new, absent, quoted):
    block, right = BLOCKS[layout]
    stats, notes = imported(block.replace(old, new))
    assert absent not in stats and quoted in notes
    assert stats.items() <= right.items()


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("It hunts.Bite.", "bite"),
        ("12\nA Book 5.2.1Rock Launch.", "rock launch"),
        ("Bite (Wolf or\nHybrid Form Only).", "bite (wolf or hybrid form only)"),
        ("+1 Longsword.", "+1 longsword"),
        ("Tail swipe:", "tail swipe"),
        ("1. **Bite.**", "bite"),
        ("### Close Up\n#### Bite\n", "bite"),
    ],
)
def test_an_attack_is_named_by_the_title_before_it(written, name):
    stats, _ = imported(OLD.replace("Bite.", written))
    assert [stat for stat, total in stats.items() if total == 6] == [name]


def test_a_spell_rank_is_not_taken_for_a_second_digit():
    assert imported(PATHFINDER.replace("+13; 1st", "+9 1st"))[0]["spell attack"] == 9


def test_a_total_in_a_remark_is_not_taken_for_the_stat():
    assert imported(PATHFINDER.replace("AC 18", "AC 18 (Ref +12 with shield)"))[0] == STALKER


def test_a_minus_wrapped_to_the_start_of_a_line_is_not_a_bullet():
    assert imported(OLD.replace("+6 to hit", "\n- 1 to hit"))[0]["bite"] == -1


def test_a_skill_of_the_blocks_own_is_kept():
    stats, notes = imported(OLD.replace("Stealth +5", "Stealth +5, Sailing +4"))
    assert (stats, notes) == (LURKER | {"sailing": 4}, "")


def test_a_character_sheet_gets_no_derived_saves_or_skills():
    sheet = (CASES / "markdown-sheet.md").read_text()
    more = "| Shortbow | +8 | 1d6+3 |\n\nStealth +7\nChain mail +1\nExpert in Performance"
    stats, notes = imported(sheet + more)
    assert stats.items() >= {"shortbow": 8, "stealth": 7, "strength save": 4}.items()
    assert stats.keys().isdisjoint({"performance", "wisdom save", "chain mail"})
    assert notes == "Could not read “Chain mail +1”."


def test_pathfinder_blocks_are_kept_apart(read):
    other = PATHFINDER.replace("Marsh Stalker Creature 2", "Newt\nCREATURE -1").replace("11", "5")
    both = read(PATHFINDER + other)
    assert {name: stats["jaws"] for name, stats in both.items()} == {"Marsh Stalker": 11, "Newt": 5}


def test_numbers_above_the_first_block_are_reported():
    assert "above Bog Lurker" in imported("Claw. Melee Attack Roll: +3, reach 5 ft.\n" + OLD)[1]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (OLD.replace(SAVES, "Fort +5, Ref +3, Will +1\n"), "neither 5e nor Pathfinder 2e"),
        (OLD.replace("Skills", ">" * 30 + " Skills"), "inside each other"),
    ],
)
def test_what_would_be_half_read_is_refused(text, cause):
    with pytest.raises(BadInput, match=cause):
        imported(text)
