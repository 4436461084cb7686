"""Excel workbooks. Each visible worksheet is read as a table."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import repeat
from typing import Any

from engine import limits
from engine.errors import BadInput, located
from engine.parsing import parse_text
from engine.sheets.builder import Imported
from engine.sheets.formats import unread
from engine.sheets.table import Row, filled_rows, read_table

TITLE = "xlsx"

UNPACKED_BYTES = 20 * 1024 * 1024
PARTS = 1_000
WORKSHEETS = 20
# Time goes by tags, not bytes, and the tags outside worksheets (styles, mostly) cost the most.
TAGS = 600_000
OTHER_TAGS = 100_000
# Empty cells are not stored, but each one before a filled cell must be walked.
_WALKED_CELLS = 2_000_000

_TOO_MUCH = "This workbook is too large. Copy the table alone to a new one, or save it as CSV."


def fits(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04") and b"xl/" in data


def read(data: bytes, name: str) -> list[Imported]:
    with _damage_refused():
        tables = _tables(_unpacked(data))
    sheets: list[Imported] = []
    notes = []
    for title, rows in tables.items():
        unread.refuse_table(rows or ())
        with located(f"Worksheet {parse_text.quoted(title)}"):
            found = read_table(rows, name) if rows else []
        sheets += found
        if rows is None:
            notes.append(f"The worksheet {parse_text.quoted(title)} is hidden.")
        elif rows and not found:
            notes.append(
                f"The worksheet {parse_text.quoted(title)} has no table with a name column."
            )
    if not sheets:
        raise BadInput("This workbook needs a name column, then a column for each stat.")
    return [sheets[0].with_notes(notes), *sheets[1:]]


@contextmanager
def _damage_refused() -> Iterator[None]:
    try:
        yield
    except BadInput:
        raise
    # zipfile and openpyxl answer a damaged file with almost any exception.
    except Exception:
        raise BadInput("This workbook is damaged. Save it again, as xlsx or CSV.") from None


def _unpacked(data: bytes) -> io.BytesIO:
    """The workbook's XML alone, checked and stored flat, so that openpyxl meets no bomb."""
    flat = io.BytesIO()
    if data.count(b"PK\x01\x02") > PARTS:
        raise BadInput(_TOO_MUCH)
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(flat, "w") as target:
        parts = [part for part in source.infolist() if part.filename.endswith((".xml", ".rels"))]
        if sum(part.file_size for part in parts) > UNPACKED_BYTES:
            raise BadInput(f"This workbook unpacks past the limit of {UNPACKED_BYTES >> 20} MB.")
        tags = other_tags = worksheets = 0
        for part in parts:
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile
            # A header can lie about the size; asking for that much alone unpacks no more.
            with source.open(part) as file:
                xml = file.read(part.file_size)
            plain = xml.replace(b"\0", b"")
            if b"<!DOCTYPE" in plain:
                raise BadInput("This workbook declares XML entities. Save it again, or as CSV.")
            opened = plain.count(b"<") - plain.count(b"</")
            tags += opened
            other_tags += 0 if part.filename.startswith("xl/worksheets/") else opened
            if tags > TAGS or other_tags > OTHER_TAGS:
                raise BadInput(_TOO_MUCH)
            worksheets += len(re.findall(rb"[<:]sheet\s[^<>]{0,500}?sheetId", plain))
            if worksheets > WORKSHEETS:
                raise BadInput(f"A workbook can have {WORKSHEETS} worksheets at most.")
            target.writestr(part.filename, xml)
    return flat


def _tables(flat: io.BytesIO) -> dict[str, list[Row] | None]:
    """The rows of each worksheet, or None for a hidden one."""
    from openpyxl import load_workbook

    # It warns of every feature that it would lose on saving, and we never save.
    warnings.filterwarnings("ignore", module="openpyxl")
    values, formulas = (
        load_workbook(io.BytesIO(flat.getvalue()), read_only=True, data_only=only, keep_links=False)
        for only in (True, False)
    )
    any_formula = re.search(rb"[<:]f[ >]", flat.getvalue())
    walked = 0

    def rows(shown: Any, written: Any) -> Iterator[list[str]]:
        nonlocal walked
        # The size that a worksheet claims is often wrong.
        shown.reset_dimensions()
        written.reset_dimensions()
        for row, sources in zip(
            shown.rows, written.rows if any_formula else repeat(()), strict=False
        ):
            walked += 1 + len(row)
            if walked > _WALKED_CELLS:
                raise BadInput(_TOO_MUCH)
            yield list(map(_text, row, sources or row))

    tables = {
        shown.title: filled_rows(rows(shown, written)) if shown.sheet_state == "visible" else None
        for shown, written in zip(values.worksheets, formulas.worksheets, strict=True)
    }
    if sum(len(cells) for rows in tables.values() for _, cells in rows or ()) > limits.SHEET_CELLS:
        raise BadInput(_TOO_MUCH)
    return tables


def _text(cell: Any, source: Any) -> str:
    value = cell.value
    if value is None:
        # A formula that was never worked out has no value; it is listed as skipped.
        return str(source.value) if source.data_type == "f" and cell.data_type == "n" else ""
    if type(value) not in (int, float):
        return str(value)
    if "%" in cell.number_format:
        return f"{value:.0%}"
    # The format `+0;-0` shows a plus that is not stored.
    return f"{value:+.12g}" if cell.number_format.lstrip('\\"').startswith("+") else f"{value:.12g}"
