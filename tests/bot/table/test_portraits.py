"""Portraits and avatars, on the opening and closing cards."""

import io
import json

from PIL import Image

from tests.bot.games import begin, refused, scripts, start
from tests.pictures import GREEN, RED, near, picture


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


async def test_picking_a_sheet_still_shows_its_picture(kira):
    await kira.slash("character create", name="Voss", stats="hex +5")
    await kira.slash("character edit", picture=("v.png", picture(RED)))
    await kira.slash("character create", name="Tam", stats="bow +4")
    await kira.slash("character show", name="Voss")
    for answer in await kira.tap("Pick"), await kira.slash("character pick", name="Voss"):
        assert answer.card.message.attachments and "No picture" in answer.card.labels
