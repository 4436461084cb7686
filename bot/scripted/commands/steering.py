"""`/conflict`: the corrections that know the scripted conflict's numbers."""

from typing import Literal

import discord

from bot.kit.responder import Request
from bot.scripted.commands.options import slash
from bot.scripted.controls.terms import computer_style
from bot.table.commands.conflict import group
from bot.table.commands.find_conflict import run_command
from bot.table.commands.steering import expect_person, plain_command
from engine.errors import BadInput
from engine.scripted.board import Pace
from engine.scripted.contest import Settle
from engine.scripted.corrections import Change
from engine.scripted.lobby import AddPlayer
from engine.table.replacing import Replace
from engine.table.state import Timeout
from engine.table.steering import Amend
from engine.table.turn import Command

plain_command(
    "settle", "Ask to settle a scripted conflict by one contest", Settle(), "One roll decides."
)


@slash(
    "set",
    "Change strikes, edge, a modifier, gear, a goal or the pace, with a visible note",
    group,
    strikes="Both sides’ strikes or disposition, like 7/5. Leave a side empty to keep it: 7/",
    starting_strikes="What each side started with, like 5/, or auto. The damage taken is kept",
    edge="Both sides’ pending edge, from -2 to +2, like +1/0",
    member="Whose modifier, dice or gear to change",
    modifier="Their usual modifier or dice, and any that differ: +5, defend +3",
    gear="All that they now carry, or none",
    goal="The first side’s goal. In a duel, your own",
    players_goal="The second side’s goal",
)
async def set_terms(
    request: Request,
    strikes: str | None = None,
    edge: str | None = None,
    member: str | None = None,
    modifier: str | None = None,
    gear: str | None = None,
    goal: str | None = None,
    players_goal: str | None = None,
    pace: str | None = None,
    computer: str | None = None,
    deadline: str | None = None,
    on_timeout: str | None = None,
    starting_strikes: str | None = None,
    conflict: str | None = None,
) -> None:
    terms = goal, players_goal, deadline, Timeout(on_timeout) if on_timeout else None
    manner = Pace(pace) if pace else None, computer_style(computer)
    numbers = Change(*terms, strikes, edge, member, modifier, gear, *manner, starting_strikes)
    # The terms alone can be changed in any game.
    await run_command(
        request, conflict, Amend(*terms) if numbers == Change(*terms) else numbers, "Set."
    )


@slash(
    "replace",
    "Give a member’s seat to someone else, or fill an empty one",
    group,
    player="Who sits down",
    member="Whose seat, numbers and gear they take. Leave it out to fill an empty seat",
    modifier="For an empty seat: their modifier or dice",
    side="For an empty seat, with players on both sides: which side",
)
async def replace_member(
    request: Request,
    player: discord.Member,
    member: str | None = None,
    modifier: str | None = None,
    side: Literal[1, 2] = 2,
    conflict: str | None = None,
) -> None:
    expect_person(player)
    command: Command
    if member and modifier:
        raise BadInput("They take that member’s numbers. Change those after, with /conflict set.")
    if member:
        command = Replace(member, player.id, player.display_name)
    elif modifier:
        command = AddPlayer(player.id, player.display_name, modifier, 0 if side == 1 else 1)
    else:
        raise BadInput("Name the member to replace, or give a modifier to fill an empty seat.")
    await run_command(request, conflict, command, "They have their seat.")
