"""`/duel`: a conflict between two players, with no GM."""

from typing import Literal

import discord
from discord import app_commands

from bot.duels import opening as duels
from bot.duels.controls import record_card
from bot.kit.responder import Request
from bot.scripted.commands.options import slash
from bot.scripted.controls import advice, saved_sheets
from bot.scripted.controls.terms import scripted_board
from bot.table.cards import conflict
from bot.table.commands import options as shared
from bot.table.commands.steering import expect_person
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
    strikes="Your starting strikes or disposition and theirs, like 7/5",
    where="Where the duel is shown",
    even="Give both of you your numbers and gear. A challenge with no numbers is even anyway",
    best_of="Play a match: the best of this many duels",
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
    even: bool | None = None,
    best_of: Literal[3, 5, 7] | None = None,
    thread: bool = False,
    length: str | None = None,
) -> None:
    if opponent is not None:
        expect_person(opponent)
    board = await scripted_board(request, ruleset, options, pace or Pace.QUICK, kind, length)
    seat = Join(modifier or None, gear=gear or "", goal=goal or "")
    invited = (opponent.id, opponent.display_name) if opponent else None
    terms = await duels.challenge(request, board, seat, invited, strikes, where, even, best_of or 1)
    await request.say(await duels.issue(request, terms, deadline, on_timeout, thread))


@slash(
    "practice",
    "Duel the computer",
    group,
    modifier=f"Your bonus and strikes or, in pools, your dice. Otherwise {duels.USUAL_MODIFIER}",
    style="How the computer plays. Otherwise cunning",
    opponent_modifier="The computer’s bonus or dice. Otherwise the same as yours",
    opponent_gear="The computer’s gear or powers",
    strikes="Your starting strikes or disposition and the computer’s, like 7/5",
    where="Where the duel is shown",
)
async def practice(
    request: Request,
    modifier: str = duels.USUAL_MODIFIER,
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
    length: str | None = None,
) -> None:
    board = await scripted_board(request, ruleset, options, pace or Pace.QUICK, kind, length)
    computer = SeatComputer(Style(style or Style.CUNNING), opponent_modifier or "", opponent_gear)
    view = await duels.practise(request, board, Join(modifier, gear=gear), computer, strikes, where)
    await request.say(conflict.private(view))


@slash("join", "Accept a duel by its code", group, code="The code that your opponent sent you")
async def join(request: Request, code: str, modifier: str | None = None) -> None:
    code = parse_text.plain(code[:100]).lower().rpartition(":")[2].strip(" `")
    invitation = await request.referee.invitation(code)
    table, even = invitation.table, invitation.board.even
    if table.who(request.actor.user) == table.host:
        raise BadInput("That is your own code. Send it to your opponent.")
    if even and modifier:
        raise BadInput("This duel is on even terms, so you get their numbers. Leave modifier out.")
    if modifier is None and not even:
        view = await request.referee.allow(table.id, request.actor, Join, None, None, code)
        await saved_sheets.offer_joining(request, view, ("code", code))
    else:
        seat = await saved_sheets.with_picked_character(
            request, invitation.board.ruleset, Join(modifier, code=code)
        )
        seat = await advice.with_odds(request, table.id, seat)
        await request.referee.play(table.id, request.actor, seat)
        await request.say("You are in. The duel is played in your DMs.")


# Not this game’s `slash`, to which `against` is an action.
@shared.slash(
    "record",
    "See wins, draws and losses: this server’s table, one player’s, or head to head",
    group,
    player="Whose record. Leave both out for the server’s table of even duels",
    against="Show how they, or you, have done against this person",
)
async def show_record(
    request: Request, player: discord.User | None = None, against: discord.User | None = None
) -> None:
    users = (each.id if each else None for each in (player, against))
    await request.say(await record_card(request, *users))
