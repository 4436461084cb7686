import shutil
import threading
from contextlib import asynccontextmanager

import pytest

from bot.client import Feint
from bot.demo.simulation import config_in, simulate
from engine.worker import Worker
from tests.discord_limits import check_request


@pytest.fixture
def config(tmp_path):
    return config_in(tmp_path)


class SharedWorker(Worker):
    """Outlives each bot, since starting the solver's process takes longer than most tests."""

    turn = threading.Lock()

    def call(self, function, arguments):
        with self.turn:
            return super().call(function, arguments)

    def close(self):
        pass


@pytest.fixture(scope="session")
def solver():
    worker = SharedWorker(patience=120)
    yield worker
    Worker.close(worker)


@pytest.fixture
def simulating(errors_logged, monkeypatch, solver, templates, tmp_path_factory):
    """Runs the real bot on a simulated Discord. All that it sends must fit the limits."""
    # Otherwise a slow machine would change how an interaction is answered.
    monkeypatch.setattr("bot.kit.responder.DEFER_AFTER_SECONDS", 3600)
    monkeypatch.setattr("bot.scripted.controls.advice.PATIENCE_SECONDS", 3600)
    monkeypatch.setattr("engine.scripted.odds.solver_client.Worker", lambda *_: solver)

    @asynccontextmanager
    async def run(fresh, config=None):
        config = config or config_in(tmp_path_factory.mktemp("bot"))
        shutil.copy(templates["sqlite"], config.copies / "feint.db")
        async with simulate(lambda: Feint(config, fresh)) as simulation:
            yield simulation
            for request in simulation.env.http_requests:
                check_request(request.path, request.json)

    return run


@pytest.fixture
async def sim(simulating, fresh, config):
    async with simulating(fresh, config) as simulation:
        yield simulation


@pytest.fixture
def gm(sim):
    return sim.player("Gamemaster")


@pytest.fixture
def kira(sim):
    return sim.player("Kira")


@pytest.fixture
def jax(sim):
    return sim.player("Jax")


@pytest.fixture
def mira(sim):
    return sim.player("Mira")
