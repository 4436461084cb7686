import re

import pytest

from bot.demo.player import Player
from engine.store.schema import character_picks


@pytest.fixture(autouse=True)
def same_dice(monkeypatch):
    monkeypatch.setattr("bot.roll.commands.new_seed", lambda: "seed")


def total(answer):
    return int(answer.text.rpartition("= ")[2].replace("−", "-").replace(",", ""))


async def test_a_roll_shows_every_die_and_strikes_out_those_dropped(sim, kira):
    rolled = await kira.slash("roll", dice="4d6kh3 + 2 Strength")
    assert rolled.text.startswith("🎲 Kira rolls: Strength\n4d6kh3 (")
    faces = re.search(r"\((.*)\)", rolled.card.markdown)[1].split(", ")
    (dropped,) = [int(face.strip("~")) for face in faces if "~~" in face]
    kept = [int(face) for face in faces if "~~" not in face]
    assert len(kept) == 3 and dropped <= min(kept) and total(rolled) == sum(kept) + 2
    assert len(sim.cards) == 1


async def test_a_private_roll_is_not_in_the_channel(sim, kira):
    assert 1 <= total(await kira.slash("roll", private=True)) <= 20
    assert sim.cards == []


async def test_a_stat_comes_from_the_picked_character_or_the_one_named(kira):
    assert "no character" in (await kira.slash("roll", dice="stealth")).text
    await kira.slash("character create", name="Bo", stats="stealth -1")
    await kira.slash("character create", name="Voss", stats="stealth +6, tech +3")
    picked = await kira.slash("roll", dice="ste adv")
    named = await kira.slash("roll", dice="ste adv", character="Bo")
    assert "Voss rolls\n2d20kh1" in picked.text and total(picked) == total(named) + 7
    assert list(await kira.suggestions("roll", "dice", "ste"))[:2] == ["ste", "stealth"]


async def test_an_npcs_roll_is_private_unless_its_gm_says_otherwise(sim, gm):
    await gm.slash("npc create", name="Vexa", stats="sabre +7")
    assert "7 [sabre]" in (await gm.slash("roll", dice="sabre")).text
    assert sim.cards == []
    await gm.slash("roll", dice="sabre", npc="Vexa", private=False)
    assert "Vexa rolls" in sim.cards[-1].text


async def test_a_roll_past_a_limit_is_refused_and_the_next_one_works(kira):
    for dice, cause in (
        ("99999d20", "from 1 to 100"),
        ("1d0", "sides on a die"),
        ("1d6rr<7", "never stop"),
        ("1d1e1", "never stop"),
        ("100d1000rr<1000", "passed 130 dice"),
    ):
        refused = await kira.slash("roll", dice=dice)
        assert cause in refused.text and refused.card.private
    assert total(await kira.slash("roll", dice="2d1+5")) == 7


async def test_the_largest_roll_fits_and_its_label_stays_text(kira):
    label = "@everyone # [a](https://example.com) " + "*" * 140
    rolled = await kira.slash("roll", dice=f"100d1000mi1000kh1 {label}")
    assert label in rolled.text and rolled.text.count(", ") == 99 and total(rolled) == 1000


async def test_a_roll_that_other_bots_read_differently_says_how_it_was_read(kira):
    assert "To take it in, write <4." in (await kira.slash("roll", dice="2d6ro<3")).text


async def test_a_pool_with_a_target_answers_with_its_successes(kira):
    text = (await kira.slash("roll", dice="15d6>=4")).text
    faces, successes = re.search(r"15d6>=4 \((.*)\) = (\d+) success", text).groups()
    assert int(successes) == sum(int(face) >= 4 for face in faces.split(", "))
    assert "= 1 success\n" in (await kira.slash("roll", dice="1d6>=1")).text + "\n"


async def test_someone_in_two_games_rolls_the_right_character_in_each(sim, kira):
    other = sim.env.create_guild("Elsewhere")
    abroad = Player(other.add_member(kira.user), other.create_text_channel("table"))
    await kira.slash("character create", name="Voss", stats="stealth +6")
    assert "Voss rolls" in (await abroad.slash("roll", dice="stealth")).text
    await abroad.slash("character create", name="Bo", stats="stealth -1")
    assert "Voss rolls" in (await kira.slash("roll", dice="stealth")).text
    assert "Bo rolls" in (await abroad.slash("roll", dice="stealth")).text

    held = await kira.slash("privacy")
    assert str(other.id).encode() in await held.card.message.attachments[0].read()
    await kira.tap("Erase my data…")
    await kira.tap("Erase everything")
    async with sim.bot.services.referee.database.read() as connection:
        assert not (await connection.execute(character_picks.select())).all()
