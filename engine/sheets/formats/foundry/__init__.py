"""Foundry VTT actors of the dnd5e and sw5e systems, where every total must be worked out."""

from collections.abc import Iterator

from engine.errors import BadInput
from engine.parsing import parse_text
from engine.sheets.builder import Imported, SheetBuilder
from engine.sheets.formats.foundry.actor import FoundryActor, system_of
from engine.sheets.formats.foundry.attacks import add_weapons
from engine.sheets.formats.foundry.casting import add_casting
from engine.sheets.formats.foundry.checks import add_checks
from engine.sheets.node import Node

TITLE = "Foundry VTT actors (dnd5e, sw5e)"


def unwrapped(document: Node) -> Node:
    """The actor in `{"actor": …}`, as some modules export it. Any other JSON is unchanged."""
    return document["actor"] if fits(document["actor"]) and not fits(document) else document


def fits(document: Node) -> bool:
    return "name" in document and isinstance(system_of(document).value, dict)


def read(document: Node) -> Iterator[Imported]:
    game = (document["_stats.systemId"] or document["flags.exportSource.system"]).text()
    if game not in ("", "dnd5e", "sw5e"):
        raise BadInput(f"This actor is for {parse_text.quoted(game)}; Feint reads dnd5e and sw5e.")
    if "abilities" not in system_of(document):
        raise BadInput("This Foundry file has no ability scores. Export a character or an NPC.")
    # Third edition and Pathfinder 1e store scores as fifth edition does, but add up differently.
    if any(key in system_of(document)["attributes"] for key in ("bab", "savingThrows")):
        raise BadInput("This actor is for another game; Feint reads dnd5e and sw5e.")
    builder = SheetBuilder(document["name"].text())
    actor = FoundryActor(document, builder)
    add_weapons(actor, builder)
    add_casting(actor, builder)
    add_checks(actor, builder)
    for note in actor.effects.not_applied():
        builder.skip(note)
    yield builder.finish()
