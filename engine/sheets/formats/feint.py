"""Feint's own export, which imports unchanged."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace

from engine import limits
from engine.errors import BadInput
from engine.parsing import parse_text
from engine.scripted.actions import ACTIONS, action_named
from engine.scripted.gear import Item
from engine.sheets.builder import Imported, SheetBuilder
from engine.sheets.character import Character
from engine.sheets.node import Node
from engine.sheets.saved import to_json

TITLE = "Feint’s own export"

FORMAT = "feint-characters"
VERSION = 1


def export_sheets(characters: Iterable[Character]) -> bytes:
    document = {"format": FORMAT, "version": VERSION, "characters": [*map(to_json, characters)]}
    return json.dumps(document, ensure_ascii=False, indent=2).encode() + b"\n"


def fits(document: Node) -> bool:
    # A character alone is what `feint sheet --json` lists.
    alone = "name" in document and isinstance(document["stats"].value, dict)
    return document["format"].value == FORMAT or (
        alone and document.fields().keys() <= {"name", "stats", "gear", "skipped"}
    )


def read(document: Node) -> Iterator[Imported]:
    if "format" not in document:
        yield _character(document)
    elif (version := document["version"].whole()) != VERSION:
        raise BadInput(f"This export is version {version}; this Feint reads version {VERSION}.")
    else:
        yield from map(_character, document["characters"].entries())


def _character(entry: Node) -> Imported:
    builder = SheetBuilder(entry["name"].text())
    for name, modifier in entry["stats"].fields().items():
        builder.add(name, modifier.whole())
    if len(gear := entry["gear"].entries()) > limits.ITEMS:
        entry["gear"].refuse(f"{limits.ITEMS} pieces at most")
    sheet = builder.finish()
    return replace(sheet, character=replace(sheet.character, gear=tuple(map(_item, gear))))


def _item(entry: Node) -> Item:
    name = parse_text.line(entry["name"].text(), "The name of a piece of gear", limits.ITEM_NAME)
    if not name:
        entry["name"].refuse("a name")
    actions = {action_named(action.text()) for action in entry["actions"].entries()}
    if None in actions:
        entry["actions"].refuse(f"some of {', '.join(ACTIONS)}")
    bonus = parse_text.within(entry["bonus"].whole(0), "A bonus", -limits.MODIFIER, limits.MODIFIER)
    return Item(name, bonus, tuple(action for action in ACTIONS if action in actions))
