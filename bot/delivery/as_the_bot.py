"""The usual way to reach Discord: with the bot's own token, within its limit on requests."""

import hashlib
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

import discord

from bot.delivery.faults import Fault, fault_of
from bot.delivery.throttle import Priority, Throttle
from bot.kit import render
from bot.kit.card import Card
from bot.kit.threads import public_thread
from engine.services.outbox import Queued


class AsTheBot:
    """One lane's requests. Channels go by id, since another process may have them in its cache."""

    def __init__(self, client: discord.Client, throttle: Throttle, priority: Priority) -> None:
        self._client, self._throttle, self._priority = client, throttle, priority

    async def open_dm(self, user: int) -> int:
        opened = await self._throttled(self._client.create_dm, discord.Object(user))
        return int(opened.id)

    async def send(self, channel: int, card: Card, queued: Queued) -> int:
        """Sends a card, and gives its message's id. A repeat within minutes posts nothing new."""
        # The same for each try, and another for a post that has moved, or replaces a message.
        nonce = hashlib.sha256(f"{queued.nonce}:{channel}:{queued.message}".encode()).hexdigest()
        place = self._client.get_partial_messageable(channel)
        send = partial(self._throttled, place.send, nonce=nonce[:25])
        return int((await render.with_picture_if_allowed(send, card)).id)

    async def edit(self, channel: int, message: int, card: Card) -> bool:
        """Redraws a message, or deletes it if the card is spent. False if it cannot be edited."""
        old = self._client.get_partial_messageable(channel).get_partial_message(message)
        try:
            if card.spent:
                await self._throttled(old.delete)
            else:
                edit = partial(self._throttled, old.edit)
                await render.with_picture_if_allowed(edit, card, render.edit)
        except discord.HTTPException as error:
            if fault_of(error) is not Fault.CANNOT_EDIT:
                raise
            return False
        return True

    async def make_thread(self, channel: int, name: str, maybe_made: bool) -> int | None:
        """Makes a thread and gives its id, or None if the channel can have no threads.

        Threads have no nonce, so one that was `maybe_made` already is looked for by its name.
        """
        client = self._client
        parent = client.get_channel(channel) or await self._throttled(client.fetch_channel, channel)
        if not isinstance(parent, discord.TextChannel):
            return None
        for old in await self._throttled(parent.guild.active_threads) if maybe_made else ():
            if (old.parent_id, old.owner_id, old.name) == (
                channel,
                client.user and client.user.id,
                name,
            ):
                return int(old.id)
        return int((await self._throttled(public_thread, parent, name)).id)

    async def _throttled(
        self, request: Callable[..., Awaitable[Any]], *args: Any, **named: Any
    ) -> Any:
        await self._throttle.turn(self._priority)
        return await request(*args, **named)
