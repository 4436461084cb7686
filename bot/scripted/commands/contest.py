"""`/contest d20`: a conflict that one roll settles."""

from dataclasses import replace

from bot.kit.responder import Request
from bot.scripted.commands.options import slash
from bot.scripted.controls import saved_sheets
from bot.scripted.controls.terms import scripted_board
from bot.table.commands.conflict import contests
from bot.table.controls import opening
from engine.scripted.board import Contest
from engine.scripted.game import SCRIPTED
from engine.scripted.lobby import SetUp
from engine.table.deciding import Opening
from engine.table.state import Mode


@slash(
    "d20",
    "One opposed d20 roll. A player may draw it out into a scripted conflict",
    contests,
    modifier="The opposition’s bonus, like +5",
    ruleset="The rules, should it be drawn out",
    pace="The pace, should it be drawn out",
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
        await scripted_board(request, ruleset, options, pace), contest=Contest(opens=True)
    )
    set_up = await saved_sheets.with_saved_npc(
        request, board.ruleset, SetUp(opposition, modifier, goal=goal, players_goal=players_goal)
    )
    terms = Opening(SCRIPTED, board, Mode(mode or Mode.GM), opening.here(request), (set_up,))
    stats = None if set_up.modifier else saved_sheets.offer_opposition
    await opening.open_lobby(request, terms, players, deadline, on_timeout, more=stats)
