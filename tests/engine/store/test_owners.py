"""Guards the convention in `engine.store.owners`, on which erasing and showing both rest."""

import pytest
import sqlalchemy as sa

from engine.store import owners
from engine.store.schema import metadata
from tests.databases import sql

NOBODYS = {"heartbeats", "memos", "outages"}
"""Tables that hold nothing about any person or server."""

NOT_OWNERS = {
    "conflicts.channel",
    "cups.channel",
    "people.dm_channel",
    "posts.carrier",
    "posts.id",
    "posts.message",
    "posts.target",  # A person, for a DM: `personal_data.drop_dms` erases those.
    "results.channel",
    "results.message",
    "servers.gm_role",
    "servers.referee_role",
    *(f"tokens.{name}" for name in ("id", "channel", "original", "picker")),  # Soon dropped.
}
"""Columns that are wide enough for a Discord id, and that erasing is known to deal with."""


@pytest.mark.parametrize("table", metadata.sorted_tables, ids=str)
def test_every_table_is_erased_with_a_person_or_a_server(table):
    ways = [owners.owned(table, column, 1) for column in (owners.PERSON, owners.SERVER)]
    assert any(way is not None for way in ways) != (table.name in NOBODYS)
    for column in table.c:
        if column.name.endswith("_user_id"):
            assert column.nullable
        elif isinstance(column.type, sa.BigInteger) and not column.foreign_keys:
            assert column.name in (owners.PERSON, owners.SERVER) or str(column) in NOT_OWNERS


async def test_a_new_table_is_shown_and_erased_with_no_code_of_its_own(database, monkeypatch):
    new = sa.MetaData()
    key = sa.Column("id", sa.Integer, primary_key=True)
    sa.Table("pets", new, key, *(sa.Column(n, sa.BigInteger) for n in ("user_id", "server")))
    parent = sa.ForeignKey("pets.id", ondelete="CASCADE")
    sa.Table(
        "tricks",
        new,
        sa.Column("pet", sa.Integer, parent, primary_key=True),
        sa.Column("name", sa.Text),
        sa.Column("teacher_user_id", sa.BigInteger),
    )
    monkeypatch.setattr(owners, "metadata", new)
    async with database.write() as connection:
        await connection.run_sync(new.create_all)
    await sql(database, "INSERT INTO pets VALUES (1, 7, 100), (2, 8, 100), (3, 8, 200)")
    await sql(database, "INSERT INTO tricks VALUES (1, 'sit', 8), (2, 'beg', 8), (3, 'roll', 7)")

    async with database.write() as connection:
        assert await owners.rows_of(connection, 7) == {
            "pets": [{"id": 1, "user_id": 7, "server": 100}],
            "tricks": [
                {"pet": 3, "teacher_user_id": 7},
                {"pet": 1, "name": "sit", "teacher_user_id": 8},
            ],
        }
        assert await owners.servers_named(connection) == {100, 200}
        for owner in (owners.PERSON, 7), (owners.SERVER, 100):
            while await owners.delete_some(connection, *owner):
                pass
    assert await sql(database, "SELECT * FROM pets") == [(3, 8, 200)]
    assert await sql(database, "SELECT * FROM tricks") == [(3, "roll", None)]
