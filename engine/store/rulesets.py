"""Each server's house rulesets. A conflict takes its own copy, so none depends on these."""

import sqlalchemy as sa

from engine import limits
from engine.errors import BadInput, NotNow
from engine.parsing.parse_text import quoted
from engine.scripted.ruleset import Ruleset
from engine.scripted.ruleset_file import (
    RESERVED,
    as_name,
    read_ruleset,
    ruleset_named,
    write_ruleset,
)
from engine.store.database import Database
from engine.store.schema import rulesets, servers


class Rulesets:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def listed(self, server: int | None) -> dict[str, str]:
        """What each of a server's house rulesets is about, by name."""
        query = sa.select(rulesets.c.name, rulesets.c.about).where(rulesets.c.server == server)
        async with self._database.read() as connection:
            return dict(sorted((row.name, row.about) for row in await connection.execute(query)))

    async def named(self, server: int | None, name: str) -> Ruleset:
        """One of this server's rulesets, or else a built-in one."""
        if as_name(name) in RESERVED:
            return ruleset_named(name)
        async with self._database.read() as connection:
            file = await connection.scalar(sa.select(rulesets.c.file).where(_one(server, name)))
        if file is None:
            return ruleset_named(name, [*await self.listed(server)])
        return read_ruleset(file.encode())

    async def save(self, server: int, ruleset: Ruleset) -> Ruleset | None:
        """Gives the ruleset of the same name that it replaced, if any."""
        if ruleset.name in RESERVED:
            raise BadInput(
                f"{quoted(ruleset.name)} is a built-in ruleset. Give yours another name, "
                "in its file or with the name option."
            )
        values = {"about": ruleset.about, "file": write_ruleset(ruleset).decode()}
        insert = self._database.upsert(rulesets).values(server=server, name=ruleset.name, **values)
        held = sa.select(rulesets.c.name, rulesets.c.file).where(rulesets.c.server == server)
        async with self._database.write() as connection:
            files = {row.name: row.file for row in await connection.execute(held)}
            if ruleset.name not in files and len(files) >= limits.HOUSE_RULESETS:
                raise NotNow(
                    f"This server has {limits.HOUSE_RULESETS} house rulesets, which is the limit. "
                    "Make room with /ruleset remove."
                )
            await connection.execute(
                insert.on_conflict_do_update(index_elements=["server", "name"], set_=values)
            )
        return read_ruleset(files[ruleset.name].encode()) if ruleset.name in files else None

    async def remove(self, server: int, name: str) -> Ruleset:
        """Gives what was removed. If it was the server's default, it is no longer."""
        ruleset = await self.named(server, name)
        if ruleset.name not in await self.listed(server):
            raise BadInput(f"{quoted(ruleset.name)} is built in, and cannot be removed.")
        as_default = sa.and_(servers.c.server == server, servers.c.ruleset == ruleset.name)
        async with self._database.write() as connection:
            await connection.execute(rulesets.delete().where(_one(server, name)))
            await connection.execute(servers.update().where(as_default).values(ruleset=None))
        return ruleset


def _one(server: int | None, name: str) -> sa.ColumnElement[bool]:
    return sa.and_(rulesets.c.server == server, rulesets.c.name == as_name(name))
