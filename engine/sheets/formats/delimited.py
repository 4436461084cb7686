"""CSV and TSV, with whichever separator the header uses."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from engine import limits
from engine.errors import BadInput
from engine.sheets.builder import Imported
from engine.sheets.formats import unread
from engine.sheets.markdown import plain_text
from engine.sheets.table import HEADER_WITHIN, filled_rows, has_header, needs_no_header, read_table

TITLE = "CSV, TSV"

_SEPARATORS = "\t;,|"


def read(text: str, name: str) -> list[Imported]:
    """The characters in a table, or none if the text is not one."""
    # Excel's own way to name the separator.
    named = re.match(r'\n?"?sep=(.)"?\n', text)
    separators = named[1] if named and named[1] not in ' "' else _SEPARATORS
    if sum(map(text.count, separators)) > 10 * limits.SHEET_CELLS:
        raise BadInput(f"A table can have {limits.SHEET_CELLS:,} filled cells at most. Split it.")
    lines = (line for line in io.StringIO(text) if line.strip(separators + ' "\n'))
    start = "".join(islice(lines, HEADER_WITHIN))[:50_000]
    for separator in separators:
        unread.refuse_table(filled_rows(islice(_rows(text[:50_000], separator), unread.AVRAE_ROWS)))
    for separator in separators:
        if has_header(filled_rows(_rows(start, separator))):
            _check_quotes(text, separator)
            return read_table(filled_rows(_rows(text, separator)), name)
    for separator in separators:
        sample = filled_rows(_rows(start, separator))
        if needs_no_header(sample[:-1] or sample):
            return read_table(filled_rows(_rows(text, separator)), name)
    return []


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        for row in reader:
            # A table with bars is usually Markdown.
            yield list(map(plain_text, row)) if separator == "|" else row
    except csv.Error:
        raise BadInput(f"Line {reader.line_num} has a cell that is far too long.") from None


def _check_quotes(text: str, separator: str) -> None:
    """Refuses a quote that is never closed, which would swallow every row after it."""
    for number, row in enumerate(_rows(text + "\n\0", separator), 1):
        if row and row[-1].endswith("\n\0"):
            raise BadInput(f'Row {number} opens a quote (") and never closes it.')
