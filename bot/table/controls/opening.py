"""What every command that opens a conflict does: read the terms, check the channel, open."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Any
from weakref import WeakValueDictionary

import discord

from bot.kit import permissions
from bot.kit.card import Card, says
from bot.kit.responder import SEND_FAILURES, Request
from bot.kit.text import clean, clip, listed, venue
from bot.kit.threads import public_thread
from bot.table.cards import concealing
from engine.errors import BadInput, NotNow
from engine.parsing import parse_text
from engine.services.referee import AnyView
from engine.table.deciding import Opening
from engine.table.state import Place, Timeout

_MENTION = re.compile(r"<@([!&]?)([0-9]{1,19})>")
THREAD_SECONDS = 10
_LARGEST_ID = 2**63 - 1
_THREAD_QUEUES = WeakValueDictionary[int, asyncio.Lock]()
"""A lock for each server in which a thread is being made. All its commands reach one process."""


def here(request: Request) -> Place:
    """The server's channel that a request came from. Refuses a DM, or a server without the bot."""
    if request.guest:
        raise NotNow("That needs a server that has Feint’s bot. Here, try /duel challenge.")
    if request.actor.server is None:
        raise NotNow("That needs a server’s channel. In DMs, try /duel challenge.")
    return Place(request.actor.server, request.actor.channel)


def invite(opening: Opening[Any, Any], players: str | None) -> Opening[Any, Any]:
    """The opening, with the people and roles that `players` mentions invited."""
    if not players or players.strip() in ("@everyone", "@here"):
        return opening
    mentions = [(kind == "&", int(digits)) for kind, digits in _MENTION.findall(players)]
    rest = re.sub(r"\band\b|[\s,;&]", "", _MENTION.sub("", players))
    if rest or not mentions or any(number > _LARGEST_ID for _, number in mentions):
        raise BadInput("Name the players with @mentions, picked from the list that pops up.")
    return replace(
        opening,
        invited=tuple(dict.fromkeys((number, "") for role, number in mentions if not role)),
        invited_roles=tuple(dict.fromkeys(number for role, number in mentions if role)),
    )


def expect_permissions(request: Request, new_thread: bool = False) -> None:
    """Refuses if Feint may not post here. Being able to answer a command does not prove it."""
    held, in_thread = request.interaction.app_permissions, _in_thread(request)
    lacking = [*permissions.missing(held, in_thread or new_thread, request.interaction.channel)]
    if new_thread and not held.create_public_threads:
        lacking.append("Create Public Threads")
    if lacking and request.actor.server is not None:
        raise NotNow(f"Feint needs {listed(lacking)} in this channel. Ask a moderator.")


def _in_thread(request: Request) -> bool:
    return isinstance(request.interaction.channel, discord.Thread)


async def open_table(
    request: Request,
    opening: Opening[Any, Any],
    deadline: str | None = None,
    on_timeout: str | None = None,
    thread: bool = False,
) -> AnyView:
    """Opens a conflict with its deadline, in a new thread if asked, once Feint may post there."""
    defaults = await request.server_settings()
    opening = replace(
        opening,
        deadline=defaults.deadline if deadline is None else parse_text.deadline(deadline),
        on_timeout=Timeout(on_timeout or Timeout.WAIT),
    )
    request.options_are_public = True
    permissions.expect_an_audience(request.interaction)
    if thread and request.guest:
        raise NotNow("Here Feint can only answer taps, so it cannot make a thread.")
    thread = thread and not _in_thread(request)
    if opening.place.channel is not None:
        expect_permissions(request, thread)
    if thread:
        return await _open_in_a_new_thread(request, opening)
    return await request.referee.open(opening, request.actor)


async def open_lobby(
    request: Request,
    opening: Opening[Any, Any],
    players: str | None,
    deadline: str | None,
    on_timeout: str | None,
    thread: bool = False,
    more: Callable[[Request, AnyView], Awaitable[Card]] | None = None,
) -> None:
    """Opens a GM's lobby and tells them so, with anything `more` that they should see."""
    view = await open_table(request, invite(opening, players), deadline, on_timeout, thread)
    where = f" in {venue(view.table)}" if thread else ""
    opened = says(f"The lobby is open{where}.", "Tap **Begin** once the players have joined.")
    opened += says("The options are under **Manage**.")
    opened += concealing.caveat(view.table)
    opened += says(*(_warning_if_unpingable(request, role) for role in view.table.invited_roles))
    await request.say(opened + await more(request, view) if more else opened)


async def open_from_home(request: Request, opening: Opening[Any, Any]) -> None:
    """Opens an empty lobby, and replaces the page of `/feint` that asked for it."""
    await open_table(request, opening)
    await request.redraw(says("The lobby is open below. Tap **Set up** on it, then **Begin**."))


def _warning_if_unpingable(request: Request, role_id: int) -> str:
    """A warning, if Discord would show Feint's mention of this role but notify nobody."""
    role = request.interaction.guild and request.interaction.guild.get_role(role_id)
    if not role or role.mentionable or request.interaction.app_permissions.mention_everyone:
        return ""
    return f"Discord does not let Feint ping {role.mention}, so tell them yourself."


async def _open_in_a_new_thread(request: Request, opening: Opening[Any, Any]) -> AnyView:
    channel, referee = request.interaction.channel, request.referee
    if not isinstance(channel, discord.TextChannel):
        raise NotNow("This kind of channel has no threads. Leave the thread option out.")
    await referee.rehearse_opening(opening, request.actor)  # So that a refusal does not queue.
    await request.acknowledge()

    async def open_in_turn() -> AnyView:
        # A thread cannot be taken back, so each waits until the limits count the one before it.
        async with _THREAD_QUEUES.setdefault(channel.guild.id, asyncio.Lock()):
            title = (await referee.rehearse_opening(opening, request.actor)).table.title
            place = replace(opening.place, channel=await _new_thread(channel, title))
            return await referee.open(replace(opening, place=place), request.actor)

    work = asyncio.ensure_future(open_in_turn())
    done, _pending = await asyncio.wait([work], timeout=THREAD_SECONDS)
    if not done:
        await request.say("Discord is rationing threads here. Yours opens in a few minutes.")
    return await work


async def _new_thread(channel: discord.TextChannel, title: str) -> int:
    try:
        thread = await public_thread(channel, clip(clean(title), 100))
    except SEND_FAILURES as error:
        why = f"code {error.code}" if isinstance(error, discord.HTTPException) else "it is busy"
        raise NotNow(
            f"Discord would not make the thread ({why}). Try again, or leave the thread option out."
        ) from None
    return thread.id
