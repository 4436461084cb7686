"""Shows a person everything that is kept about them, and erases it."""

import asyncio
import dataclasses
import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from engine.games import GAMES, saved_in
from engine.services.referee import Committed, Referee, fresh_start
from engine.store import conflicts, owners, personal_data, survivors
from engine.store.backends import scrubbing
from engine.store.conflicts import PendingWrite
from engine.store.database import retrying
from engine.table.conflict import Conflict
from engine.table.deciding import Decision, decide
from engine.table.erasing import Forget, needed
from engine.table.state import Stage
from engine.table.turn import Context

log = logging.getLogger(__name__)

_AT_ONCE = 25
"""Conflicts in one transaction, so that a long history does not hold up other people's moves."""


@dataclass(frozen=True)
class Attendance:
    """A person's part in one conflict. Nothing that is hidden from them is here."""

    conflict: str
    server: int | None = None
    channel: int | None = None
    stage: str = "unreadable"
    name: str = ""
    last_seen: str | None = None
    wrote: tuple[str, ...] = field(default=(), repr=False)
    ends_without_them: bool = False


@dataclass(frozen=True)
class Held:
    parts: tuple[Attendance, ...]
    rows: dict[str, list[dict[str, Any]]] = field(repr=False)
    """By table."""


class Privacy:
    def __init__(self, referee: Referee) -> None:
        self._referee, self._database = referee, referee.database

    async def held(self, user: int) -> Held:
        parts: list[Attendance] = []
        async with self._database.read() as connection:
            ids = await personal_data.attended(connection, user)
            said = await personal_data.words(connection, user)
            for start in range(0, len(ids), _AT_ONCE):
                found = await conflicts.load(connection, ids[start : start + _AT_ONCE])
                parts += [
                    _part(each.conflict, user, said.get(key, []))
                    if isinstance(each, PendingWrite)
                    else Attendance(key, wrote=tuple(said.get(key, [])))
                    for key, each in sorted(found.items())
                    # A tap on Erase may have come in between.
                    if not isinstance(each, PendingWrite)
                    or each.conflict.table.who(user) is not None
                ]
                await asyncio.sleep(0)  # SQLite answers without a wait, and clicks need their turn.
            return Held(tuple(parts), await owners.rows_of(connection, user))

    async def erase(self, user: int) -> None:
        """If it is cut short, what is left can still be found, and asking again finishes it."""
        while await retrying(lambda: self._erase_some(user)):
            for listener in self._referee.listeners:
                listener(Committed(posts=True, due=self._referee.now()))
        await scrubbing.scrub(self._database, only_if_quick=True)

    async def _erase_some(self, user: int) -> bool:
        async with self._database.write() as connection:
            ids = (await personal_data.attended(connection, user))[:_AT_ONCE]
            if not ids:
                await owners.delete_person(connection, user)
                await scrubbing.owe(self._database, connection)
                return False
            found = await conflicts.load(connection, ids)
            writes = [each for each in found.values() if isinstance(each, PendingWrite)]
            saved = await survivors.load(connection, saved_in(write.conflict for write in writes))
            context = Context(self._referee.now(), fresh_start, saved=saved)
            written: dict[str, Any] = {}
            for write in writes:
                written |= _forget(write, user, context).written
                saved |= written
            await personal_data.unsay(connection, user, ids)
            await conflicts.save(self._database, connection, writes, context.now)
            await survivors.save(connection, [*written.values()])
            await personal_data.drop_dms(connection, user, ids)
            if unreadable := [
                key for key, each in found.items() if not isinstance(each, PendingWrite)
            ]:
                log.warning("Erasing someone deletes conflicts that cannot be read: %s", unreadable)
                await personal_data.drop_conflicts(connection, unreadable)
        return True


def _forget(write: PendingWrite, user: int, context: Context) -> Decision:
    before = write.conflict
    decision = decide(GAMES[before.game], before, None, Forget(user), context)
    write.add(decision)
    if before.table.stage is Stage.SEALED:
        # Redrawing would reopen every old thread that they played in.
        write.posts.clear()
    return decision


def _part(conflict: Conflict[Any, Any], user: int, said: Sequence[str]) -> Attendance:
    table, who = conflict.table, conflict.table.who(user)
    assert who is not None, "attendance repeats the table's people"
    kept = set(_texts(GAMES[conflict.game].forget(table, conflict.board, who)))
    wrote = (
        *(goal.text for goal in table.goals if goal.by == who),
        *(text for seat in table.seats if who in seat.authors for text in (seat.name, seat.means)),
        *(text for text in _texts(conflict.board) if text not in kept),
        *said,
        *(secret.words for secret in conflict.secrets if secret.by == who),
        table.proposal.summary if table.proposal and table.proposal.by == who else "",
    )
    person = table.people[who]
    return Attendance(
        table.id,
        table.place.server,
        table.place.channel,
        table.stage.value,
        person.name,
        person.seen.isoformat() if person.seen else None,
        tuple(text for text in wrote if text),
        not table.over and needed(table, who),
    )


def _texts(value: object) -> Iterator[str]:
    """Every string in a board. A person's own are those that the game would forget."""
    if type(value) is str:
        yield value
    elif isinstance(value, dict):
        yield from _texts([*value.items()])
    elif isinstance(value, tuple | list | frozenset):
        for each in value:
            yield from _texts(each)
    elif dataclasses.is_dataclass(value):
        yield from _texts([getattr(value, each.name) for each in dataclasses.fields(value)])
