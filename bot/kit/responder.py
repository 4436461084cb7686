"""Answers one interaction, exactly once and in time, whatever goes wrong."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from functools import cached_property, partial
from typing import Any, Protocol, cast

import aiohttp
import discord

from bot.kit import permissions, render
from bot.kit.card import REFUSED, Card, Colour, Form, says
from bot.kit.services import Services
from bot.kit.text import clean, escape
from engine.errors import Refusal
from engine.services.token_keeper import TokenLedger
from engine.table.preferences import ServerSettings
from engine.table.turn import Actor

log = logging.getLogger(__name__)

DEFER_AFTER_SECONDS = 1.8
"""When a slow answer is deferred. Discord allows three seconds, network included."""

STILL_WAITING = says(
    "⏳ **Not done yet.** Feint is still working on that tap. "
    "If this message stays, it may not have been saved: tap again."
)

SEND_FAILURES = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
_TOKEN_SPENT = (10062, 10015, 50027, 40094)
"""Discord's codes for an interaction that has expired, or has had all its follow-ups."""
_ALREADY_ANSWERED = 40060
_UNKNOWN_MESSAGE = 10008
_REJECTED = (400, 403, 413)


class _HasServices(Protocol):
    services: Services


class Request:
    """Someone's command, tap or form, and the ways to answer it. Answers are private by default."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self.services = cast(_HasServices, interaction.client).services
        self.referee = self.services.referee
        self.guest = permissions.is_guest(interaction)
        """Whether Feint's bot is absent here, so it can only answer. The actor has no server."""
        self.options_are_public = False
        """Whether cards may go out on a command's token. Discord shows its options beside them."""
        self.is_repeat = False
        """The same person sent the very same thing just before, as with a double tap."""
        self.actor = self.as_actor(interaction.user, interaction.permissions)
        self._answer_lock = asyncio.Lock()
        self._thinking = self._answered_unseen = self._shown = False
        self._waiting_note: discord.WebhookMessage | None = None
        self._settings: ServerSettings | None = None

    @property
    def _answered(self) -> bool:
        return self._answered_unseen or self.interaction.response.is_done()

    @property
    def in_own_dm(self) -> bool:
        """Whether the request came from someone's DM with Feint, which nobody else reads."""
        return self.interaction.guild_id is None and not self.guest

    @cached_property
    def ledger(self) -> TokenLedger:
        asked, source = self.interaction, self.interaction.message
        return self.services.tokens.ledger(
            asked.id,
            asked.token,
            asked.channel_id or 0,
            asked.user.id,
            source.id if source else None,
        )

    async def server_settings(self) -> ServerSettings:
        """The settings of the server that the request came from, read once for each request."""
        self._settings = self._settings or await self.services.settings.server(self.actor.server)
        return self._settings

    def as_actor(
        self, user: discord.User | discord.Member, held: discord.Permissions | None
    ) -> Actor:
        """A Discord user as an `Actor`, with their roles where the request was made."""
        server = None if self.guest else self.interaction.guild_id
        return Actor(
            user.id,
            clean(user.display_name),
            server,
            self.interaction.channel_id,
            frozenset(role.id for role in getattr(user, "roles", ()) if server),
            server is not None and held is not None and held.manage_guild,
            user.avatar.key if user.avatar else "",
        )

    async def say(self, answer: Card | str) -> None:
        """Answers privately. A string is Markdown, so users' text in it must be escaped."""
        card = says(answer) if isinstance(answer, str) else answer
        await self._answer(lambda: self._send(card, private=True), lambda: self._send_dm(card))

    async def show(self, card: Card) -> None:
        """Answers with a message that the whole channel sees."""
        permissions.expect_an_audience(self.interaction)

        async def send() -> None:
            # After a private defer, the first follow-up is private whatever it asks for.
            if self._thinking:
                await self._send(says("Done."), private=True)
            if await self._send(card, private=False):
                await self._send(says(permissions.MADE_PRIVATE), private=True)

        channel = self.interaction.client.get_partial_messageable(self.actor.channel or 0)
        await self._answer(send, lambda: channel.send(**render.message(card)))

    async def redraw(self, card: Card) -> None:
        """Replaces the private message that was tapped. A public one is never overwritten."""
        self._shown = True
        interaction, source = self.interaction, self.interaction.message
        if source is None or not (source.flags.ephemeral or self.in_own_dm):
            await self.say(card)
            return

        async def send() -> None:
            late, response = self._answered, interaction.response
            edit = interaction.edit_original_response if late else response.edit_message
            try:
                await render.with_picture_if_allowed(edit, card, render.edit)
            except discord.NotFound as error:
                if error.code != _UNKNOWN_MESSAGE:
                    raise
                # A slow client can still tap a picker that Feint has just deleted.
                await self._send(card, private=True)
            else:
                self.ledger.took_the_tap(card.picker, redrawn=True)

        async def as_the_bot() -> None:
            if source.flags.ephemeral:
                await self._send_dm(card)
            else:
                await source.edit(**render.edit(card))

        await self._answer(send, as_the_bot)

    async def form(self, form: Form) -> None:
        """Opens a form, filled with what the user last typed into it if that was refused."""
        self._shown = True
        typed = self.services.refused_forms.get((self.actor.user, str(form.id)), {})

        async def send() -> None:
            if self._answered:
                await self._send(says("That took too long to open. Try it again."), private=True)
            else:
                await self.interaction.response.send_modal(render.modal(form, typed))

        await self._answer(send)

    async def acknowledge(self) -> None:
        """Defers the interaction, with no message, if nothing has answered it yet."""

        async def send() -> None:
            if not self._answered:
                self._thinking = self.interaction.message is None
                await self.interaction.response.defer(
                    ephemeral=self._thinking, thinking=self._thinking
                )
                self.ledger.took_the_tap()

        await self._answer(send)

    async def say_still_working(self) -> None:
        """Says that a slow tap is not done yet, since Discord shows a deferred one as finished."""

        async def send() -> None:
            if not (self._thinking or self._shown):
                note = render.message(STILL_WAITING)
                follow = self.interaction.followup.send
                self._waiting_note = await follow(**note, ephemeral=True, wait=True)
                self.ledger.followed_with(self._waiting_note.id, None)

        await self.acknowledge()
        await self._answer(send)

    async def stop_waiting(self) -> None:
        """Deletes the note that said that a slow tap was not done yet."""
        # Work that was cut off, as when the bot stops, is still not done.
        task = asyncio.current_task()
        if self._waiting_note is not None and not (task and task.cancelling()):
            with suppress(*SEND_FAILURES):
                await self._waiting_note.delete()

    async def _send(self, card: Card, private: bool) -> bool:
        """Sends an answer, and says whether Discord showed it in private."""
        self._shown = True
        if self._answered:
            follow = partial(self.interaction.followup.send, ephemeral=private)
            sent = await render.with_picture_if_allowed(follow, card)
            self.ledger.followed_with(sent.id, card.picker)
            shown_in_private = sent.flags.ephemeral
        else:
            answer = partial(self.interaction.response.send_message, ephemeral=private)
            sent = await render.with_picture_if_allowed(answer, card)
            self.ledger.answered_with(sent.message_id, card.picker)
            shown_in_private = sent.is_ephemeral()
        self._thinking = False
        return bool(shown_in_private)

    async def _send_dm(self, card: Card) -> None:
        if (await self.services.settings.person(self.actor.user)).dms:
            await self.interaction.user.send(**render.message(card))

    async def _answer(
        self,
        send: Callable[[], Awaitable[Any]],
        as_the_bot: Callable[[], Awaitable[Any]] | None = None,
    ) -> None:
        """Sends one answer at a time. If the token is spent, `as_the_bot` sends it instead."""
        async with self._answer_lock:
            try:
                await self._try_twice(send)
            except SEND_FAILURES as error:
                code = getattr(error, "code", None)
                log.warning("An answer was not delivered: %s %s", type(error).__name__, code)
                with suppress(*SEND_FAILURES, Refusal):
                    if as_the_bot and code in _TOKEN_SPENT:
                        await as_the_bot()
                    elif getattr(error, "status", None) in _REJECTED:
                        await self._send(_rejected(code), private=True)

    async def _try_twice(self, send: Callable[[], Awaitable[Any]]) -> None:
        """Sends a first answer again if its connection drops. Discord takes only one."""
        try:
            try:
                await send()
            except (aiohttp.ClientError, OSError):
                if self._answered:
                    raise
                await send()
        except discord.HTTPException as error:
            if error.code != _ALREADY_ANSWERED:
                raise
            self._answered_unseen = True


def _rejected(code: object) -> Card:
    return says(
        f"Discord would not show Feint’s answer (code {code}).",
        "`/conflict status` shows where things stand.",
    )


def refusal_card(request: Request, refusal: Refusal) -> Card:
    card = says(REFUSED + escape(str(refusal))) + Card(colour=Colour.TROUBLE)
    if request.guest and request.interaction.guild_id:
        link = permissions.invite_link(request.interaction.application_id)
        card += says(
            f"Only Feint’s commands are in this server. For more than duels, [add its bot]({link})."
        )
    return card


@asynccontextmanager
async def answering(request: Request) -> AsyncIterator[None]:
    """Defers if the work is slow, and turns whatever it raises into a private answer."""
    interaction, ledger = request.interaction, request.ledger
    done = asyncio.get_running_loop().create_future()
    request.services.being_answered.add(done)
    deferring: list[asyncio.Task[None]] = []
    timer = asyncio.get_running_loop().call_later(
        DEFER_AFTER_SECONDS,
        lambda: deferring.append(asyncio.create_task(request.say_still_working())),
    )
    try:
        yield
    except Refusal as refusal:
        await request.say(refusal_card(request, refusal))
    except Exception:
        log.exception("Interaction %s failed", interaction.id)
        await request.say(
            "Something went wrong inside Feint. `/conflict status` shows where things stand. "
            f"If it goes on, give whoever hosts Feint this number: {interaction.id}."
        )
    finally:
        timer.cancel()
        try:
            await asyncio.gather(*deferring)
            await request.stop_waiting()
            with suppress(Refusal):  # The store has logged it, and the next tap brings another.
                await ledger.close(
                    permissions.may_carry_cards(interaction, request.options_are_public)
                )
        finally:
            request.services.being_answered.remove(done)
            done.set_result(None)
