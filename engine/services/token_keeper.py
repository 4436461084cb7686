"""Keeps the tokens of answered interactions, for the outbox to send and edit with."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from cachetools import TTLCache

from engine.services.batching import Batcher
from engine.store import post_queue, tokens
from engine.store.database import Database
from engine.store.tokens import PickerCopy, Token

__all__ = ["TOKEN_LIFE", "Token", "TokenKeeper", "TokenLedger"]

TOKEN_LIFE = timedelta(minutes=14, seconds=30)
"""Discord allows 15 minutes, counted from a little before Feint hears of the tap."""
FOLLOW_UPS = 5

_RENEW_AFTER = timedelta(minutes=5)
_ANSWER_SECONDS = 3
_REMEMBERED = 5000


class TokenKeeper:
    """Stores the tokens that delivery needs. Tokens that only save a request stay in memory."""

    def __init__(self, database: Database, now: Callable[[], datetime]) -> None:
        self._database, self._now = database, now
        self.listeners: list[Callable[[bool], None]] = []
        """Told whenever tokens have been stored, and whether that left anything to send."""
        self._writes = Batcher(self._store_all)
        self._answering: dict[int, asyncio.Future[None]] = {}

        def seconds() -> float:
            return now().timestamp()

        self._latest = TTLCache[int, Token](_REMEMBERED, TOKEN_LIFE.total_seconds(), seconds)
        self._in_use = TTLCache[tuple[str, int], PickerCopy](
            _REMEMBERED, _RENEW_AFTER.total_seconds(), seconds
        )

    def ledger(
        self, interaction: int, secret: str, channel: int, user: int, tapped: int | None
    ) -> "TokenLedger":
        """A ledger for one interaction. `tapped` is the message whose control was used, if any."""
        token = Token(interaction, secret, channel, self._now() + TOKEN_LIFE, follow_ups=FOLLOW_UPS)
        return TokenLedger(self, token, user, tapped)

    def expect(self, message: int) -> Callable[[Token | None], None]:
        """Notes a tap on a message. Call the result with the tap's token once it is answered."""
        answer = self._answering[message] = asyncio.get_running_loop().create_future()

        def answered(token: Token | None) -> None:
            if token is not None:
                self._latest[message] = token
            if self._answering.get(message) is answer:
                del self._answering[message]
            if not answer.done():
                answer.set_result(None)

        return answered

    async def latest_on(self, message: int) -> Token | None:
        """The token of the last tap on a message, after waiting for that tap to be answered."""
        if answer := self._answering.get(message):
            await asyncio.wait([answer], timeout=_ANSWER_SECONDS)
        return self._latest.get(message)

    async def store(self, token: Token) -> None:
        """Stores a token that can send cards, or is the first in a while to show its picker."""
        shown = token.picker
        newly_shown = shown is not None and self._in_use.get((shown.conflict, shown.user)) != shown
        if newly_shown or token.follow_ups:
            await self._writes.submit(token)
            if shown is not None:
                self._in_use[shown.conflict, shown.user] = shown

    async def sweep(self) -> datetime | None:
        """Drops the tokens that have expired, and says when to call again."""
        self._latest.expire()
        async with self._database.write() as connection:
            soonest = await tokens.sweep(connection, self._now())
        return soonest and max(soonest, self._now() + timedelta(seconds=30))

    async def _store_all(self, kept: Sequence[Token]) -> list[None]:
        now = self._now()
        async with self._database.write() as connection:
            await tokens.save(self._database, connection, kept)
            in_use = [token.picker for token in kept if token.picker]
            queued = await post_queue.outdate_pickers(connection, in_use, now)
            channels = {token.channel for token in kept if token.follow_ups}
            queued |= await post_queue.release_in(connection, channels, now)
        for listener in self.listeners:
            listener(queued)
        return [None] * len(kept)


class TokenLedger:
    """Records one interaction's answers, to know what its token can still send or edit."""

    def __init__(self, keeper: TokenKeeper, token: Token, user: int, tapped: int | None) -> None:
        self._keeper, self._token, self._user, self._tapped = keeper, token, user, tapped
        self._announce = keeper.expect(tapped) if tapped else lambda token: None
        self._usable = False

    def took_the_tap(self, picker: tuple[str, int] | None = None, redrawn: bool = False) -> None:
        """Notes that the first answer was the tapped message itself, as it was or `redrawn`."""
        if self._tapped is not None and self._token.original in (None, self._tapped):
            self._token = replace(
                self._token, original=self._tapped, replaced=redrawn and not picker
            )
            self._note(self._tapped, picker)
            self._announce(self._token)

    def answered_with(self, message: int | None, picker: tuple[str, int] | None) -> None:
        """Notes that the first answer was a new message."""
        self._token = replace(self._token, original=message)
        self._note(message, picker)
        self._announce(None)

    def followed_with(self, message: int, picker: tuple[str, int] | None) -> None:
        """Notes that the token sent a follow-up message."""
        self._token = replace(self._token, follow_ups=self._token.follow_ups - 1)
        self._note(message, picker)

    async def close(self, may_carry: bool) -> None:
        """Stores the token once its handler is done.

        With `may_carry`, it may go on to send cards.
        """
        self._announce(None)
        if self._usable:
            left = max(self._token.follow_ups, 0) if may_carry else 0
            await self._keeper.store(replace(self._token, follow_ups=left))

    def _note(self, message: int | None, picker: tuple[str, int] | None) -> None:
        self._usable = True
        if message and picker:
            conflict, prompt = picker
            shown = PickerCopy(conflict, self._user, prompt, message)
            self._token = replace(self._token, picker=shown)
