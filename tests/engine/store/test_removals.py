import itertools
from datetime import timedelta

import pytest

from engine.errors import NotSaved
from engine.scripted.ruleset_file import renamed, ruleset_named
from engine.services.ruleset_service import RulesetService
from engine.services.settings_service import SettingsService
from engine.store import owners
from engine.store.removals import Removals
from engine.table.preferences import ServerSettings
from engine.table.state import Place
from tests.databases import contents
from tests.engine.store.playing import SERVER, START, challenge, duel, referee_of

OTHER = 5


@pytest.fixture
async def removals(database):
    await challenge(referee_of(database), place=Place(OTHER, 6))
    await challenge(referee_of(database), place=Place(None, None, True))
    return Removals(database)


def review(removals, day, present, mine=lambda _: True):
    return removals.review(mine, present, START + timedelta(days=day))


async def test_a_server_is_erased_thirty_days_after_removal_and_nothing_else_is(removals, database):
    before = await contents(database)
    await duel(referee_of(database))
    await SettingsService(database).set_server(SERVER, ServerSettings("rps"))
    await RulesetService(database).save(SERVER, renamed(ruleset_named("rps"), "house"))
    await removals.left([SERVER], START)
    assert await review(removals, 29, {OTHER}) == 0
    assert await contents(database) != before
    assert await review(removals, 30, {OTHER}) == 1
    assert await contents(database) | {"memos": []} == before


async def test_a_removal_while_feint_was_down_counts_from_when_it_is_noticed(removals):
    assert [await review(removals, day, set()) for day in (100, 129, 130, 200)] == [0, 0, 1, 0]


async def test_a_return_while_feint_was_down_calls_off_the_erasing(removals):
    await removals.left([OTHER], START)
    assert await review(removals, 40, {OTHER}) == 0
    assert await review(removals, 41, set()) == 0


async def test_the_servers_of_other_shards_are_left_alone(removals):
    await removals.left([OTHER], START)
    assert await review(removals, 40, set(), mine=lambda server: server != OTHER) == 0


@pytest.mark.parametrize("returns", [False, True])
async def test_an_erasure_that_is_cut_short_goes_on_unless_feint_is_back(
    removals, database, monkeypatch, returns
):
    for _ in range(2):
        await challenge(referee_of(database), place=Place(OTHER, 6))
    await removals.left([OTHER], START)
    steps, delete_some = itertools.count(), owners.delete_some

    async def second_step_fails(*arguments):
        if next(steps) == 1:
            raise NotSaved
        return await delete_some(*arguments)

    monkeypatch.setattr(owners, "ROWS_AT_ONCE", 1)
    monkeypatch.setattr(owners, "delete_some", second_step_fails)
    with pytest.raises(NotSaved):
        await review(removals, 30, set())
    await review(removals, 30, {OTHER} if returns else set())
    assert len((await contents(database))["conflicts"]) == (3 if returns else 1)
