"""Stat blocks pasted from a page, a PDF or Markdown.

One rule holds for every game: each signed number is used, recognised as something that a sheet
does not keep, or reported as unread. `ledger.py` keeps that account, and the other modules each
read one part of a block.
"""

from engine import limits
from engine.sheets.builder import Imported
from engine.sheets.formats import unread
from engine.sheets.formats.stat_blocks import fifth, pathfinder
from engine.sheets.markdown import plain_lines

TITLE = "a 5e or Pathfinder 2e stat block"


def read(text: str, name: str) -> list[Imported]:
    """The creatures in a text, or none if it holds no stat block."""
    if len(text) > limits.SHEET_LIST:
        return []
    lines = plain_lines(text)
    sheets = pathfinder.read(lines) or fifth.read(lines, name)
    if not sheets:
        unread.refuse_obsidian(text)
    return sheets
