"""Formats that people often bring and Feint does not read, each with what to do instead."""

import re
from collections.abc import Iterable

from engine.errors import BadInput
from engine.sheets.entries import is_value
from engine.sheets.node import Node

_TYPE_IT = "Type the totals that you roll into /character create, like rapier +5, stealth +6."
_PASTE_IT = "Copy the monster’s stat block from its page, and paste it into /npc import."
_BEYOND = (
    f"Feint does not read D&D Beyond’s characters. {_TYPE_IT} "
    "For a monster, paste its stat block into /npc import."
)
_AVRAE = f"This is Avrae’s Google spreadsheet, which Feint does not read. {_TYPE_IT}"
_OBSIDIAN = re.compile(
    r"^[> -]{0,8}(?:```statblock|\"?skillsaves\"?:"
    r"|\"?(?:stats|abilityMods)\"?:\s{0,20}(?:\[ ?|- )(?:!!int )?\"?-?[0-9])",
    re.MULTILINE,
)

AVRAE_ROWS = 42
"""How many rows are needed to recognise Avrae's spreadsheet."""


def refuse_json(document: Node) -> None:
    for character in (document, document["data"], document["character"]):
        scores = character["stats"].value
        if isinstance(scores, list) and scores and "id" in Node(scores[0]):
            raise BadInput(_BEYOND)
    if "Strength" in document["baseAbilityScores"]:
        raise BadInput(
            "This is a character from sw5e.com, which Feint does not read. Import its Foundry "
            f"sw5e actor, or else: {_TYPE_IT[0].lower()}{_TYPE_IT[1:]}"
        )
    if isinstance(document["monster"].value, list) or all(
        key in document for key in ("name", "source", "str", "dex")
    ):
        raise BadInput(f"This JSON is from 5e.tools, which Feint does not read. {_PASTE_IT}")
    system = document["system"] or document["data"]
    games = document["_stats.systemId"].value, document["flags.exportSource.system"].value
    if "pf2e" in games or "fortitude" in system["saves"] or "keyability" in system["details"]:
        raise BadInput(
            "This is a Foundry pf2e actor, which Feint does not read. Import the character’s "
            f"JSON from Pathbuilder 2e, or else: {_TYPE_IT[0].lower()}{_TYPE_IT[1:]}"
        )


def refuse_link(text: str) -> None:
    if re.fullmatch(r"\s*https?://\S+\s*", text[:1000]):
        if re.search(r"dndbeyond\.com|ddb\.ac", text):
            raise BadInput(_BEYOND)
        raise BadInput(f"This is a link, and Feint opens none. {_PASTE_IT}")


def refuse_obsidian(text: str) -> None:
    if _OBSIDIAN.search(text):
        raise BadInput(
            "This is YAML for Obsidian’s Fantasy Statblocks, which Feint does not read. Copy the "
            "stat block as Obsidian displays it, and paste that into /npc import."
        )


def refuse_table(rows: Iterable[tuple[int, dict[int, str]]]) -> None:
    """Refuses Avrae's sheet, known by where its numbers stand, since people change its words."""
    numbers = {
        (number, at)
        for number, cells in rows
        if number <= AVRAE_ROWS
        for at in (2, 8)
        if is_value(cells.get(at, ""))
    }
    abilities = {(top + down, 2) for top in range(13, 39, 5) for down in (0, 2)}
    skills = {(number, 8) for number in range(25, AVRAE_ROWS + 1)}
    if numbers >= abilities | skills and (14, 2) not in numbers:
        raise BadInput(_AVRAE)
