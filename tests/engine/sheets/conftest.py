import json
from pathlib import Path

import pytest

from engine.sheets.importing import import_sheets


@pytest.fixture(scope="session")
def sample():
    """The bytes of one of the small files in `files/`, or its JSON."""

    def load(name):
        data = (Path(__file__).parent / "files" / name).read_bytes()
        return json.loads(data) if name.endswith(".json") else data

    return load


@pytest.fixture(scope="session")
def read():
    """Imports text, bytes or JSON, and gives each character's stats and notes by its name."""

    def imported(source, filename=""):
        if not isinstance(source, str | bytes):
            source = json.dumps(source)
        sheets = import_sheets(source.encode() if isinstance(source, str) else source, filename)
        return {
            sheet.character.name: {stat.name: stat.modifier for stat in sheet.character.stats}
            | ({"GEAR": ", ".join(map(str, sheet.character.gear))} if sheet.character.gear else {})
            | ({"SKIPPED": " ".join(sheet.skipped)} if sheet.skipped else {})
            for sheet in sheets
        }

    return imported
