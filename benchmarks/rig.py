"""What the speed benchmarks share: the two bots on the fake Discord, and how to read them."""

import gc
import tempfile
import time
from contextlib import asynccontextmanager
from pathlib import Path

from tests.fake_discord import BotProcess, FakeDiscord

UNTHROTTLED = {"FEINT_REQUESTS_PER_SECOND": "1000000"}
"""With the fake's rate limits off, Feint need not keep to Discord's either."""


@asynccontextmanager
async def stage(**options):
    """A fake Discord, and an empty folder on disk."""
    with tempfile.TemporaryDirectory(prefix="feint-") as folder:
        async with FakeDiscord(**options) as discord:
            yield discord, Path(folder)


def feint(discord, folder, **options):
    return BotProcess(discord, folder, **{"patches": {}, **UNTHROTTLED, **options})


def bare(discord, folder, **options):
    return BotProcess(discord, folder, patches={}, program="benchmarks.bare_bot:main", **options)


def one_button(user):
    """What is clicked for the bare bot."""
    button = {"type": 2, "style": 1, "label": "Tap", "custom_id": "tap"}
    return user.dm.post({"content": "Tap", "components": [{"type": 1, "components": [button]}]})


def settle_memory():
    """Keeps the fake's own garbage collection out of the times that it measures."""
    gc.collect()
    gc.freeze()


def cpu_seconds(bot):
    # Linux's id for another process's processor clock, as clock_getcpuclockid(3) makes it.
    return time.clock_gettime(~bot.pid << 3 | 2)


def peak_megabytes(bot):
    status = Path(f"/proc/{bot.pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6


class Meter:
    """Counts the clicks, seconds and processor seconds of all the blocks that it measures."""

    def __init__(self):
        self.clicks = self.seconds = self.cpu = 0

    @asynccontextmanager
    async def measuring(self, bot):
        clicks, cpu, start = len(bot.discord.interactions), cpu_seconds(bot), time.perf_counter()
        yield
        self.seconds += time.perf_counter() - start
        self.cpu += cpu_seconds(bot) - cpu
        self.clicks += len(bot.discord.interactions) - clicks

    @property
    def rate(self):
        return self.clicks / self.seconds

    @property
    def cpu_ms(self):
        return 1000 * self.cpu / self.clicks


def print_table(heading, *rows):
    for row in heading, ["---"] * len(heading), *rows:
        print("|", " | ".join(map(str, row)), "|")
