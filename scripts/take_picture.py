"""Plays one exchange and photographs it for the README: python -m scripts.take_picture"""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.client import Feint
from bot.demo.simulation import config_in, simulate
from scripts.camera import phone

PICTURE = Path(__file__).parents[1] / "docs" / "exchange.png"


async def take_picture(folder: Path) -> None:
    async with simulate(lambda: Feint(config_in(folder), lambda: ("k7mqx2ab", "boarding"))) as sim:
        gm, kira = sim.player("GM"), sim.player("Kira")
        await gm.slash("conflict start", opposition="Vexa", modifier="+6", kind="fight")
        await kira.fill("Join", modifier="+5")
        await gm.tap("Begin")
        await gm.slash("script", actions="afa")
        await kira.slash("script", actions="dmd")
        await gm.tap("Roll")
        preview = sim.env.preview(sim.channel, viewers=[sim.player("Jax").member], layout="channel")
        async with preview, phone(preview.url, height=1600, scale=2) as page:
            await page.locator(".channel-message").last.screenshot(path=PICTURE)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        asyncio.run(take_picture(Path(scratch)))
