"""`feint demo`: the tutorial and a table in the browser, or a conflict that plays itself."""

import asyncio
import random
import sys
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import simcord
from simcord.preview import Preview

from bot.client import Feint
from bot.demo.player import Player
from bot.demo.simulation import Simulation, config_in, simulate
from bot.kit.text import span
from engine import limits
from engine.errors import BadInput
from engine.parsing import parse_text
from engine.scripted.actions import ACTIONS

_CREW = {
    "Kira": {"modifier": "+5", "means": "The ship’s defences", "gear": "blaster +1 attack, droid"},
    "Jax": {"modifier": "+4", "means": "Hot-wiring the doors"},
    "Mira": {"modifier": "+3", "means": "Covering fire"},
}
_WELCOME = """\
Feint is running on a simulated Discord, and keeps nothing after you stop it.

  {url}

It opens on a duel that teaches the game. To run one instead, tap Try the GM's table; the
viewer menu at the top then lets you join as Kira, Jax and Mira. Type /feint for everything else.

{keys}"""
_KEYS = """\
If you like, type a line here and press Enter:
  kira       opens Kira's DMs, or anyone's
  table      opens the channel again
  wait 6h    lets time pass, since the clock stands still
Ctrl-C stops."""


@asynccontextmanager
async def _game_night(host: str) -> AsyncIterator[tuple[Simulation, Player, list[Player]]]:
    with TemporaryDirectory() as folder:
        async with simulate(lambda: Feint(config_in(Path(folder)))) as simulation:
            manager = simulation.player(host, manager=True)
            yield simulation, manager, [simulation.player(name) for name in _CREW]


async def play_by_itself() -> None:
    async with _game_night("GM") as (simulation, gm, crew):
        await gm.slash(
            "conflict start",
            opposition="Darth Vexa",
            modifier="+5",
            goal="Cut a way to the cockpit",
            players_goal="Hold her off until the jump",
            gear="lightsaber +1 attack",
            kind="fight",
            pace="quick",
        )
        for player in crew:
            await player.fill("Join", **_CREW[player.user.name])
        await gm.tap("Begin")
        while "Rematch" not in simulation.cards[-1].labels:
            for player in (gm, *crew):
                await _move(player, simulation, owed=3 if player is gm else 1)
        await gm.manage("Finalise")
        print("\n\n────────\n\n".join(card.text for card in simulation.cards))


async def _move(player: Player, simulation: Simulation, owed: int) -> None:
    card = simulation.cards[-1]
    if player.user.name not in card.text.partition("Waiting for")[2]:
        return
    if "Disarm" in card.labels:
        await player.choose("Disarm", "", on=card)
    else:
        await player.slash("script", actions=" ".join(random.choices(ACTIONS, k=owed)))


async def in_browser(open_it: bool) -> None:
    async with _game_night("Robin") as (simulation, you, crew):
        simulation.refuse_threads()  # The page shows one channel, and cannot open a thread.
        await you.slash("feint")
        await you.tap("Learn by playing")
        # The page opens at the bottom of the channel, so the picker is brought there.
        await you.tap("Choose here", on=simulation.cards[-1])
        places: dict[str, Player | None] = {p.user.name.lower(): p for p in (you, *crew)}
        places["table"] = None
        lines, greeting = _lines_typed(), _WELCOME
        place: str | None = "table"
        while place:
            whose = places[place]
            page = simulation.env.preview(
                whose.user.dm_channel if whose else simulation.channel,
                viewers=[whose.user] if whose else [each.member for each in (you, *crew)],
                layout="channel",
            )
            async with page:
                print(greeting.format(url=page.url, keys=_KEYS), flush=True)
                if open_it:
                    await asyncio.to_thread(webbrowser.open, page.url)
                while (line := await _next_line(lines, page)) is not None and line not in places:
                    print(await _run_typed_line(line, simulation, page), flush=True)
                place, greeting = line, "The last page is closed. Open:\n  {url}"


async def _next_line(lines: asyncio.Queue[str], page: Preview) -> str | None:
    """The next line typed, or None if the session was ended from the page."""
    line, closed = asyncio.create_task(lines.get()), asyncio.create_task(page.wait_closed())
    await asyncio.wait((line, closed), return_when=asyncio.FIRST_COMPLETED)
    closed.cancel()
    return None if line.cancel() else line.result().strip().lower()


async def _run_typed_line(line: str, simulation: Simulation, page: Preview) -> str:
    """Carries out a line typed in the terminal, and gives the reply to print."""
    verb, _, length = line.partition(" ")
    if verb != "wait":
        return _KEYS
    try:
        time = parse_text.duration(length)
        if time > limits.LONGEST_DEADLINE:
            return f"Wait {span(limits.LONGEST_DEADLINE)} at most."
        await simulation.wait(time)
        await page.refresh()
    except BadInput as error:
        return str(error)
    except simcord.SetupError:
        return "The page is busy. Try again."
    except TimeoutError:
        return "Only part of that time has passed. Wait again for the rest."
    return f"It is {span(time)} later."


def _lines_typed() -> asyncio.Queue[str]:
    lines, loop = asyncio.Queue[str](), asyncio.get_running_loop()

    def read() -> None:
        # Unbuffered, because a buffered read that is still waiting would abort Python's exit.
        with open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as terminal:
            for line in terminal:
                loop.call_soon_threadsafe(lines.put_nowait, line.decode(errors="replace"))

    threading.Thread(target=read, daemon=True).start()
    return lines
