"""`/contest`: a struggle that one roll settles."""

from dataclasses import replace

from discord import app_commands

from bot.commands import opening, suggestions
from bot.commands.conflict import MODES
from bot.commands.slash import slash
from bot.controls.scripted import saved_sheets
from bot.responder import Request
from engine.scripted.board import Contest
from engine.scripted.game import SCRIPTED
from engine.scripted.lobby import SetUp
from engine.table.deciding import Opening
from engine.table.state import Mode

group = app_commands.Group(name="contest", description="An all-or-nothing struggle")


@slash(
    "d20",
    "One opposed d20 roll. A player may draw it out into a scripted conflict",
    group,
    choices={"mode": MODES},
    suggest={"opposition": suggestions.opposition},
    opposition="Who or what opposes the players: any name, or a saved NPC",
    modifier="The opposition’s bonus, like +5",
    goal="What the opposition wants",
    players_goal="What the players want",
    ruleset="The rules, should it be drawn out",
    pace="The pace, should it be drawn out",
    mode="Who fills the sides",
)
async def d20(
    request: Request,
    opposition: str | None = None,
    modifier: str | None = None,
    players: str | None = None,
    goal: str | None = None,
    players_goal: str | None = None,
    ruleset: str | None = None,
    options: str | None = None,
    pace: str | None = None,
    mode: str | None = None,
    deadline: str | None = None,
    on_timeout: str | None = None,
) -> None:
    board = replace(
        await opening.scripted_board(request, ruleset, options, pace), contest=Contest(opens=True)
    )
    set_up = await saved_sheets.as_npc(
        request, SetUp(opposition, modifier, goal=goal, players_goal=players_goal)
    )
    terms = Opening(SCRIPTED, board, Mode(mode or Mode.GM), opening.here(request), (set_up,))
    stats = None if set_up.modifier else saved_sheets.offer_opposition
    await opening.open_lobby(request, terms, players, deadline, on_timeout, more=stats)
