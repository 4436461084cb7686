"""`feint demo`: a table to play at in the browser, or a conflict that plays itself."""

import asyncio
import random
import sys
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.client import Feint
from bot.demo.player import Player
from bot.demo.simulation import Simulation, config_in, simulate
from engine.scripted.actions import ACTIONS

_CREW = {
    "Kira": {"modifier": "+5", "means": "The ship’s defences", "gear": "blaster +1 attack, droid"},
    "Jax": {"modifier": "+4", "means": "Hot-wiring the doors"},
    "Mira": {"modifier": "+3", "means": "Covering fire"},
}
_WELCOME = """\
Feint is running on a simulated Discord, and keeps nothing after you stop it.

  {url}

The viewer menu at the top switches between the GM, Kira, Jax and Mira.
As Kira, tap Join. As the GM, tap Begin. Then each taps Choose here. Type / for the commands.
Here, type a name and Enter to open their DMs, or Enter alone for the channel. Ctrl-C stops."""


@asynccontextmanager
async def _boarding(pace: str) -> AsyncIterator[tuple[Simulation, Player, list[Player]]]:
    """A lobby that the GM has opened."""
    with TemporaryDirectory() as folder:
        async with simulate(lambda: Feint(config_in(Path(folder)))) as simulation:
            gm = simulation.player("GM", manager=True)
            crew = [simulation.player(name) for name in _CREW]
            await gm.slash(
                "conflict start",
                opposition="Darth Vexa",
                modifier="+5",
                goal="Cut a way to the cockpit",
                players_goal="Hold her off until the jump",
                gear="lightsaber +1 attack",
                kind="fight",
                pace=pace,
            )
            yield simulation, gm, crew


async def play_by_itself() -> None:
    async with _boarding("quick") as (simulation, gm, crew):
        for player in crew:
            await player.fill("Join", **_CREW[player.user.name])
        await gm.tap("Begin")
        while "Finalise" not in simulation.cards[-1].labels:
            for player in (gm, *crew):
                await _move(player, simulation, owed=3 if player is gm else 1)
        await gm.tap("Finalise")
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
    async with _boarding("narrated") as (simulation, gm, crew):
        players = {player.user.name.lower(): player for player in (gm, *crew)}
        typed, whose = _lines_typed(), None
        while True:
            page = simulation.env.preview(
                whose.user.dm_channel if whose else simulation.channel,
                viewers=[whose.user] if whose else [each.member for each in players.values()],
                layout="channel",
            )
            async with page:
                print(_WELCOME.format(url=page.url), flush=True)
                if open_it:
                    await asyncio.to_thread(webbrowser.open, page.url)
                waits = asyncio.create_task(typed.get()), asyncio.create_task(page.wait_closed())
                await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED)
                if not waits[0].done():
                    return
                whose = players.get(waits[0].result().strip().lower())


def _lines_typed() -> asyncio.Queue[str]:
    lines, loop = asyncio.Queue[str](), asyncio.get_running_loop()

    def read() -> None:
        # Unbuffered, because a buffered read that is still waiting would abort Python's exit.
        with open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as terminal:
            for line in terminal:
                loop.call_soon_threadsafe(lines.put_nowait, line.decode(errors="replace"))

    threading.Thread(target=read, daemon=True).start()
    return lines
