"""Keeps a second bot off a SQLite database, where it would send every card again."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

from engine.errors import NotNow, Unreadable
from engine.store.database import Database


@contextmanager
def instance_lock(database: Database) -> Iterator[None]:
    """Locks an empty file beside it. SQLite's lock works everywhere, and ends with the process."""
    if database.file is None:
        yield
        return
    database.make_file()
    try:
        lock = sqlite3.connect(f"{database.file.resolve()}-lock", timeout=0)
    except sqlite3.Error:
        raise Unreadable(f"Cannot write in the folder of the database {database}.") from None
    with closing(lock):
        try:
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise Unreadable(f"Cannot lock the database {database}: {error}.") from None
            raise NotNow(
                f"Another Feint is running on {database}. Stop it first: several need PostgreSQL."
            ) from None
        yield
