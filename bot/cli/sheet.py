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
    from engine.sheets.formats.feint import character_json
    from engine.sheets.importing import import_sheets

    sheets = import_sheets(read_file(file, limits.SHEET_BYTES), file.name)
    if as_json:
        listed = [character_json(each.character) | {"skipped": each.skipped} for each in sheets]
        print(json.dumps(listed, indent=2))
        return
    blocks = []
    for each in sheets:
        character = each.character
        width = max((len(stat.name) for stat in character.stats), default=0)
        lines = [f"{stat.name:{width}} {stat.modifier:+3}" for stat in character.stats]
        if character.gear:
            lines.append(f"Gear: {', '.join(map(str, character.gear))}")
        lines += [f"Skipped: {note}" for note in each.skipped]
        blocks.append("\n  ".join([character.name, *lines]))
    # A console that lacks a name's letters must not lose the rest.
    encoding = sys.stdout.encoding
    print("\n\n".join(blocks).encode(encoding, "backslashreplace").decode(encoding))
