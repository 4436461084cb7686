"""Fifth-edition monsters: Open5e's JSON, and stat blocks as they are pasted."""

import contextlib
import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.errors import BadInput

SCORES = {
    "strength": 14,
    "dexterity": 12,
    "constitution": 13,
    "intelligence": 6,
    "wisdom": 11,
    "charisma": 7,
}
LURKER = {
    "strength": 2,
    "intelligence": -2,
    "strength save": 2,
    "dexterity save": 3,
    "wisdom save": 2,
    "stealth": 5,
    "sleight of hand": 3,
    "acrobatics": 1,
    "bite": 4,
    "spear": 5,
    "spell attack": 2,
    "GEAR": "Spear",
}
CASTING = "Its spellcasting ability is Wisdom (spell save DC 10, +2 to hit with spell attacks)."
BITE = "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2) piercing damage."
SPEAR = "Melee or Ranged Weapon Attack: +5 to hit, reach 5 ft. or range 20/60 ft., one target."

OLD = f"""Bog Lurker
Medium monstrosity, unaligned
Armor Class 13 (natural armor)
Hit Points 22 (4d8 + 4)
Speed 30 ft.
STR DEX CON INT WIS CHA
14 (+2) 12 (+1) 13 (+1) 6 (−2) 11 (+0) 7 (−2)
Saving Throws Dex +3, Wis +2
Skills Sleight of Hand +3, Stealth +5
Senses passive Perception 10
Challenge 1 (200 XP) Proficiency Bonus +2
Spellcasting. {CASTING}
Actions
Bite. {BITE}
Spear. {SPEAR}
"""
TABLE = OLD[OLD.index("STR") : OLD.index("Saving")]
DOWN = "STR\n14 (+2)\nDEX\n12 (+1)\nCON\n13 (+1)\nINT\n6 (-2)\nWIS\n11 (+0)\nCHA\n7 (-2)\n"
MARKDOWN = f"""___
> ## Bog Lurker
> *Medium monstrosity, unaligned*
> - **Armor Class** 13
> |STR|DEX|CON|INT|WIS|CHA|
> |:---:|:---:|:---:|:---:|:---:|:---:|
> |14 (+2)|12 (+1)|13 (+1)|6 (-2)|11 (+0)|7 (-2)|
> - **Saving Throws** Dex +3, Wis +2
> - **Skills** Sleight of Hand +3, Stealth +5
> ***Spellcasting.*** {CASTING}
> ### Actions
> ***Bite.*** *Melee Weapon Attack:* +4 to hit, reach 5 ft.
> ***Spear.*** {SPEAR}
"""
NEW = f"""Bog Lurker
Medium or Small Monstrosity, Unaligned
AC 13 Initiative +3 (13)
HP 22 (4d8 + 4)
MOD SAVE MOD SAVE MOD SAVE
Str 14 +2 +2 Dex 12 +1 +3 Con 13 +1 +1
Int 6 −2 −2 Wis 11 +0 +2 Cha 7 −2 −2
Skills Sleight of Hand +3, Stealth +5
CR 1 (XP 200; PB +2)
Actions
Bite. Melee Attack Roll: +4, reach 5 ft. Hit: 5 (1d6 + 2) Piercing damage.
Spear. Melee or Ranged Attack Roll: +5, reach 5 ft. or range 20/60 ft.
Bonus Actions
Spellcasting. {CASTING}
"""
LAYOUTS = {
    "2014": OLD,
    "down the page": OLD.replace(TABLE, DOWN),
    "bare scores": OLD.replace(TABLE, "Str\tDex\tCon\tInt\tWis\tCha\n14\t12\t13\t6\t11\t7\n"),
    "headings alone": OLD.replace("Throws ", "Throws\n").replace("Skills ", "Skills\n"),
    "no size": OLD.replace("Medium monstrosity, unaligned\n", ""),
    "double spaced": OLD.replace("\n", "\n\n"),
    "lower case": OLD.replace("Bite.", "bite."),
    "Markdown": MARKDOWN,
    "2024": NEW,
    "2024 from a PDF": NEW.replace("Str ", "S tr ").replace("Con ", "C on "),
    "2024 from a page": NEW.replace("MOD SAVE " * 2, "Ability\tScore\t").replace(" Dex", "\nDex"),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_stat_block_reads_the_same_in_every_layout(read, layout):
    lurker = read(LAYOUTS[layout])["Bog Lurker"]
    assert lurker.pop("initiative", None) == (3 if "2024" in layout else None)
    assert lurker.items() >= LURKER.items()
    assert lurker == read(OLD)["Bog Lurker"] and "SKIPPED" not in lurker


@pytest.mark.parametrize("block", [OLD, NEW], ids=["2014", "2024"])
def test_a_stat_block_may_be_wrapped_at_any_width(read, block):
    for width in range(20, 70):
        head, *rest = block.split("\n", 2)
        lines = [textwrap.fill(line, width) for line in rest[1].split("\n")]
        assert read("\n".join([head, rest[0], *lines])) == read(block), width


def test_several_stat_blocks_are_kept_apart(read):
    both = read(OLD + "\n" + NEW.replace("Bog Lurker", "Huge Lurker").replace("+4,", "+9,"))
    assert {name: stats["bite"] for name, stats in both.items()} == {
        "Bog Lurker": 4,
        "Huge Lurker": 9,
    }
    with pytest.raises(BadInput, match="run together"):
        read(2 * NEW.replace("Medium or Small Monstrosity, Unaligned\n", ""))


@pytest.mark.parametrize(
    ("old", "new", "stat", "total", "note"),
    [
        ("Stealth +5", "Stealth +5 (+7 in mud)", "stealth", 5, "“(+7 in mud)” is not applied to"),
        ("Dex +3", "Dex +3 plus PB", "dexterity save", None, "“Dex +3 plus PB”"),
        ("14 (+2)", "14 (+4)", "athletics", 4, "strength is +4, as stated"),
        ("+4 to hit", "+4 to hit (+6 to hit in water)", "bite", 4, "(+6 to hit in water)"),
        ("+4 to hit", "your spell attack modifier to hit", "bite", None, "Bite is an attack, but"),
        ("Actions", "Rapier +6\nActions", "rapier", None, "not read “Rapier +6”"),
        ("Actions", "Actions\nFog. A mist rises.", "fog", None, "no attack roll: Fog"),
    ],
)
def test_what_a_stat_block_says_besides_is_listed(read, old, new, stat, total, note):
    lurker = read(OLD.replace(old, new))["Bog Lurker"]
    assert lurker.get(stat) == total and note in lurker["SKIPPED"]


def test_a_typed_list_is_not_taken_for_a_stat_block(read):
    typed = "Name: Bo\nAC 15\nstr 3\ndex 1\ncon 2\nint 0\nwis 1\ncha 2\nspell attack +5\nrapier +4"
    assert read(typed)["Bo"].items() >= {"str": 3, "spell attack": 5, "rapier": 4}.items()


def test_half_a_stat_block_is_refused(read):
    with pytest.raises(BadInput, match=r"Bog Lurker.*six ability scores"):
        read(OLD.replace(TABLE, ""))


@given(st.lists(st.sampled_from([*OLD.split("\n"), *NEW.split("\n"), "(", "Skills"]), max_size=14))
def test_any_jumble_of_a_stat_blocks_lines_is_read_or_refused(read, lines):
    with contextlib.suppress(BadInput):
        for stats in read("\n".join(lines)).values():
            assert stats.get("bite", 4) == 4


FIRST = SCORES | {
    "name": "Bog Lurker",
    "strength_save": None,
    "dexterity_save": 3,
    "wisdom_save": 2,
    "skills": {"stealth": 5, "sleight_of_hand": 3},
    "actions": [{"name": "Bite", "desc": BITE, "attack_bonus": 4}],
    "bonus_actions": [{"name": "Spear", "desc": SPEAR}],
    "reactions": None,
    "special_abilities": [{"name": "Spellcasting", "desc": CASTING}],
}
SECOND = {
    "name": "Bog Lurker",
    "ability_scores": SCORES,
    "saving_throws": {"dexterity": 3, "wisdom": 2},
    "skill_bonuses": {"stealth": 5, "sleight_of_hand": 3},
    "initiative_bonus": None,
    "actions": [
        {"name": "Bite", "action_type": "ACTION", "attacks": [{"to_hit_mod": 4}]},
        {"name": "Spear", "action_type": "BONUS_ACTION", "desc": SPEAR, "attacks": []},
    ],
    "traits": [{"name": "Spellcasting", "desc": CASTING}],
}


@pytest.mark.parametrize("monster", [FIRST, SECOND], ids=["v1", "v2"])
def test_open5e_gives_what_the_stat_block_gives(read, monster):
    for document in (monster, [monster], {"next": None, "results": [monster]}):
        assert read(document) == read(OLD)
    page = {"count": 60, "next": "?page=2", "results": [monster]}
    assert "one page of several" in read(page)["Bog Lurker"]["SKIPPED"]


def test_a_second_total_in_an_attacks_text_is_listed(read):
    actions = [{"name": "Bite", "desc": BITE.replace("hit,", "hit (+6 to hit in water),")}]
    lurker = read(FIRST | {"actions": actions})["Bog Lurker"]
    assert lurker["bite"] == 4 and "Bite also mentions +6" in lurker["SKIPPED"]


def test_the_text_of_an_attack_wins_over_a_stored_total(read):
    actions = [{"name": "Bite", "desc": BITE, "attack_bonus": 9}]
    lurker = read(FIRST | {"actions": actions})["Bog Lurker"]
    assert lurker["bite"] == 4 and "not the stored +9" in lurker["SKIPPED"]


@pytest.mark.parametrize(
    ("perception", "senses", "total", "listed"),
    [(10, "", 0, False), (14, "", 0, True), (4, "passive Perception 14", 4, False)],
)
def test_a_passive_score_is_never_taken_for_perception(read, perception, senses, total, listed):
    lurker = read(FIRST | {"perception": perception, "senses": senses})["Bog Lurker"]
    assert (lurker["perception"], "passive" in lurker.get("SKIPPED", "")) == (total, listed)
