"""One try at one post: what to draw, and which way to take it to Discord."""

import asyncio
from dataclasses import replace
from functools import partial

from bot.delivery import automod
from bot.delivery.as_the_bot import AsTheBot
from bot.delivery.by_token import ByToken
from bot.delivery.pickers import Pickers
from bot.delivery.portraits import CardPictures
from bot.kit import permissions
from bot.kit.card import Card, says
from bot.table.cards import conflict
from engine.services.outbox import HELD, PendingMessage, Receipt
from engine.services.token_keeper import Token, TokenKeeper
from engine.table.posts import PostKind, takes_dms
from engine.table.steering import ReportUnreachable


class SendAttempt:
    """One try at sending a post. If Discord fails midway, `receipt` records what was done."""

    def __init__(
        self,
        pending: PendingMessage,
        as_the_bot: AsTheBot,
        by_token: ByToken,
        keeper: TokenKeeper,
        pictures: CardPictures,
    ) -> None:
        self._pictures = pictures
        self._pending, self._as_the_bot, self._keeper = pending, as_the_bot, keeper
        self._queued, self._table = pending.queued, pending.view.table
        self.by_token = by_token
        queued = pending.queued
        self.receipt = Receipt(queued, queued.message, queued.dm_channel, closed=queued.closed)

    async def run(self, maybe_sent: bool) -> None:
        card, to = await self._draw(maybe_sent), self._queued.post.to
        if card is None or (card.spent and not self._may_have_a_message(maybe_sent)):
            return
        redacted = automod.redacted_cards(self._pending)
        if self._pending.by_token:
            await automod.send_or_redact(self._send_by_token, card, redacted)
        elif to.dm and not self._queued.wants_dms:
            self.receipt = replace(self.receipt, report=ReportUnreachable(to.id))
        else:
            await automod.send_or_redact(partial(self._post, maybe_sent=maybe_sent), card, redacted)

    def _may_have_a_message(self, maybe_sent: bool) -> bool:
        """Whether the post's message was sent, or may have been without a record of it."""
        return self._queued.message is not None or (maybe_sent and not self._pending.by_token)

    async def _draw(self, maybe_sent: bool) -> Card | None:
        """The card for the post's message, or None if the message is to be left alone."""
        pending, post = self._pending, self._queued.post
        card: Card | None
        if post.kind is PostKind.PRIVATE:
            pickers = Pickers(pending, self._keeper)
            await pickers.redraw_answers(self.by_token)
            card, self.receipt = await pickers.by_dm(self.receipt, maybe_sent)
        elif post.kind is PostKind.NOTICE:
            card = conflict.notice(pending.view)
        else:
            # A chart takes long enough to draw that clicks would feel it.
            card = (
                await asyncio.to_thread(_draw_card, pending)
                if pending.history
                else _draw_card(pending)
            )
            card = await self._pictures.add_to(card, self._table)
        who = self._table.who(post.to.id)
        return None if post.to.dm and (who is None or not takes_dms(self._table, who)) else card

    async def _post(self, card: Card, maybe_sent: bool) -> None:
        """Edits the post's message, on a token if there is one, or else sends it as the bot."""
        queued, bot = self._queued, self._as_the_bot
        # While the channel refuses cards, only the bot's own request shows that it has stopped.
        if not self._table.trouble and await self._edit_by_token(card):
            return
        if queued.post.to.dm and queued.dm_channel is None:
            self.receipt = replace(self.receipt, dm_channel=await bot.open_dm(queued.post.to.id))
        channel = self.receipt.dm_channel or queued.post.to.id
        if queued.message is not None:
            if await bot.edit(channel, queued.message, card):
                self._edited(card)
                return
            if card.spent or not self._worth_reposting():
                return
        sent = await bot.send(channel, card, queued)
        self.receipt = replace(self.receipt, message=sent)
        # A repeated nonce gives back the first message, as it was drawn then.
        if maybe_sent and await bot.edit(channel, sent, card):
            self._edited(card)

    async def _send_by_token(self, card: Card) -> None:
        """Edits or sends a card where Feint is a guest.

        The newest card always has a button, because the next may need the token of a tap.
        """
        pending = self._pending
        tappable = self._with_a_button(card)
        if await self._edit_by_token(tappable if pending.live else card):
            return
        if not pending.must_be_seen or card.spent:
            return
        sent = await self.by_token.send(pending.tokens, tappable)
        if self.by_token.made_private:
            sent = sent or await self._send_redacted_by_token()
            await self._tidy_private_copies(explain=sent is None)
        if sent is None:
            self.receipt = replace(self.receipt, retry_at=HELD)
        else:
            self.receipt = replace(self.receipt, message=sent, again=not pending.live)

    def _with_a_button(self, card: Card) -> Card:
        return card if card.rows else card + conflict.catch_up(self._pending.view)

    async def _send_redacted_by_token(self) -> int | None:
        """Tries a card that Discord made private without people's words, in case AutoMod did it."""
        token, _message = self.by_token.made_private[0]
        for card in automod.redacted_cards(self._pending):
            if sent := await self.by_token.send([token], self._with_a_button(card)):
                return sent
        return None

    async def _tidy_private_copies(self, explain: bool) -> None:
        """Deletes the copies that only one person saw, or turns the first into an explanation."""
        why = says("⚠️ **Feint could not post its card.**", permissions.MADE_PRIVATE)
        why += conflict.catch_up(self._pending.view)
        for n, (token, message) in enumerate(self.by_token.made_private):
            await self.by_token.edit(
                [token], message, why if explain and n == 0 else Card(spent=True)
            )

    async def _edit_by_token(self, card: Card) -> bool:
        queued = self._queued
        if queued.message is None:
            return False
        tapped = await self._keeper.latest_on(queued.message)
        stored = (
            each
            for each in self._pending.tokens
            if each.original == queued.message or each.id == queued.carrier
        )
        tokens: dict[int, Token] = {each.id: each for each in (tapped, *stored) if each}
        done = await self.by_token.edit(tokens.values(), queued.message, card)
        if done:
            self._edited(card)
        return done

    def _edited(self, card: Card) -> None:
        if card.spent:
            self.receipt = replace(self.receipt, message=None)

    def _worth_reposting(self) -> bool:
        """Whether to send anew a message that cannot be edited. Not if it only lost its buttons."""
        pending = self._pending
        if self._queued.post.kind is PostKind.CARD:
            return pending.live or pending.has_news
        return not self.receipt.closed


def _draw_card(pending: PendingMessage) -> Card:
    post = pending.queued.post
    return conflict.public_card(
        pending.view, post.number, pending.entries, pending.history, post.to.dm
    )
