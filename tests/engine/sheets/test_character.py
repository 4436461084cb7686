import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import TypeAdapter

from engine import limits
from engine.errors import BadInput
from engine.sheets.character import Character
from engine.sheets.entries import parse_stats, write_stats
from engine.sheets.stats import Stat, suggest_stats

KIRA = Character.from_typed(
    "Kira",
    "dexterity +2, dexterity save +4, wis save -1, perception +2, persuasion +1, stealth +6, "
    "technology +3, tech attack +5, sleight of hand +4, fortitude +7",
    "rope, shield +2 defend",
)


@pytest.mark.parametrize(
    "text",
    [
        "attack +5, tech +3, wis save -1",
        "Attack: 5; Tech = +3;\nWIS  Save: −1",
        "attack+5\ntech 3.0\n\nwis_save –1,",
        "attack +5 tech +3 wis save -1",
        "+5 to attack, +3 tech, -1 wis save",
        "- attack (+5)\n- tech modifier + 3\n- wis save - -1.",
    ],
)
def test_a_list_reads_the_same_however_it_is_typed(text):
    assert parse_stats(text) == (Stat("attack", 5), Stat("tech", 3), Stat("wis save", -1))


@pytest.mark.parametrize(
    ("text", "modifier"),
    [("dex score 14", 2), ("dex 14 (+2)", 2), ("dex +14", 14), ("dex mod 14", 14), ("dex 3", 3)],
)
def test_an_ability_that_is_not_ambiguous(text, modifier):
    assert parse_stats(text) == (Stat("dex", modifier),)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("dex 14", "ambiguous.*dex score"),
        ("attack five", "attack five"),
        ("attack: five", "whole number"),
        ("attack 2.5", "whole number"),
        ("attack 2,5", "“5”"),
        ("attack - 5", r"\+5 or -5"),
        ("attack 5 tech 3", "one number"),
        ("attack +100", "-99 to 99"),
        ("dex save +1, Dexterity Saving Throw +2", "twice"),
        ("x" * 51 + " +1", "50 characters"),
    ],
)
def test_a_list_that_is_not_clear_is_refused(text, cause):
    with pytest.raises(BadInput, match=cause):
        parse_stats(text)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("STEALTH", "stealth"),
        ("ste", "stealth"),
        ("dex", "dexterity"),
        ("dex check", "dexterity"),
        ("dex save", "dexterity save"),
        ("dex s", "dexterity save"),
        ("wisdom saving throw", "wis save"),
        ("tech", "technology"),
        ("tech atk", "tech attack"),
        ("sleight", "sleight of hand"),
        ("fort save", "fortitude"),
    ],
)
def test_a_stat_is_found_by_what_people_type(text, name):
    assert KIRA.stat(text).name == name


@pytest.mark.parametrize(
    ("text", "cause"),
    [("per", "perception or persuasion"), ("stelth", "Did you mean stealth"), ("", "no stat")],
)
def test_a_stat_is_never_guessed(text, cause):
    with pytest.raises(BadInput, match=cause):
        KIRA.stat(text)


def test_suggestions_put_the_likeliest_first():
    assert suggest_stats(KIRA.stats, "", 3) == KIRA.stats[:3]
    assert suggest_stats(KIRA.stats, "percpetion")[0].name == "perception"
    assert [s.name for s in suggest_stats(KIRA.stats, "save")] == ["dexterity save", "wis save"]


def test_edits_change_only_what_they_name():
    edited = KIRA.with_stats("dex save +5, per +9").without_stats("ste, fort").renamed(" Bo ")
    assert edited.stats[1] == Stat("dexterity save", 5)
    assert set(edited.stats) - set(KIRA.stats) == {Stat("dexterity save", 5), Stat("per", 9)}
    assert (len(edited.stats), edited.name, edited.gear) == (9, "Bo", KIRA.gear)
    assert KIRA.with_gear("none").gear == ()


def test_edits_keep_within_the_limits():
    with pytest.raises(BadInput, match="150 stats"):
        KIRA.with_stats(",".join(f"s{n}: 1" for n in range(limits.STATS)))
    with pytest.raises(BadInput, match="40 characters"):
        KIRA.renamed("x" * 41)
    with pytest.raises(BadInput, match="needs a name"):
        KIRA.renamed("\u200b")


def test_a_character_is_stored_as_json():
    adapter = TypeAdapter(Character)
    assert adapter.validate_json(adapter.dump_json(KIRA)) == KIRA


@given(st.text("ab +-1:,(.)", max_size=12) | st.text(max_size=12), st.integers(-99, 99))
def test_stats_survive_an_edit_form(name, modifier):
    try:
        stats = parse_stats(f"{name} {modifier:+}")
    except BadInput:
        return
    assert parse_stats(write_stats(stats)) == stats
