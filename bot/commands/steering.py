"""`/conflict`: correcting, handing on and ending one."""

from typing import Literal

import discord

from bot.commands import opening
from bot.commands.conflict import group
from bot.commands.find_conflict import run_command
from bot.commands.slash import slash
from bot.responder import Request
from engine.errors import BadInput
from engine.scripted.board import Pace
from engine.scripted.contest import Settle
from engine.scripted.corrections import Change
from engine.scripted.lobby import AddPlayer
from engine.table.deadlines import Force
from engine.table.endings import Cancel, Claim, Concede, Undo
from engine.table.replacing import HandOver, Replace
from engine.table.state import Timeout
from engine.table.steering import Amend, Pause, Resume
from engine.table.turn import Command

__all__ = ["group"]


def _plain(name: str, description: str, command: Command, done: str) -> None:
    @slash(name, description, group)
    async def handle(request: Request, conflict: str | None = None) -> None:
        await run_command(request, conflict, command, done)


_plain("concede", "Give up, for your side", Concede(), "You have conceded.")
_plain("cancel", "End a conflict with no winner", Cancel(), "Cancelled.")
_plain("undo", "Step back one roll, in the open. The dice stay the same", Undo(), "Undone.")
_plain("pause", "Stop play and its deadline until it is resumed", Pause(), "Paused.")
_plain("force", "Make the default move now for whoever is late, blind", Force(), "Play goes on.")
_plain("claim", "Win a duel that your opponent has left for a week", Claim(), "The duel is over.")
_plain("settle", "Ask to settle a scripted conflict by one contest", Settle(), "One roll decides.")


@slash("resume", "Go on after a pause, or move a conflict to this channel", group)
async def resume(request: Request, conflict: str | None = None) -> None:
    opening.expect_permissions(request)
    await run_command(request, conflict, Resume(), "Resumed.")


@slash(
    "set",
    "Change strikes, edge, a modifier, gear, a goal or the pace, with a visible note",
    group,
    strikes="Both sides’ strikes, like 7/5. Leave a side empty to keep it: 7/",
    edge="Both sides’ pending edge, from -2 to +2, like +1/0",
    member="Whose modifier or gear to change",
    modifier="Their usual modifier, and any that differ: +5, defend +3",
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
    conflict: str | None = None,
) -> None:
    terms = goal, players_goal, deadline, Timeout(on_timeout) if on_timeout else None
    manner = Pace(pace) if pace else None, opening.computer_style(computer)
    numbers = Change(*terms, strikes, edge, member, modifier, gear, *manner)
    # The terms alone can be changed in any game.
    await run_command(
        request, conflict, Amend(*terms) if numbers == Change(*terms) else numbers, "Set."
    )


def expect_person(user: discord.User | discord.Member) -> None:
    if user.bot:
        raise BadInput("That is a bot. To play the computer, use /duel practice.")


@slash(
    "replace",
    "Give a member’s seat to someone else, or fill an empty one",
    group,
    player="Who sits down",
    member="Whose seat, numbers and gear they take. Leave it out to fill an empty seat",
    modifier="For an empty seat: their modifier",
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


@slash(
    "handover",
    "Give the conflict to another GM. With Manage Server, take it over",
    group,
    gm="The new GM. Leave it out to take over yourself",
)
async def handover(
    request: Request, gm: discord.Member | None = None, conflict: str | None = None
) -> None:
    actor = request.actor
    if gm is not None:
        expect_person(gm)
        actor = request.as_actor(gm, gm.resolved_permissions)
    (await request.services.settings.server(actor.server)).expect_gm(actor)
    await run_command(request, conflict, HandOver(actor.user, actor.name), "Handed over.")
