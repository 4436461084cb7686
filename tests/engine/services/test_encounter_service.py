import asyncio
from dataclasses import replace

import pytest

from engine.encounters.file import from_document
from engine.errors import NotNow
from engine.services.encounter_service import EncounterLibrary
from engine.services.portrait_service import PortraitService
from engine.services.referee import Referee
from engine.table.turn import Actor

FOG = from_document({"title": "Fog"})


def library(database, user):
    return EncounterLibrary(Referee(database), Actor(user, "GM"))


async def titles(store):
    return [each.title for each in await store.listed() if not each.shipped]


async def test_the_latest_changed_comes_first_and_a_taken_title_is_numbered(database):
    store = library(database, 1)
    first = await store.add(FOG, b"a picture")
    await store.add(replace(FOG, title="FOG"))
    assert await titles(store) == ["FOG 2", "Fog"]
    changed = await store.change(first.id, lambda old: replace(old, scene="Thick"))
    assert await titles(store) == ["Fog", "FOG 2"]
    assert await store.named("fog") == changed and changed.has_picture


async def test_nobody_else_can_read_change_or_delete_one(database):
    theirs = await library(database, 1).add(FOG, b"a picture")
    other = library(database, 2)
    for attempt in (
        other.get(theirs.id),
        other.change(theirs.id, lambda old: replace(old, scene="Mine")),
        other.set_picture(theirs.id, None),
        other.delete(theirs.id),
    ):
        with pytest.raises(NotNow):
            await attempt
    assert await library(database, 1).get(theirs.id) == theirs
    assert await PortraitService(database).of_scene(theirs.id) == b"a picture"


async def test_two_saved_at_once_are_both_kept_and_the_limit_holds(database, monkeypatch):
    monkeypatch.setattr("engine.limits.ENCOUNTERS", 2)
    store = library(database, 1)
    await asyncio.gather(store.add(FOG), store.add(FOG))
    assert sorted(await titles(store)) == ["Fog", "Fog 2"]
    with pytest.raises(NotNow, match="2 encounters, which is the limit"):
        await store.add(FOG)


async def test_changes_made_at_once_by_several_processes_are_all_kept(database, address, connect):
    key = (await library(database, 1).add(FOG)).id

    async def write(letter):
        store = library(connect(address), 1)
        for _ in range(3):
            await store.change(key, lambda old: replace(old, scene=old.scene + letter))

    await asyncio.gather(*map(write, "abc"))
    scene = (await library(database, 1).get(key)).encounter.scene
    assert "".join(sorted(scene)) == "aaabbbccc"
