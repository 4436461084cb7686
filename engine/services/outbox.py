"""Hands the sender what is waiting to be sent, as views, and records what became of it."""

import logging
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Any, TypeAlias

from engine.cups.cup import Cup
from engine.errors import NotAllowed, NotSaved, Unreadable
from engine.games import GAMES
from engine.services.batching import Batcher
from engine.services.referee import AnyView, Referee
from engine.services.timekeeper import Timekeeper
from engine.store import conflicts, cups, post_queue, post_receipts, tokens
from engine.store.conflicts import PendingWrite
from engine.store.post_queue import HELD, Lane, Queued
from engine.store.post_receipts import Receipt
from engine.store.tokens import Token, TokenUse
from engine.table.conflict import Conflict
from engine.table.deadlines import deadline_at
from engine.table.history import Ended, Entry
from engine.table.posts import PostKind
from engine.table.state import Stage

__all__ = [
    "HELD",
    "LANES_AT_ONCE",
    "Lane",
    "Outbox",
    "Pending",
    "PendingCupCard",
    "PendingMessage",
    "Queued",
    "Receipt",
    "TokenUse",
]

log = logging.getLogger(__name__)

LANES_AT_ONCE = 200
LATE_SECONDS = 5
"""A prompt that takes longer than this to arrive moves its deadline."""


@dataclass(frozen=True)
class PendingMessage:
    """All that is needed to draw one message."""

    queued: Queued
    view: AnyView
    """The public view for a card, and the reader's own for anything private."""
    entries: tuple[Entry, ...] = ()
    """The entries of the history that the card tells."""
    history: tuple[Entry, ...] = ()
    """The conflict's whole history, if this is its closing card."""
    tokens: tuple[Token, ...] = ()
    """The tokens that can edit this picker, or that come from the card's channel. Newest first."""

    @property
    def server(self) -> int | None:
        return self.view.table.place.server

    @property
    def live(self) -> bool:
        return self.queued.post.number == self.view.table.card

    @property
    def by_token(self) -> bool:
        """Whether the message goes where Feint can only answer interactions."""
        place, to = self.view.table.place, self.queued.post.to
        return place.by_token and to.id == place.channel

    @property
    def has_news(self) -> bool:
        """Whether something was told on this card since it was last drawn."""
        return any(entry.at >= self.queued.since for entry in self.entries)

    @property
    def must_be_seen(self) -> bool:
        """Whether the card is worth holding until there is a token to send it with."""
        unsealed = self.view.table.stage is not Stage.SEALED
        return self.queued.message is None or (unsealed and (self.live or self.has_news))


@dataclass(frozen=True)
class PendingCupCard:
    queued: Queued
    cup: Cup
    by_token = False

    @property
    def server(self) -> int:
        return self.cup.server


Pending: TypeAlias = PendingMessage | PendingCupCard
_TokenIndex: TypeAlias = dict[int | tuple[str, int, int], list[Token]]


class Outbox:
    def __init__(self, referee: Referee) -> None:
        self._referee, self._database = referee, referee.database
        self._receipts, self._timekeeper = Batcher(self._record_all), Timekeeper(referee)

    async def collect(
        self,
        now: datetime,
        busy: Mapping[Lane, bool],
        in_background: int = LANES_AT_ONCE,
        hurry: Callable[[Lane], None] = lambda lane: None,
    ) -> tuple[dict[Lane, Sequence[Pending]], bool]:
        """The posts that are due, by lane, leaving out `busy` lanes; and whether more may be due.

        At most `in_background` of the lanes are not urgent. `busy` says whether each busy lane is
        urgent, and one that has since become urgent is passed to `hurry`.
        """
        async with self._database.read() as connection:
            due_lanes, hurried = await post_queue.pending(
                connection, now, LANES_AT_ONCE, busy, urgent_only=not in_background
            )
            for lane in hurried:
                hurry(lane)
            pending = _limit_background(due_lanes, in_background)
            if not pending:
                return {}, False
            found = await conflicts.load(connection, {conflict for conflict, _ in pending})
            states = {key: d.conflict for key, d in found.items() if isinstance(d, PendingWrite)}
            of_conflicts = [q for queue in pending.values() for q in queue if q.owner in states]
            cards = {(q.owner, q.post.number) for q in of_conflicts if q.post.kind is PostKind.CARD}
            games = {key: state.game for key, state in states.items()}
            on_cards = await conflicts.entries_on_cards(connection, cards, games)
            alive = await tokens.unexpired(connection, *_may_use_tokens(of_conflicts, states), now)

        lanes: dict[Lane, Sequence[Pending]] = {}
        index = _index_tokens(alive)
        for lane, queue in pending.items():
            try:
                if queue[0].of_a_cup:
                    lanes[lane] = await self._prepare_cup_cards(queue)
                    continue
                prepared = [await self._prepare(each, states, on_cards) for each in queue]
                lanes[lane] = _new_cards_first([_with_tokens(each, index) for each in prepared])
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

    async def record(
        self, receipt: Receipt, pending: Pending | None = None, maybe_sent: bool = False
    ) -> None:
        """Saves what became of a post.

        `maybe_sent` says that an earlier try may have arrived too.
        """
        # The report comes first: after a crash between the two, it is only made again.
        with suppress(NotAllowed, Unreadable):  # The conflict has been erased, or damaged.
            if isinstance(pending, PendingMessage) and self._came_late(pending, receipt):
                await self._timekeeper.make_up(pending.view.table)
            if receipt.report is not None:
                await self._referee.play(receipt.queued.owner, None, receipt.report)
        if isinstance(pending, PendingMessage) and await self._drew_a_stale_picker(
            pending, maybe_sent
        ):
            receipt = replace(receipt, again=True)
        await self._receipts.submit(receipt)
        if isinstance(pending, PendingMessage) and pending.by_token and receipt.retry_at == HELD:
            await self._look_for_a_token(pending)

    def _came_late(self, pending: PendingMessage, receipt: Receipt) -> bool:
        """Whether a post arrived so late that its player's deadline should move."""
        queued = pending.queued
        awaited = queued.attempts > 0 or (queued.message is None and receipt.message is not None)
        late = self._referee.now() - queued.since > timedelta(seconds=LATE_SECONDS)
        return awaited and late and not receipt.retry_at and bool(deadline_at(pending.view.table))

    async def _drew_a_stale_picker(self, pending: PendingMessage, maybe_sent: bool) -> bool:
        """Whether a picker was redrawn as it stood before its holder's last tap on it.

        A tap that is saved after this check is answered after the redraw, so the redraw cannot hide
        it.
        """
        queued, drawn = pending.queued, pending.view
        is_open = queued.post.kind is PostKind.PRIVATE and queued.post.number == drawn.table.prompt
        if not (is_open and (queued.message or pending.tokens or maybe_sent)):
            return False
        async with self._database.read() as connection:
            found = (await conflicts.load(connection, [queued.owner])).get(queued.owner)
        if not isinstance(found, PendingWrite):
            return False
        now = GAMES[drawn.game].view(found.conflict, drawn.viewer)
        return (now.secrets, now.wait) != (drawn.secrets, drawn.wait)

    async def _look_for_a_token(self, pending: PendingMessage) -> None:
        """Releases cards that were just held, if a token that can carry them came meanwhile."""
        now, channel = self._referee.now(), pending.queued.post.to.id
        async with self._database.write() as connection:
            if any(
                each.follow_ups > 0
                for each in await tokens.unexpired(connection, (), [channel], now)
            ):
                await post_queue.release_in(connection, [channel], now)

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

    async def _prepare(
        self,
        queued: Queued,
        states: dict[str, Conflict[Any, Any]],
        on_cards: dict[tuple[str, int], list[Entry] | Unreadable],
    ) -> PendingMessage:
        """Gathers the view and the entries that one queued post is drawn from."""
        state, post = states.get(queued.owner), queued.post
        if state is None:
            raise Unreadable
        private = post.to.dm and post.kind is not PostKind.CARD
        viewer = state.table.who(post.to.id) if private else None
        message = PendingMessage(queued, GAMES[state.game].view(state, viewer))
        if post.kind is not PostKind.CARD:
            return message
        told = on_cards[queued.owner, post.number]
        if isinstance(told, Unreadable):
            log.error("A card of conflict %s goes without its history", queued.owner)
            return message
        # The state was read first, and the history may have grown since.
        entries = GAMES[state.game].history(
            state, (e for e in told if e.number <= state.table.entries)
        )
        # The closing card moves to a new message when it must ping someone.
        closes = state.table.over and post.number == state.table.card
        ended = closes or any(isinstance(entry.event, Ended) for entry in entries)
        return replace(
            message, entries=entries, history=await self._history(state) if ended else ()
        )

    async def _prepare_cup_cards(self, queue: Sequence[Queued]) -> list[PendingCupCard]:
        async with self._database.read() as connection:
            cup = await cups.load(connection, queue[0].owner)
        if cup is None:
            raise Unreadable
        return [PendingCupCard(each, cup.public) for each in queue]

    async def _history(self, state: Conflict[Any, Any]) -> tuple[Entry, ...]:
        try:
            async with self._database.read() as connection:
                return GAMES[state.game].history(state, await conflicts.history(connection, state))
        except Unreadable:
            log.error("The history of conflict %s cannot be read", state.table.id)
            return ()

    async def _record_all(self, receipts: Sequence[Receipt]) -> list[None]:
        async with self._database.write() as connection:
            await post_receipts.record(self._database, connection, receipts)
        return [None] * len(receipts)


def _limit_background(lanes: dict[Lane, list[Queued]], most: int) -> dict[Lane, list[Queued]]:
    """Every urgent lane, and the first `most` of the others, in the order given."""
    background = [lane for lane, queue in lanes.items() if not any(each.urgent for each in queue)]
    left_out = set(background[max(most, 0) :])
    return {lane: queue for lane, queue in lanes.items() if lane not in left_out}


def _may_use_tokens(
    queue: Sequence[Queued], states: dict[str, Conflict[Any, Any]]
) -> tuple[set[str], set[int]]:
    """The conflicts and the channels whose tokens could send or edit these posts."""
    return {each.owner for each in queue if each.post.kind is PostKind.PRIVATE}, {
        each.post.to.id
        for each in queue
        if not each.post.to.dm and (each.message or states[each.owner].table.place.by_token)
    }


def _index_tokens(alive: Sequence[Token]) -> _TokenIndex:
    """Each token under its channel, and under the moment of the picker that it shows."""
    index: _TokenIndex = defaultdict(list)
    for token in alive:
        index[token.channel].append(token)
        if token.picker:
            index[token.picker.moment].append(token)
    return index


def _with_tokens(message: PendingMessage, index: _TokenIndex) -> PendingMessage:
    queued, post = message.queued, message.queued.post
    key = (queued.owner, post.to.id, post.number) if post.kind is PostKind.PRIVATE else post.to.id
    return replace(message, tokens=tuple(index[key])) if key in index else message


def _new_cards_first(lane: list[PendingMessage]) -> list[PendingMessage]:
    """Where Feint is a guest, puts new cards before edits, which take old cards' buttons away."""
    return sorted(lane, key=lambda each: each.by_token and each.queued.message is not None)
