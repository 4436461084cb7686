"""`/duel`: a conflict between two players, with no GM."""

from typing import Literal

import discord
from discord import app_commands

from bot.cards import conflict
from bot.commands.scripted.options import slash
from bot.commands.steering import expect_person
from bot.controls import opening
from bot.controls.scripted import duels, saved_sheets
from bot.controls.scripted.terms import scripted_board
from bot.responder import Request
from engine.errors import BadInput
from engine.parsing import parse_text
from engine.scripted.board import Pace
from engine.scripted.lobby import Join, SeatComputer
from engine.scripted.styles import Style

group = app_commands.Group(name="duel", description="Duel another player, or the computer")


@slash(
    "challenge",
    "Challenge someone to a duel, in this channel or wholly in DMs",
    group,
    opponent="Whom to challenge. Leave it out to take on anyone",
    goal="What you want",
    strikes="Your strikes and theirs, like 7/5, instead of the modifiers",
    where="Where the duel is shown",
)
async def challenge(
    request: Request,
    opponent: discord.User | None = None,
    modifier: str | None = None,
    goal: str | None = None,
    strikes: str | None = None,
    gear: str | None = None,
    kind: str | None = None,
    ruleset: str | None = None,
    options: str | None = None,
    pace: str | None = None,
    where: Literal["channel", "dm"] = "channel",
    deadline: str | None = None,
    on_timeout: str | None = None,
) -> None:
    if opponent is not None:
        expect_person(opponent)
    board = await scripted_board(request, ruleset, options, pace or Pace.QUICK, kind)
    seat = Join(modifier, gear=gear or "", goal=goal or "")
    invited = (opponent.id, opponent.display_name) if opponent else None
    terms = await duels.challenge(request, board, seat, invited, strikes, where)
    await request.say(duels.issued(await opening.open_table(request, terms, deadline, on_timeout)))


@slash(
    "practice",
    "Duel the computer",
    group,
    modifier=f"Your bonus, which is also your starting strikes. Otherwise {duels.TYPICAL}",
    style="How the computer plays. Otherwise cunning",
    opponent_modifier="The computer’s bonus. Otherwise the same as yours",
    opponent_gear="The computer’s gear or powers",
    strikes="Your strikes and its, like 7/5, instead of the modifiers",
    where="Where the duel is shown",
)
async def practice(
    request: Request,
    modifier: str = duels.TYPICAL,
    style: str | None = None,
    opponent_modifier: str | None = None,
    strikes: str | None = None,
    gear: str = "",
    opponent_gear: str = "",
    kind: str | None = None,
    ruleset: str | None = None,
    options: str | None = None,
    pace: str | None = None,
    where: Literal["channel", "dm"] = "channel",
) -> None:
    board = await scripted_board(request, ruleset, options, pace or Pace.QUICK, kind)
    computer = SeatComputer(Style(style or Style.CUNNING), opponent_modifier or "", opponent_gear)
    view = await duels.practise(request, board, Join(modifier, gear=gear), computer, strikes, where)
    await request.say(conflict.private(view))


@slash("join", "Accept a duel by its code", group, code="The code that your opponent sent you")
async def join(request: Request, code: str, modifier: str | None = None) -> None:
    code = parse_text.plain(code[:100]).lower().rpartition(":")[2].strip(" `")
    table = (await request.referee.invitation(code)).table
    if table.who(request.actor.user) == table.host:
        raise BadInput("That is your own code. Send it to your opponent.")
    if modifier is None:
        view = await request.referee.allow(table.id, request.actor, Join, None, None, code)
        await saved_sheets.offer_joining(request, view, ("code", code))
    else:
        seat = await saved_sheets.as_picked(request, Join(modifier, code=code))
        await request.referee.play(table.id, request.actor, seat)
        await request.say("You are in. The duel is played in your DMs.")
