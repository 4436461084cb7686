"""Shows a person everything that is kept about them, and erases it."""

import dataclasses
import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from engine.errors import Unreadable
from engine.games import GAMES
from engine.services.referee import Referee
from engine.services.transaction import Transaction
from engine.store import conflicts, cups, owners, personal_data, post_queue
from engine.store.backends import scrubbing
from engine.store.conflicts import PendingWrite
from engine.store.steps import in_steps
from engine.table.conflict import Conflict
from engine.table.erasing import Forget, is_indispensable
from engine.table.state import Table

log = logging.getLogger(__name__)

_CONFLICTS_AT_ONCE = 5
"""How many conflicts one transaction takes, so that erasure does not hold up others' moves."""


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
    avatar: str = ""


@dataclass(frozen=True)
class PersonalData:
    """Everything that Feint keeps about a person."""

    attendances: tuple[Attendance, ...]
    rows: dict[str, list[dict[str, Any]]] = field(repr=False)
    """The person's rows, by table."""


@dataclass(frozen=True)
class Summary:
    """What a person must know before erasing their data. It is quick to work out."""

    anything: bool
    """Whether Feint keeps anything about the person."""
    conflicts: int
    ending_without_them: int
    """How many conflicts in play their erasure would cancel."""
    in_a_cup: bool


class Privacy:
    def __init__(self, referee: Referee) -> None:
        self._referee, self._database = referee, referee.database

    async def summary(self, user: int) -> Summary:
        async with self._database.read() as connection:
            tables = await owners.tables_with(connection, user)
            count = await personal_data.count_attended(connection, user)
            found = await conflicts.load(connection, await personal_data.unsealed(connection, user))
        live = [each.conflict.table for each in found.values() if isinstance(each, PendingWrite)]
        ending = sum(_ends_without(table, user) for table in live)
        return Summary(bool(tables), count, ending, "cup_entrants" in tables)

    async def held(self, user: int) -> PersonalData:
        """Reads all of a person's data, a little at a time, taking turns with other heavy reads."""
        async with self._database.long_read(user) as connection:
            ids = sorted(await personal_data.attended(connection, user))
            rows = await owners.rows_of(connection, user)
        attendances: list[Attendance] = []
        for start in range(0, len(ids), _CONFLICTS_AT_ONCE):
            attendances += await self._attendances(user, ids[start : start + _CONFLICTS_AT_ONCE])
        return PersonalData(tuple(attendances), rows)

    async def erase(self, user: int) -> None:
        """Erases a person everywhere. If that is cut short, asking again finishes it."""
        await in_steps(lambda: self._referee.transact(partial(self._erase_some, user)))
        await scrubbing.scrub(self._database, only_if_quick=True)

    async def _attendances(self, user: int, ids: Sequence[str]) -> list[Attendance]:
        async with self._database.long_read(user) as connection:
            said = await personal_data.words(connection, user, ids)
            found = await conflicts.load(connection, ids)
        return [
            _attendance(each.conflict, user, said.get(key, []))
            if isinstance(each, PendingWrite)
            else Attendance(key, wrote=tuple(said.get(key, [])))
            for key, each in sorted(found.items())
            # A tap on Erase may have come in between.
            if not isinstance(each, PendingWrite) or each.conflict.table.who(user) is not None
        ]

    async def _erase_some(self, user: int, transaction: Transaction) -> bool:
        """Does one short step of an erasure. False once nothing is left."""
        connection = transaction.connection
        await scrubbing.owe(self._database, connection)
        # First, or the card that tells of their forfeit would name them.
        for cup in await cups.drop_entrant(connection, user):
            now, transaction.queued_more = transaction.context.now, True
            await post_queue.queue_cup(
                self._database, connection, cup.id, cup.channel, [cup.card], now
            )
        ids = await personal_data.attended(connection, user, _CONFLICTS_AT_ONCE)
        if not ids:
            return await owners.delete_some(connection, owners.PERSON, user)
        await transaction.load(ids)
        await personal_data.erase_words(connection, user, ids)
        for conflict in ids:
            try:
                transaction.play(conflict, None, Forget(user))
            except Unreadable:
                log.warning("Erasing someone deletes conflict %s, which cannot be read", conflict)
                await personal_data.drop_conflicts(connection, [conflict])
        await transaction.save()
        await personal_data.drop_dms(connection, user, ids)
        return True


def _ends_without(table: Table, user: int) -> bool:
    who = table.who(user)
    return who is not None and not table.over and is_indispensable(table, who)


def _attendance(conflict: Conflict[Any, Any], user: int, said: Sequence[str]) -> Attendance:
    table, who = conflict.table, conflict.table.who(user)
    assert who is not None, "attendance repeats the table's people"
    game = GAMES[conflict.game]
    # A former GM is among a hidden foe's authors, but may not see what has been added since.
    board = game.view(conflict, who).board
    kept = set(_texts(game.forget(table, board, who)))
    wrote = (
        *(goal.text for goal in table.goals if goal.by == who),
        *(text for seat in table.seats if who in seat.authors for text in (seat.name, seat.means)),
        *_texts([seat.formerly for seat in table.seats if who in seat.authors]),
        *(asked.arguments for asked in table.arrivals if asked.by == who),
        *(text for text in _texts(board) if text not in kept),
        *said,
        *(w.text for w in (table.aftermath.offer, table.aftermath.outcome) if w.by == who),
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
        person.avatar,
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
