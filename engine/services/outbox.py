"""Hands the sender what is waiting to be sent, as views, and records what became of it."""

import logging
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from engine.errors import NotAllowed, NotSaved, Unreadable
from engine.games import GAMES
from engine.services.batching import Batcher
from engine.services.referee import AnyView, Referee
from engine.store import conflicts, post_queue
from engine.store.conflicts import PendingWrite
from engine.store.post_queue import HELD, Lane, Queued, Receipt
from engine.table.conflict import Conflict
from engine.table.history import Ended, Entry
from engine.table.posts import PostKind

__all__ = ["HELD", "LANES_AT_ONCE", "Lane", "Outbox", "PendingMessage", "Queued", "Receipt"]

log = logging.getLogger(__name__)

LANES_AT_ONCE = 200


@dataclass(frozen=True)
class PendingMessage:
    """All that is needed to draw one message."""

    queued: Queued
    view: AnyView
    """The public view for a card, and the reader's own for anything private."""
    entries: tuple[Entry, ...] = ()
    """What is on the card."""
    history: tuple[Entry, ...] = ()
    """The whole conflict, for a closing card."""


class Outbox:
    def __init__(self, referee: Referee) -> None:
        self._referee, self._database = referee, referee.database
        self._receipts = Batcher(self._record_all)

    async def collect(
        self,
        now: datetime,
        busy: Collection[Lane],
        in_background: int = LANES_AT_ONCE,
        hurry: Callable[[Lane], None] = lambda lane: None,
    ) -> tuple[dict[Lane, list[PendingMessage]], bool]:
        """What is due, but for the busy lanes; and whether there may be more.

        Of lanes that are not urgent it gives at most `in_background`. Each busy lane that is
        urgent is passed to `hurry`.
        """
        async with self._database.read() as connection:
            most = LANES_AT_ONCE + len(busy)
            ripe = await post_queue.pending(connection, now, most, urgent_only=not in_background)
            pending = {}
            for lane, queue in ripe.items():
                urgent = any(each.urgent for each in queue)
                if lane in busy:
                    if urgent:
                        hurry(lane)
                elif urgent or (in_background := in_background - 1) >= 0:
                    pending[lane] = queue
            if not pending:
                return {}, False
            found = await conflicts.load(connection, {conflict for conflict, _ in pending})
            states = {key: d.conflict for key, d in found.items() if isinstance(d, PendingWrite)}
            cards = {
                (each.conflict, each.post.number)
                for lane in pending.values()
                for each in lane
                if each.post.kind is PostKind.CARD and each.conflict in states
            }
            games = {key: state.game for key, state in states.items()}
            on_cards = await conflicts.on_cards(connection, cards, games)

        lanes: dict[Lane, list[PendingMessage]] = {}
        for lane, queue in pending.items():
            try:
                lanes[lane] = [await self._pack(each, states, on_cards) for each in queue]
            except NotSaved:
                raise
            except Exception as error:
                # Held and not dropped: the next version of Feint, or a repair, may read it.
                log.error(
                    "Conflict %s cannot be read, so its messages are held",
                    lane[0],
                    exc_info=not isinstance(error, Unreadable),
                )
                first = queue[0]
                await self.record(Receipt(first, first.message, first.dm_channel, HELD))
        return lanes, len(pending) >= LANES_AT_ONCE

    async def record(self, receipt: Receipt) -> None:
        # The report comes first: after a crash between the two, it is only made again.
        if receipt.report is not None:
            with suppress(NotAllowed, Unreadable):  # The conflict has been erased, or damaged.
                await self._referee.play(receipt.queued.conflict, None, receipt.report)
        await self._receipts.submit(receipt)

    async def next_retry(self, now: datetime) -> datetime | None:
        async with self._database.read() as connection:
            return await post_queue.next_retry(connection, now)

    async def release(self, server: int | None = None) -> None:
        """Tries held posts again: a server's, after its permissions change, or else all."""
        async with self._database.read() as connection:
            held = await post_queue.held(connection, server)
        if held:
            async with self._database.write() as connection:
                await post_queue.release(connection, held, self._referee.now())

    async def _pack(
        self,
        queued: Queued,
        states: dict[str, Conflict[Any, Any]],
        on_cards: dict[tuple[str, int], list[Entry] | Unreadable],
    ) -> PendingMessage:
        state, post = states.get(queued.conflict), queued.post
        if state is None:
            raise Unreadable
        private = post.to.dm and post.kind is not PostKind.CARD
        viewer = state.table.who(post.to.id) if private else None
        message = PendingMessage(queued, GAMES[state.game].view(state, viewer))
        if post.kind is not PostKind.CARD:
            return message
        told = on_cards[queued.conflict, post.number]
        if isinstance(told, Unreadable):
            log.error("A card of conflict %s goes without its history", queued.conflict)
            return message
        # The state was read first, and the history may have grown since.
        entries = GAMES[state.game].history(
            state, (e for e in told if e.number <= state.table.entries)
        )
        ended = any(isinstance(entry.event, Ended) for entry in entries)
        return replace(
            message, entries=entries, history=await self._history(state) if ended else ()
        )

    async def _history(self, state: Conflict[Any, Any]) -> tuple[Entry, ...]:
        try:
            async with self._database.read() as connection:
                return GAMES[state.game].history(state, await conflicts.history(connection, state))
        except Unreadable:
            log.error("The history of conflict %s cannot be read", state.table.id)
            return ()

    async def _record_all(self, receipts: Sequence[Receipt]) -> list[None]:
        async with self._database.write() as connection:
            await post_queue.record(self._database, connection, receipts)
        return [None] * len(receipts)
