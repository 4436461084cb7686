from datetime import timedelta

import pytest

from engine.scripted.ruleset_file import renamed, ruleset_named
from engine.store.removals import Removals
from engine.store.rulesets import Rulesets
from engine.store.settings import Settings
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
    await Settings(database).set_server(SERVER, ServerSettings("rps"))
    await Rulesets(database).save(SERVER, renamed(ruleset_named("rps"), "house"))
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
