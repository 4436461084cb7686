"""The rows of each server's house rulesets. A ruleset is stored as the text of its file."""

import sqlalchemy as sa

from engine.store import Connection
from engine.store.database import Database
from engine.store.schema import rulesets, servers


async def listed(connection: Connection, server: int | None) -> dict[str, str]:
    """What each of a server's house rulesets is about, by name."""
    query = sa.select(rulesets.c.name, rulesets.c.about).where(rulesets.c.server == server)
    return dict(sorted((row.name, row.about) for row in await connection.execute(query)))


async def file_of(connection: Connection, server: int | None, name: str) -> str | None:
    query = sa.select(rulesets.c.file).filter_by(server=server, name=name)
    file: str | None = await connection.scalar(query)
    return file


async def put(
    database: Database, connection: Connection, server: int, name: str, about: str, file: str
) -> None:
    values = {"about": about, "file": file}
    insert = database.upsert(rulesets).values(server=server, name=name, **values)
    await connection.execute(
        insert.on_conflict_do_update(index_elements=["server", "name"], set_=values)
    )


async def delete(connection: Connection, server: int, name: str) -> None:
    """Deletes a ruleset, and unsets it as the server's default."""
    await connection.execute(rulesets.delete().filter_by(server=server, name=name))
    as_default = servers.update().filter_by(server=server, ruleset=name)
    await connection.execute(as_default.values(ruleset=None))
