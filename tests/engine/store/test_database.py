import asyncio
import logging
import stat
import threading

import pytest
import sqlalchemy as sa

from engine.errors import BadInput, NotNow, NotSaved
from engine.fair_queue import MOST_JOBS_FOR_ONE
from engine.store.database import ConcurrentWrite, Database, database_url
from engine.store.schema import memos
from tests.databases import sql


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("sqlite:////data/feint.db", "sqlite+aiosqlite:////data/feint.db"),
        ("postgres://u:p@db/feint", "postgresql+asyncpg://u:p@db/feint"),
        ("postgresql+psycopg://u:p%40@db:1/f", "postgresql+asyncpg://u:p%40@db:1/f"),
        ("postgresql://u@db/f?sslmode=require", "postgresql+asyncpg://u@db/f?sslmode=require"),
        ("postgresql://u@db/f?ssl=require", "postgresql+asyncpg://u@db/f?sslmode=require"),
    ],
)
def test_addresses_are_taken_as_hosts_write_them(text, expected):
    assert database_url(text).render_as_string(hide_password=False) == expected


@pytest.mark.parametrize(
    "text",
    [
        "feint.db",
        "sqlite://",
        "sqlite://feint.db",
        "sqlite://data/feint.db",
        "sqlite:///:memory:",
        "mysql://u:hunter2@db/feint",
        "postgresql://u:hunter2@db:port/feint",
        "postgresql://u:a@hunter2@db/feint",
        "postgresql://u:a@hunter2/b@db/feint",
        "postgresql://u@db/feint?password=hunter2",
        "postgresql://u:hunter2@db/feint?sslmode=yes",
        "postgresql://u:hunter2@db/feint?sslrootcert=missing.pem",
        "postgresql://u:hunter2@db/feint?sslmode=disable&channel_binding=require",
        "postgresql://u:hunter2@db/feint?pgbouncer=true",
    ],
)
def test_a_bad_address_is_refused_without_being_quoted(text):
    with pytest.raises(BadInput) as refusal:
        database_url(text)
    assert "hunter2" not in str(refusal.value)


def test_a_database_is_named_without_its_password():
    assert str(Database("postgres://u:hunter2@db/feint")) == "postgresql://u:***@db/feint"


async def test_a_transaction_is_saved_whole_or_not_at_all(database):
    with pytest.raises(ConcurrentWrite):
        async with database.write() as connection:
            await connection.execute(memos.insert().values(name="first", value=""))
            await connection.execute(memos.insert().values(name="first", value=""))
    assert await sql(database, "SELECT * FROM memos") == []


async def test_readers_see_only_what_is_committed(database):
    async with database.write() as connection:
        await connection.execute(memos.insert().values(name="first", value=""))
        async with database.read() as reading:
            assert (await reading.execute(memos.select())).all() == []
    async with database.read() as reading:
        assert len((await reading.execute(memos.select())).all()) == 1


async def test_long_reads_take_turns_and_leave_plays_connections_free(database):
    served, busy, go_on = [], asyncio.Semaphore(0), asyncio.Event()

    async def read_at_length(asker):
        async with database.long_read(asker) as connection:
            await connection.execute(memos.select())
            served.append(asker)
            busy.release()
            await go_on.wait()

    askers = [1] * 600 + [2, 3, 4, 5]
    jobs = asyncio.gather(*map(read_at_length, askers), return_exceptions=True)
    await busy.acquire()
    await busy.acquire()
    async with database.read() as connection:
        assert (await connection.execute(memos.select())).all() == []
    go_on.set()
    refused = [each for each in await jobs if isinstance(each, NotNow)]
    assert len(refused) == 600 - MOST_JOBS_FOR_ONE
    assert served[-2:] == [1, 1] and len(served) == MOST_JOBS_FOR_ONE + 4


async def test_many_writers_at_once_all_succeed(database):
    async def write(number):
        async with database.write() as connection:
            await connection.execute(memos.select())
            await connection.execute(memos.insert().values(name=str(number), value=""))

    await asyncio.gather(*map(write, range(32)))
    assert await sql(database, "SELECT count(*) FROM memos") == [(32,)]


@pytest.mark.parametrize("backend", ["sqlite"])
async def test_sqlite_is_durable_and_private(database):
    async with database.write() as connection:
        wanted = {"journal_mode": "wal", "synchronous": 2, "fullfsync": 1, "foreign_keys": 1}
        for pragma, value in wanted.items():
            assert await connection.scalar(sa.text(f"PRAGMA {pragma}")) == value
    files = list(database.file.parent.glob(f"{database.file.name}*"))
    assert [stat.S_IMODE(file.stat().st_mode) for file in files] == [0o600] * 3


@pytest.mark.parametrize("backend", ["postgres"])
async def test_writes_go_on_after_postgres_drops_the_connections(database):
    async with database.write() as connection:
        await connection.execute(memos.insert().values(name="before", value=""))
    await sql(
        database,
        "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity "
        "WHERE datname = current_database() AND pid <> pg_backend_pid()",
    )
    async with database.write() as connection:
        await connection.execute(memos.insert().values(name="after", value=""))
    assert await sql(database, "SELECT count(*) FROM memos") == [(2,)]


@pytest.mark.parametrize("backend", ["postgres"])
async def test_a_connection_lost_in_the_commit_is_not_called_unsaved(database):
    await sql(
        database,
        "CREATE FUNCTION hang_up() RETURNS trigger LANGUAGE plpgsql "
        "AS 'BEGIN PERFORM pg_terminate_backend(pg_backend_pid()), pg_sleep(60); END'",
    )
    await sql(
        database,
        "CREATE CONSTRAINT TRIGGER at_commit AFTER INSERT ON memos INITIALLY DEFERRED "
        "FOR EACH ROW EXECUTE FUNCTION hang_up()",
    )
    with pytest.raises(NotSaved, match="may not have been saved"):
        async with database.write() as connection:
            await connection.execute(memos.insert().values(name="", value=""))


@pytest.mark.parametrize(
    ("backend", "statement"),
    [
        ("sqlite", "SELECT CAST(:secret || x'ff' AS TEXT)"),
        ("postgres", "SELECT CAST(:secret AS integer)"),
        ("postgres", "SELECT CAST(CAST(:secret AS text) AS integer)"),
    ],
)
async def test_a_failure_is_logged_without_the_value_that_the_driver_quotes(
    database, statement, caplog
):
    with caplog.at_level(logging.ERROR), pytest.raises(NotSaved):
        async with database.write() as connection:
            await connection.scalar(sa.text(statement), {"secret": "hunter2"})
    assert "The database failed" in caplog.text
    assert "hunter2" not in caplog.text


@pytest.mark.parametrize("backend", ["sqlite"])
async def test_a_statement_runs_off_the_event_loop_and_its_thread_cannot_outlive_us(database):
    threads = []
    async with database.write() as connection:
        driver = (await connection.get_raw_connection()).driver_connection
        await driver.create_function("note", 0, lambda: threads.append(threading.current_thread()))
        await connection.exec_driver_sql("SELECT note() UNION ALL SELECT note()")
    assert [thread.daemon for thread in threads] == [True, True]
