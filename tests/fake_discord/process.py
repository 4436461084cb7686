"""`feint run` as a process of its own, to start, stop and kill."""

import asyncio
import itertools
import multiprocessing
import os
import pickle
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import sqlalchemy as sa

from engine.store.database import Database
from tests.fake_discord import launcher
from tests.fake_discord.world import PATIENCE_SECONDS, until

TOKEN = "a-token-for-the-fake"

# Importing takes seconds, so each process is forked from one that has only imported.
_IMPORTED = ("tests.fake_discord.preload", "bot.cli", "bot.hosting.serving", "aiosqlite")
multiprocessing.set_forkserver_preload([*_IMPORTED, *{"pytest"}.intersection(sys.modules)])

_logs = itertools.count()


def _fork(arguments):
    process = multiprocessing.get_context("forkserver").Process(
        target=launcher.launch, args=arguments
    )
    process.start()
    return process


class _Interpreter(subprocess.Popen):
    """Holds nothing but the program, for measuring its memory and its start."""

    def __init__(self, arguments):
        command = sys.executable, "-P", launcher.__file__
        root = {"PYTHONPATH": str(Path(__file__).parents[2])}
        super().__init__(command, stdin=subprocess.PIPE, env=os.environ | root)
        with self.stdin:
            pickle.dump(arguments, self.stdin)

    exitcode = property(subprocess.Popen.poll)


class BotProcess:
    """`settings` are environment variables. `patches` replace constants, by their dotted names.

    With `cold`, it starts in a new interpreter. `shards` are those that `start` waits for.
    """

    def __init__(
        self, discord, folder, *, shards=None, patches=None, cold=False, program=None, **settings
    ):
        self.discord, self.folder, self.file = discord, folder, folder / "feint.db"
        self.shards = range(discord.gateway.shards) if shards is None else shards
        self.program = program or "bot.cli:main"
        # However slow the machine, an interaction's first answer is then its real one.
        self.patches = (
            {"bot.kit.responder.DEFER_AFTER_SECONDS": 600} if patches is None else patches
        )
        self.settings = {
            "DISCORD_TOKEN": TOKEN,
            "FEINT_DATABASE_URL": f"sqlite:///{self.file}",
            "FEINT_REVEAL_PAUSE": "0",
        } | settings
        self._launch = _Interpreter if cold else _fork
        self._log = folder / f"bot-{next(_logs)}.log"
        self._process, self._ahead = None, 0

    async def __aenter__(self):
        await self.start()
        return self

    async def __aexit__(self, kind, *_):
        await self.kill()
        if kind is not None:
            print(self.log)

    @property
    def pid(self):
        return self._process.pid

    @property
    def alive(self):
        return self._process is not None and self._process.exitcode is None

    @property
    def log(self):
        return self._log.read_text() if self._log.exists() else ""

    def spawn(self, *arguments, ahead=0):
        """Starts it, with its clock `ahead` by some seconds, and does not wait."""
        assert not self.alive
        self._ahead = ahead
        where = self.discord.port, self.folder, self._log, self.settings
        what = self.program, arguments or ("run",), ahead, self.patches
        self._process = self._launch((*where, *what))

    async def start(self, *, ahead=0, was_up=False):
        """Starts it, and waits until its shards are connected.

        The time skipped by `ahead` is an outage, unless it `was_up` all the while.
        """
        if was_up:
            await self.execute("UPDATE heartbeats SET at = :at", at=time.time() + ahead)
        identified = self.discord.gateway.identified
        before = len(identified)
        self.spawn(ahead=ahead)
        await until(lambda: set(self.shards) <= set(identified[before:]) or not self.alive)
        assert self.alive, self.log
        if ahead or was_up:  # What fell due meanwhile waits until Feint counts itself as up.
            await self.until_none("SELECT 1 FROM heartbeats WHERE trusted_until < :now")

    async def exited(self):
        """Waits for it to end, and gives its exit code."""
        process = self._process  # Another may be started meanwhile.
        await until(lambda: process.exitcode is not None)
        return process.exitcode

    async def kill(self):
        if self.alive:
            self._process.kill()
            await self.exited()

    async def stop(self):
        """Sends SIGTERM, and gives the exit code."""
        self._process.terminate()
        return await self.exited()

    async def query(self, sql, **values):
        address = self.settings["FEINT_DATABASE_URL"]
        if address == f"sqlite:///{self.file}":  # This is polled, and an engine is slow to make.
            with closing(sqlite3.connect(self.file)) as plain:
                return plain.execute(sql, values).fetchall()
        database = Database(address)
        try:
            async with database.read() as connection:
                return (await connection.execute(sa.text(sql), values)).all()
        finally:
            await database.close()

    async def execute(self, sql, **values):
        database = Database(self.settings["FEINT_DATABASE_URL"])
        try:
            async with database.write() as connection:
                await connection.execute(sa.text(sql), values)
        finally:
            await database.close()

    async def drained(self):
        """Waits until nothing is left to send or reveal, but what is held or put off for long."""
        await self.until_none(
            "SELECT 1 FROM posts WHERE due - 600 < :now "
            "UNION ALL SELECT 1 FROM conflicts WHERE due <= :now LIMIT 1"
        )

    async def stored(self, sql, **values):
        """Waits until a query finds a row."""
        await self.until_none(f"SELECT 1 WHERE NOT EXISTS ({sql})", **values)

    async def until_none(self, sql, **values):
        """Waits until a query finds no row. It may use `:now`, by the bot's clock."""
        async with asyncio.timeout(PATIENCE_SECONDS):
            while await self.query(sql, now=time.time() + self._ahead, **values):  # noqa: ASYNC110
                await asyncio.sleep(0.01)
