"""The servers that Feint has been removed from, and erasing them in time."""

from collections.abc import Callable, Collection
from datetime import datetime
from functools import partial

import sqlalchemy as sa

from engine import limits
from engine.store import owners
from engine.store.backends import scrubbing
from engine.store.database import Database
from engine.store.schema import servers
from engine.store.steps import in_steps


class Removals:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def left(self, ids: Collection[int], now: datetime) -> None:
        """Notes that Feint has been removed from these servers."""
        at = {"removed": now.timestamp()}
        upsert = self._database.upsert(servers).on_conflict_do_update(
            index_elements=["server"], set_=at
        )
        async with self._database.write() as connection:
            await connection.execute(upsert, [{"server": each, **at} for each in ids])

    async def came_back(self, ids: Collection[int]) -> None:
        """Notes that Feint is in these servers again, so that they are not erased."""
        async with self._database.write() as connection:
            theirs = servers.update().where(servers.c.server.in_(ids))
            await connection.execute(theirs.values(removed=None))

    async def review(
        self, mine: Callable[[int], bool], present: Collection[int], now: datetime
    ) -> int:
        """Notes missed removals and returns, erases the servers that are due, and counts them.

        Only servers that `mine` accepts are judged. Feint is in those that are `present`.
        """
        query = sa.select(servers.c.server, servers.c.removed).where(servers.c.removed.is_not(None))
        async with self._database.read() as connection:
            known = set(filter(mine, await owners.servers_named(connection)))
            removed = {row.server: row.removed for row in await connection.execute(query)}
        if back := known.intersection(present, removed):
            await self.came_back(back)
        if unnoticed := known.difference(present, removed):
            await self.left(unnoticed, now)
        long_ago = (now - limits.KEPT_AFTER_REMOVAL).timestamp()
        due = [id for id in known.difference(present, unnoticed) if removed[id] <= long_ago]
        for server in due:
            await in_steps(partial(self._erase_some, server, long_ago))
        return len(due)

    async def _erase_some(self, server: int, long_ago: float) -> bool:
        # Asked at each step, because Feint may be added again in the middle.
        still_due = servers.select().where(
            servers.c.server == server, servers.c.removed <= long_ago
        )
        async with self._database.write() as connection:
            if (await connection.execute(still_due)).first() is None:
                return False
            await scrubbing.owe(self._database, connection)
            return await owners.delete_some(connection, owners.SERVER, server)
