"""Shrinking uploads, and the names that the font can draw."""

import io

import pytest
from PIL import Image

from engine.errors import BadInput
from engine.pictures.drawing import legible
from engine.pictures.portraits import SIZE, shrink
from tests.pictures import GREEN, RED, near, picture


def test_a_stored_picture_is_small_upright_and_keeps_nothing_else():
    exif = Image.Exif()
    exif[0x0112], exif[0x010E] = 3, "Taken at home"  # Upside down, and a description.
    photo = Image.new("RGB", (3000, 3000), RED)
    photo.paste(GREEN, (0, 0, 3000, 1500))
    photo.save(file := io.BytesIO(), "JPEG", exif=exif)
    stored = shrink(file.getvalue())
    image = Image.open(io.BytesIO(stored))
    assert image.size == (SIZE, SIZE) and near(image.getpixel((96, 10)), RED)
    assert b"Taken at home" not in stored


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (lambda: picture(RED)[:200], "not a whole"),
        (lambda: picture(RED, kind="BMP"), "not a whole"),
        (lambda: picture(0, (8000, 8000), mode="1"), "megapixels"),
    ],
)
def test_a_picture_that_cannot_be_used_is_refused_with_the_cause(data, why):
    with pytest.raises(BadInput, match=why):
        shrink(data())


def test_names_are_drawn_in_latin_greek_and_cyrillic():
    names = ["Łódź Nguyễn", "Ἀχιλλεύς", "Василиса"]
    assert [*map(legible, [*names, "Zoë 🐉", "李小龙"])] == [*names, "Zoë", ""]
