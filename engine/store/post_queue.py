"""The queue of messages to send or redraw."""

import secrets
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import cache, lru_cache
from typing import Any, TypeAlias

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from engine.store.database import Database
from engine.store.schema import conflicts, cups, people, posts
from engine.store.tokens import PickerCopy
from engine.table.posts import Destination, Post, PostKind, is_away
from engine.table.state import Place, Table

HELD = datetime(9000, 1, 1, tzinfo=UTC)
"""The due time of a held post, which waits for the next move or a change of permissions."""

Lane: TypeAlias = tuple[str, int]
"""A conflict or cup, and a channel or user. The messages of one lane are sent in order."""

_KEY = ["conflict_id", "dm", "target", "kind", "number"]
_CARD = PostKind.CARD.value
_MOST_DUE_POSTS_READ = 50_000
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
IS_QUEUED = posts.c.due.is_not(None)


@dataclass(frozen=True)
class Queued:
    """A post that waits to be sent or redrawn, as it was read from the queue."""

    id: int
    owner: str
    """The id of the post's conflict or, if it is `of_a_cup`, of its cup."""
    of_a_cup: bool
    post: Post
    since: datetime
    """When the post began to wait."""
    read_at: datetime
    """When the post was read. If it changes during the send, it has waited since then."""
    urgent: bool
    """Someone was at the table when the post was queued."""
    wants_dms: bool
    dm_channel: int | None
    nonce: str
    version: int
    """Rises each time that the post is queued, so that a change during a send is not lost."""
    message: int | None
    attempts: int
    closed: bool
    """The post is a picker that has been closed."""
    carrier: int | None
    """The id of the token that sent the message, if the bot did not send it itself."""


_OWNER = sa.func.coalesce(posts.c.conflict_id, posts.c.cup_id)
_QUEUED = (
    _OWNER,
    *posts.c["target", "urgent", "id", "cup_id", "dm", "kind", "number", "since"],
    *people.c["dms", "dm_channel"],
    *posts.c["nonce", "version", "message", "attempts", "closed", "carrier"],
)
"""What `_queued` reads, by position: a row's names cost more than all the rest of reading it."""


def _nonce() -> str:
    # Random, because SQLite reuses row ids and Discord would take the post for a repeat.
    return secrets.token_urlsafe(18)


def _time(seconds: float) -> datetime:
    # Not `fromtimestamp`, which on Windows fails for a time as far off as `HELD`.
    return _EPOCH + timedelta(seconds=seconds)


def _row(post: Post, now: datetime, urgent: bool) -> dict[str, object]:
    return {
        "dm": post.to.dm,
        "target": post.to.id,
        "kind": post.kind.value,
        "number": post.number,
        "nonce": _nonce(),
        "version": 1,
        "attempts": 0,
        "due": now.timestamp(),
        "since": now.timestamp(),
        "urgent": urgent,
    }


async def queue_cup(
    database: Database,
    connection: AsyncConnection,
    cup: str,
    channel: int,
    cards: Sequence[int],
    now: datetime,
) -> None:
    """Queues these cards of a cup, in order."""
    wanted = (Post(Destination(channel), PostKind.CARD, number) for number in cards)
    rows = [_row(post, now, urgent=True) | {"cup_id": cup} for post in wanted]
    await connection.execute(_upsert_posts(database, of_a_cup=True), rows)


async def queue(
    database: Database,
    connection: AsyncConnection,
    wanted: Sequence[tuple[Table, Sequence[Post]]],
    now: datetime,
) -> None:
    """Queues each conflict's posts in order. Posts for the same message merge."""
    rows = [
        _row(post, now, not all(is_away(table, who, now) for who in range(len(table.people))))
        | {"conflict_id": table.id}
        for table, its_posts in wanted
        for post in dict.fromkeys(its_posts)
    ]
    if rows:
        await connection.execute(_upsert_posts(database), rows)


@lru_cache(maxsize=2)
def _upsert_posts(database: Database, of_a_cup: bool = False) -> sa.Insert:
    """An INSERT that merges a post into the row that its message already has."""
    insert = database.upsert(posts)
    # A post that is already waiting keeps its place, and the time that it was queued.
    waiting = posts.c.due < insert.excluded.due
    due = sa.case((waiting, posts.c.due), else_=insert.excluded.due)
    merged = {
        "version": posts.c.version + 1,
        "due": due,
        "since": sa.case((IS_QUEUED, posts.c.since), else_=insert.excluded.since),
        "urgent": insert.excluded.urgent | (IS_QUEUED & posts.c.urgent),
    }
    if of_a_cup:
        key, of_cups = ["cup_id", "number"], posts.c.cup_id.is_not(None)
        return insert.on_conflict_do_update(index_elements=key, index_where=of_cups, set_=merged)
    return insert.on_conflict_do_update(index_elements=_KEY, set_=merged)


@cache
def _next_lanes(urgent_only: bool) -> sa.Select[*tuple[Any, ...]]:
    """The posts of the lanes that go next: urgent ones first, and each server's in turn."""
    # Its order makes it read through the index on `due`, so that held posts cost nothing.
    due_now = (
        sa.select(*posts.c["conflict_id", "cup_id", "target", "due", "urgent"])
        .where(IS_QUEUED, posts.c.due <= sa.bindparam("now"), posts.c.urgent | (not urgent_only))
        .order_by(posts.c.due)
        .limit(_MOST_DUE_POSTS_READ)
        .subquery()
    )
    lane = due_now.c.conflict_id, due_now.c.cup_id, due_now.c.target
    urgent, due = sa.func.max(sa.cast(due_now.c.urgent, sa.Integer)), sa.func.min(due_now.c.due)
    turn = sa.func.row_number().over(partition_by=(conflicts.c.server, urgent), order_by=due)
    lanes = (
        sa.select(*lane, urgent.label("urgent"), turn.label("turn"))
        .outerjoin_from(due_now, conflicts, conflicts.c.id == due_now.c.conflict_id)
        .group_by(*lane, conflicts.c.server)
        .order_by(urgent.desc(), "turn", due)
        .limit(sa.bindparam("most"))
        .subquery()
    )
    in_lane = sa.or_(
        IS_QUEUED
        & (posts.c.conflict_id == lanes.c.conflict_id)
        & (posts.c.target == lanes.c.target),
        posts.c.cup_id == lanes.c.cup_id,
    )
    lane_of = sa.tuple_(sa.func.coalesce(lanes.c.conflict_id, lanes.c.cup_id), lanes.c.target)
    return (
        sa.select(*_QUEUED)
        .join_from(lanes, posts, in_lane)
        .outerjoin(people, posts.c.dm & (people.c.user_id == posts.c.target))
        .where(IS_QUEUED, lane_of.not_in(sa.bindparam("unwanted", expanding=True)))
        .order_by(lanes.c.urgent.desc(), lanes.c.turn, posts.c.id)
    )


async def pending(
    connection: AsyncConnection,
    now: datetime,
    most: int,
    busy: Mapping[Lane, bool],
    urgent_only: bool,
) -> tuple[dict[Lane, list[Queued]], set[Lane]]:
    """The posts of the idle lanes that go next, and the busy lanes that have become urgent.

    `busy` says of each lane that is being sent whether it is known to be urgent.
    """
    unwanted = [lane for lane, urgent in busy.items() if urgent]
    asked = {"now": now.timestamp(), "most": most + len(busy), "unwanted": unwanted}
    lanes: dict[Lane, list[Queued]] = {}
    hurried: set[Lane] = set()
    for row in (await connection.execute(_next_lanes(urgent_only), asked)).all():
        owner, target, urgent = row[:3]
        if (lane := (owner, target)) not in busy:
            lanes.setdefault(lane, []).append(_queued(row, now))
        elif urgent:
            hurried.add(lane)
    return lanes, hurried


def _queued(row: Sequence[Any], now: datetime) -> Queued:
    owner, target, urgent, key, cup, dm, kind, number, since, dms, *as_stored = row
    post = Post(Destination(target, dm), PostKind(kind), number)
    wants_dms = dms is not False
    return Queued(
        key, owner, cup is not None, post, _time(since), now, urgent, wants_dms, *as_stored
    )


async def unseen_since(connection: AsyncConnection, conflict: str) -> datetime | None:
    """Since when the players have been owed a new message, or one that Discord failed on."""
    unseen = posts.c.message.is_(None) | (posts.c.attempts > 0)
    oldest = sa.select(sa.func.min(posts.c.since))
    at = await connection.scalar(oldest.where(IS_QUEUED, posts.c.conflict_id == conflict, unseen))
    return None if at is None else _time(at)


async def next_retry(connection: AsyncConnection, now: datetime) -> datetime | None:
    later = (posts.c.due > now.timestamp()) & (posts.c.due < HELD.timestamp())
    at = await connection.scalar(sa.select(sa.func.min(posts.c.due)).where(IS_QUEUED, later))
    return None if at is None else _time(at)


async def redirect(
    connection: AsyncConnection, conflict: str, old: Place, new: Place, now: datetime
) -> None:
    """Sends what a channel would not take again, to wherever the conflict now is."""
    stuck = posts.update().where(
        IS_QUEUED, posts.c.conflict_id == conflict, ~posts.c.dm, posts.c.target == old.channel
    )
    await connection.execute(stuck.values(due=now.timestamp()))
    if new.channel != old.channel:
        there = posts.alias()
        already_there = sa.select(there.c.number).where(
            there.c.conflict_id == conflict, there.c.target == new.channel, there.c.kind == _CARD
        )
        unsent = stuck.where(
            posts.c.message.is_(None), posts.c.kind == _CARD, posts.c.number.not_in(already_there)
        )
        await connection.execute(unsent.values(target=new.channel, attempts=0))


async def held(connection: AsyncConnection, server: int | None) -> list[str]:
    """The conflicts and cups that have posts waiting after a failure, in one server or in all."""
    query = sa.select(_OWNER).where(IS_QUEUED, posts.c.attempts > 0)
    if server is not None:
        query = query.outerjoin_from(posts, conflicts).outerjoin_from(posts, cups)
        query = query.where(sa.func.coalesce(conflicts.c.server, cups.c.server) == server)
    return list(await connection.scalars(query.distinct()))


async def release(connection: AsyncConnection, ids: Sequence[str], now: datetime) -> None:
    """Makes the held posts of these conflicts and cups due now."""
    for owner in posts.c.conflict_id, posts.c.cup_id:
        waiting = posts.update().where(IS_QUEUED, owner == sa.bindparam("key"))
        await connection.execute(waiting.values(due=now.timestamp()), [{"key": k} for k in ids])


_RELEASE_IN = (
    posts.update()
    .where(
        IS_QUEUED,
        ~posts.c.dm,
        posts.c.conflict_id.in_(
            sa.select(conflicts.c.id).where(
                conflicts.c.channel.in_(sa.bindparam("channels", expanding=True))
            )
        ),
    )
    .values(due=sa.bindparam("now"), urgent=True)
)


async def release_in(connection: AsyncConnection, channels: Collection[int], now: datetime) -> bool:
    """Makes the posts that wait in these channels due, as a token has come. False if none wait."""
    asked = {"channels": list(channels), "now": now.timestamp()}
    return bool(channels and (await connection.execute(_RELEASE_IN, asked)).rowcount)


_OUTDATE_PICKER = (
    posts.update()
    .where(
        posts.c.conflict_id == sa.bindparam("key"),
        posts.c.dm,
        posts.c.target == sa.bindparam("user"),
        posts.c.kind == PostKind.PRIVATE.value,
        posts.c.number == sa.bindparam("prompt"),
        posts.c.closed | posts.c.message.is_distinct_from(sa.bindparam("in_use")),
    )
    .values(
        version=posts.c.version + 1,
        due=sa.bindparam("now"),
        since=sa.case((IS_QUEUED, posts.c.since), else_=sa.bindparam("now")),
        urgent=True,
    )
)


async def outdate_pickers(
    connection: AsyncConnection, in_use: Sequence[PickerCopy], now: datetime
) -> bool:
    """Queues the closing of a picker's copies that are not `in_use`. False if there are none."""
    rows = [
        {"key": each.conflict, "user": each.user, "prompt": each.prompt, "in_use": each.message}
        | {"now": now.timestamp()}
        for each in in_use
    ]
    # A driver that cannot count many rows' changes says -1.
    return bool(rows and (await connection.execute(_OUTDATE_PICKER, rows)).rowcount)
