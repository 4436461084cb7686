"""The running bot keeps writing its state of health to a file, which `feint health` reads."""

import time
from pathlib import Path

BEAT_SECONDS = 10
STALE_SECONDS = 60

_WELL = "well"


def report(file: Path, trouble: str | None) -> None:
    """Writes what is wrong with the bot, or that it is well, in one atomic step."""
    temporary = file.with_name(f"{file.name}.new")
    temporary.write_text(trouble or _WELL, "utf-8")
    temporary.replace(file)


def trouble_in(file: Path) -> str | None:
    """What the health file says is wrong with the bot. None if the bot is well."""
    try:
        silent, said = time.time() - file.stat().st_mtime, file.read_text("utf-8", "replace")
    except OSError:
        return f"The bot is not running: it has not written {file}."
    if silent > STALE_SECONDS:
        return f"The bot has died or hung: it last wrote {file} {silent:.0f} seconds ago."
    return None if said == _WELL else said or f"{file} is empty."
