"""Keeps the copies of a picker in step: the one last used stays open, and the others close."""

from dataclasses import replace

from bot.delivery.by_token import ByToken
from bot.kit.card import Card
from bot.table.cards import conflict
from engine.services.outbox import PendingMessage, Receipt
from engine.services.token_keeper import Token, TokenKeeper


class Pickers:
    """One person's pickers for one moment: the one sent by DM, and any shown as private answers."""

    def __init__(self, pending: PendingMessage, keeper: TokenKeeper) -> None:
        self._view, self._queued, self._keeper = pending.view, pending.queued, keeper
        self._lapsed = pending.queued.post.number != pending.view.table.prompt
        self._copies: dict[int, list[Token]] = {}
        """The tokens that can edit each private answer, by message. The first is the one in use."""
        for token in pending.tokens:
            if token.picker is not None:
                self._copies.setdefault(token.picker.message, []).append(token)

    async def redraw_answers(self, by_token: ByToken) -> None:
        """Redraws or closes the pickers shown as private answers, which only a token can edit."""
        for message, tokens in self._copies.items():
            if message == self._queued.message:
                continue
            if not self._stays_open(message):
                if not await self._was_replaced(message):
                    await by_token.edit(tokens, message, self._closed())
                by_token.closed(tokens)
            elif self._shows_teammates():
                await by_token.edit(tokens, message, conflict.private(self._view))

    async def by_dm(self, receipt: Receipt, maybe_sent: bool) -> tuple[Card | None, Receipt]:
        """What the DM should now show, or None to leave it as it is."""
        message = self._queued.message
        if message is None:
            if self._lapsed or (self._copies and not maybe_sent) or self._stays_deleted():
                return None, receipt
            # Sending finds a DM that went unrecorded. The next pass tells it from the other copies.
            return conflict.private(self._view), replace(
                receipt, again=bool(self._copies), closed=False
            )
        if self._stays_open(message):
            return conflict.private(self._view), replace(receipt, closed=False)
        if self._queued.closed or await self._was_replaced(message):
            return None, replace(receipt, closed=True)
        closing = conflict.lapsed_picker if self._lapsed else conflict.superseded_dm_picker
        return closing(self._view), replace(receipt, closed=True)

    def _stays_deleted(self) -> bool:
        """Whether the DM gave way to another copy, and there is no call to send it again."""
        still_needed = not self._copies and self._view.viewer in self._view.waiting_for
        return self._queued.closed and not still_needed

    def _stays_open(self, message: int) -> bool:
        # Once no private answer can be reached, the DM takes over again.
        in_use = next(iter(self._copies), self._queued.message)
        return message == in_use and not self._lapsed

    async def _was_replaced(self, message: int) -> bool:
        """Whether the answer to a tap has already replaced the picker in this message."""
        token = await self._keeper.latest_on(message)
        # A slow redraw for a teammate's pick may have landed after that answer.
        return token is not None and token.replaced and not self._shows_teammates()

    def _shows_teammates(self) -> bool:
        """Whether the picker shows teammates' picks. A tap's answer draws only one's own."""
        view = self._view
        team = () if view.side is None else view.table.team(view.side)
        return any(seat.holder != view.viewer for seat in team)

    def _closed(self) -> Card:
        return (
            conflict.lapsed_picker(self._view)
            if self._lapsed
            else conflict.superseded_picker(self._view)
        )
