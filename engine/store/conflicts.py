"""Loading and saving conflicts: the state, its history and its posts, together."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from engine.errors import Unreadable
from engine.store import codec, post_queue, state_cache
from engine.store.database import ConcurrentWrite, Database
from engine.store.schema import attendance, conflicts, entries
from engine.table.conflict import Conflict
from engine.table.deadlines import due
from engine.table.deciding import Decision
from engine.table.history import Entry
from engine.table.posts import Post
from engine.table.state import Stage, Table

_INDEXED = ("stage", "server", "channel", "code", "due")
_LOAD = sa.select(*conflicts.c["id", "version", "game", "format", "state", *_INDEXED]).where(
    conflicts.c.id.in_(sa.bindparam("ids", expanding=True))
)
_HISTORIES = (
    entries.select()
    .where(entries.c.conflict_id.in_(sa.bindparam("ids", expanding=True)))
    .order_by(entries.c.conflict_id, entries.c.number)
)
_ON_CARDS = entries.select().where(
    entries.c.conflict_id.in_(sa.bindparam("ids", expanding=True)),
    entries.c.card.in_(sa.bindparam("cards", expanding=True)),
)
_UPDATE = conflicts.update().where(
    conflicts.c.id == sa.bindparam("key"), conflicts.c.version == sa.bindparam("loaded")
)


@dataclass
class PendingWrite:
    """A conflict as it was loaded, and what has been decided about it since."""

    conflict: Conflict[Any, Any]
    version: int = 0
    loaded: Conflict[Any, Any] | None = None
    """The conflict as it was loaded. None for a new conflict."""
    indexed: tuple[object, ...] = field(default=(), repr=False)
    """What the row's indexed columns held when the conflict was loaded."""
    entries: list[Entry] = field(default_factory=list)
    posts: list[Post] = field(default_factory=list)

    def add(self, decision: Decision) -> None:
        self.conflict = decision.conflict
        self.entries += decision.entries
        self.posts += decision.posts


async def load(
    connection: AsyncConnection, ids: Collection[str]
) -> dict[str, PendingWrite | Unreadable]:
    """The conflicts with these ids that exist. An unreadable one is given as its error."""
    found: dict[str, PendingWrite | Unreadable] = {}
    rows = (await connection.execute(_LOAD, {"ids": list(ids)})).all() if ids else ()
    for key, version, game, format, state, *indexed in rows:
        try:
            conflict = state_cache.decode(key, game, format, state)
            found[key] = PendingWrite(conflict, version, conflict, tuple(indexed))
        except Unreadable as error:
            found[key] = error
    return found


async def save(
    database: Database, connection: AsyncConnection, writes: Sequence[PendingWrite], now: datetime
) -> None:
    """Writes states, entries and posts.

    Raises `ConcurrentWrite` if a conflict changed meanwhile.
    """
    # In the order of their ids, so that two processes cannot deadlock.
    writes = sorted(writes, key=lambda write: write.conflict.table.id)
    if new := [write for write in writes if write.loaded is None]:
        rows = [_row(d) | {"id": d.conflict.table.id, "opened": now.timestamp()} for d in new]
        await connection.execute(conflicts.insert(), rows)
    if old := [write for write in writes if write.loaded is not None]:
        rows = [_row(d) | {"key": d.conflict.table.id, "loaded": d.version} for d in old]
        if all(
            tuple(map(row.get, _INDEXED)) == d.indexed for d, row in zip(old, rows, strict=True)
        ):
            # SQLite rewrites an index even for a value that stays, and most moves are picks.
            rows = [{name: row[name] for name in row if name not in _INDEXED} for row in rows]
        counts_many = connection.dialect.supports_sane_multi_rowcount
        for group in [rows] if counts_many else [[row] for row in rows]:
            if (await connection.execute(_UPDATE, group)).rowcount != len(group):
                raise ConcurrentWrite
    if told := [_entry_row(write, entry) for write in writes for entry in write.entries]:
        await connection.execute(entries.insert(), told)
    await _save_attendance(connection, writes)
    for write in old:
        assert write.loaded is not None
        was, table = write.loaded.table, write.conflict.table
        if was.place != table.place or (was.trouble and not table.trouble):
            await post_queue.redirect(connection, table.id, was.place, table.place, now)
    queued = [(write.conflict.table, write.posts) for write in writes]
    await post_queue.queue(database, connection, queued, now)


def _row(write: PendingWrite) -> dict[str, object]:
    conflict, table = write.conflict, write.conflict.table
    at = due(table)
    return {
        "version": write.version + 1,
        "game": conflict.game,
        "format": codec.FORMAT,
        "stage": table.stage.value,
        "server": table.place.server,
        "channel": table.place.channel,
        "code": conflict.code,
        "due": at and at.timestamp(),
        "state": state_cache.encode(conflict),
    }


def _entry_row(write: PendingWrite, entry: Entry) -> dict[str, object]:
    event, dice = codec.encode_event(write.conflict.game, entry.event, entry.dice)
    return {
        "conflict_id": write.conflict.table.id,
        "number": entry.number,
        "card": entry.card,
        "at": entry.at.timestamp(),
        "author": entry.by,
        "words": entry.words,
        "event": event,
        "dice": dice,
    }


def _attendance_rows(table: Table) -> list[dict[str, object]]:
    active = table.taking_part
    each = {"conflict_id": table.id, "sealed": table.stage is Stage.SEALED}
    return [
        each | {"who": who, "user_id": person.user, "active": who in active}
        for who, person in enumerate(table.people)
        if person.user is not None
    ]


async def _save_attendance(connection: AsyncConnection, writes: Sequence[PendingWrite]) -> None:
    rows: list[dict[str, object]] = []
    stale: list[str] = []
    for write in writes:
        if write.loaded and write.loaded.table is write.conflict.table:
            continue
        present = _attendance_rows(write.conflict.table)
        if write.loaded is None or _attendance_rows(write.loaded.table) != present:
            rows += present
            if write.loaded:
                stale.append(write.conflict.table.id)
    if stale:
        await connection.execute(attendance.delete().where(attendance.c.conflict_id.in_(stale)))
    if rows:
        await connection.execute(attendance.insert(), rows)


def _entry(game: str, row: Sequence[Any]) -> Entry:
    _, number, card, at, author, words, event, dice = row
    event, dice = codec.decode_event(game, event, dice)
    return Entry(number, card, datetime.fromtimestamp(at, UTC), event, author, words, dice)


async def histories(
    connection: AsyncConnection, states: Collection[Conflict[Any, Any]]
) -> dict[str, list[Entry] | Unreadable]:
    """The entries that led to each of these states, by id, and none that were added since."""
    by_id = {state.table.id: state for state in states}
    found: dict[str, list[Entry] | Unreadable] = {key: [] for key in by_id}
    for row in await connection.execute(_HISTORIES, {"ids": list(by_id)}) if by_id else ():
        key, number = row[:2]
        if isinstance(told := found[key], list) and number <= by_id[key].table.entries:
            try:
                told.append(_entry(by_id[key].game, row))
            except Unreadable as error:
                found[key] = error
    return found


async def history(connection: AsyncConnection, conflict: Conflict[Any, Any]) -> tuple[Entry, ...]:
    """The entries that led to this state of a conflict. Refuses if one is unreadable."""
    found = (await histories(connection, [conflict]))[conflict.table.id]
    if isinstance(found, Unreadable):
        raise found
    return tuple(found)


async def entries_on_cards(
    connection: AsyncConnection, cards: Collection[tuple[str, int]], games: dict[str, str]
) -> dict[tuple[str, int], list[Entry] | Unreadable]:
    """The entries on each of these cards, which are named by conflict and number."""
    found: dict[tuple[str, int], list[Entry] | Unreadable] = {card: [] for card in cards}
    if not cards:
        return found
    wanted = {"ids": list({key for key, _ in cards}), "cards": list({n for _, n in cards})}
    for row in sorted(map(tuple, await connection.execute(_ON_CARDS, wanted))):
        card = row[0], row[2]
        if isinstance(told := found.get(card), list):
            try:
                told.append(_entry(games[card[0]], row))
            except Unreadable as error:
                found[card] = error
    return found
