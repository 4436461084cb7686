"""`/duel`: a conflict between two players, with no GM."""

from typing import Literal

import discord
from discord import app_commands

from bot.cards.conflict import invitation
from bot.commands.scripted.options import slash
from bot.commands.steering import expect_person
from bot.controls import opening
from bot.controls.scripted import saved_sheets
from bot.controls.scripted.terms import scripted_board
from bot.responder import Request
from engine.errors import BadInput
from engine.parsing import parse_text
from engine.scripted.board import Pace
from engine.scripted.game import SCRIPTED
from engine.scripted.lobby import Join, SeatComputer, SetUp
from engine.scripted.odds.answers import BALANCE_MODIFIER
from engine.scripted.styles import Style
from engine.services.referee import new_code
from engine.table.deciding import Opening
from engine.table.state import Mode, Place

group = app_commands.Group(name="duel", description="Duel another player, or the computer")

_TYPICAL = f"{BALANCE_MODIFIER:+}"


def _place(request: Request, where: str) -> Place:
    server, channel = request.actor.server, request.actor.channel
    return Place(None, None, True) if server is None else Place(server, channel, where == "dm")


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
    in_a_dm = request.actor.server is None
    if opponent is not None and not in_a_dm:
        expect_person(opponent)
    seat = await saved_sheets.as_picked(request, Join(modifier, gear=gear or "", goal=goal or ""))
    terms = Opening(
        SCRIPTED,
        await scripted_board(request, ruleset, options, pace or Pace.QUICK, kind),
        Mode.DUEL,
        _place(request, where),
        (SetUp(strikes=strikes), seat),
        invited=((opponent.id, opponent.display_name),) if opponent and not in_a_dm else (),
        code=new_code() if in_a_dm else None,
    )
    view = await opening.open_table(request, terms, deadline, on_timeout)
    issued = invitation(view) or "The challenge is issued."
    await request.say(
        issued if modifier else f"{issued}\nTap **Set up** to give your own modifier."
    )


@slash(
    "practice",
    "Duel the computer",
    group,
    modifier=f"Your bonus, which is also your starting strikes. Otherwise {_TYPICAL}",
    style="How the computer plays. Otherwise cunning",
    opponent_modifier="The computer’s bonus. Otherwise the same as yours",
    opponent_gear="The computer’s gear or powers",
    strikes="Your strikes and its, like 7/5, instead of the modifiers",
    where="Where the duel is shown",
)
async def practice(
    request: Request,
    modifier: str = _TYPICAL,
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
    seat = await saved_sheets.as_picked(request, Join(modifier, gear=gear))
    computer = SeatComputer(
        Style(style or Style.CUNNING), opponent_modifier or seat.modifier or modifier, opponent_gear
    )
    terms = Opening(
        SCRIPTED,
        await scripted_board(request, ruleset, options, pace or Pace.QUICK, kind),
        Mode.DUEL,
        _place(request, where),
        (SetUp(strikes=strikes), seat, computer),
    )
    # A server's deadline is there so that nobody is kept waiting, and the computer does not mind.
    view = await opening.open_table(request, terms, deadline="none")
    how = "Pick in your DMs" + ("." if view.table.place.in_dms else ", or tap **Choose here**.")
    await request.say(f"The duel is on. {how}")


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
