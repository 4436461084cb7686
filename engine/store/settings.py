"""Small things kept for a server, a person or the bot itself."""

from datetime import timedelta
from typing import Any

import sqlalchemy as sa

from engine.store.database import Database
from engine.store.schema import memos, people, servers
from engine.table.preferences import PersonSettings, ServerSettings


class Settings:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def server(self, server: int | None) -> ServerSettings:
        row = None if server is None else await self._get(servers, server)
        if row is None:
            return ServerSettings()
        deadline = timedelta(seconds=row.deadline) if row.deadline else None
        return ServerSettings(row.ruleset, row.pace, deadline, row.gm_role)

    async def set_server(self, server: int, chosen: ServerSettings) -> None:
        await self._put(
            servers,
            server,
            ruleset=chosen.ruleset,
            pace=chosen.pace and str(chosen.pace),
            deadline=chosen.deadline and chosen.deadline.total_seconds(),
            gm_role=chosen.gm_role,
        )

    async def person(self, user: int) -> PersonSettings:
        row = await self._get(people, user)
        return PersonSettings() if row is None else PersonSettings(row.dms, row.invitations)

    async def set_person(self, user: int, chosen: PersonSettings) -> None:
        await self._put(people, user, dms=chosen.dms, invitations=chosen.invitations)

    async def memo(self, name: str) -> str | None:
        row = await self._get(memos, name)
        return None if row is None else str(row.value)

    async def set_memo(self, name: str, value: str) -> None:
        await self._put(memos, name, value=value)

    async def _get(self, table: sa.Table, key: object) -> sa.Row[*tuple[Any, ...]] | None:
        (column,) = table.primary_key
        async with self._database.read() as connection:
            return (await connection.execute(table.select().where(column == key))).first()

    async def _put(self, table: sa.Table, key: object, **values: object) -> None:
        (column,) = table.primary_key
        insert = self._database.upsert(table).values({column.name: key, **values})
        async with self._database.write() as connection:
            await connection.execute(
                insert.on_conflict_do_update(index_elements=[column], set_=values)
            )
