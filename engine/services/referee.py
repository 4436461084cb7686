"""The one door to a conflict: load, decide and record in one transaction; hand back a view."""

import asyncio
import logging
import secrets
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from typing import Any, TypeAlias

from engine import limits
from engine.dice import new_seed
from engine.errors import NotAllowed, NotNow, NotSaved, Unreadable
from engine.games import GAMES, saved_in
from engine.services.batching import Batcher
from engine.store import conflict_queries, conflicts, survivors
from engine.store.conflicts import PendingWrite
from engine.store.database import Database, retrying
from engine.table.access import may_watch
from engine.table.conflict import Conflict, View
from engine.table.deadlines import Tick, due
from engine.table.deciding import Decision, Opening, decide, open_conflict
from engine.table.history import Entry
from engine.table.state import Stage
from engine.table.turn import Actor, Command, Computer, Context

log = logging.getLogger(__name__)

AnyView: TypeAlias = View[Any, Any]

_TICKS_AT_ONCE = 100
_AFTER_A_FAILED_TICK = timedelta(hours=1)
_NO_SUCH_CONFLICT = "That conflict is not one that Feint can show you here."
# No 0, 1, i, l or o: codes are read aloud and typed on phones.
_ALPHABET = "23456789abcdefghjkmnpqrstuvwxyz"


def new_code(length: int = 8) -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(length))


def fresh_start() -> tuple[str, str]:
    """An id and a seed for a new conflict."""
    return new_code(10), new_seed()


@dataclass(frozen=True)
class Committed:
    """What a commit leaves for the sender and the clock."""

    posts: bool
    due: datetime | None


@dataclass(frozen=True)
class _Move:
    conflict: str
    actor: Actor | None
    command: Command
    prompt: int | None


class Referee:
    def __init__(
        self,
        database: Database,
        *,
        now: Callable[[], datetime] = lambda: datetime.now(UTC),
        reveal_pause: timedelta = timedelta(seconds=3),
        computer: Computer | None = None,
        fresh: Callable[[], tuple[str, str]] = fresh_start,
    ) -> None:
        self.database, self.now = database, now
        self.listeners: list[Callable[[Committed], None]] = []
        self._context: Callable[[], Context] = lambda: Context(now(), fresh, reveal_pause, computer)
        self._computer = computer
        self._moves = Batcher(self._play_all)

    async def open(self, opening: Opening[Any, Any], host: Actor) -> AnyView:
        """Opens a conflict, and gives the host's view of it."""

        async def attempt() -> PendingWrite:
            decision = await self._opened(opening, host)
            write = PendingWrite.opening(decision)
            async with self.database.write() as connection:
                # Counted under the write lock, so that a burst cannot slip past together.
                _expect_room(await conflict_queries.usage(connection, *self._user_lately(host), ""))
                await conflicts.save(self.database, connection, [write], self.now())
                await survivors.save(connection, decision.written.values())
            return write

        write = await retrying(attempt)
        self._tell_listeners([write])
        return _view(write.conflict, host)

    async def rehearse(self, opening: Opening[Any, Any], host: Actor) -> AnyView:
        """Refuses whatever `open` would, and opens nothing."""
        decision = await self._opened(opening, host)
        await self._check_limits(host)
        return _view(decision.conflict, host)

    async def play(
        self, conflict: str, actor: Actor | None, command: Command, prompt: int | None = None
    ) -> AnyView:
        """Applies a command. When this returns, it is on disk."""
        if actor is not None and command.takes_a_seat:
            await self._check_limits(actor, conflict)
        return await self._moves.submit(_Move(conflict, actor, command, prompt))

    async def check(
        self, conflict: str, actor: Actor, command: Command, prompt: int | None = None
    ) -> AnyView:
        """Refuses a command if `play` would, and otherwise gives the view as it still is."""
        state = await self._load(conflict)
        context = await self._context_with(saved_in([state], [command]))
        decide(GAMES[state.game], state, actor, command, context, prompt)
        return _view(state, actor)

    async def view(self, conflict: str, actor: Actor) -> AnyView:
        return _view(await self._watch(conflict, actor), actor)

    async def history(self, conflict: str, actor: Actor) -> tuple[AnyView, tuple[Entry, ...]]:
        """The public view, and all that led to it."""
        state = await self._watch(conflict, actor)
        async with self.database.read() as connection:
            return _view(state, None), await conflicts.history(connection, state)

    async def near(self, actor: Actor, stages: Collection[Stage]) -> list[AnyView]:
        """The actor's conflicts, and those in their channel, newest first."""
        async with self.database.read() as connection:
            ids = await conflict_queries.near(connection, actor.user, actor.channel, stages)
            found = await conflicts.load(connection, ids)
        states = [d.conflict for each in ids if isinstance(d := found.get(each), PendingWrite)]
        return [_view(state, actor) for state in states if may_watch(state.table, actor)]

    async def invitation(self, code: str) -> AnyView:
        """The public view of the duel that a code admits to."""
        async with self.database.read() as connection:
            conflict = await conflict_queries.by_code(connection, code)
        if conflict is None:
            raise NotNow("No duel has that code. It may have been used, or have expired.")
        return _view(await self._load(conflict), None)

    async def run_clock(self) -> datetime | None:
        """Does what is due, and says when to call again."""
        async with self.database.read() as connection:
            soonest = await conflict_queries.due(connection, _TICKS_AT_ONCE)
        now = self.now()
        ripe = [conflict for conflict, at in soonest if at <= now]
        if not ripe:
            return soonest[0][1] if soonest else None
        ticks = (self.play(each, None, Tick()) for each in ripe)
        results = await asyncio.gather(*ticks, return_exceptions=True)
        for conflict, result in zip(ripe, results, strict=True):
            if isinstance(result, NotSaved):
                raise result
            if isinstance(result, Exception):
                cause = None if isinstance(result, Unreadable) else result
                log.error("Conflict %s could not move on", conflict, exc_info=cause)
                async with self.database.write() as connection:
                    await conflict_queries.postpone(
                        connection, conflict, now + _AFTER_A_FAILED_TICK
                    )
        return now

    async def close(self) -> None:
        await self._moves.drain()
        await self.database.close()

    async def _opened(self, opening: Opening[Any, Any], host: Actor) -> Decision:
        return open_conflict(opening, host, await self._context_with(saved_in([], opening.setup)))

    async def _context_with(self, saved: Collection[str]) -> Context:
        if not saved:
            return self._context()
        async with self.database.read() as connection:
            return replace(self._context(), saved=await survivors.load(connection, saved))

    async def _check_limits(self, actor: Actor, conflict: str = "") -> None:
        async with self.database.read() as connection:
            _expect_room(
                await conflict_queries.usage(connection, *self._user_lately(actor), conflict)
            )

    def _user_lately(self, actor: Actor) -> tuple[int, int | None, datetime]:
        return actor.user, actor.server, self.now() - timedelta(minutes=1)

    async def _load(self, conflict: str) -> Conflict[Any, Any]:
        async with self.database.read() as connection:
            return _found(await conflicts.load(connection, [conflict]), conflict).conflict

    async def _watch(self, conflict: str, actor: Actor) -> Conflict[Any, Any]:
        state = await self._load(conflict)
        if not may_watch(state.table, actor):
            raise NotAllowed(_NO_SUCH_CONFLICT)
        return state

    async def _play_all(self, moves: Sequence[_Move]) -> list[AnyView | Exception]:
        return await retrying(lambda: self._try_all(moves))

    async def _try_all(self, moves: Sequence[_Move]) -> list[AnyView | Exception]:
        results: list[AnyView | Exception] = []
        changed: dict[str, PendingWrite] = {}
        written: set[str] = set()
        async with self.database.write() as connection:
            found = await conflicts.load(connection, {move.conflict for move in moves})
            states = (write.conflict for write in found.values() if isinstance(write, PendingWrite))
            saved = await survivors.load(connection, saved_in(states, (m.command for m in moves)))
            context = replace(self._context(), saved=saved)
            for move in moves:
                try:
                    write = _found(found, move.conflict)
                    state = write.conflict
                    decision = decide(
                        GAMES[state.game], state, move.actor, move.command, context, move.prompt
                    )
                    results.append(_view(decision.conflict, move.actor))
                except Exception as error:  # Deciding is pure, so the others are unharmed.
                    results.append(error)
                    continue
                write.add(decision)
                changed[move.conflict] = write
                # Later moves of the batch, in any conflict, see the characters as this left them.
                saved |= decision.written
                written.update(decision.written)
                if decision.sequel is not None:
                    changed[decision.sequel.conflict.table.id] = PendingWrite.opening(
                        decision.sequel
                    )
            await conflicts.save(self.database, connection, [*changed.values()], context.now)
            await survivors.save(connection, [saved[each] for each in written])
        self._tell_listeners(changed.values())
        return results

    def _tell_listeners(self, writes: Collection[PendingWrite]) -> None:
        times = (at for write in writes if (at := due(write.conflict.table)))
        committed = Committed(any(write.posts for write in writes), min(times, default=None))
        for listener in self.listeners:
            listener(committed)
        if self._computer:
            for write in writes:
                self._computer.think(_view(write.conflict, None))


def _expect_room(usage: conflict_queries.Usage) -> None:
    if usage.open_for_person >= limits.OPEN_FOR_A_PERSON:
        raise NotNow(
            f"You are in {limits.OPEN_FOR_A_PERSON} open conflicts, which is the limit. "
            "Finish or cancel one first: /conflict list shows them."
        )
    if usage.opened_lately >= limits.OPENED_IN_A_MINUTE:
        raise NotNow(
            f"You have opened {limits.OPENED_IN_A_MINUTE} conflicts in a minute, which is the "
            "limit. Wait a moment."
        )
    if usage.open_in_server >= limits.OPEN_IN_A_SERVER:
        raise NotNow(
            f"This server has {limits.OPEN_IN_A_SERVER} open conflicts, which is the limit."
        )


def _found(found: dict[str, PendingWrite | Unreadable], conflict: str) -> PendingWrite:
    write = found.get(conflict)
    if write is None:
        raise NotAllowed(_NO_SUCH_CONFLICT)
    if isinstance(write, Unreadable):
        raise write
    return write


def _view(conflict: Conflict[Any, Any], actor: Actor | None) -> AnyView:
    viewer = None if actor is None else conflict.table.who(actor.user)
    return GAMES[conflict.game].view(conflict, viewer)
