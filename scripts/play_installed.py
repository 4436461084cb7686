"""Plays against the `feint run` of another environment, to show that its data files came too.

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


async def use_what_is_shipped(discord: FakeDiscord) -> None:
    """The rulesets, the font, the tutorial and the encounters."""
    channel = discord.server().channel()
    duel = await Duel(channel).begin()
    await duel.finish()
    if not channel.messages[-1].body["embeds"][-1].get("image"):
        sys.exit("The closing card has no chart, so its font may be missing.")
    ann, bo = duel.players
    home = await ann.command(channel, "feint")
    await ann.tap(home.original, "Learn by playing")
    await bo.command(channel, "encounter run", encounter="Boarders at dawn")
    await until(lambda: "Sir Bramble" in channel.text and "Captain Sorrel" in channel.text)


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
            await use_what_is_shipped(discord)
        except BaseException:
            print((folder / "log").read_text())
            raise
        finally:
            bot.terminate()
            await bot.wait()


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        asyncio.run(play(sys.argv[1], Path(scratch)))
