"""Foundry VTT actors of the dnd5e and sw5e systems, where every total must be worked out."""

from collections.abc import Iterator

from engine.errors import BadInput
from engine.parsing import parse_text
from engine.sheets.draft import Draft, Imported
from engine.sheets.formats.foundry.actor import FoundryActor, system_of
from engine.sheets.formats.foundry.attacks import add_casting, add_weapons
from engine.sheets.formats.foundry.checks import add_checks
from engine.sheets.node import Node

TITLE = "Foundry VTT actors (dnd5e, sw5e)"


def fits(document: Node) -> bool:
    return "name" in document and isinstance(system_of(document).value, dict)


def read(document: Node) -> Iterator[Imported]:
    game = (document["_stats.systemId"] or document["flags.exportSource.system"]).text()
    if game not in ("", "dnd5e", "sw5e"):
        raise BadInput(f"This actor is for {parse_text.quoted(game)}; Feint reads dnd5e and sw5e.")
    if "abilities" not in system_of(document):
        raise BadInput("This Foundry file has no ability scores. Export a character or an NPC.")
    draft = Draft(document["name"].text())
    actor = FoundryActor(document, draft)
    add_weapons(actor, draft)
    add_casting(actor, draft)
    add_checks(actor, draft)
    if unused := actor.effects.not_applied():
        draft.skip(f"Effects that were not applied, or only in part: {', '.join(unused)}.")
    yield draft.finish()
