import shutil
import threading
from contextlib import asynccontextmanager
from functools import partial

import pytest
from discord import ComponentType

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


def _note_public_card(public, event, message):
    """Keeps each drawing of a card that all can see. Private answers are not broadcast."""
    if event in ("MESSAGE_CREATE", "MESSAGE_UPDATE") and message.get("guild_id"):
        public.append(message)


def check_buttons(card):
    controls = (each for row in card.get("components") or () for each in row["components"])
    labels = [each["label"] for each in controls if each["type"] == ComponentType.button.value]
    assert len(labels) <= 5, f"A public card has five buttons at most, and one had {labels}"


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
            public = []
            simulation.env.backend.subscribers.append(partial(_note_public_card, public))
            yield simulation
            for card in public:
                check_buttons(card)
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
