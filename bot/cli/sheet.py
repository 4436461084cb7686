"""`feint sheet`: what a character file imports as."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.files import read_file
from engine import limits


def sheet(
    file: Annotated[Path, typer.Argument(help="A typed list, a spreadsheet or a JSON export.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Show the characters in a sheet file, and what an import would skip."""
    from engine.sheets.importing import import_sheets
    from engine.sheets.preview import report
    from engine.sheets.saved import to_json

    sheets = import_sheets(read_file(file, limits.SHEET_BYTES), file.name)
    if as_json:
        listed = [to_json(each.character) | {"skipped": each.skipped} for each in sheets]
        print(json.dumps(listed, indent=2))
    else:
        # A console that lacks a name's letters must not lose the rest.
        encoding = sys.stdout.encoding
        print(report(sheets).encode(encoding, "backslashreplace").decode(encoding))
