"""What became of each post that was sent, or that Discord would not take."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from engine.store import tokens
from engine.store.database import Database
from engine.store.post_queue import IS_QUEUED, Queued
from engine.store.schema import people, posts
from engine.store.tokens import TokenUse
from engine.table.turn import Command


@dataclass(frozen=True)
class Receipt:
    """What became of a queued post. With no `retry_at` it is done, sent or not."""

    queued: Queued
    message: int | None
    dm_channel: int | None = None
    retry_at: datetime | None = None
    report: Command | None = None
    """A command that tells the conflict what happened, such as `ReportTrouble`."""
    closed: bool = False
    again: bool = False
    """The post stays in the queue, to be drawn once more."""
    tokens: TokenUse = field(default_factory=TokenUse)


_DONE = (
    posts.update()
    .where(posts.c.id == sa.bindparam("key"), posts.c.target == sa.bindparam("sent_to"))
    .values(
        attempts=0,
        # A change that came in while it was being sent keeps it in the queue.
        due=sa.case((posts.c.version == sa.bindparam("shown"), None), else_=posts.c.due),
    )
)


async def record(
    database: Database, connection: AsyncConnection, receipts: Sequence[Receipt]
) -> None:
    """Saves what became of each post: it leaves the queue, or is put off until its retry."""
    await _remember_dm_channels(database, connection, receipts)
    done = [
        {
            "key": receipt.queued.id,
            "sent_to": receipt.queued.post.to.id,
            "shown": 0 if receipt.again else receipt.queued.version,
            "message": receipt.message,
            "since": receipt.queued.read_at.timestamp(),
            "closed": receipt.closed,
            "carrier": receipt.tokens.carried or receipt.queued.carrier,
        }
        for receipt in receipts
        if receipt.retry_at is None
    ]
    await tokens.record(connection, [receipt.tokens for receipt in receipts])
    if done:
        await connection.execute(_DONE, done)
    for receipt in receipts:
        if receipt.retry_at is not None:
            await _postpone(connection, receipt, receipt.retry_at)


async def _remember_dm_channels(
    database: Database, connection: AsyncConnection, receipts: Sequence[Receipt]
) -> None:
    channels = {
        receipt.queued.post.to.id: receipt.dm_channel
        for receipt in receipts
        if receipt.dm_channel != receipt.queued.dm_channel
    }
    if channels:
        # Someone who was erased while their DM was on its way must not be written down again.
        sent = posts.c.id.in_([receipt.queued.id for receipt in receipts])
        kept_posts = set(await connection.scalars(sa.select(posts.c.target).where(sent)))
        channels = {user: channel for user, channel in channels.items() if user in kept_posts}
    if channels:
        insert = database.upsert(people)
        kept = {"dm_channel": insert.excluded.dm_channel}
        await connection.execute(
            insert.on_conflict_do_update(index_elements=["user_id"], set_=kept),
            [{"user_id": user, "dm_channel": channel} for user, channel in channels.items()],
        )


async def _postpone(connection: AsyncConnection, receipt: Receipt, until: datetime) -> None:
    """Delays a post, and whatever is behind it in its lane, to keep the order."""
    queued = receipt.queued
    owner = posts.c.cup_id if queued.of_a_cup else posts.c.conflict_id
    lane = posts.update().where(
        IS_QUEUED, owner == queued.owner, posts.c.target == queued.post.to.id
    )
    await connection.execute(lane.values(due=until.timestamp()))
    again = lane.where(posts.c.id == queued.id)
    await connection.execute(again.values(attempts=queued.attempts + 1, message=receipt.message))
