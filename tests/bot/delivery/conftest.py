"""These tests run `feint run` as a real process, against the fake Discord."""

import shutil

import pytest
import pytest_asyncio

from tests.fake_discord import BotProcess, FakeDiscord
from tests.fake_discord.duels import Duel

HURRIED = {
    "bot.kit.responder.DEFER_AFTER_SECONDS": 600,
    "bot.delivery.faults.RETRY_SECONDS": (0.01,),
    "bot.delivery.faults.REFUSED_RETRY_SECONDS": (),
    "bot.table.controls.opening.THREAD_SECONDS": 1,
    "bot.hosting.uptime.BEAT_SECONDS": 3000,
    "bot.delivery.sender.GRACE_SECONDS": 600,
    "bot.delivery.sender.AFTER_A_LOST_RECEIPT_SECONDS": 0.02,
    "bot.delivery.alarm.AFTER_A_FAILURE_SECONDS": 0.02,
}
UNTHROTTLED = {"FEINT_REQUESTS_PER_SECOND": "100000"}


@pytest.fixture
async def own_bot(tmp_path, templates, new_address):
    """A bot for one test to start, and then to treat as badly as it likes.

    It asks for `new_address` so that it is killed before any database from there is dropped.
    """
    async with FakeDiscord() as discord:
        bot = BotProcess(discord, tmp_path, patches=dict(HURRIED), **UNTHROTTLED)
        shutil.copy(templates["sqlite"], bot.file)
        yield bot
        await bot.kill()
        print(bot.log)
        assert "Traceback" not in bot.log


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def _shared_bot(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bot")
    async with (
        FakeDiscord() as discord,
        BotProcess(discord, folder, patches=HURRIED, **UNTHROTTLED) as bot,
    ):
        yield bot


@pytest.fixture
def bot(_shared_bot):
    """One bot for a module, whose tests need `asyncio(loop_scope="module")`."""
    logged = len(_shared_bot.log)
    yield _shared_bot
    _shared_bot.discord.faults.clear()
    print(log := _shared_bot.log[logged:])
    assert "Traceback" not in log


@pytest.fixture
def discord(bot):
    return bot.discord


@pytest.fixture
def channel(discord):
    return discord.server().channel()


@pytest_asyncio.fixture(loop_scope="module")
async def duel(bot, channel):
    """A quick duel whose first pickers are out."""
    duel = await Duel(channel).begin(strikes="20/20")
    await bot.drained()
    return duel
