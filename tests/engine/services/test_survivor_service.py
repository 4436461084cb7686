"""Saved characters, through the referee and a real database."""

import asyncio
from dataclasses import replace

import pytest

from engine import limits
from engine.errors import BadInput, NotAllowed, NotNow, NotSaved
from engine.services.referee import Referee
from engine.services.survivor_service import SurvivorService
from engine.store import survivors
from engine.survival.character import Condition, Totals
from engine.survival.choosing import GoOn, LockIn
from engine.survival.lobby import Join, SetUp
from engine.survival.reader import read
from engine.survival.rest import CannotRest, Rest
from engine.table.endings import Cancel, Concede, Rematch, Undo
from engine.table.seating import Begin, Leave
from tests.databases import contents
from tests.engine.survival.table import opening
from tests.playing import ADMIN, GM, JAX, KIRA

# Every round, this ogre deals exactly 1.
OGRE = "survival 999, attack +30, str 1"


@pytest.fixture
def service(database):
    return SurvivorService(database)


@pytest.fixture
def referee(database, fresh):
    return Referee(database, new_id_and_seed=fresh)


@pytest.fixture
async def kira(service):
    return (await service.save(KIRA, read("Kira, survival 20"))).survivor.id


async def lobby(referee):
    return (await referee.open(opening(OGRE), GM)).table.id


async def one_round(referee, kira):
    conflict = await lobby(referee)
    for move in ((KIRA, Join(kira)), (GM, Begin()), (GM, LockIn()), (KIRA, LockIn())):
        await referee.play(conflict, *move)
    return conflict


async def survival(service):
    return (await service.own(KIRA, "kira")).condition.survival


@pytest.mark.parametrize("processes", [1, 2])
async def test_of_two_struggles_joined_at_once_only_one_gets_the_character(
    referee, kira, connect, address, processes
):
    second = referee if processes == 1 else Referee(connect(address))
    joins = [each.play(await lobby(referee), KIRA, Join(kira)) for each in (referee, second)]
    results = await asyncio.gather(*joins, return_exceptions=True)
    assert sorted(type(each).__name__ for each in results) == ["NotNow", "View"]


async def test_a_character_is_free_again_after_leaving_a_lobby_or_its_cancelling(referee, kira):
    first, second = await lobby(referee), await lobby(referee)
    await referee.play(first, KIRA, Join(kira))
    await referee.play(first, KIRA, Leave())
    await referee.play(second, KIRA, Join(kira))
    await referee.play(second, GM, Cancel())
    assert (await referee.play(first, KIRA, Join(kira))).table.title == "Ogre vs Kira"


async def test_only_their_own_player_brings_a_character_and_only_to_their_own_server(referee, kira):
    with pytest.raises(NotAllowed, match="not one of your characters"):
        await referee.play(await lobby(referee), JAX, Join(kira))
    with pytest.raises(NotAllowed, match="not one of your characters"):
        await referee.play(await lobby(referee), GM, SetUp(saved=kira))
    terms = opening(OGRE)
    abroad = await referee.open(replace(terms, place=replace(terms.place, server=2)), GM)
    with pytest.raises(NotAllowed, match="in this server"):
        await referee.play(abroad.table.id, KIRA, Join(kira))


async def test_a_round_and_its_damage_are_saved_together_or_not_at_all(
    referee, service, kira, database, monkeypatch
):
    conflict = await one_round(referee, kira)
    await referee.play(conflict, GM, LockIn())
    before, save = await contents(database), survivors.save

    async def fail_after(connection, changed):
        await save(connection, changed)
        raise OSError("The disk is full")

    with monkeypatch.context() as patched, pytest.raises(NotSaved):
        patched.setattr(survivors, "save", fail_after)
        await referee.play(conflict, KIRA, LockIn())
    assert await contents(database) == before
    await referee.play(conflict, KIRA, LockIn())
    assert await survival(service) == 18


async def test_an_undo_and_its_replay_in_one_transaction_leave_the_damage_once(
    referee, service, kira
):
    conflict = await one_round(referee, kira)
    moves = (Undo(), GoOn()) * 3
    await asyncio.gather(*(referee.play(conflict, GM, move) for move in moves))
    assert await survival(service) == 19


async def test_an_ending_cannot_be_undone_once_the_character_has_moved_on(referee, service, kira):
    first = await one_round(referee, kira)
    await referee.play(first, KIRA, Concede())
    second = await lobby(referee)
    await referee.play(second, KIRA, Join(kira))
    with pytest.raises(NotNow, match="cannot be undone"):
        await referee.play(first, GM, Undo())
    await referee.play(second, KIRA, Leave())
    await referee.play(first, GM, Undo())
    with pytest.raises(NotNow, match="only one at a time"):
        await referee.play(second, KIRA, Join(kira))

    await referee.play(first, KIRA, Concede())
    await service.rest(GM, ["Kira"], None, Rest(whole_day=True))
    with pytest.raises(NotNow, match="cannot be undone"):
        await referee.play(first, GM, Undo())
    assert await survival(service) == 20


async def test_a_rematch_takes_the_character_as_they_are_now(referee, service, kira):
    first = await one_round(referee, kira)
    await referee.play(first, KIRA, Concede())
    await service.save(KIRA, read("Kira, level 2, survival 25, axe d8"))
    await referee.play(first, GM, Rematch())
    board = (await referee.play("c2", GM, Begin())).board
    assert board.position.conditions[2] == Condition(survival=24)
    assert board.fighters[2].form_in_use.name == "axe"
    assert (await service.own(KIRA, "Kira")).struggle == "c2"


async def test_a_saved_npc_is_held_from_the_moment_that_the_lobby_opens(referee, service):
    wolf = (await service.save(GM, read("Wolf, survival 9"))).survivor.id
    await referee.open(opening(SetUp(saved=wolf)), GM)
    with pytest.raises(NotNow, match="only one at a time"):
        await referee.open(opening(SetUp(saved=wolf)), GM)


async def test_nothing_else_changes_a_character_in_a_struggle_but_it_outlasts_their_deletion(
    referee, service, kira
):
    conflict = await one_round(referee, kira)
    for change in (
        service.save(KIRA, read("Kira, survival 20/20")),
        service.set_totals(KIRA, "Kira", None, Totals(survival=20), None),
        service.rest(GM, ["Kira"], None, Rest()),
    ):
        with pytest.raises(NotNow, match=r"(joined|still in) a struggle"):
            await change
    await service.delete(KIRA, "Kira")
    await referee.play(conflict, GM, LockIn())
    assert (await referee.play(conflict, KIRA, LockIn())).board.position.conditions[
        2
    ].survival == 18
    assert not await service.mine(KIRA)


async def test_the_dying_neither_rest_nor_fight_until_they_are_saved(referee, service, kira):
    await service.save(JAX, read("Jax, survival 1/9"))
    await service.set_totals(KIRA, "Kira", None, Totals(), dying=True)
    outcome = await service.rest(ADMIN, ["Jax", "Kira"], None, Rest())
    assert outcome.left_out == {"Kira": CannotRest.DYING}
    assert (await service.own(JAX, "Jax")).condition.survival == 2
    with pytest.raises(NotNow, match="dying"):
        await one_round(referee, kira)
    await service.set_totals(KIRA, "Kira", None, Totals(), dying=False)
    await one_round(referee, kira)
    assert await survival(service) == 19


async def test_two_characters_of_one_name_are_told_apart_by_their_player(
    service, kira, monkeypatch
):
    await service.save(JAX, read("KIRA, survival 1/9"))
    with pytest.raises(BadInput, match="Say whose"):
        await service.rest(GM, ["Kira"], None, Rest())
    outcome = await service.rest(JAX, ["Kira", "kira "], JAX.user, Rest(whole_day=True))
    assert [survivor.condition.survival for survivor, _ in outcome.rested] == [2]
    monkeypatch.setattr(limits, "SURVIVORS", 1)
    with pytest.raises(NotNow, match="the limit"):
        await service.save(JAX, read("Another, survival 9"))
