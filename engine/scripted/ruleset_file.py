"""Rulesets as TOML files. Adding a built-in one is adding a file to `rulesets/`."""

import itertools
import json
import re
from collections.abc import Callable, Sequence
from dataclasses import asdict, fields, replace
from functools import cache
from importlib import resources
from typing import Any

from engine.errors import BadInput, located
from engine.parsing.parse_text import line, plain, quoted
from engine.parsing.toml_files import TomlKind, letters, shown
from engine.scripted.actions import ACTIONS, Action, action_named
from engine.scripted.ruleset import Cell, Options, Ruleset
from engine.scripted.ruleset_cells import cell_name, check_table, read_cell, write_cell

DEFAULT = "minimal-recovery"
RESERVED = DEFAULT, "contested", "rps", "initial"
"""No house ruleset has ever had these names. Any other name is theirs first, even if we ship it."""
FILE_LIMIT = 32 * 1024
NAME_LIMIT = 32
ABOUT_LIMIT = 200
OPTIONS = tuple(field.name.replace("_", " ") for field in fields(Options))
"""As people type them."""

_FILE = TomlKind(
    "a ruleset", '[attack], defend = "contest: hit" or no_cap = true', FILE_LIMIT, line_limit=2000
)
_HEADER = ("name", "title", "about", "based_on", "deprecated")
_SLUG = re.compile(r"[^\W_]+(?:-[^\W_]+)*")
_KINDS = {str: "text in double quotes", bool: "true or false, without quotes", dict: "a [section]"}


def read_ruleset(data: bytes) -> Ruleset:
    """A house or built-in ruleset. With `based_on`, the file lists only what differs."""
    keys = ", ".join([*_HEADER, *(f"[{section}]" for section in ("options", *ACTIONS))])
    document = _by_key(_FILE.load(data), "This file", _top_key, keys)
    based_on = _value(document, "based_on", str, None)
    base = None if based_on is None else ruleset_named(based_on)
    about = _value(document, "about", str, f"Based on {base.name}." if base else "")
    ruleset = Ruleset(
        name=_name(_value(document, "name", str, "")),
        about=line(about, "“about”", ABOUT_LIMIT),
        table=_table(document, base),
        options=replace(base.options if base else Options(), **_options(document)),
        deprecated=_value(document, "deprecated", bool, False),
        title=line(_value(document, "title", str, ""), "“title”", NAME_LIMIT),
    )
    check_table(ruleset)
    return ruleset


def read_ruleset_file(data: bytes, filename: str) -> Ruleset:
    """As `read_ruleset`, with errors that name the file."""
    with located(filename):
        return read_ruleset(data)


def write_ruleset(ruleset: Ruleset) -> bytes:
    """A whole file, which `read_ruleset` reads back as the same ruleset."""
    # JSON's strings and booleans are TOML's too.
    lines = [
        f"name = {json.dumps(ruleset.name, ensure_ascii=False)}",
        *[f"title = {json.dumps(ruleset.title, ensure_ascii=False)}"] * bool(ruleset.title),
        f"about = {json.dumps(ruleset.about, ensure_ascii=False)}",
        *["deprecated = true"] * ruleset.deprecated,
        "\n[options]",
        *(f"{name} = {json.dumps(on)}" for name, on in asdict(ruleset.options).items()),
        "\n# Each section is your action; each line is the other side's.",
    ]
    for mine, row in zip(ACTIONS, ruleset.table, strict=True):
        cells = zip(ACTIONS, row, strict=True)
        lines += [f"[{mine}]", *(f'{theirs} = "{write_cell(cell)}"' for theirs, cell in cells), ""]
    return "\n".join(lines).encode()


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
    by_title = {as_name(each.title): each for each in built_in().values()}
    ruleset = (by_title | built_in()).get(as_name(name))
    if ruleset is None:
        known = ", ".join([*built_in(), *house])
        raise BadInput(f"There is no ruleset {shown(name)}. Choose from {known}.")
    return ruleset


def title_of(ruleset: Ruleset) -> str:
    """What cards call a ruleset. A copy of a built-in one may be older than titles."""
    shipped = built_in().get(ruleset.name)
    same = shipped is not None and shipped.table == ruleset.table
    return ruleset.title or (shipped.title if shipped and same else "") or ruleset.name


def as_name(text: str) -> str:
    """Typed text as a ruleset's name: `Minimal recovery` gives `minimal-recovery`."""
    return re.sub(r"[\s_]", "-", plain(line(text[:100], "Text", 100)).lower())


def _by_key(
    section: dict[str, Any], where: str, key_for: Callable[[str], str | None], choices: str
) -> dict[str, Any]:
    """A section under its keys' usual spellings."""
    found = {}
    for written, value in section.items():
        key = key_for(written)
        if key is None and _top_key(written) in _HEADER:
            raise BadInput(f"Move {shown(written)} to the top of the file, above any [section].")
        if key is None:
            raise BadInput(f"{where} has an unknown key, {shown(written)}. Choose from {choices}.")
        if key in found:
            raise BadInput(f"{where} gives “{key}” twice. Keep one.")
        found[key] = value
    return found


def _value(section: dict[str, Any], key: str, kind: type, missing: object, name: str = "") -> Any:
    if key in section and not isinstance(section[key], kind):
        raise BadInput(f"{name or quoted(key)} must be {_KINDS[kind]}.")
    return section.get(key, missing)


def _name(text: str) -> str:
    name = as_name(text)
    if len(name) > NAME_LIMIT or not _SLUG.fullmatch(name):
        raise BadInput(
            f"A ruleset needs a name of up to {NAME_LIMIT} letters, digits and hyphens, "
            f'like name = "my-rules"{f", not {shown(text)}" if name else ""}.'
        )
    return name


def _table(document: dict[str, Any], base: Ruleset | None) -> tuple[tuple[Cell, ...], ...]:
    cells: dict[tuple[Action, Action], Cell] = {}
    pairings = list(itertools.product(ACTIONS, ACTIONS))
    if base:
        cells.update(zip(pairings, itertools.chain(*base.table), strict=True))
    for mine in ACTIONS:
        section = _value(document, mine, dict, {})
        row = _by_key(section, f"[{mine}]", action_named, ", ".join(ACTIONS))
        for theirs in map(Action, row):
            text = _value(row, theirs, str, "", cell_name(mine, theirs))
            with located(cell_name(mine, theirs)):
                cells[mine, theirs] = read_cell(text)
    if missing := [cell_name(*pairing) for pairing in pairings if pairing not in cells]:
        more = f" and {len(missing) - 4} more" if len(missing) > 4 else ""
        raise BadInput(
            f"The table lacks {', '.join(missing[:4])}{more}. Fill in all 16 cells, "
            f'or take the rest from a built-in ruleset with based_on = "{DEFAULT}".'
        )
    return tuple(tuple(cells[mine, theirs] for theirs in ACTIONS) for mine in ACTIONS)


def _options(document: dict[str, Any]) -> dict[str, bool]:
    names = ", ".join(asdict(Options()))
    section = _by_key(_value(document, "options", dict, {}), "[options]", _option_key, names)
    return {name: _value(section, name, bool, False, f"[options] {name}") for name in section}


def _top_key(text: str) -> str | None:
    keys = (key for key in (*_HEADER, "options") if letters(key) == letters(text))
    return next(keys, None) or action_named(text)


def _option_key(text: str) -> str | None:
    return next((key for key in asdict(Options()) if letters(key) == letters(text)), None)
