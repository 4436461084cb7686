"""Portraits and avatars, on the opening and closing cards."""

import io
import json

import pytest
from PIL import Image

from engine.errors import BadInput
from engine.pictures.drawing import legible
from engine.pictures.portraits import SIZE, shrink
from tests.bot.games import begin, refused, scripts, start

RED, GREEN = (200, 0, 0), (0, 160, 0)


def picture(colour, size=(900, 1200), kind="PNG", mode="RGB", **options):
    Image.new(mode, size, colour).save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def near(found, colour):
    return all(abs(a - b) < 12 for a, b in zip(found, colour, strict=False))


async def faces(card):
    """The colour in the middle of each side's one portrait."""
    (file,) = card.message.attachments
    image = Image.open(io.BytesIO(await file.read())).convert("RGB")
    return image.getpixel((225, 120)), image.getpixel((675, 120))


async def test_an_npc_shows_its_picture_and_a_player_their_avatar(sim, gm, kira, monkeypatch):
    asked = []

    async def cdn(url):
        asked.append(url)
        return picture(GREEN)

    await gm.slash("npc create", name="Василиса", stats="hex +5")
    assert (await gm.slash("npc edit", picture=("v.png", picture(RED)))).card.message.attachments
    sim.env.backend.users[kira.id].avatar = "abc123"
    monkeypatch.setattr(
        sim.bot.http,
        "get_from_cdn",
        lambda url, read=sim.bot.http.get_from_cdn: cdn(url) if "/avatars/" in url else read(url),
    )
    await gm.slash("conflict start", opposition="Василиса", pace="quick")
    await kira.fill("Join", modifier="4")
    await begin(gm)
    opening = sim.cards[-1]
    assert all(map(near, await faces(opening), (RED, GREEN)))
    await scripts((gm, "aaa"), (kira, "aaa"))
    await kira.slash("conflict concede")
    assert all(map(near, await faces(sim.cards[-1]), (RED, GREEN)))
    assert "Chart of strikes" in sim.cards[-1].message.attachments[0].description
    assert asked == [f"https://cdn.discordapp.com/avatars/{kira.id}/abc123.png?size=256"]
    assert b"abc123" in await (await kira.slash("privacy")).card.message.attachments[0].read()


async def test_an_avatar_that_cannot_be_fetched_holds_up_no_card(sim, gm, kira):
    sim.env.backend.users[kira.id].avatar = "gone"
    await start(gm, kira)
    assert "Round 1" in sim.cards[-1].text and not sim.cards[-1].message.attachments


async def test_a_picture_is_shown_by_privacy_and_goes_with_its_character(kira):
    async def held():
        return json.loads(await (await kira.slash("privacy")).card.message.attachments[0].read())

    await kira.slash("character create", name="Tam", stats="bow +4")
    await kira.slash(
        "survival character",
        name="Oda",
        numbers="survival 9",
        picture=("o.gif", picture(RED, kind="GIF")),
    )
    assert refused(
        await kira.slash("character edit", picture=("t.png", b"not one")), "not a whole PNG"
    )
    await kira.slash("character edit", picture=("t.jpg", picture(RED, kind="JPEG")))
    assert len((await held())["portraits"]) == 2
    assert not (await kira.tap("No picture")).card.message.attachments
    await kira.slash("survival delete", name="Oda")
    assert "portraits" not in await held()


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
