"""Hands the sender what is waiting to be sent, as views, and records what became of it."""

import logging
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import TypeAlias

from engine.batching import Batcher
from engine.errors import Unreadable
from engine.games import GAMES
from engine.referee import AnyView, Referee
from engine.store import conflicts, outbox
from engine.store.conflicts import Draft
from engine.store.outbox import HELD, Queued, Receipt
from engine.table.history import Ended, Entry
from engine.table.posts import Destination, Kind

__all__ = ["HELD", "Lane", "Mailroom", "Parcel", "Queued", "Receipt"]

log = logging.getLogger(__name__)

Lane: TypeAlias = tuple[str, Destination]
"""One conflict's messages to one place. They go in order, and apart from every other lane."""

AT_ONCE = 200


@dataclass(frozen=True)
class Parcel:
    """All that is needed to draw one message."""

    queued: Queued
    view: AnyView
    """The public view for a card, and the reader's own for anything private."""
    entries: tuple[Entry, ...] = ()
    """What is on the card."""
    history: tuple[Entry, ...] = ()
    """The whole conflict, for a closing card."""


class Mailroom:
    def __init__(self, referee: Referee) -> None:
        self._database, self._now = referee.database, referee.now
        self._receipts = Batcher(self._record_all)

    async def collect(self, busy: Collection[Lane], held: int) -> dict[Lane, list[Parcel]]:
        """What is due, but for the busy lanes, in which `held` posts are being sent."""
        async with self._database.read() as connection:
            pending = await outbox.pending(connection, self._now(), held + AT_ONCE)
            pending = [each for each in pending if (each.conflict, each.post.to) not in busy]
            if not pending:
                return {}
            found = await conflicts.load(connection, {each.conflict for each in pending})
            states = {key: d.conflict for key, d in found.items() if isinstance(d, Draft)}
            cards = {
                (each.conflict, each.post.number)
                for each in pending
                if each.post.kind is Kind.CARD and each.conflict in states
            }
            games = {key: state.game for key, state in states.items()}
            on_cards = await conflicts.on_cards(connection, cards, games)

            lanes: dict[Lane, list[Parcel]] = {}
            unreadable: list[Queued] = []
            for each in pending:
                state, is_card = states.get(each.conflict), each.post.kind is Kind.CARD
                told = on_cards.get((each.conflict, each.post.number), []) if is_card else []
                if state is None or isinstance(told, Unreadable):
                    unreadable.append(each)
                    continue
                entries = tuple(entry for entry in told if entry.number <= state.table.entries)
                history: tuple[Entry, ...] = ()
                if any(isinstance(entry.event, Ended) for entry in entries):
                    try:
                        history = await conflicts.history(connection, state)
                    except Unreadable:
                        log.error("The history of conflict %s cannot be read", each.conflict)
                reader = None if is_card or not each.post.to.dm else each.post.to.id
                viewer = None if reader is None else state.table.who(reader)
                parcel = Parcel(each, GAMES[state.game].view(state, viewer), entries, history)
                lanes.setdefault((each.conflict, each.post.to), []).append(parcel)
        for each in unreadable:
            log.error("A message of conflict %s cannot be read, and is set aside", each.conflict)
            await self.record(Receipt(each, each.message))
        return lanes

    async def record(self, receipt: Receipt) -> None:
        await self._receipts.submit(receipt)

    async def next_retry(self) -> datetime | None:
        async with self._database.read() as connection:
            return await outbox.next_retry(connection, self._now())

    async def release(self, server: int | None = None) -> None:
        """Tries held posts again: a server's, after its permissions change, or else all."""
        async with self._database.read() as connection:
            held = await outbox.held(connection, server)
        if held:
            async with self._database.write() as connection:
                await outbox.release(connection, held, self._now())

    async def _record_all(self, receipts: Sequence[Receipt]) -> list[None]:
        async with self._database.write() as connection:
            await outbox.record(connection, receipts)
        return [None] * len(receipts)
