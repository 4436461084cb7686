"""Takes pictures of the simulated Discord at phone width, with the Chromium on PATH."""

import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from playwright.async_api import Page, ViewportSize, async_playwright

from bot.demo.player import Player
from bot.demo.simulation import Simulation

PHONE = (390, 844)


def chromium() -> str | None:
    return shutil.which("chromium") or shutil.which("chromium-browser")


@asynccontextmanager
async def phone(url: str, height: int = PHONE[1], scale: int = 1) -> AsyncIterator[Page]:
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium())
        size: ViewportSize = {"width": PHONE[0], "height": height}
        page = await browser.new_page(viewport=size, device_scale_factor=scale)
        await page.goto(url)
        page.set_default_timeout(60_000)
        await _idle(page)
        yield page
        await browser.close()


async def _idle(page: Page) -> None:
    await page.locator("#preview-app[aria-busy=false]").wait_for()


async def view_as(page: Page, name: str) -> None:
    async with page.expect_response("**/api/action"):
        await page.get_by_label("Viewing as").select_option(label=name)
    await _idle(page)


async def tap(page: Page, label: str, nth: int = -1) -> None:
    button = page.locator("#preview-app").get_by_role("button", name=label).nth(nth)
    async with page.expect_response("**/api/action"):
        await button.click()
    await _idle(page)


async def photograph(
    simulation: Simulation, player: Player, path: Path, *, dms: bool = False, height: int = 1600
) -> None:
    """The bottom of a player's channel, or of their DMs, as they see it."""
    channel, viewer = (
        (player.user.dm_channel, player.user) if dms else (player.channel, player.member)
    )
    async with (
        simulation.env.preview(channel, viewers=[viewer], layout="channel") as preview,
        phone(preview.url, height) as page,
    ):
        await page.locator("#channel-timeline").screenshot(path=path)
