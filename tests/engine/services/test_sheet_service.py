from datetime import UTC, datetime

import pytest

from engine import limits
from engine.errors import BadInput, NotNow
from engine.services.sheet_service import SheetList
from engine.sheets.character import Character
from engine.sheets.saved import ListKind, pack
from engine.store import owners

NOW = datetime(2030, 1, 1, tzinfo=UTC)


@pytest.fixture
def mine(database):
    return SheetList(database, 1, ListKind.CHARACTER)


def packed(*names):
    return {name: pack(Character.from_typed(name, "attack +1")) for name in names}


async def test_an_id_is_of_no_use_to_anyone_else(database, mine):
    saved = await mine.create(Character.from_typed("Zoë", "tech +3", "shield +2 defend"))
    preview, _ = await mine.propose(packed("Bo"), NOW)
    for other in (
        SheetList(database, 2, ListKind.CHARACTER),
        SheetList(database, 1, ListKind.NPC),
    ):
        for attempt in (
            other.delete(saved.id),
            other.get(saved.id),
            other.pick(saved.id),
            other.edit(saved.id, lambda character: character.renamed("Mine")),
            other.accept(preview, NOW),
        ):
            with pytest.raises(NotNow):
                await attempt
    assert await mine.picked() == saved


async def test_an_import_that_no_longer_fits_saves_none_and_can_be_tried_again(mine):
    names = [f"Guard {number}" for number in range(limits.SAVED_CHARACTERS)]
    preview, _ = await mine.propose(packed(*names), NOW)
    extra = await mine.create(Character("Extra"))
    with pytest.raises(BadInput, match="would make 101"):
        await mine.accept(preview, NOW)
    assert list(await mine.names()) == ["Extra"]

    await mine.delete(extra.id)
    assert await mine.accept(preview, NOW) == names
    with pytest.raises(NotNow, match="closed"):
        await mine.accept(preview, NOW)
    with pytest.raises(BadInput, match="would make 101"):
        await mine.create(Character("Extra"))


async def test_an_older_previews_button_does_not_save_a_newer_file(mine):
    older, _ = await mine.propose(packed("Ash"), NOW)
    await mine.propose(packed("Bo"), NOW)
    with pytest.raises(NotNow, match="closed"):
        await mine.accept(older, NOW)
    assert await mine.names() == {}


async def test_a_name_finds_its_own_sheet_before_longer_ones(mine):
    preview, _ = await mine.propose(packed("Hobgoblin", "Goblin Boss", "Goblin", "Zoë"), NOW)
    await mine.accept(preview, NOW)
    for typed, name in ((" goblin", "Goblin"), ("boss gob", "Goblin Boss"), ("ZOE\u0308", "Zoë")):
        assert (await mine.find(typed)).character.name == name
    with pytest.raises(BadInput, match="Goblin, Goblin Boss, Hobgoblin"):
        await mine.find("gob")
    assert await mine.called("gob\0") is None


async def test_each_server_remembers_its_own_pick_and_falls_back_on_the_last(database, mine):
    here, there, new = (SheetList(database, 1, ListKind.CHARACTER, n) for n in (10, 20, 30))

    async def picks():
        return [(await each.picked()).character.name for each in (here, there, new, mine)]

    ash = await here.create(Character("Ash"))
    bo = await here.create(Character("Bo"))
    await there.create(Character("Cy"))
    assert await picks() == ["Bo", "Cy", "Cy", "Cy"]
    assert (await here.find(None)).id == bo.id
    await here.pick(ash.id)
    await mine.create(Character("Di"))
    assert await picks() == ["Ash", "Cy", "Di", "Di"]
    await there.delete(ash.id)
    assert await picks() == ["Bo", "Cy", "Di", "Di"]

    async with database.write() as connection:
        while await owners.delete_some(connection, owners.SERVER, 10):
            pass
    assert await picks() == ["Di", "Cy", "Di", "Di"]
