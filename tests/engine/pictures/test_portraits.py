"""Shrinking uploads, and the names that the font can draw."""

import io

import pytest
from PIL import Image, ImageDraw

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


@pytest.mark.parametrize("height", [900, 3001, 6000])
def test_a_tall_portrait_keeps_its_whole_head(height):
    figure = Image.new("P", (600, height), GREEN)
    ImageDraw.Draw(figure).ellipse((240, 18, 360, 135), RED)
    figure.save(file := io.BytesIO(), "PNG")
    portrait = Image.open(io.BytesIO(shrink(file.getvalue())))
    assert near(portrait.getpixel((96, 24)), RED)
    assert all(portrait.getpixel((96, y))[0] < 60 for y in (0, 60, SIZE - 1))


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (lambda: picture(RED)[:200], "not a whole"),
        (lambda: picture(RED, kind="BMP"), "not a whole"),
        (lambda: picture(0, (8000, 8000), mode="1"), "50 megapixels"),
        (lambda: picture(0, (4000, 3200), kind="WEBP", method=0), "12 megapixels"),
        (lambda: picture(0, (1, 70_000), mode="1"), "65,535 pixels"),
    ],
)
def test_a_picture_that_cannot_be_used_is_refused_with_the_cause(data, why):
    with pytest.raises(BadInput, match=why):
        shrink(data())


def test_names_are_drawn_in_latin_greek_and_cyrillic():
    names = ["Łódź Nguyễn", "Ἀχιλλεύς", "Василиса"]
    assert [*map(legible, [*names, "Zoë 🐉", "李小龙"])] == [*names, "Zoë", ""]
