import gc
import itertools
import logging
import sys

import pytest
from cachetools import TTLCache
from hypothesis import settings

from engine.worker import use_one_thread

use_one_thread()

pytest_plugins = ["tests.databases"]

if sys.platform == "win32":
    # These fork the bot, and stop it with POSIX signals.
    collect_ignore = [
        "bot/delivery",
        "bot/cli/test_run.py",
        "engine/store/backends/test_election.py",
        "bot/hosting",
    ]

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


def pytest_configure():
    """Some tests draw cards with no bot to register the games."""
    from bot.features import FEATURES
    from bot.registration import register_games

    register_games(FEATURES)


def pytest_collection_finish():
    """Spares the collector from walking every imported module, again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def _every_state_is_decoded(monkeypatch):
    """Otherwise only a restart would show that a state does not survive being stored."""
    monkeypatch.setattr("engine.store.state_cache._states", TTLCache(1, ttl=0))


@pytest.fixture
def fresh():
    """Ids and seeds that repeat from run to run, so that the dice do."""
    numbers = itertools.count(1)
    return lambda: (f"c{(n := next(numbers))}", f"seed-{n}")


@pytest.fixture
def errors_logged(caplog):
    """Fails a test that logs an error. One that expects some calls this to take them."""
    taken = []

    def take():
        new = [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR]
        new = [record for record in new if record not in taken]
        taken.extend(new)
        return new

    yield take
    assert not [caplog.handler.format(record) for record in take()]
