"""Rules that need the store or the moment seen hold at the referee, with no bot in front."""

from dataclasses import replace

import pytest

from engine.errors import NotAllowed, NotNow, Stale
from engine.scripted.board import Board
from engine.scripted.game import SCRIPTED
from engine.scripted.lobby import AddNpc, AddPlayer, Join, SetUp
from engine.scripted.ruleset_file import ruleset_named
from engine.services.settings_service import SettingsService
from engine.table.deadlines import Force
from engine.table.deciding import Opening
from engine.table.endings import Concede, Finalise
from engine.table.preferences import PersonSettings, ServerSettings
from engine.table.replacing import HandOver, Replace
from engine.table.seating import Begin
from engine.table.state import Mode, Stage
from tests.databases import contents
from tests.engine.store.playing import ANN, BO, GM, HERE, SERVER, challenge, duel, referee_of

LOBBY = Opening(SCRIPTED, Board(ruleset_named("rps")), Mode.GM, HERE, (SetUp("Vexa", "5"),))


@pytest.fixture
def referee(database):
    return referee_of(database)


async def begun(referee, gm=GM):
    conflict = (await referee.open(LOBBY, gm)).table.id
    await referee.play(conflict, ANN, Join("4"))
    return await referee.play(conflict, gm, Begin())


async def test_nobody_is_brought_in_from_another_server(referee):
    conflict, abroad = (await begun(referee)).table.id, replace(GM, server=SERVER + 1)
    for command in HandOver(BO.user, "Bo"), Replace("Ann", BO.user, "Bo"), AddPlayer(1, "Bo", "3"):
        with pytest.raises(NotNow, match="its own server"):
            await referee.play(conflict, abroad, command)


async def test_force_counts_only_at_the_moment_that_was_seen(referee):
    seen = await begun(referee)
    await referee.play_as_seen(seen, GM, Force())
    await referee.play_as_seen(seen, GM, Force())
    with pytest.raises(Stale):
        await referee.play_as_seen(seen, GM, Force())


async def test_opening_and_taking_over_need_the_gm_role(referee, database):
    await SettingsService(database).set_server(SERVER, ServerSettings(gm_role=7))
    with pytest.raises(NotAllowed, match="GM role"):
        await referee.open(LOBBY, GM)
    conflict = (await begun(referee, replace(GM, roles=frozenset([7])))).table.id
    with pytest.raises(NotAllowed, match="GM role"):
        await referee.play(conflict, GM, HandOver(BO.user, "Bo"))
    await referee.play(conflict, GM, HandOver(BO.user, "Bo", frozenset([7])))


async def test_someone_who_takes_no_invitations_cannot_be_challenged(referee, database):
    await SettingsService(database).set_person(BO.user, PersonSettings(invitations=False))
    with pytest.raises(NotAllowed, match="invitations"):
        await challenge(referee, invited=((BO.user, BO.name),))


async def test_asking_whether_one_may_changes_nothing(referee, database):
    conflict = (await referee.open(LOBBY, GM)).table.id
    before = await contents(database)
    assert (await referee.allow(conflict, ANN, Join, None)).viewer is None
    with pytest.raises(NotAllowed, match="Only the GM"):
        await referee.allow(conflict, ANN, AddNpc, None)
    assert await contents(database) == before


async def test_what_follows_a_seal_is_saved_with_it_or_not_at_all(referee):
    async def fail(transaction, sealed):
        raise NotNow("Not today.")

    async def open_another(transaction, sealed):
        await transaction.open(LOBBY, GM)

    conflict = await duel(referee)
    await referee.play(conflict, ANN, Concede())
    referee.on_sealed += open_another, fail
    with pytest.raises(NotNow, match="Not today"):
        await referee.play(conflict, ANN, Finalise())
    assert [view.table.stage for view in await referee.conflicts_for(GM, Stage)] == [Stage.ENDED]
    referee.on_sealed.remove(fail)
    for _ in range(2):
        await referee.play(conflict, ANN, Finalise())
    assert sorted(view.table.stage for view in await referee.conflicts_for(GM, Stage)) == [
        "lobby",
        "sealed",
    ]
