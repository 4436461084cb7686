import base64
import gzip
import json
import os
import random
from datetime import timedelta

from engine import limits
from engine.errors import NotNow
from engine.services.privacy import Privacy
from engine.services.sheet_service import SheetList
from engine.sheets.saved import ListKind
from engine.store.schema import encounters
from tests.databases import contents


async def duel(kira, jax):
    await kira.slash("duel challenge", opponent=jax, modifier="5", goal="Steal the ship")
    await jax.fill("Accept", modifier="5")


async def test_a_stranger_is_told_that_nothing_is_kept(kira):
    answer = await kira.slash_in_dm("privacy")
    assert "keeps nothing about you" in answer.text
    assert answer.card.labels == []


async def test_a_person_gets_their_data_in_private_and_nobody_elses(kira, jax):
    await duel(kira, jax)
    await jax.slash("script", actions="fff")
    overview, copy = (await kira.slash("privacy")).cards
    assert overview.private and copy.private
    assert "1 conflict**" in overview.markdown
    text = (await copy.message.attachments[0].read()).decode()
    (part,) = json.loads(text)["conflicts"]
    assert (part["name"], part["wrote"]) == ("Kira", ["Steal the ship"])
    assert str(jax.id) not in text
    assert "feint" not in text


async def test_data_too_large_for_one_upload_comes_whole_in_several(sim, kira, monkeypatch):
    monkeypatch.setattr(limits, "FILE_SENT", 3000)
    luck = random.Random(1)
    pictures = {f"e{number}": luck.randbytes(1000) for number in range(7)}
    async with sim.bot.database.write() as connection:
        for name, picture in pictures.items():
            texts = dict.fromkeys(("id", "title", "folded_title", "game", "file"), name)
            row = texts | {"user_id": kira.id, "picture": picture, "changed": 0}
            await connection.execute(encounters.insert().values(row))
    overview, *copies = (await kira.slash("privacy")).cards
    assert overview.labels == ["Erase my data…"] and not overview.message.attachments
    files = [await copy.message.attachments[0].read() for copy in copies]
    assert max(map(len, files)) <= 3000 and f"part 2 of {len(files)}" in copies[1].text
    rows = [row for file in files for row in json.loads(gzip.decompress(file))["encounters"]]
    assert {row["id"]: base64.b64decode(row["picture"]) for row in rows} == pictures


async def test_erasing_works_though_the_file_cannot_be_made(kira, monkeypatch):
    async def refuse(*_):
        raise NotNow("Too busy.")

    await kira.slash("character create", name="Tam", stats="bow +4")
    monkeypatch.setattr(Privacy, "held", refuse)
    assert "Too busy" in (await kira.slash("privacy")).text
    await kira.tap("Erase my data…")
    await kira.tap("Erase everything")
    assert "keeps nothing about you" in (await kira.slash("privacy")).text


async def test_the_daily_round_clears_unsaved_imports_and_old_copies(sim, kira):
    database, now = sim.bot.database, sim.env.now()
    await SheetList(database, kira.id, ListKind.CHARACTER).propose({"Kira": "{}"}, now)
    copy = database.file.with_name("feint.before-upgrade-from-0001.db")
    copy.touch()
    os.utime(copy, (0, (now - timedelta(days=30)).timestamp()))
    await sim.wait(timedelta(days=1, minutes=1))
    assert (await contents(database))["previews"] == []
    assert not copy.exists()


async def test_erasing_is_asked_twice_and_cancels_a_duel(sim, kira, jax):
    await duel(kira, jax)
    await kira.slash("privacy")
    assert "1 conflict will be cancelled" in (await kira.tap("Erase my data…")).text
    assert "Nothing was erased" in (await kira.tap("Keep it")).text
    assert str(kira.id) in repr(await contents(sim.bot.database))

    await kira.tap("Erase my data…")
    assert "is erased" in (await kira.tap("Erase everything")).text
    assert "cancelled" in sim.cards[-1].text.lower()
    assert "Kira" not in sim.cards[-1].text
    await sim.wait(timedelta(days=2))
    left = repr(await contents(sim.bot.database))
    assert [text for text in (str(kira.id), "Kira", "Steal the ship") if text in left] == []
    assert "keeps nothing about you" in (await kira.slash("privacy")).text
    assert "1 conflict" in (await jax.slash("privacy")).text


async def test_someone_who_left_a_lobby_is_no_part_of_anothers_data(sim, gm, kira, jax):
    await gm.slash("conflict start", opposition="Vexa", modifier="4")
    await kira.fill("Join", modifier="4", gear="rapier +1")
    await jax.fill("Join", modifier="4")
    await gm.submit(await gm.manage("Points"), point="2")
    await kira.manage("Leave")
    assert b"rapier" not in await (await jax.slash("privacy")).card.message.attachments[0].read()
    await jax.tap("Erase my data…")
    await jax.tap("Erase everything")
    await kira.fill("Join", modifier="4")
    assert "2 points for Kira" in sim.cards[-1].text and "rapier" not in sim.cards[-1].text
