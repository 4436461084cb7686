"""When players could not move: each shard's heartbeat, and the gaps between its beats."""

from collections.abc import Collection
from datetime import UTC, datetime, timedelta

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from engine.store.database import Database
from engine.store.schema import heartbeats, outages
from engine.table.deadlines import Span

_KEPT = timedelta(days=60)
"""How long an outage is remembered: twice the longest deadline."""


async def beat(
    connection: AsyncConnection, shards: Collection[int], now: datetime, until: datetime
) -> bool:
    """Records that these shards take taps, trusted up to `until`. True if that ends an outage."""
    theirs = heartbeats.c.shard.in_(shards)
    began = await _down_since(connection, now, theirs)
    if began is not None:
        await connection.execute(outages.insert().values(began=began, ended=now.timestamp()))
        forgotten = outages.c.ended < (now - _KEPT).timestamp()
        await connection.execute(outages.delete().where(forgotten))
    alive = heartbeats.update().where(theirs)
    await connection.execute(alive.values(at=now.timestamp(), trusted_until=until.timestamp()))
    return began is not None


async def mark_down(
    database: Database, connection: AsyncConnection, shards: Collection[int]
) -> None:
    """Records that these shards take no taps. An unknown shard counts as down from the start."""
    insert = database.upsert(heartbeats)
    await connection.execute(
        insert.on_conflict_do_update(index_elements=["shard"], set_={"trusted_until": 0}),
        [{"shard": shard, "at": 0, "trusted_until": 0} for shard in shards],
    )


async def forget_extra_shards(connection: AsyncConnection, count: int) -> None:
    """Forgets the shards beyond `count`, which would otherwise be down for ever."""
    await connection.execute(heartbeats.delete().where(heartbeats.c.shard >= count))


async def lock_heartbeats(connection: AsyncConnection) -> None:
    """Keeps any outage from ending before this transaction does."""
    await connection.execute(heartbeats.select().with_for_update(read=True))


async def between(connection: AsyncConnection, since: datetime, now: datetime) -> list[Span]:
    """The outages that reach past `since`. An outage that is not over is given as ending `now`."""
    # In this order, one that ends between the two reads is found twice rather than missed.
    down = await _down_since(connection, now, sa.true())
    past = sa.select(outages.c.began, outages.c.ended).where(outages.c.ended > since.timestamp())
    spans = [(_time(began), _time(ended)) for began, ended in await connection.execute(past)]
    return spans if down is None else [*spans, (_time(down), now)]


async def _down_since(
    connection: AsyncConnection, now: datetime, among: sa.ColumnElement[bool]
) -> float | None:
    silent = heartbeats.c.trusted_until < now.timestamp()
    at: float | None = await connection.scalar(
        sa.select(sa.func.min(heartbeats.c.at)).where(among, silent)
    )
    return at


def _time(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)
