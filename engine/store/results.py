"""Who won each conflict. A result is written as its conflict ends, and outlives it."""

from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from engine.games import GAMES
from engine.sides import SIDES
from engine.store import conflicts, retention, schema
from engine.store.conflicts import PendingWrite
from engine.store.database import Database
from engine.store.schema import memos, posts, result_players, results
from engine.store.steps import in_steps
from engine.table.conflict import Conflict
from engine.table.posts import PostKind
from engine.table.state import Mode, Stage, Table

_AT_ONCE = 10
_BACK_FILL_MEMO = memos.c.name == "results are owed after"
"""Finds the memo in which `back_fill` keeps the id of the last conflict that it looked at."""

_SENT_CARDS = (
    sa.select(*posts.c["conflict_id", "target", "message"])
    .where(posts.c.conflict_id.in_(sa.bindparam("ids", expanding=True)))
    .where(~posts.c.dm, posts.c.kind == PostKind.CARD.value, posts.c.message.is_not(None))
    .order_by(posts.c.number)
)


async def record(connection: AsyncConnection, changed: Sequence[Conflict[Any, Any]]) -> None:
    """Replaces the results of conflicts that have just ended, been reopened or been sealed.

    Sealing writes a result again, since by then its closing card has a message to link to.
    It also drops the posts that the conflict no longer needs.
    """
    if not changed:
        return
    ids = [conflict.table.id for conflict in changed]
    await connection.execute(results.delete().where(results.c.conflict_id.in_(ids)))
    if decided := [each for each in changed if each.table.ending and each.table.ending.has_result]:
        await _write(connection, decided)
    sealed = [conflict.table for conflict in changed if conflict.table.stage is Stage.SEALED]
    await retention.drop_spent_posts(connection, sealed)


async def back_fill(database: Database) -> None:
    """Records the conflicts that were sealed before results were kept, a few at a time."""
    await in_steps(lambda: _back_fill_some(database))


async def _back_fill_some(database: Database) -> bool:
    table = schema.conflicts
    async with database.write() as connection:
        after = await connection.scalar(
            sa.select(memos.c.value).where(_BACK_FILL_MEMO).with_for_update()
        )
        if after is None:
            return False
        some = sa.select(table.c.id).where(table.c.id > after).order_by(table.c.id).limit(_AT_ONCE)
        # Locked, or someone who is being erased by another process could be written down again.
        ids = list(await connection.scalars(some.with_for_update()))
        if not ids:
            await connection.execute(memos.delete().where(_BACK_FILL_MEMO))
            return False
        done = sa.select(results.c.conflict_id).where(results.c.conflict_id.in_(ids))
        found = await conflicts.load(connection, set(ids) - set(await connection.scalars(done)))
        states = (each.conflict for each in found.values() if isinstance(each, PendingWrite))
        await record(connection, [each for each in states if each.table.stage is Stage.SEALED])
        await connection.execute(memos.update().where(_BACK_FILL_MEMO).values(value=ids[-1]))
    return True


async def _write(connection: AsyncConnection, decided: Sequence[Conflict[Any, Any]]) -> None:
    """Writes these results together, since every move waits while this holds the write lock."""
    sent = await connection.execute(_SENT_CARDS, {"ids": [each.table.id for each in decided]})
    last_cards = {(conflict, channel): message for conflict, channel, message in sent}
    duels = [each for each in decided if each.table.mode is Mode.DUEL]
    histories = await conflicts.histories(connection, duels)
    rows = []
    for conflict in decided:
        table, history = conflict.table, histories.get(conflict.table.id)
        # A damaged history must not keep a conflict from being sealed.
        even = isinstance(history, list) and GAMES[conflict.game].was_even(conflict.board, history)
        last_card = None if table.place.in_dms else last_cards.get((table.id, table.place.channel))
        rows.append(_result_row(conflict) | {"message": last_card, "even": even})
    await connection.execute(results.insert(), rows)
    if players := [row for conflict in decided for row in _player_rows(conflict.table)]:
        await connection.execute(result_players.insert(), players)


def _result_row(conflict: Conflict[Any, Any]) -> dict[str, object]:
    table, place = conflict.table, conflict.table.place
    assert table.ending is not None
    return {
        "conflict_id": table.id,
        "game": conflict.game,
        "mode": table.mode.value,
        "server": place.server,
        "channel": place.channel,
        "in_dms": place.in_dms,
        "between_people": all(any(not seat.npc for seat in table.team(side)) for side in SIDES),
        "how": table.ending.how,
        "winner": table.ending.winner,
        "ended": table.clock.since.timestamp(),
    }


def _player_rows(table: Table) -> list[dict[str, object]]:
    people = ((table.people[who], table.side_of(who)) for who in table.players)
    return [
        {"conflict_id": table.id, "user_id": person.user, "name": person.name, "side": side}
        for person, side in people
        if person.user is not None
    ]
