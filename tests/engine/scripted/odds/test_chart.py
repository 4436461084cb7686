import io
import re

import pytest
from PIL import Image

from engine.dice import percent
from engine.scripted.odds.answers import Odds, Outcome
from engine.scripted.odds.chart import chart


def drawn(outcome, names=("Vexa", "Kira")):
    return chart(Odds(outcome, None, ()), names)


def test_the_picture_is_opaque_and_its_alt_text_has_every_number():
    png, alt = drawn(Outcome(0.6, 0.1, 0.3, 0, (0.5, 0.3, 0.2)))
    image = Image.open(io.BytesIO(png))
    assert (image.format, image.has_transparency_data) == ("PNG", False)
    assert "Win for Vexa 60.0%, Draw 10.0%, Win for Kira 30.0%" in alt
    assert "1.7 rounds on average. Chance by rounds played: 1: 50%, 2: 30%, 3: 20%." in alt


def test_a_long_conflict_is_drawn_in_a_few_spans_that_lose_nothing():
    _, alt = drawn(Outcome(0.5, 0, 0.5, 0, (0,) * 60 + (0.02,) * 50))
    spans = re.findall(r"(\d+-\d+|\d+\+?): (\d+)%", alt)
    assert len(spans) <= 8
    assert sum(int(share) for _, share in spans) == 100


def test_endless_play_has_its_own_bar():
    assert drawn(Outcome(0, 0, 0, 1, (0,) * 1000))[1].endswith("Never ends 100.0%.")


@pytest.mark.parametrize(("name", "as_drawn"), [("Zoë 🐉", "Zoë"), ("龍王", "the first side")])
def test_letters_that_the_font_lacks_are_not_drawn_as_boxes(name, as_drawn):
    outcome = Outcome(1, 0, 0, 0, (1,))
    png, alt = drawn(outcome, (name, "B"))
    assert png == drawn(outcome, (as_drawn, "B"))[0]
    assert name in alt


def test_a_long_shot_is_not_shown_as_impossible():
    assert [percent(p) for p in (0, 0.0001, 0.9999, 1)] == ["0.0%", "<0.1%", ">99.9%", "100.0%"]
