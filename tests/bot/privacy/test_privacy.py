import json
import os
from datetime import timedelta

from engine.services.sheet_service import SheetList
from engine.sheets.saved import ListKind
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
    card = (await kira.slash("privacy")).card
    assert card.private
    assert "1 conflict**" in card.markdown
    text = (await card.message.attachments[0].read()).decode()
    (part,) = json.loads(text)["conflicts"]
    assert (part["name"], part["wrote"]) == ("Kira", ["Steal the ship"])
    assert str(jax.id) not in text
    assert "feint" not in text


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
