"""Zeroes the unused middle of SQLite's pages, where stray copies of erased rows can lie.

A page of a table or index has its header and pointers at the start, its rows at the end, and a
gap between them that SQLite never reads (https://www.sqlite.org/fileformat2.html#b_tree_pages).
Only gaps are written, so a crash in the middle harms nothing.

Run this in a process of its own: on POSIX, closing a file drops every lock that the process has
on it, SQLite's included.
"""

import os
import sqlite3
from collections.abc import Iterable
from contextlib import closing
from io import FileIO
from pathlib import Path

_HEADER_BYTES = {0x02: 12, 0x05: 12, 0x0A: 8, 0x0D: 8}
"""By a page's first byte. Any other page begins with a page's number, which is too low to match."""
_MOST_PAGES = 0x02 << 24
_LOCKS_AT = 1 << 30
"""SQLite keeps nothing in this page, and Windows refuses to read it."""


def pages_with_strays(path: Path) -> list[int] | None:
    """Where each page whose gap is not blank begins. None if pages cannot be told apart."""
    with FileIO(path) as file:
        size, end = _page_size(file), path.stat().st_size
        file.seek(52)
        has_pointer_maps = any(file.read(4))  # Only if the host has turned on auto_vacuum.
        if has_pointer_maps or end // size >= _MOST_PAGES:
            return None
        # The first page holds only the schema.
        return [at for at in range(size, end, size) if at != _LOCKS_AT and _strays(file, at, size)]


def wipe(path: Path, pages: Iterable[int]) -> bool:
    """Empties the log, and then blanks the gaps of these pages. False if the log is in use."""
    with (
        FileIO(path, "r+") as file,
        closing(sqlite3.connect(path, timeout=0.05, isolation_level=None)) as database,
    ):
        database.execute("PRAGMA fullfsync = ON")
        # This also makes every connection forget the pages that it has cached.
        busy, *_ = database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        try:
            database.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError:
            return False
        # With the write lock held and nothing in the log, nobody else can change the file.
        if busy or Path(f"{path}-wal").stat().st_size:
            return False
        size = _page_size(file)
        for at in pages:
            if gap := _strays(file, at, size):
                file.seek(at + gap.start)
                file.write(bytes(len(gap)))
        os.fsync(file)
        return True


def _page_size(file: FileIO) -> int:
    file.seek(16)
    size = int.from_bytes(file.read(2))
    return 65536 if size == 1 else size


def _strays(file: FileIO, at: int, size: int) -> range | None:
    """A page's gap, if there is anything in it."""
    file.seek(at)
    page = file.read(size)
    if not page or page[0] not in _HEADER_BYTES:
        return None
    rows, first_row = int.from_bytes(page[3:5]), int.from_bytes(page[5:7]) or 65536
    gap = range(_HEADER_BYTES[page[0]] + 2 * rows, min(first_row, size))
    return gap if page[gap.start : gap.stop].strip(b"\0") else None
