from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.errors import BadInput
from engine.survival import damage
from engine.survival.character import Ability, AttackForm, Field, StatBlock, Totals
from engine.survival.reader import EXAMPLE, ONE_OFF, Sheet, read, read_file
from engine.survival.writer import write

ZOE = Sheet(
    "Zoë",
    StatBlock(
        survival=7,
        verve=9,
        abilities={Ability.STRENGTH: 12, Ability.AGILITY: 10},
        fields=(Field("chess", 3, ("openings", "end games")),),
        attacks=(AttackForm("long sword", "d8+1"),),
        warrior=True,
        defense=-1,
    ),
    Totals(survival=3),
)
ITEMS = (
    "str 12|agi 10|survival 3/7|verve 9|defense -1|chess +3 (openings, end games)|long sword d8+1"
)


@pytest.mark.parametrize(
    "text",
    [
        f"Zoë, warrior, {ITEMS.replace('|', ', ')}.",
        f"Zoë;Warrior;{ITEMS.replace('|', ' ')}",
        f"```\n# My hero\nname: Zoë\nArchetype: warrior\n{ITEMS.replace('|', chr(10) + '- ')}\n```",
        "**Zoë**\n**Strength:** 12\nDEX=10\nSurvival: 3 / 7\nVerve\u00a09\ndefence −1\nwarrior\n"
        "chess+3(openings; end games)\nlong sword: D8 + 1",
        "name,Zoë\nwarrior,\nstr,12.0\nagi,10\nsurvival,3/7\n,\nverve\t9\ndefense,-1\n"
        'chess,"+3 (openings, end games)"\nlong sword,d8+1\n',
    ],
)
def test_a_character_reads_the_same_however_it_is_laid_out(text):
    assert read(text) == ZOE
    assert read_file(text.replace("\n", "\r\n").encode("utf-16"), "other.txt") == ZOE


def test_the_examples_that_are_shown_can_be_read():
    assert read(EXAMPLE).character.fields[0].skills == ("openings",)
    assert read(ONE_OFF).character.defense == 1


def test_survival_with_a_sign_is_the_field_of_that_name():
    character = read("survival 9, survival +2 (tracking)").character
    assert (character.survival, character.fields) == (9, (Field("survival", 2, ("tracking",)),))


@pytest.mark.parametrize(
    "text", ["claws 2 x d6+1", "claws: 2×d6+1", "claws 2*d6+1", "claws d6+1 x2", "2 claws d6+1"]
)
def test_several_attacks_of_one_form(text):
    assert read(f"{text}, bite 2d4").character.attacks == (
        AttackForm("claws", "d6+1", 2),
        AttackForm("bite", "2d4"),
    )


@pytest.mark.parametrize(
    "text",
    ["3rd level sorceror", "3rd-level Sorcerer", "level 3 thief", "monk level 3", "3RD LEVEL"],
)
def test_a_level_and_an_archetype_as_people_say_them(text):
    assert read(f"{text}, survival 9") == read("level 3, survival 9")
    assert read("Ann, 2nd level warrior, survival 9") == read("Ann, warrior, lvl 2, survival 9")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no numbers"),
        ("Mira", "no numbers"),
        ("strenght 12", "does not know “strenght 12”"),
        ("chess 3", "A field takes a plus sign"),
        ("str +2", "not a modifier"),
        ("str 12, str 14", "both 12 and 14"),
        ("str 0", "from 1 to 40"),
        ("str 12.5", "cannot read"),
        ("str 3d6", "must be a number"),
        ("str 12 (14)", "brackets are only for"),
        ("str 12/14", "takes one number"),
        ("str 12, sword", "cannot read “sword”"),
        ("survival 1,200", "has no label"),
        ("survival 9/7", "from 0 to 7"),
        ("level 4, end 12", "survival cannot be worked out"),
        ("chess +3, Chess +2", "given twice"),
        ("chess +21", "from 0 to 20"),
        ("breath 20d6+20d6", "from 1 to 30"),
        ("sword d1", "from 2 to 100"),
        ("sword 4d6kh3", "cannot read"),
        ("claw d4, " * 7, "6 attacks"),
        ("claws 0 x d4", "from 1 to 12"),
        ("claws 7 x d4, tails 6 x d4", "12 attacks in all"),
        ("2 claws 2 x d4", "Write several attacks like"),
        ("2 str 12", "cannot read"),
        ("x" * 4001, "4000 characters"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_not_understood_is_refused_with_its_cause(text, cause):
    with pytest.raises(BadInput, match=cause):
        read(text)


PIECES = ["str", "survival", "name", "chess", "d", "6", "0", "12", "٣", *' ,:+-/().\n"İ']


@given(st.lists(st.sampled_from(PIECES) | st.sampled_from(ITEMS.split("|"))).map("".join))
def test_any_text_is_refused_or_gives_a_character_who_can_fight(text):
    with suppress(BadInput):
        sheet = read(text)
        assert sheet.character.survival >= 1
        assert all(damage.most(form.damage) > -100 for form in sheet.character.attacks)


MORE = (
    "level 4|warrior|attack +0|armor -2|fort 0|health 9|survival +1|attack d4|2 claws d6-1|name Al"
)


@given(st.lists(st.sampled_from(f"{ITEMS}|{MORE}".split("|")), min_size=1, unique=True))
def test_a_character_is_written_as_it_is_read(items):
    sheet = read(", ".join((*items, "survival 7")))
    again = read(write(sheet.character, sheet.states_attack))
    assert (again.character, again.states_attack) == (sheet.character, sheet.states_attack)
