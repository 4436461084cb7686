import asyncio
import shutil
from datetime import UTC, datetime, timedelta

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from engine.errors import BadInput, Unreadable
from engine.store.admin import revisions
from engine.store.admin.migrate import drop_old_copies, migrate
from engine.store.database import Database
from engine.store.schema import metadata
from tests.databases import contents, sql
from tests.engine.store.playing import duel, referee_of

# SQLite does this by making the table anew and dropping the old one.
REBUILD = """
    with op.batch_alter_table("conflicts") as table:
        table.alter_column("code", type_=sa.String(20))
"""


@pytest.fixture
def release(tmp_path, monkeypatch):
    """Makes this a later Feint, with one more migration."""

    def add(body):
        scripts = shutil.copytree(revisions.SCRIPTS, tmp_path / "migrations")
        (scripts / "versions" / "next.py").write_text(
            "import sqlalchemy as sa\nfrom alembic import op\n"
            f"revision, down_revision = 'next', '{revisions.known()[-1]}'\ndef upgrade():{body}"
        )
        monkeypatch.setattr(revisions, "SCRIPTS", str(scripts))

    return add


def copies(folder):
    return list(folder.glob("*.before-upgrade-*"))


async def test_the_migrations_make_exactly_the_schema(database):
    def differences(connection):
        context = MigrationContext.configure(connection, opts={"compare_server_default": True})
        return compare_metadata(context, metadata)

    async with database.unpooled() as connection:
        assert await connection.run_sync(differences) == []


async def test_starting_again_changes_nothing_and_takes_no_copy(database, tmp_path):
    await duel(referee_of(database))
    before = await contents(database)
    await migrate(database, tmp_path)
    assert await contents(database) == before
    assert copies(tmp_path) == []


async def test_an_upgrade_keeps_every_row_and_first_takes_a_copy(database, release, tmp_path):
    await duel(referee_of(database))
    before = await contents(database)
    release(REBUILD)
    await migrate(database, tmp_path)
    assert await contents(database) == before | {"alembic_version": [("next",)]}
    (copy,) = copies(tmp_path)
    assert await contents(Database.at(copy)) == before


async def test_an_upgrade_that_fails_changes_nothing(database, release, tmp_path):
    await duel(referee_of(database))
    before = await contents(database)
    release(REBUILD + "    op.drop_table('memos')\n    op.drop_table('no_such_table')")
    for _ in range(2):
        with pytest.raises(Unreadable, match="no_such_table"):
            await migrate(database, tmp_path)
    assert await contents(database) == before
    assert len(copies(tmp_path)) == 1


@pytest.mark.parametrize("backend", ["postgres"])
async def test_there_is_no_upgrade_without_a_copy(database, release, tmp_path):
    before = await contents(database)
    release(REBUILD)
    (tmp_path / "a-file").touch()
    with pytest.raises(BadInput, match="Cannot write"):
        await migrate(database, tmp_path / "a-file" / "copies")
    assert await contents(database) == before


@pytest.mark.parametrize("backend", ["postgres"])
async def test_of_processes_that_start_together_one_migrates(address, connect, release, tmp_path):
    release("\n    op.execute(\"INSERT INTO memos VALUES ('ran', 'once')\")")
    await asyncio.gather(*(migrate(connect(address), tmp_path) for _ in range(3)))
    assert await sql(connect(address), "SELECT value FROM memos") == [("once",)]


async def test_a_database_from_a_newer_feint_is_refused_untouched(database, tmp_path):
    await sql(database, "UPDATE alembic_version SET version_num = '9999'")
    before = await contents(database)
    with pytest.raises(Unreadable, match=r"newer Feint \(revision 9999\)"):
        await migrate(database, tmp_path)
    assert await contents(database) == before


@pytest.mark.parametrize("backend", ["postgres"])
async def test_an_old_postgres_is_refused(address, connect, monkeypatch):
    monkeypatch.setattr("engine.store.backends.postgres.OLDEST_VERSION", 999)
    with pytest.raises(Unreadable, match="PostgreSQL 999 or later"):
        await migrate(connect(address))


async def test_a_file_that_is_no_database_is_refused_untouched(tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("The party meets in a tavern.\n" * 50)
    with pytest.raises(Unreadable, match="not a database"):
        await migrate(Database.at(notes))
    assert notes.read_text() == "The party meets in a tavern.\n" * 50


async def test_the_copy_is_deleted_after_thirty_days(database, release, tmp_path):
    release(REBUILD)
    await migrate(database, tmp_path)
    drop_old_copies(database, tmp_path, datetime.now(UTC) + timedelta(days=29))
    assert len(copies(tmp_path)) == 1
    drop_old_copies(database, tmp_path, datetime.now(UTC) + timedelta(days=31))
    assert copies(tmp_path) == []
    assert await sql(database, "SELECT * FROM alembic_version") == [("next",)]
