"""Runs SQLite's quick work on the event loop, and only its waits on a thread.

aiosqlite hands every call to a thread, four for each statement, and each hand-over costs more
than the indexed statement itself. In WAL mode only two things wait: taking the write lock, and
the commit. Long work belongs on `Database.alone`, which keeps its thread.
"""

from collections.abc import Callable
from typing import Any

BEGIN = "BEGIN IMMEDIATE"
"""A plain BEGIN takes the write lock late, and then fails at once instead of waiting for it."""


def run_inline(connection: Any, _: object) -> None:
    """A `connect` listener."""
    driver = connection.driver_connection
    on_its_thread, thread_is_idle = driver._execute, True

    async def execute(call: Callable[..., Any], *arguments: Any, **named: Any) -> Any:
        nonlocal thread_is_idle
        if thread_is_idle and call.__name__ != "commit" and arguments[:1] != (BEGIN,):
            return call(*arguments, **named)
        # A cancelled wait goes on in the thread, so whatever follows must queue behind it.
        thread_is_idle = False
        result = await on_its_thread(call, *arguments, **named)
        thread_is_idle = True
        return result

    driver._execute = execute
