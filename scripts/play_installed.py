"""Plays a duel against the `feint run` of another environment, on the fake Discord.

python -m scripts.play_installed PATH/TO/ITS/python
"""

import asyncio
import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.fake_discord import FakeDiscord, launcher, until
from tests.fake_discord.duels import Duel

_LAUNCH = "import json, runpy, sys; runpy.run_path(sys.argv[1])['launch'](*json.loads(sys.argv[2]))"


async def play(python: str, folder: Path) -> None:
    async with FakeDiscord() as discord:
        settings = {
            "DISCORD_TOKEN": "a-token-for-the-fake",
            "FEINT_DATABASE_URL": f"sqlite:///{folder}/feint.db",
            "FEINT_REVEAL_PAUSE": "0",
        }
        terms = (
            discord.port,
            str(folder),
            str(folder / "log"),
            settings,
            "bot.cli:main",
            ["run"],
            0,
            {},
        )
        # Isolated, so that nothing of the checkout can stand in for what was installed.
        bot = await asyncio.create_subprocess_exec(
            python, "-I", "-c", _LAUNCH, launcher.__file__, json.dumps(terms)
        )
        try:
            await until(lambda: discord.gateway.identified)
            await (await Duel(discord.server().channel()).begin()).finish()
        except BaseException:
            print((folder / "log").read_text())
            raise
        finally:
            bot.terminate()
            await bot.wait()


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        asyncio.run(play(sys.argv[1], Path(scratch)))
