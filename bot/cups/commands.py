"""`/tournament`: a knockout cup. Once it is started, the rest is on its card."""

from typing import Literal

from discord import app_commands

from bot.cups import controls as cups
from bot.kit.responder import Request
from bot.scripted.commands.options import slash

group = app_commands.Group(name="tournament", description="Run a knockout cup of duels")


@slash(
    "start",
    "Open a knockout cup for 3 to 64 players, on even terms",
    group,
    best_of="How many duels each match is the best of. Otherwise 1",
    deadline="The time for each move before it forfeits, like 5m or 2 days. Otherwise 1 day",
)
async def start(
    request: Request,
    best_of: Literal[1, 3, 5, 7] = 1,
    ruleset: str | None = None,
    deadline: str | None = None,
) -> None:
    await cups.start(request, best_of, ruleset, deadline)
