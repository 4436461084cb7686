"""Applies every command to a conflict: loads, decides and saves it in one transaction."""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple, TypeAlias, TypeVar

from engine.dice import new_seed
from engine.errors import NotAllowed, NotNow, NotSaved, Refusal, Unreadable
from engine.games import GAMES
from engine.services.batching import Batcher
from engine.services.opening_limits import expect_no_repeat, expect_room
from engine.services.transaction import NO_SUCH_CONFLICT, SealHook, Transaction
from engine.store import Connection, conflict_queries, conflicts, cups
from engine.store.conflicts import PendingWrite
from engine.store.database import Database, retrying
from engine.table import access
from engine.table.conflict import Conflict, View
from engine.table.deadlines import Tick, due
from engine.table.deciding import Opening, expect_allowed, is_possible
from engine.table.effects import Load
from engine.table.history import Entry
from engine.table.state import Stage, Table
from engine.table.turn import Actor, Command, Computer, Context, Turn

log = logging.getLogger(__name__)

T = TypeVar("T")
AnyView: TypeAlias = View[Any, Any]

_TICKS_AT_ONCE = 100
_AFTER_A_FAILED_TICK = timedelta(hours=1)
# No 0, 1, i, l or o: codes are read aloud and typed on phones.
_ALPHABET = "23456789abcdefghjkmnpqrstuvwxyz"


def new_code(length: int = 8) -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(length))


def random_id_and_seed() -> tuple[str, str]:
    """An id and a seed for a new conflict."""
    return new_code(10), new_seed()


@dataclass(frozen=True)
class Committed:
    """What a commit leaves to do: whether it queued posts, and when a conflict is next due."""

    posts: bool
    due: datetime | None


class _Submission(NamedTuple):
    conflict: str
    actor: Actor | None
    command: Command
    prompt: int | None

    @property
    def loads(self) -> tuple[Load[Any], ...]:
        return *self.command.loads(self.actor), *access.loads(self.command, self.actor)


class Referee:
    """The service through which every command passes.

    Commands that arrive together share a commit.
    """

    def __init__(
        self,
        database: Database,
        *,
        now: Callable[[], datetime] = lambda: datetime.now(UTC),
        reveal_pause: timedelta = timedelta(seconds=3),
        computer: Computer | None = None,
        new_id_and_seed: Callable[[], tuple[str, str]] = random_id_and_seed,
    ) -> None:
        self.database, self.now = database, now
        self.listeners: list[Callable[[Committed], None]] = []
        self.on_sealed: list[SealHook] = []
        self._context: Callable[[], Context] = lambda: Context(
            now(), new_id_and_seed, reveal_pause, computer
        )
        self._computer = computer
        self._moves, self._openings = Batcher(self._play_all), Batcher(self._open_all)

    async def transact(self, work: Callable[[Transaction], Awaitable[T]]) -> T:
        """Runs `work` and saves what it decides, all or nothing. It may be run more than once."""

        async def attempt() -> T:
            async with self.database.write() as connection:
                transaction = Transaction(
                    self.database, connection, self._context(), self.on_sealed
                )
                result = await work(transaction)
                await transaction.save()
            self._after_commit(transaction.saved, transaction.queued_more)
            return result

        return await retrying(attempt)

    async def open(self, opening: Opening[Any, Any], host: Actor) -> AnyView:
        """Opens a conflict, and gives the host's view of it."""
        return await self._openings.submit((opening, host))

    async def rehearse_opening(self, opening: Opening[Any, Any], host: Actor) -> AnyView:
        """Refuses whatever `open` would, and opens nothing."""
        async with self._rehearsal() as transaction:
            return await _open(transaction, opening, host)

    async def play(
        self, conflict: str, actor: Actor | None, command: Command, prompt: int | None = None
    ) -> AnyView:
        """Applies a command, and gives the actor's view. When this returns, the move is on disk."""
        if actor is not None and command.takes_a_seat:
            async with self.database.read() as connection:
                await expect_room(connection, actor, self.now(), besides=conflict)
        return await self._moves.submit(_Submission(conflict, actor, command, prompt))

    async def play_after_reading(
        self,
        conflict: str,
        actor: Actor,
        kind: type[Command],
        build: Callable[[Connection, AnyView], Awaitable[Command]],
        prompt: int | None,
    ) -> AnyView:
        """Plays a command that `build` makes from stored data, read in the move's transaction."""

        async def work(transaction: Transaction) -> AnyView:
            await transaction.load([conflict], access.loads(kind, actor))
            state = transaction.state(conflict)
            expect_allowed(Turn(GAMES[state.game], state, actor, transaction.context), kind, prompt)
            if kind.takes_a_seat:
                await expect_room(transaction.connection, actor, self.now(), besides=conflict)
            command = await build(transaction.connection, _view(state, actor))
            await transaction.load((), command.loads(actor))
            return _view(transaction.play(conflict, actor, command, prompt), actor)

        return await self.transact(work)

    async def rehearse_sequel(self, conflict: str, actor: Actor, command: Command) -> AnyView:
        """The new conflict that a command would open. Changes nothing."""
        move = _Submission(conflict, actor, command, None)
        async with self._rehearsal() as transaction:
            await transaction.load([conflict], move.loads)
        sequel = transaction.play(*move).table.followed_by
        return _view(transaction.state(sequel or ""), actor)

    async def rehearse(self, conflict: str, actor: Actor, command: Command) -> AnyView:
        """The view that a command would lead to. Nothing is saved."""
        move = _Submission(conflict, actor, command, None)
        async with self._rehearsal() as transaction:
            await transaction.load([conflict], move.loads)
        return _view(transaction.play(*move), actor)

    async def play_as_seen(self, seen: AnyView, actor: Actor, command: Command) -> AnyView:
        """Applies a typed command to the conflict that the user has `seen`.

        One that moves play on, such as Undo, is refused if the conflict has moved on since.
        """
        prompt = seen.table.prompt if command.refused_if_stale else None
        return await self.play(seen.table.id, actor, command, prompt)

    async def allow(
        self, conflict: str, actor: Actor, kind: type[Command], prompt: int | None, *known: object
    ) -> AnyView:
        """Refuses unless the actor could give this kind of command now. Changes nothing."""
        async with self._rehearsal() as transaction:
            await transaction.load([conflict], access.loads(kind, actor))
        state = transaction.state(conflict)
        turn = Turn(GAMES[state.game], state, actor, transaction.context)
        expect_allowed(turn, kind, prompt, *known)
        return _view(state, actor)

    async def possible(
        self, conflict: str, actor: Actor, asked: Sequence[Command | type[Command]]
    ) -> list[bool]:
        """Whether the actor could now give each of these commands, or kinds of command."""
        async with self._rehearsal() as transaction:
            await transaction.load([conflict], (x for c in asked for x in access.loads(c, actor)))
        state = transaction.state(conflict)
        return [
            is_possible(GAMES[state.game], state, actor, each, transaction.context)
            for each in asked
        ]

    async def view(self, conflict: str, actor: Actor) -> AnyView:
        """A conflict as the actor may see it. Refuses someone who may not watch it."""
        return _view(await self._load_for_viewer(conflict, actor), actor)

    async def live_card(self, conflict: str, actor: Actor) -> tuple[AnyView, tuple[Entry, ...]]:
        """The actor's view, and the entries of the history that are told on the newest card."""
        state = await self._load_for_viewer(conflict, actor)
        card, view = (conflict, state.table.card), _view(state, actor)
        async with self.database.read() as connection:
            told = (await conflicts.entries_on_cards(connection, [card], {conflict: state.game}))[
                card
            ]
        if isinstance(told, Unreadable):
            return view, ()
        # The state was read first, and the history may have grown since.
        entries = (entry for entry in told if entry.number <= state.table.entries)
        return view, GAMES[state.game].history(state, entries, view.viewer)

    async def history(
        self, conflict: str, actor: Actor, *, private: bool = False
    ) -> tuple[AnyView, tuple[Entry, ...]]:
        """A conflict's public view and history or, if `private`, those that the actor may see."""
        async with self.database.long_read(actor.user) as connection:
            state = await self._load_for_viewer(conflict, actor)
            entries = await conflicts.history(connection, state)
        view = _view(state, actor if private else None)
        return view, GAMES[state.game].history(state, entries, view.viewer)

    async def conflicts_for(
        self, actor: Actor, stages: Collection[Stage], most: int | None = None
    ) -> list[AnyView]:
        """The actor's conflicts, and those in their channel, newest first."""
        async with self.database.read() as connection:
            ids = await conflict_queries.of_user_or_channel(
                connection, actor.user, actor.channel, stages
            )
            ids = ids[:most]
            found = await conflicts.load(connection, ids)
        states = [d.conflict for each in ids if isinstance(d := found.get(each), PendingWrite)]
        return [_view(state, actor) for state in states if access.may_watch(state.table, actor)]

    async def invitation(self, code: str) -> AnyView:
        """The public view of the duel that a code admits to."""
        async with self.database.read() as connection:
            conflict = await conflict_queries.by_code(connection, code)
        if conflict is None:
            raise NotNow("No duel has that code. It may have been used, or have expired.")
        return _view(await self._load(conflict), None)

    async def run_clock(
        self, tick: Callable[[str], Awaitable[object]] | None = None
    ) -> datetime | None:
        """Moves on each conflict whose time has come, and says when to call again."""
        now = self.now()
        async with self.database.read() as connection:
            soonest = await conflict_queries.due(connection, now, _TICKS_AT_ONCE)
        due_now = [conflict for conflict, at in soonest if at <= now]
        if not due_now:
            return soonest[0][1] if soonest else None
        ticks = (tick(each) if tick else self.play(each, None, Tick()) for each in due_now)
        results = await asyncio.gather(*ticks, return_exceptions=True)
        for conflict, result in zip(due_now, results, strict=True):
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

    def tell_listeners(self, committed: Committed) -> None:
        for listener in self.listeners:
            listener(committed)

    async def close(self) -> None:
        await self._openings.drain()
        await self._moves.drain()
        await self.database.close()

    @asynccontextmanager
    async def _rehearsal(self) -> AsyncIterator[Transaction]:
        """A transaction that is never saved."""
        async with self.database.read() as connection:
            yield Transaction(self.database, connection, self._context())

    async def _load(self, conflict: str) -> Conflict[Any, Any]:
        async with self._rehearsal() as transaction:
            await transaction.load([conflict])
        return transaction.state(conflict)

    async def _load_for_viewer(self, conflict: str, actor: Actor) -> Conflict[Any, Any]:
        state = await self._load(conflict)
        if not (access.may_watch(state.table, actor) or await self._organises(state.table, actor)):
            raise NotAllowed(NO_SUCH_CONFLICT)
        return state

    async def _organises(self, table: Table, actor: Actor) -> bool:
        """Whether the actor runs the competition that arranged this duel."""
        if table.fixture is None:
            return False
        async with self.database.read() as connection:
            theirs = (await cups.run_by(connection, [actor.user]))[actor.user]
        return table.fixture.competition in theirs

    async def _open_all(
        self, asked: Sequence[tuple[Opening[Any, Any], Actor]]
    ) -> list[AnyView | Refusal]:
        async def open_each(transaction: Transaction) -> list[AnyView | Refusal]:
            await transaction.load((), (x for opening, host in asked for x in opening.loads(host)))
            results: list[AnyView | Refusal] = []
            for opening, host in asked:
                try:
                    results.append(await _open(transaction, opening, host))
                except Refusal as refusal:
                    results.append(refusal)
            return results

        return await self.transact(open_each)

    async def _play_all(self, moves: Sequence[_Submission]) -> list[AnyView | Exception]:
        async def play(transaction: Transaction) -> list[AnyView | Exception]:
            needed = (load for move in moves for load in move.loads)
            await transaction.load({move.conflict for move in moves}, needed)
            results: list[AnyView | Exception] = []
            for move in moves:
                try:
                    results.append(_view(transaction.play(*move), move.actor))
                except Exception as error:  # Deciding is pure, so the others are unharmed.
                    results.append(error)
            return results

        return await self.transact(play)

    def _after_commit(self, writes: Collection[PendingWrite], queued_more: bool) -> None:
        times = (at for write in writes if (at := due(write.conflict.table)))
        posts = queued_more or any(write.posts for write in writes)
        self.tell_listeners(Committed(posts, min(times, default=None)))
        if self._computer:
            for write in writes:
                self._computer.think(GAMES[write.conflict.game].computer_view(write.conflict))


async def _open(transaction: Transaction, opening: Opening[Any, Any], host: Actor) -> AnyView:
    # Counted under the write lock, so that a burst cannot slip past together.
    now = transaction.context.now
    await expect_no_repeat(transaction, opening, host)
    await expect_room(transaction.connection, host, now, unsaved=transaction.opened)
    return _view(await transaction.open(opening, host), host)


def _view(conflict: Conflict[Any, Any], actor: Actor | None) -> AnyView:
    viewer = None if actor is None else conflict.table.who(actor.user)
    return GAMES[conflict.game].view(conflict, viewer)
