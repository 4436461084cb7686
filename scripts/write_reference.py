"""Writes the parts of the manual that come from the code: python -m scripts.write_reference"""

import re
from collections.abc import Iterator
from pathlib import Path

import typer
from discord import app_commands

from bot.cli import app
from bot.features import FEATURES
from bot.registration import commands_of
from engine.encounters.file import shipped
from engine.encounters.scripted import ScriptedPart
from engine.encounters.scripted_odds import matchup_against
from engine.scripted.actions import ACTIONS
from engine.scripted.dice_systems import system_of
from engine.scripted.odds.advice import advise
from engine.scripted.ruleset import DiceKind, Ruleset
from engine.scripted.ruleset_cells import write_cell
from engine.scripted.ruleset_file import DEFAULT, VARIANT_NAMES, built_in

DOCS = Path(__file__).parents[1] / "docs"


def _row(*cells: str) -> str:
    return "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |"


def _table(*headings: str) -> list[str]:
    return [_row(*headings), _row(*["---"] * len(headings))]


def _slash_commands() -> Iterator[str]:
    yield from _table("Command", "Does", "Options")
    for top in commands_of(FEATURES):
        if isinstance(top, app_commands.ContextMenu):
            continue
        for command in top.commands if isinstance(top, app_commands.Group) else [top]:
            assert isinstance(command, app_commands.Command)
            options = (f"`{p.display_name}`{'*' if p.required else ''}" for p in command.parameters)
            yield _row(f"`/{command.qualified_name}`", command.description, " ".join(options))


def _command_line() -> Iterator[str]:
    yield from _table("Command", "Does")
    for name, command in typer.main.get_group(app).commands.items():
        parts = [
            p.opts[0] if p.opts[0].startswith("-") else p.opts[0].upper() for p in command.params
        ]
        usage = (
            part if p.required else f"[{part}]"
            for p, part in zip(command.params, parts, strict=True)
        )
        yield _row(f"`{' '.join(['feint', name, *usage])}`", (command.help or "").split("\n")[0])


def _rulesets() -> Iterator[str]:
    for name, ruleset in built_in().items():
        if ruleset.dice is not DiceKind.D20:
            continue
        note = ", the default" if name == DEFAULT else ", deprecated" if ruleset.deprecated else ""
        variant = f", or {VARIANT_NAMES[name]}" if name in VARIANT_NAMES else ""
        yield from (f"### {ruleset.title}{variant} (`{name}`{note})", "", ruleset.about, "")
        yield from _cells(ruleset)
        yield ""


def _cells(ruleset: Ruleset) -> Iterator[str]:
    yield from _table("You ↓", *(action.title() for action in ACTIONS))
    for mine in ACTIONS:
        cells = (ruleset.cell(mine, theirs) for theirs in ACTIONS)
        yield _row(mine.title(), *(write_cell(cell, system_of(ruleset)) for cell in cells))


def _encounters() -> Iterator[str]:
    yield from _table("Encounter", "Against", "A party at +2 wins", "At +12", "Rounds")
    for prepared in shipped().values():
        part = prepared.encounter.part
        if isinstance(part, ScriptedPart) and all(foe.relative for foe in part.foes):
            low, high = (
                advise(matchup_against(part, [modifier] * 3)).outcome for modifier in (2, 12)
            )
            foes = ", ".join(foe.name for foe in part.foes)
            figures = f"{low.loss:.0%}", f"{high.loss:.0%}", f"{high.rounds:.1f}"
            yield _row(prepared.encounter.title, foes, *figures)


_PARTS = {
    "encounters": _encounters,
    "slash commands": _slash_commands,
    "command line": _command_line,
    "rulesets": _rulesets,
    "pools": lambda: _cells(built_in()["pools"]),
}


def refreshed(page: str) -> str:
    """The page, with what stands between `<!-- part -->` and `<!-- /part -->` written anew."""

    def part(match: re.Match[str]) -> str:
        text = "\n".join(_PARTS[match[1]]()).strip()
        return f"<!-- {match[1]} -->\n{text}\n<!-- /{match[1]} -->"

    return re.sub(r"<!-- ([a-z ]+) -->.*?<!-- /\1 -->", part, page, flags=re.DOTALL)


if __name__ == "__main__":
    for path in DOCS.glob("*.md"):
        path.write_text(refreshed(path.read_text(encoding="utf-8")), encoding="utf-8")
