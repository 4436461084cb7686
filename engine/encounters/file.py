"""Encounters as TOML files. Adding one that ships is adding a file to `shipped/`."""

from collections.abc import Mapping
from functools import cache
from importlib import resources
from typing import Any

import tomli_w

from engine import limits
from engine.encounters.encounter import Encounter, Prepared
from engine.encounters.stagings import STAGINGS
from engine.errors import BadInput, located
from engine.parsing.toml_files import Section, TomlKind, folded_key, safely_quoted
from engine.table import descriptions

_FILE = TomlKind(
    "an encounter",
    'title = "The toll bridge", modifier = "+4" or [[opposition]], and put text that runs over '
    'several lines between three quotes (""")',
    limits.ENCOUNTER_BYTES,
    line_limit=4000,
)
_KEYS = ("title", "game", "scene", "goal", "players_goal", "hidden")


def read_encounter(data: bytes) -> Encounter[Any]:
    return from_document(_FILE.load(data))


def read_encounter_file(data: bytes, filename: str) -> Encounter[Any]:
    """Reads an encounter's file, with errors that name the file."""
    with located(filename):
        return read_encounter(data)


def write_encounter(encounter: Encounter[Any]) -> bytes:
    """A whole file, which `read_encounter` reads back as the same encounter."""
    data = tomli_w.dumps(to_document(encounter), multiline_strings=True).encode()
    read_encounter(data)  # Nothing is kept that could not be read again, as past the size limit.
    return data


def amended(encounter: Encounter[Any], changes: Mapping[str, object]) -> Encounter[Any]:
    """The encounter with new values for some of its file's keys, checked as a file is."""
    return from_document({**to_document(encounter), **changes})


def from_document(document: Mapping[str, Any]) -> Encounter[Any]:
    named = {key: value for key, value in document.items() if folded_key(key) == "game"}
    game = folded_key(Section(named, ["game"]).text("game")) or next(iter(STAGINGS))
    if game not in STAGINGS:
        raise BadInput(f"“game” must be one of {', '.join(STAGINGS)}, not {safely_quoted(game)}.")
    if not any(folded_key(key) == "title" for key in document):
        raise BadInput('An encounter needs a title at the top, like title = "The toll bridge".')
    top = Section(document, _KEYS + STAGINGS[game].keys)
    if not (title := top.line("title", limits.ENCOUNTER_TITLE)):
        raise BadInput("An encounter’s title cannot be empty.")
    return Encounter(
        title,
        game,
        STAGINGS[game].read(top),
        descriptions.clean(top.text("scene"), limits.SCENE, "The scene"),
        (top.line("goal", limits.GOAL), top.line("players_goal", limits.GOAL)),
        top.flag("hidden"),
    )


def to_document(encounter: Encounter[Any]) -> dict[str, Any]:
    values = encounter.title, encounter.game, encounter.scene, *encounter.goals, encounter.hidden
    document = dict(zip(_KEYS, values, strict=True))
    document |= STAGINGS[encounter.game].write(encounter.part)
    return {key: value for key, value in document.items() if value}


@cache
def shipped() -> dict[str, Prepared[Any]]:
    """The encounters that come with Feint, by id. No GM's own has an id with an underscore."""
    files = sorted((resources.files(__package__) / "shipped").iterdir(), key=lambda f: f.name)
    found = (
        Prepared(f"_{f.name.removesuffix('.toml')}", read_encounter(f.read_bytes()), shipped=True)
        for f in files
        if f.name.endswith(".toml")
    )
    return {each.id: each for each in found}
