"""The second way to reach Discord: on the token of a tap or a command, as a late answer to it.

Such requests are outside the bot's 50 a second, reach private answers, and work where the bot is
not a member. They have no nonce.
"""

from collections.abc import Awaitable, Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import Any

import discord

from bot.delivery.faults import Fault, fault_of
from bot.kit import render
from bot.kit.card import Card
from engine.services.outbox import TokenUse
from engine.services.token_keeper import Token

_NO_MORE_FOLLOW_UPS = 40094
_UNKNOWN_TOKEN = 10015


class ByToken:
    """One delivery's requests. `use` is what must be recorded about the tokens afterwards."""

    def __init__(self, client: discord.Client) -> None:
        self._client, self.use = client, TokenUse()
        self.made_private: list[tuple[Token, int]] = []
        """Each public message that Discord showed only to the owner of the token that sent it."""

    async def send(self, tokens: Iterable[Token], card: Card) -> int | None:
        """Posts a card in the open with the first token that can, and gives the message's id."""
        for token in (each for each in tokens if each.follow_ups > 0):
            send = partial(self._webhook(token).send, wait=True)
            sent = await self._attempt(token, render.with_picture_if_allowed(send, card))
            if sent is not None and not sent.flags.ephemeral:
                self.use = replace(self.use, carried=token.id)
                return int(sent.id)
            self.use = replace(self.use, full=(*self.use.full, token.id))
            if sent is not None:
                self.made_private.append((token, sent.id))
        return None

    async def edit(self, tokens: Iterable[Token], message: int, card: Card) -> bool:
        """Redraws a message, or deletes it if the card is spent. False if no token can."""
        for token in tokens:
            webhook = self._webhook(token)
            edit = partial(webhook.edit_message, message)
            request = (
                _then_true(partial(webhook.delete_message, message))
                if card.spent
                else render.with_picture_if_allowed(edit, card, render.edit)
            )
            if await self._attempt(token, request):
                return True
        return False

    def closed(self, tokens: Iterable[Token]) -> None:
        """Notes that the messages of these tokens no longer show a picker."""
        self.use = replace(self.use, closed=(*self.use.closed, *(each.id for each in tokens)))

    def _webhook(self, token: Token) -> discord.Webhook:
        application = self._client.application_id or 0
        return discord.Webhook.partial(application, token.secret, client=self._client)

    async def _attempt(self, token: Token, request: Awaitable[Any]) -> Any:
        """A request's answer, or None if another token might succeed. Other faults are raised."""
        try:
            return await request
        except discord.HTTPException as error:
            fault = fault_of(error)
            if (
                error.status in (401, 403)
                or error.code == _UNKNOWN_TOKEN
                or fault is Fault.CHANNEL_GONE
            ):
                self.use = replace(self.use, dead=(*self.use.dead, token.id))
            elif error.code != _NO_MORE_FOLLOW_UPS and fault is not Fault.CANNOT_EDIT:
                raise
            return None


async def _then_true(request: Callable[[], Awaitable[None]]) -> bool:
    await request()
    return True
