"""Rulesets as TOML files. Adding a built-in one is adding a file to `rulesets/`."""

import itertools
import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict, fields, replace
from functools import cache
from importlib import resources
from typing import Any

import tomli_w

from engine.errors import BadInput, located
from engine.parsing.parse_text import line, plain, quoted
from engine.parsing.toml_files import Section, TomlKind, folded_key, safely_quoted
from engine.scripted.actions import ACTIONS, Action, action_named
from engine.scripted.dice_systems import SYSTEMS, system_of
from engine.scripted.dice_systems.system import DiceSystem
from engine.scripted.ruleset import Cell, DiceKind, Options, Ruleset
from engine.scripted.ruleset_cells import cell_name, check_table, read_cell, write_cell

DEFAULT = "minimal-recovery"
RESERVED = DEFAULT, "contested", "rps", "initial"
"""Names that no house ruleset may have. With any other, a house ruleset hides a built-in one."""
VARIANT_NAMES = {
    "contested": "Only contested rolls",
    DEFAULT: "Minimal recovery",
    "rps": "RPS+",
    "initial": "Initial ruleset",
}
"""What the d20 rules themselves call each of their variants."""
FILE_LIMIT = 32 * 1024
NAME_LIMIT = 32
ABOUT_LIMIT = 200
OPTIONS = tuple(field.name.replace("_", " ") for field in fields(Options))
"""The options' names, as people type them."""

_FILE = TomlKind(
    "a ruleset", '[attack], defend = "contest: hit" or no_cap = true', FILE_LIMIT, line_limit=2000
)
_KEYS = ("name", "title", "about", "based_on", "dice", "deprecated", "options", *ACTIONS)
_SLUG = re.compile(r"[^\W_]+(?:-[^\W_]+)*")
_HOW_TO_READ = "# Each action’s section is your action; each of its lines is the other side’s.\n"


def read_ruleset(data: bytes) -> Ruleset:
    """A house or built-in ruleset, from its file."""
    return from_document(_FILE.load(data))


def from_document(document: Mapping[str, Any]) -> Ruleset:
    """A ruleset, from its file's keys. With `based_on`, they list only what differs."""
    top = Section(document, _KEYS, other_spellings=action_named)
    base = ruleset_named(top.text("based_on")) if "based_on" in top else None
    dice = top.choice("dice", DiceKind) or (base.dice if base else DiceKind.D20)
    if base and dice is not base.dice:
        raise BadInput(
            f"{base.name} is played with {base.dice}, so leave out “dice” or “based_on”."
        )
    usual_about = f"Based on {base.name}." if base else ""
    ruleset = Ruleset(
        name=_name(top.text("name")),
        about=top.line("about", ABOUT_LIMIT) if "about" in top else usual_about,
        table=_table(top, base, SYSTEMS[dice]),
        options=replace(base.options if base else Options(), **_options(top)),
        deprecated=top.flag("deprecated"),
        title=top.line("title", NAME_LIMIT),
        dice=dice,
    )
    check_table(ruleset)
    return ruleset


def read_ruleset_file(data: bytes, filename: str) -> Ruleset:
    """Reads a ruleset's file, with errors that name the file."""
    with located(filename):
        return read_ruleset(data)


def write_ruleset(ruleset: Ruleset) -> bytes:
    """A whole file, which `read_ruleset` reads back as the same ruleset."""
    return (_HOW_TO_READ + tomli_w.dumps(to_document(ruleset))).encode()


def to_document(ruleset: Ruleset) -> dict[str, Any]:
    """Every key of a ruleset's file, with no `based_on`."""
    document: dict[str, Any] = {"name": ruleset.name}
    if ruleset.title:
        document["title"] = ruleset.title
    document["about"] = ruleset.about
    if ruleset.dice is not DiceKind.D20:
        document["dice"] = ruleset.dice.value
    if ruleset.deprecated:
        document["deprecated"] = True
    document["options"] = asdict(ruleset.options)
    system = system_of(ruleset)
    for mine, row in zip(ACTIONS, ruleset.table, strict=True):
        cells = zip(ACTIONS, row, strict=True)
        document[mine.value] = {theirs.value: write_cell(cell, system) for theirs, cell in cells}
    return document


def with_options(ruleset: Ruleset, text: str) -> Ruleset:
    """Switches on the options in `sudden death, no cap`; `none` switches them all off."""
    options = ruleset.options
    for word in re.split(r"[,;+]|\band\b", line(text, "The list of options", 200).lower()):
        if word.strip() == "none":
            options = Options()
        elif name := _option_key(word):
            options = replace(options, **{name: True})
        elif word.strip():
            raise BadInput(
                f"There is no option {quoted(word.strip())}. "
                f"Choose from {', '.join(OPTIONS)}, with commas between."
            )
    changed = replace(ruleset, options=options)
    check_table(changed)
    return changed


def renamed(ruleset: Ruleset, name: str) -> Ruleset:
    return replace(ruleset, name=_name(name), title="")


def variant(ruleset: Ruleset, name: str) -> Ruleset:
    """A copy under a new name, which says where it came from."""
    on = ", ".join(options_on(ruleset)) or "no options"
    about = f"Based on {ruleset.name}, with {on}."
    return replace(ruleset, name=_name(name), about=about, deprecated=False, title="")


def options_on(ruleset: Ruleset) -> tuple[str, ...]:
    """The options in force, as `with_options` reads them."""
    return tuple(itertools.compress(OPTIONS, asdict(ruleset.options).values()))


@cache
def built_in() -> dict[str, Ruleset]:
    """The rulesets that ship with Feint, by name: the default first, deprecated ones last."""
    files = (resources.files(__package__) / "rulesets").iterdir()
    rulesets = [read_ruleset(file.read_bytes()) for file in files if file.name.endswith(".toml")]
    rulesets.sort(key=lambda ruleset: (ruleset.name != DEFAULT, ruleset.deprecated, ruleset.name))
    return {ruleset.name: ruleset for ruleset in rulesets}


def ruleset_named(name: str, house: Sequence[str] = ()) -> Ruleset:
    """A built-in ruleset. The refusal also offers the names of any house rulesets."""
    by_any_name = {known: each for each in built_in().values() for known in names_of(each)}
    ruleset = by_any_name.get(as_name(name))
    if ruleset is None:
        known = ", ".join([*built_in(), *house])
        raise BadInput(f"There is no ruleset {safely_quoted(name)}. Choose from {known}.")
    return ruleset


def names_of(built_in_ruleset: Ruleset) -> set[str]:
    """All that a built-in ruleset may be called, as `as_name` would read it."""
    name, title = built_in_ruleset.name, built_in_ruleset.title
    return {as_name(each) for each in (name, title, VARIANT_NAMES.get(name)) if each}


def title_of(ruleset: Ruleset) -> str:
    """What cards call a ruleset. A copy of a built-in one may be older than titles."""
    shipped = built_in().get(ruleset.name)
    same = shipped is not None and shipped.table == ruleset.table
    return ruleset.title or (shipped.title if shipped and same else "") or ruleset.name


def as_name(text: str) -> str:
    """Typed text as a ruleset's name: `Minimal recovery` gives `minimal-recovery`."""
    return re.sub(r"[\s_]", "-", plain(line(text[:100], "Text", 100)).lower())


def _name(text: str) -> str:
    name = as_name(text)
    if len(name) > NAME_LIMIT or not _SLUG.fullmatch(name):
        raise BadInput(
            f"A ruleset needs a name of up to {NAME_LIMIT} letters, digits and hyphens, "
            f'like name = "my-rules"{f", not {safely_quoted(text)}" if name else ""}.'
        )
    return name


def _table(top: Section, base: Ruleset | None, system: DiceSystem) -> tuple[tuple[Cell, ...], ...]:
    cells: dict[tuple[Action, Action], Cell] = {}
    pairings = list(itertools.product(ACTIONS, ACTIONS))
    if base:
        cells.update(zip(pairings, itertools.chain(*base.table), strict=True))
    for mine in ACTIONS:
        written = top.table(mine)
        with located(f"[{mine}]"):
            row = Section(written, ACTIONS, top, other_spellings=action_named)
            texts = {theirs: row.text(theirs) for theirs in ACTIONS if theirs in row}
        for theirs, text in texts.items():
            with located(cell_name(mine, theirs)):
                cells[mine, theirs] = read_cell(text, system)
    if missing := [cell_name(*pairing) for pairing in pairings if pairing not in cells]:
        more = f" and {len(missing) - 4} more" if len(missing) > 4 else ""
        raise BadInput(
            f"The table lacks {', '.join(missing[:4])}{more}. Fill in all 16 cells, "
            f'or take the rest from a built-in ruleset with based_on = "{DEFAULT}".'
        )
    return tuple(tuple(cells[mine, theirs] for theirs in ACTIONS) for mine in ACTIONS)


def _options(top: Section) -> dict[str, bool]:
    """The options that the file switches on or off."""
    names, written = [*asdict(Options())], top.table("options")
    with located("[options]"):
        section = Section(written, names, top)
        return {name: section.flag(name) for name in names if name in section}


def _option_key(text: str) -> str | None:
    return next((key for key in asdict(Options()) if folded_key(key) == folded_key(text)), None)
