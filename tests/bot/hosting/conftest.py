"""These tests run `feint` as real processes, against the fake Discord on loopback."""

import pytest

from tests.fake_discord import BotProcess, FakeDiscord


@pytest.fixture
async def discord():
    async with FakeDiscord() as fake:
        yield fake


@pytest.fixture
def feint(discord, tmp_path):
    """Runs one command to its end, and gives its exit code and all that it printed."""

    async def run(*arguments, ahead=0, **settings):
        process = BotProcess(discord, tmp_path, **settings)
        process.spawn(*arguments, ahead=ahead)
        try:
            return await process.exited(), process.log
        finally:
            await process.kill()

    return run
