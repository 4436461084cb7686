"""Reads the files that are named on the command line."""

from pathlib import Path

from engine.errors import BadInput


def read_file(path: Path, limit: int) -> bytes:
    """A file's bytes, refused past `limit` without reading the rest."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    if len(data) > limit:
        raise BadInput(f"{path} is larger than the limit of {limit // 1024:,} KB.")
    return data
