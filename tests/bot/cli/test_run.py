import asyncio
import io
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.fake_discord import BotProcess, FakeDiscord, Fault, until


def test_without_a_token_it_says_what_to_do(feint):
    assert re.match("feint: DISCORD_TOKEN is not set.*Reset Token.*feint demo", feint("run"))


def test_the_command_line_loads_nothing_heavy_before_it_knows_its_task():
    heavy = {"discord", "sqlalchemy", "numpy", "PIL", "engine.record", "engine.games"}
    program = f"import sys, bot.cli; print({heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "set()"


async def test_a_rejected_token_is_explained_and_not_repeated(tmp_path):
    async with FakeDiscord() as discord:
        discord.faults.append(Fault("me", status=401))
        bot = BotProcess(discord, tmp_path, DISCORD_TOKEN="a-wrong-token")
        bot.spawn()
        assert await bot.exited() == 1
    assert "Discord rejected DISCORD_TOKEN" in bot.log and "Reset Token" in bot.log
    assert "a-wrong-token" not in bot.log and "Traceback" not in bot.log


async def test_it_prints_its_database_and_invite_link(tmp_path):
    async with FakeDiscord() as discord, BotProcess(discord, tmp_path) as bot:
        await until(lambda: "permissions=309237697536" in bot.log)
        assert str(bot.file) in bot.log


def test_with_no_token_and_no_terminal_the_demo_plays_itself(feint, monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "stdin", io.StringIO())
    monkeypatch.setenv("FEINT_DATABASE_URL", f"sqlite:///{tmp_path}/real.db")
    printed = feint("run", "--or-demo")
    assert printed.startswith("DISCORD_TOKEN is not set, so this is the demo")
    assert "Exchange 1.3" in printed and "Sealed" in printed
    assert not (tmp_path / "real.db").exists()


async def test_one_person_learns_and_then_plays_every_seat_in_a_browser():
    pytest.importorskip("playwright", reason="needs make setup")
    from scripts.camera import chromium, phone, tap, view_as

    if chromium() is None:
        pytest.skip("needs Chromium on PATH")
    demo = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "bot", "demo", "--no-browser"),
        cwd=Path(__file__).parents[3],
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
    )
    try:
        channel = await address(demo)
        async with phone(channel) as page:
            for action in "Defend", "Attack", "Feint":
                await page.get_by_text(f"Tap {action}").wait_for()
                await tap(page, action)
            await tap(page, "Try the GM’s table")
            demo.stdin.write(b"wait soon\nwait 6h\n")
            assert b"like 10m" in await printed(demo, b"Write a length")
            assert b"6 hours later" in await printed(demo, b"It is")
            await view_as(page, "Kira")
            await tap(page, "Join")
            await page.get_by_label("Modifier").fill("+4")
            await tap(page, "Submit")
            await view_as(page, "Robin")
            await tap(page, "Begin")
            for seat, action in (("Robin", "Feint"), ("Kira", "Attack")):
                await view_as(page, seat)
                await tap(page, "Choose here")
                for _ in range(3):
                    await tap(page, action)
                await tap(page, "Lock in")
            await view_as(page, "Robin")
            await tap(page, "Continue")
            await page.get_by_text("lost a strike").last.wait_for()
            await page.get_by_text("1/1/26, 6:00 AM").first.wait_for()
            demo.stdin.write(b"kira\n")
            await page.goto(await address(demo))
            await page.get_by_label("Viewing as").get_by_text("Kira").wait_for(state="attached")
            assert await page.get_by_label("Viewing as").get_by_role("option").count() == 1
    finally:
        demo.terminate()
        await demo.wait()


async def address(demo):
    return (await printed(demo, b"http://127.0.0.1")).decode()


async def printed(demo, start):
    async for line in demo.stdout:
        if line.strip().startswith(start):
            return line.strip()
    raise AssertionError(f"The demo never printed {start}")
