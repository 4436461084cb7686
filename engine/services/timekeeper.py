"""Keeps a deadline from running while its player cannot move."""

from collections.abc import Collection
from datetime import datetime, timedelta

from engine.services.referee import Committed, Referee
from engine.store import Connection, conflict_queries, outages, post_queue
from engine.table.deadlines import MakeUpTime, Span, Tick, deadline_at, due
from engine.table.state import Table

_LOOK_AGAIN = timedelta(seconds=30)
"""How long a deadline is put off while time is still being lost."""


class Timekeeper:
    """Gives players back the time that they lost to an outage or to a late card.

    Time is given back only when a deadline is about to act, or the card arrives. So an outage costs
    one row, however many conflicts were waiting through it.
    """

    def __init__(self, referee: Referee) -> None:
        self._referee, self._database = referee, referee.database

    async def run_clock(self) -> datetime | None:
        """Moves on each conflict whose time has come, and says when to call again."""
        return await self._referee.run_clock(self._tick)

    async def make_up(self, table: Table) -> None:
        """Gives back the time that the present wait has lost so far."""
        async with self._database.read() as connection:
            lost = await _lost_time(connection, table, self._referee.now())
        await self._referee.play(table.id, None, MakeUpTime(lost))

    async def report(
        self, up: Collection[int], down: Collection[int], trusted_for: timedelta, shards: int | None
    ) -> None:
        """Records which of this process's shards are connected, out of `shards` in all if known."""
        async with self._database.write() as connection:
            now = self._referee.now()
            if shards is not None:
                await outages.forget_extra_shards(connection, shards)
            if down:
                await outages.mark_down(self._database, connection, down)
            if not (up and await outages.beat(connection, up, now, now + trusted_for)):
                return
            await conflict_queries.bring_forward(connection, now + _LOOK_AGAIN, now)
        self._referee.tell_listeners(Committed(posts=False, due=now))

    async def _tick(self, conflict: str) -> None:
        # Most ticks are reveals, which need not look for outages.
        table = (await self._referee.play(conflict, None, Tick(lost=None))).table
        now, at = self._referee.now(), due(table)
        if deadline_at(table) is None or at is None or now < at:
            return
        async with self._database.write() as connection:
            # Or an outage could end between being seen and being waited for.
            await outages.lock_heartbeats(connection)
            lost = await _lost_time(connection, table, now := self._referee.now())
            if any(ended == now for _, ended in lost):
                await conflict_queries.postpone(connection, conflict, now + _LOOK_AGAIN)
                return
        await self._referee.play(conflict, None, Tick(lost=lost))


async def _lost_time(connection: Connection, table: Table, now: datetime) -> tuple[Span, ...]:
    """The spans in which Feint was down, or a prompt of this conflict was waiting to be sent."""
    lost = await outages.between(connection, table.clock.since, now)
    unsent = await post_queue.unseen_since(connection, table.id)
    return tuple(lost) if unsent is None else (*lost, (unsent, now))
