import pytest

from engine.errors import BadInput
from engine.survival.damage import parse_damage


@pytest.mark.parametrize(
    ("typed", "stored"),
    [("d8", "d8"), ("1D8", "1d8"), ("2d6 + 1", "2d6+1"), ("d6+2d4−10", "d6+2d4-10")],
)
def test_damage_is_stored_as_it_was_typed(typed, stored):
    assert parse_damage(typed) == stored


@pytest.mark.parametrize(
    "typed",
    ["", "3", "4d6kh3", "d6!", "d6*2", "d6-d4", "-d6", "1+d6", "(d6)", "d6+1.5", "d6[fire]", "d1"],
)
def test_damage_is_a_plain_sum_in_which_every_die_counts(typed):
    with pytest.raises(BadInput, match="damage"):
        parse_damage(typed)
