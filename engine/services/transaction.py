"""The one way that conflicts change: load them, decide, and save all that was decided together."""

from collections.abc import Awaitable, Callable, Collection, Iterable, Sequence
from dataclasses import replace
from typing import Any, TypeAlias

from engine.errors import NotAllowed, Unreadable
from engine.games import GAMES
from engine.store import Connection, conflicts, effects, results
from engine.store.conflicts import PendingWrite
from engine.store.database import Database
from engine.table import consent, preferences
from engine.table.conflict import Conflict
from engine.table.deciding import Decision, Opening, decide, open_conflict
from engine.table.effects import Load, StoreEffect
from engine.table.state import Stage, Table
from engine.table.turn import Actor, Command, Context

NO_SUCH_CONFLICT = "That conflict is not one that Feint can show you here."

SealHook: TypeAlias = Callable[["Transaction", Conflict[Any, Any]], Awaitable[None]]
"""Runs in the transaction that seals a conflict, once. It may play and open other conflicts."""


class Transaction:
    """Decisions made on one connection. Nothing is written until `save`."""

    def __init__(
        self,
        database: Database,
        connection: Connection,
        context: Context,
        on_sealed: Sequence[SealHook] = (),
    ) -> None:
        self._on_sealed = on_sealed
        self.database, self.connection = database, connection
        self.saved: list[PendingWrite] = []
        self.queued_more = False
        """Whether posts were queued that belong to no conflict, such as a cup's cards."""
        self._loaded: dict[Load[Any], object] = {}
        self.context = replace(context, loaded=self._loaded)
        self._found: dict[str, PendingWrite | Unreadable] = {}
        self._changed: dict[str, PendingWrite] = {}
        self._effects: list[StoreEffect] = []

    @property
    def opened(self) -> list[Table]:
        """The tables of the new conflicts that are waiting to be saved."""
        return [write.conflict.table for write in self._changed.values() if write.loaded is None]

    async def load(self, ids: Collection[str], more: Iterable[Load[Any]] = ()) -> None:
        """Reads conflicts, what their boards need, and anything `more` that commands need."""
        wanted = set(more)
        if missing := set(ids) - self._found.keys():
            found = await conflicts.load(self.connection, missing)
            self._found |= found
            for each in found.values():
                if isinstance(each, PendingWrite):
                    game, state = GAMES[each.conflict.game], each.conflict
                    wanted.update(game.loads(state.board), consent.loads(game, state.table))
                    wanted.update(preferences.rematch_loads(state.table))
        self._loaded |= await effects.read(self.connection, wanted - self._loaded.keys())

    def state(self, conflict: str) -> Conflict[Any, Any]:
        """A loaded conflict as it now stands. Refuses one that is missing or unreadable."""
        return self._pending_write(conflict).conflict

    def play(
        self, conflict: str, actor: Actor | None, command: Command, prompt: int | None = None
    ) -> Conflict[Any, Any]:
        """Applies a command to a loaded conflict. A refusal leaves the transaction as it was."""
        write = self._pending_write(conflict)
        state = write.conflict
        return self._add_decision(
            write, decide(GAMES[state.game], state, actor, command, self.context, prompt)
        )

    async def open(self, opening: Opening[Any, Any], host: Actor) -> Conflict[Any, Any]:
        await self.load((), opening.loads(host))
        decision = open_conflict(opening, host, self.context)
        return self._add_decision(PendingWrite(decision.conflict), decision)

    async def save(self) -> None:
        """Writes what was decided, and then whatever the hooks decide."""
        while writes := [*self._changed.values()]:
            await conflicts.save(self.database, self.connection, writes, self.context.now)
            await effects.write(self.connection, self._effects)
            for stale in self._found, self._changed, self._loaded, self._effects:
                stale.clear()
            self.saved += writes
            ended_or_reopened = [write.conflict for write in writes if _result_changed(write)]
            await results.record(self.connection, ended_or_reopened)
            sealed = [write.conflict for write in writes if _newly_sealed(write)]
            for conflict in sealed:
                for hook in self._on_sealed:
                    await hook(self, conflict)

    def _pending_write(self, conflict: str) -> PendingWrite:
        found = self._found.get(conflict, NotAllowed(NO_SUCH_CONFLICT))
        if isinstance(found, Exception):
            raise found
        return found

    def _add_decision(self, write: PendingWrite, decision: Decision) -> Conflict[Any, Any]:
        write.add(decision)
        self._found[write.conflict.table.id] = self._changed[write.conflict.table.id] = write
        self._effects += decision.effects
        for effect in decision.effects:
            self._loaded |= effect.changed_loads()
        if decision.sequel is not None:
            self._add_decision(PendingWrite(decision.sequel.conflict), decision.sequel)
        return decision.conflict


def _result_changed(write: PendingWrite) -> bool:
    """Whether a conflict has ended, has had its ending undone, or has been sealed."""
    before, after = write.loaded.table if write.loaded else None, write.conflict.table
    if before is None or not before.over:
        return after.over
    # One transaction can undo an ending and reach another, which only the prompt shows.
    moved = (before.stage, before.prompt) != (after.stage, after.prompt)
    return moved and before.stage is not Stage.SEALED


def _newly_sealed(write: PendingWrite) -> bool:
    was = write.loaded and write.loaded.table.stage
    return write.conflict.table.stage is Stage.SEALED and was is not Stage.SEALED
