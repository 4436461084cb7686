"""The queue of messages to send or redraw."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from engine.store.database import Database
from engine.store.schema import conflicts, people, posts
from engine.table.posts import Destination, Kind, Post
from engine.table.state import Place

HELD = datetime(9000, 1, 1, tzinfo=UTC)
"""A held post waits for the next move in its conflict, or for a change of permissions."""

_KEY = ["conflict_id", "dm", "target", "kind", "number"]
_QUEUED = posts.c.due.is_not(None)


@dataclass(frozen=True)
class Queued:
    id: int
    conflict: str
    post: Post
    nonce: str
    version: int
    """The latest change to the conflict that it must show."""
    message: int | None
    attempts: int
    since: datetime
    dm_channel: int | None
    wants_dms: bool


@dataclass(frozen=True)
class Receipt:
    """What became of a queued post. With no `retry_at` it is done, sent or not."""

    queued: Queued
    message: int | None
    retry_at: datetime | None = None


def _nonce() -> str:
    # Random, because SQLite reuses row ids and Discord would take the post for a repeat.
    return secrets.token_urlsafe(18)


async def queue(
    database: Database,
    connection: AsyncConnection,
    wanted: Sequence[tuple[str, int, Post]],
    now: datetime,
) -> None:
    """Queues each conflict's posts in order. Marks for the same message merge."""
    rows = [
        {
            "conflict_id": conflict,
            "dm": post.to.dm,
            "target": post.to.id,
            "kind": post.kind.value,
            "number": post.number,
            "nonce": _nonce(),
            "version": version,
            "attempts": 0,
            "due": now.timestamp(),
        }
        for conflict, version, post in dict.fromkeys(wanted)
    ]
    if rows:
        insert = database.upsert(posts)
        # A post that is already waiting keeps its place, and the time that it was queued.
        waiting = posts.c.due < insert.excluded.due
        due = sa.case((waiting, posts.c.due), else_=insert.excluded.due)
        merged = {"version": insert.excluded.version, "due": due}
        upsert = insert.on_conflict_do_update(index_elements=_KEY, set_=merged)
        await connection.execute(upsert, rows)


_LANES_DUE = (
    sa.select(posts.c.conflict_id, posts.c.target)
    .where(_QUEUED, posts.c.due <= sa.bindparam("now"))
    .order_by(posts.c.due)
    .limit(sa.bindparam("most"))
    .subquery()
)
_LANES = sa.select(_LANES_DUE).distinct().subquery()
_PENDING = (
    sa.select(posts, people.c.dm_channel, people.c.dms)
    .join_from(
        _LANES,
        posts,
        (posts.c.conflict_id == _LANES.c.conflict_id) & (posts.c.target == _LANES.c.target),
    )
    .outerjoin(people, posts.c.dm & (people.c.user_id == posts.c.target))
    .where(_QUEUED)
)


async def pending(connection: AsyncConnection, now: datetime, most: int) -> list[Queued]:
    """What is due, with everything else queued for the same conflict and place, in order."""
    rows = await connection.execute(_PENDING, {"now": now.timestamp(), "most": most})
    return [
        Queued(
            row.id,
            row.conflict_id,
            Post(Destination(row.target, row.dm), Kind(row.kind), row.number),
            row.nonce,
            row.version,
            row.message,
            row.attempts,
            datetime.fromtimestamp(row.due, UTC),
            row.dm_channel,
            row.dms is not False,
        )
        for row in sorted(rows, key=lambda row: row.id)
    ]


async def next_retry(connection: AsyncConnection, now: datetime) -> datetime | None:
    later = (posts.c.due > now.timestamp()) & (posts.c.due < HELD.timestamp())
    at = await connection.scalar(sa.select(sa.func.min(posts.c.due)).where(_QUEUED, later))
    return None if at is None else datetime.fromtimestamp(at, UTC)


_DONE = (
    posts.update()
    .where(posts.c.id == sa.bindparam("key"), posts.c.target == sa.bindparam("sent_to"))
    .values(
        attempts=0,
        # A change that came in while it was being sent keeps it in the queue.
        due=sa.case((posts.c.version == sa.bindparam("shown"), None), else_=posts.c.due),
    )
)


async def record(connection: AsyncConnection, receipts: Sequence[Receipt]) -> None:
    done = [
        {
            "key": receipt.queued.id,
            "sent_to": receipt.queued.post.to.id,
            "shown": receipt.queued.version,
            "message": receipt.message,
        }
        for receipt in receipts
        if receipt.retry_at is None
    ]
    if done:
        await connection.execute(_DONE, done)
    for receipt in receipts:
        if receipt.retry_at is not None:
            await _put_off(connection, receipt, receipt.retry_at)


async def _put_off(connection: AsyncConnection, receipt: Receipt, until: datetime) -> None:
    """Whatever is behind it waits too, to keep the order."""
    queued = receipt.queued
    lane = posts.update().where(
        _QUEUED, posts.c.conflict_id == queued.conflict, posts.c.target == queued.post.to.id
    )
    await connection.execute(lane.values(due=until.timestamp()))
    again = lane.where(posts.c.id == queued.id)
    if queued.message is not None and receipt.message is None:
        again = again.values(nonce=_nonce())
    await connection.execute(again.values(attempts=queued.attempts + 1, message=receipt.message))


async def redirect(
    connection: AsyncConnection, conflict: str, old: Place, new: Place, now: datetime
) -> None:
    """Sends what a channel would not take again, to wherever the conflict now is."""
    stuck = posts.update().where(
        _QUEUED, posts.c.conflict_id == conflict, ~posts.c.dm, posts.c.target == old.channel
    )
    await connection.execute(stuck.values(due=now.timestamp()))
    if new.channel != old.channel:
        unsent = stuck.where(posts.c.message.is_(None), posts.c.kind == Kind.CARD.value)
        await connection.execute(unsent.values(target=new.channel, attempts=0))


async def held(connection: AsyncConnection, server: int | None) -> list[str]:
    """The conflicts that have held posts, in one server or in all."""
    query = sa.select(posts.c.conflict_id).where(_QUEUED, posts.c.due >= HELD.timestamp())
    if server is not None:
        query = query.join(conflicts).where(conflicts.c.server == server)
    return list(await connection.scalars(query.distinct()))


async def release(connection: AsyncConnection, ids: Sequence[str], now: datetime) -> None:
    waiting = posts.update().where(_QUEUED, posts.c.conflict_id.in_(ids))
    await connection.execute(waiting.values(due=now.timestamp()))
