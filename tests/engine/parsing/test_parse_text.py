from contextlib import suppress
from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.errors import BadInput
from engine.parsing import parse_text
from engine.scripted.actions import ACTIONS, parse_script
from engine.scripted.combatant import Modifiers, parse_modifiers
from engine.scripted.gear import Bonus, Item, parse_gear

ATTACK, DEFEND, FEINT, MANEUVER = ACTIONS


@pytest.mark.parametrize(
    ("text", "value"),
    [("+5", 5), (" 5 ", 5), ("-1", -1), ("−1", -1), ("+0", 0), ("＋５", 5), ("+ 3", 3)],
)
def test_a_modifier_is_read_as_people_type_it(text, value):
    assert parse_text.modifier(text) == value


@pytest.mark.parametrize("text", ["five", "", "5.5", "1d20+5", "100", "5" + " " * 60 + "0"])
def test_what_is_not_a_modifier_gets_a_hint(text):
    with pytest.raises(BadInput, match="A modifier must be"):
        parse_text.modifier(text)


@pytest.mark.parametrize(
    ("text", "strikes"), [("7/5", (7, 5)), (" 7 / 5 ", (7, 5)), ("7", (7, 7)), ("/5", (None, 5))]
)
def test_strikes(text, strikes):
    assert parse_text.strikes(text) == strikes


@pytest.mark.parametrize(
    ("text", "minutes"),
    [("10m", 10), ("2 days", 2880), ("1h 30m", 90), ("1.5 Hours", 90), ("1w", 10080)],
)
def test_deadlines(text, minutes):
    assert parse_text.deadline(text) == timedelta(minutes=minutes)


@pytest.mark.parametrize("text", ["10", "soon", "31 days", "0.5m", "2 months", "-1h"])
def test_a_deadline_that_is_unclear_or_out_of_range_is_refused(text):
    with pytest.raises(BadInput):
        parse_text.deadline(text)


@pytest.mark.parametrize(
    "text", ["adm", "A D M", "attack, defend, manoeuvre", "att then def and man"]
)
def test_scripts(text):
    assert parse_script(text) == (ATTACK, DEFEND, MANEUVER)


def test_a_refused_script_is_not_repeated():
    with pytest.raises(BadInput) as refusal:
        parse_script("xyzzy")
    assert "xyzzy" not in str(refusal.value)


def test_gear_may_carry_a_bonus_to_some_actions_or_all():
    assert parse_gear("rope, +1 sword; shield +2 defend/maneuver, R2-D2") == (
        Item("rope"),
        Item("sword", 1),
        Item("shield", 2, (DEFEND, MANEUVER)),
        Item("R2-D2"),
    )


def test_a_modifier_may_differ_for_each_action():
    modifiers = parse_modifiers("+5, defend +3, f -1")
    assert [modifiers.of(action) for action in ACTIONS] == [5, 3, -1, 5]
    assert parse_modifiers("attack 7", modifiers).of(ATTACK) == 7
    assert parse_modifiers("2", modifiers) == Modifiers(2)


texts = st.text(max_size=30) | st.text("adfm+-−0123456789,;/: hx", max_size=20)


@given(texts)
def test_what_is_read_is_written_back_so_that_it_reads_the_same(text):
    with suppress(BadInput):
        modifiers = parse_modifiers(text)
        assert parse_modifiers(str(modifiers)) == modifiers
    with suppress(BadInput):
        gear = parse_gear(text)
        assert parse_gear(", ".join(map(str, gear))) == gear


@given(
    texts,
    st.sampled_from([parse_text.strikes, parse_text.deadline, parse_text.modifier, parse_script]),
)
def test_any_text_is_read_or_refused_in_a_sentence(text, read):
    try:
        read(text)
    except BadInput as error:
        assert str(error).endswith(".")


def test_gear_gives_dice_or_successes_and_an_item_may_have_several_bonuses():
    text = "axe +1s attack, -1 defend, feint, sword +1D attack, +1 rope, -2s"
    axe, sword, rope = parse_gear(text)
    assert (axe.bonuses, axe.successes) == ((0, -1, -1, 0), (1, 0, 0, 0))
    assert sword.bonuses == (1, 0, 0, 0)
    assert rope == Item("rope", 1, more=(Bonus(-2, in_successes=True),))
    assert parse_gear(f"{axe}, {sword}, {rope}") == (axe, sword, rope)
    with pytest.raises(BadInput, match="3 bonuses at most"):
        parse_gear("axe +1 attack, +1 defend, +1 feint, +1 maneuver")
