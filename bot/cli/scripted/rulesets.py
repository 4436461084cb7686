"""Finds the rulesets that are named on the command line."""

import os
from pathlib import Path

from bot.cli.files import read_file
from engine.scripted.ruleset import Ruleset
from engine.scripted.ruleset_file import FILE_LIMIT, RESERVED, read_ruleset_file, ruleset_named


def load_ruleset(name_or_path: str) -> Ruleset:
    """A built-in ruleset by name, or a house ruleset from its file."""
    path = Path(name_or_path)
    # `Path.is_file` raises on a name that is too long.
    is_path = path.suffix or len(path.parts) > 1 or os.path.isfile(path)  # noqa: PTH113
    if name_or_path.strip().lower() in RESERVED or not is_path:
        return ruleset_named(name_or_path)
    return read_ruleset_file(read_file(path, FILE_LIMIT), str(path))
