"""Whose each row is, read from the schema, so that a new table cannot be forgotten.

A row with a `user_id` is that person's, and one with a `server` is that server's. A nullable
`…_user_id` only mentions someone. A row that cascades from another belongs with it.
"""

from typing import Any

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from engine.store.schema import metadata, servers

PERSON = "user_id"
SERVER = "server"
ROWS_AT_ONCE = 10
"""Rows deleted in one transaction, for which other people's moves must wait."""


def owned(table: sa.Table, column: str, owner: int) -> sa.ColumnElement[bool] | None:
    """The condition for a table's rows that are erased with an owner.

    None if it has no such rows.
    """
    ways = [table.c[column] == owner] if column in table.c else []
    for link in table.foreign_key_constraints:
        parent = link.referred_table
        if link.ondelete == "CASCADE" and parent is not table:
            theirs = owned(parent, column, owner)
            if theirs is not None:
                keys = sa.select(*(each.column for each in link.elements)).where(theirs)
                ways.append(sa.tuple_(*link.columns).in_(keys))
    return sa.or_(*ways) if ways else None


def _mentions(table: sa.Table) -> list[sa.Column[Any]]:
    return [column for column in table.c if column.name.endswith(f"_{PERSON}")]


async def rows_of(connection: AsyncConnection, user: int) -> dict[str, list[dict[str, Any]]]:
    """A person's rows, by table.

    A row that only mentions the person gives just its key. Secret columns are left out.
    """
    found: dict[str, list[dict[str, Any]]] = {}
    for table in metadata.sorted_tables:
        for query in _queries_for(table, user):
            for row in (await connection.execute(query)).mappings():
                found.setdefault(table.name, []).append(dict(row))
    return found


async def tables_with(connection: AsyncConnection, user: int) -> set[str]:
    """The names of the tables in which `rows_of` would find something."""
    found = [
        sa.select(sa.literal(table.name)).where(query.exists())
        for table in metadata.sorted_tables
        for query in _queries_for(table, user)
    ]
    return set(await connection.scalars(sa.union(*found)))


def _queries_for(table: sa.Table, user: int) -> list[sa.Select[Any]]:
    queries = [sa.select(*table.primary_key, c).where(c == user) for c in _mentions(table)]
    if (theirs := owned(table, PERSON, user)) is not None:
        shown = (column for column in table.c if not column.info.get("secret"))
        queries.append(sa.select(*shown).where(theirs))
    return queries


async def delete_some(connection: AsyncConnection, column: str, owner: int) -> bool:
    """One small step in erasing a `PERSON` or a `SERVER`. False once nothing is left."""
    children_first = [table for table in reversed(metadata.sorted_tables) if table is not servers]
    # A server's own row says that it is to be erased, so that goes last.
    for table in *children_first, servers:
        if column in table.c:
            some = sa.select(*table.primary_key).where(table.c[column] == owner).limit(ROWS_AT_ONCE)
            delete = table.delete().where(sa.tuple_(*table.primary_key).in_(some))
            if (await connection.execute(delete)).rowcount:
                return True
    for table in metadata.sorted_tables:
        for mention in _mentions(table) if column == PERSON else ():
            await connection.execute(table.update().where(mention == owner).values({mention: None}))
    return False


async def servers_named(connection: AsyncConnection) -> set[int]:
    """The ids of all the servers that any row belongs to."""
    columns = [table.c[SERVER] for table in metadata.sorted_tables if SERVER in table.c]
    each = (sa.select(column).where(column.is_not(None)).distinct() for column in columns)
    return set(await connection.scalars(sa.union(*each)))
