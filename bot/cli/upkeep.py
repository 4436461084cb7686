"""`feint backup`, `restore`, `doctor` and `health`."""

import asyncio
import signal
import sys
from pathlib import Path
from typing import Annotated

import typer

from engine.errors import BadInput, NotNow


def backup(file: Annotated[Path, typer.Argument(help="A new file to write.")]) -> None:
    """Save a copy of the database. It is safe while the bot runs."""
    from bot.hosting.config import load_config
    from engine.store.admin import backups
    from engine.store.database import Database

    database = Database(load_config().database_url.get_secret_value())

    async def back_up() -> int:
        work = asyncio.create_task(backups.back_up(database, file))
        # Cancelling removes the unfinished file, as Ctrl-C does. Windows has no such handlers.
        if sys.platform != "win32":
            for stop in signal.SIGTERM, signal.SIGHUP:
                if signal.getsignal(stop) is not signal.SIG_IGN:  # As it is under nohup.
                    asyncio.get_running_loop().add_signal_handler(stop, work.cancel)
        return await work

    try:
        count = asyncio.run(back_up())
    except asyncio.CancelledError:
        raise NotNow("The backup was stopped, and nothing was saved.") from None
    print(f"Saved {database} to {file}, with {count:,} conflict(s). Keep it private.")


def restore(file: Annotated[Path, typer.Argument(help="A file from feint backup.")]) -> None:
    """Fill an empty database, of either kind, from a backup."""
    from bot.hosting.config import load_config
    from engine.store.admin import backups
    from engine.store.database import Database

    database = Database(load_config().database_url.get_secret_value())
    count = asyncio.run(backups.restore(file, database))
    print(f"Restored {file} to {database}, with {count:,} conflict(s).")


def doctor(
    fix: Annotated[
        bool,
        typer.Option("--fix", help="Set the install types, scopes and permissions at Discord."),
    ] = False,
) -> None:
    """Check the settings, the token, the database and the queue. Only --fix changes anything."""
    from bot.hosting.config import load_config
    from bot.hosting.doctor import Verdict, examine

    findings = asyncio.run(examine(load_config(), fix=fix))
    for verdict, text in findings:
        print(f"{verdict:<5} {text}")
    if any(verdict is Verdict.FAIL for verdict, _ in findings):
        raise typer.Exit(1)


def health() -> None:
    """Exit with 0 if the running bot reaches Discord and its database, and otherwise with 1."""
    from bot.hosting.config import load_config
    from bot.hosting.health import trouble_in

    file = load_config().health_file
    if file is None:
        raise BadInput("Set FEINT_HEALTH_FILE to a path, both for the bot and for this command.")
    if trouble := trouble_in(file):
        raise NotNow(trouble)
    print("The bot is well.")
