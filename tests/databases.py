"""Fixtures for real databases. PostgreSQL needs FEINT_TEST_POSTGRES, from `.ci/postgres`."""

import asyncio
import os
import re
import secrets
import shutil
import sqlite3
from contextlib import closing

import pytest
import sqlalchemy as sa

from engine.store.admin.migrate import migrate
from engine.store.database import Database

SERVER = os.environ.get("FEINT_TEST_POSTGRES")


def _name():
    return f"feint_{secrets.token_hex(6)}"


def _on_the_server(name):
    return sa.make_url(SERVER).set(database=name).render_as_string(hide_password=False)


@pytest.fixture(scope="session")
def templates(tmp_path_factory):
    """A migrated database of each kind. Copying one is quicker than migrating again."""
    file, name = tmp_path_factory.mktemp("template") / "feint.db", _name()

    async def make():
        await migrate(Database.at(file))
        if SERVER:
            await administer(f"CREATE DATABASE {name}")
            await migrate(Database(_on_the_server(name)))

    asyncio.run(make())
    yield {"sqlite": file, "postgres": name}
    if SERVER:
        asyncio.run(administer(f"DROP DATABASE {name} WITH (FORCE)"))


@pytest.fixture
async def new_address(tmp_path):
    """Gives the address of a database of the kind `sqlite` or `postgres`: empty, or a copy."""
    made = []

    async def make(kind, template=None):
        name = _name()
        if kind == "sqlite":
            if template:
                shutil.copy(template, tmp_path / f"{name}.db")
            return f"sqlite:///{tmp_path / name}.db"
        if not SERVER:
            pytest.skip("FEINT_TEST_POSTGRES names no server")
        await administer(f"CREATE DATABASE {name} TEMPLATE {template or 'DEFAULT'}")
        made.append(name)
        return _on_the_server(name)

    yield make
    for name in made:
        await administer(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture(params=["sqlite", "postgres"])
def backend(request):
    """Runs a test on both. To choose one, parametrize `backend`."""
    return request.param


@pytest.fixture
async def address(backend, new_address, templates, request):
    """Empty, unless the test has its `database` too."""
    migrated = "database" in request.fixturenames
    return await new_address(backend, templates[backend] if migrated else None)


@pytest.fixture
async def connect():
    """Opens an address as a process would, and closes it after the test."""
    opened = []

    def open_(address):
        opened.append(Database(address))
        return opened[-1]

    yield open_
    for database in opened:
        await database.close()


@pytest.fixture
async def database(address, connect):
    return connect(address)


async def administer(statement):
    async with Database(SERVER).unpooled() as connection:
        await connection.exec_driver_sql(statement)


async def sql(database, statement, **values):
    async with database.unpooled() as connection:
        result = await connection.execute(sa.text(statement), values)
        return result.all() if result.returns_rows else None


async def contents(database):
    """Every row of every table, whatever the revision."""
    async with database.unpooled() as connection:
        tables = sa.MetaData()
        await connection.run_sync(tables.reflect)
        return {
            name: [
                *map(tuple, await connection.execute(table.select().order_by(*table.primary_key)))
            ]
            for name, table in tables.tables.items()
        }


def dump_of(fixture):
    """A released database as SQL. Its file is left untouched."""
    with closing(sqlite3.connect(f"{fixture.as_uri()}?immutable=1", uri=True)) as database:
        return "\n".join(database.iterdump())


def load_dump(dump, file, ids):
    """Replaces all that is in a SQLite file, with other Discord ids in place of those in `ids`."""
    dump = re.sub(r"\d{18,}", lambda old: str(ids.get(int(old[0]), old[0])), dump)
    with closing(sqlite3.connect(":memory:")) as old, closing(sqlite3.connect(file)) as new:
        old.executescript(dump)
        old.backup(new)
