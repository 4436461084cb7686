"""`/conflict`: correcting a conflict, handing it on and ending it."""

import discord

from bot.kit.responder import Request
from bot.table.commands.conflict import group
from bot.table.commands.find_conflict import run_command
from bot.table.commands.options import slash
from bot.table.controls import opening
from engine.errors import BadInput
from engine.table.deadlines import Force
from engine.table.endings import Cancel, Claim, Concede, Undo
from engine.table.replacing import HandOver
from engine.table.steering import Pause, Resume
from engine.table.turn import Command


def plain_command(name: str, description: str, command: Command, done: str) -> None:
    @slash(name, description, group)
    async def handle(request: Request, conflict: str | None = None) -> None:
        await run_command(request, conflict, command, done)


plain_command("concede", "Give up, for your side", Concede(), "You have conceded.")
plain_command("cancel", "End a conflict with no winner", Cancel(), "Cancelled.")
plain_command("undo", "Step back one roll, in the open. The dice stay the same", Undo(), "Undone.")
plain_command("pause", "Stop play and its deadline until it is resumed", Pause(), "Paused.")
plain_command(
    "force", "Make the default move now for whoever is late, blind", Force(), "Play goes on."
)
plain_command(
    "claim", "Win a duel that your opponent has left for a week", Claim(), "The duel is over."
)


@slash("resume", "Go on after a pause, or move a conflict to this channel", group)
async def resume(request: Request, conflict: str | None = None) -> None:
    opening.expect_permissions(request)
    await run_command(request, conflict, Resume.where_asked(request.actor), "Resumed.")


def expect_person(user: discord.User | discord.Member) -> None:
    if user.bot:
        raise BadInput("That is a bot. To play the computer, use /duel practice.")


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
    command = HandOver(actor.user, actor.name, actor.roles, actor.manager)
    await run_command(request, conflict, command, "Handed over.")
