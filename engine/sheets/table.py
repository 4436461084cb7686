"""Characters from rows of cells, whichever kind of spreadsheet held them."""

import re
from collections.abc import Iterable, Sequence

from engine import limits
from engine.errors import BadInput, located
from engine.parsing import parse_text
from engine.sheets.builder import Imported, check_character_count
from engine.sheets.entries import is_value
from engine.sheets.saved import folded
from engine.sheets.stats import ABILITIES, SKILLS, stat_key
from engine.sheets.written import WrittenBuilder, finish_written

HEADER_WITHIN = 30
"""The header is among this many first rows that hold anything."""

Row = tuple[int, dict[int, str]]
"""A row's number, and what each of its filled columns holds."""

_ROLES = {
    "name": "name|(character|char|npc|pc|monster|creature) name",
    "who": "character|npc|pc|monster|creature",
    "stat": "stats?|skill|(stat|skill) name",
    "ability": "ability|attribute",
    "total": "total|(total|final) (modifier|mod|bonus)|(skill|modifier|mod|bonus) total",
    "modifier": "modifier|mod|bonus|value",
    "gear": "gear|equipment|items|powers",
    "other name": ".+ name|names|(party )?member|hero|adventurer",
}
_BLANK = re.compile(r"[-–—−]{0,3}|n/?a|null|none", re.IGNORECASE)
_DECORATION = re.compile(r"[-:=_]+|\(.*\)|\[.*\]")
_TOTAL = re.compile(r"(?:(?:grand |sub)?totals?|sum|average):?", re.IGNORECASE)
_SIGNED_NUMBER = re.compile(r"\+[0-9]|(?<!\w)[-−][0-9]")
_USUAL_STATS = {*ABILITIES.values(), *SKILLS, "attack", "save", "initiative", "tech", "technology"}


def filled_rows(rows: Iterable[Sequence[str]]) -> list[Row]:
    """The rows that hold anything, within the limits."""
    filled, cells = [], 0
    for number, row in enumerate(rows, 1):
        if kept := {at: cell.strip() for at, cell in enumerate(row) if cell and not cell.isspace()}:
            filled.append((number, kept))
            cells += len(kept)
            if len(filled) > limits.SHEET_ROWS or cells > limits.SHEET_CELLS:
                raise BadInput(
                    f"A table can have {limits.SHEET_ROWS:,} rows and "
                    f"{limits.SHEET_CELLS:,} filled cells at most. Split it."
                )
    return filled


def has_header(rows: list[Row]) -> bool:
    return _header_at(rows) is not None


def needs_no_header(rows: list[Row]) -> bool:
    return bool(_unnamed_columns(rows))


def read_table(rows: list[Row], name: str) -> list[Imported]:
    """The characters in a table, or none if it has no layout that Feint knows."""
    at = _header_at(rows)
    if at is None:
        columns = _unnamed_columns(rows)
        return finish_written(_row_for_each_stat(rows, {}, columns, name)) if columns else []
    header = rows[at][1]
    columns = _columns(header)
    # Printed and pasted tables repeat their header.
    body = [row for row in rows[at + 1 :] if row[1] != header and not _is_decoration(row)]
    notes = [f"Row {row[0]} is a total, not a character." for row in body if _is_total(row)]
    notes += [
        f"Row {row[0]} is above the header, and was not read."
        for row in rows[:at]
        if _has_a_signed_number(row)
    ]
    body = [row for row in body if not _is_total(row)]
    if "stat" in columns and "modifier" in columns:
        builders = _row_for_each_stat(body, header, columns, name)
    elif _has_stats_down_the_side(header, body, columns["name"]):
        builders = _column_for_each_character(header, body, columns["name"])
    else:
        builders = _row_for_each_character(header, body, columns["name"])
    if not (sheets := finish_written(builders, in_columns=True)):
        raise BadInput("This table has a header but no rows. Add a row for each character.")
    return [sheets[0].with_notes(notes), *sheets[1:]]


def _role(cell: str) -> str | None:
    words = " ".join(re.findall(r"[^\W_]+", cell[:40].lower()))
    return next((role for role, names in _ROLES.items() if re.fullmatch(names, words)), None)


def _columns(header: dict[int, str]) -> dict[str, int]:
    columns = {role: at for at, cell in reversed(header.items()) if (role := _role(cell))}
    # Beside Skill and Total, Ability and Mod only show how the total came about.
    if "ability" in columns:
        columns.setdefault("stat", columns["ability"])
    if "total" in columns and ("stat" in columns or "modifier" in columns):
        columns["modifier"] = columns["total"]
    if "who" in columns:
        # Beside a Character column, Name is the name of the stat or of the player.
        if "name" in columns and "modifier" in columns:
            columns.setdefault("stat", columns["name"])
        columns["name"] = columns["who"]
    # `Weapon Name, Bonus` lists stats, not characters.
    if "other name" in columns and ("stat" in columns or "modifier" not in columns):
        columns.setdefault("name", columns["other name"])
    return columns


def _header_at(rows: list[Row]) -> int | None:
    found = []
    for at, (_, cells) in enumerate(rows[:HEADER_WITHIN]):
        columns = _columns(cells) if 1 < len(cells) <= 2 * limits.STATS else {}
        if "name" in columns or ("stat" in columns and "modifier" in columns):
            found.append(at)
    # The widest, because a title such as `Name, Our party` can pass for a header.
    return max(found, key=lambda at: len(rows[at][1]), default=None)


def _is_decoration(row: Row) -> bool:
    """A comment, a ruled line, or a row of units such as `(bonus)`."""
    first, *others = cells = row[1].values()
    if any(map(is_value, (first.lstrip("#"), *others))):
        return False
    return first.startswith("#") or all(_DECORATION.fullmatch(cell[:200]) for cell in cells)


def _is_total(row: Row) -> bool:
    return bool(_TOTAL.fullmatch(next(iter(row[1].values()))))


def _has_a_signed_number(row: Row) -> bool:
    return any(_SIGNED_NUMBER.search(cell) for cell in row[1].values())


def _has_stats_down_the_side(header: dict[int, str], body: list[Row], names: int) -> bool:
    """Whether the stats run down the side, and the characters along the top."""

    def usual(labels: Iterable[str]) -> int:
        return sum(
            not _USUAL_STATS.isdisjoint([key, *key.split()]) for key in map(stat_key, labels)
        )

    side = [cells.get(names, "") for _, cells in body[: limits.STATS]]
    return usual(side) > 0 == usual(header.values()) and 3 * usual(side) >= len(side)


def _row_for_each_character(
    header: dict[int, str], body: list[Row], names: int
) -> list[WrittenBuilder]:
    builders: list[WrittenBuilder] = []
    gear = {at for at, cell in header.items() if _role(cell) == "gear"}
    for number, cells in body:
        with located(f"Row {number}"):
            name = cells.get(names, "")
            if not name and any(is_value(cell) or at in gear for at, cell in cells.items()):
                raise BadInput("It has stats or gear but no name. Add the name, or delete the row.")
            if max(cells) > max(header) and is_value(cells[max(cells)]):
                raise BadInput(
                    "It has a number past the last heading. Add the heading, "
                    "or put quotes around a cell that holds a comma."
                )
            builders.append(builder := WrittenBuilder(name or f"Row {number}"))
            check_character_count(len(builders))
            for at, cell in cells.items():
                if at != names:
                    _add(builder, number, header.get(at, ""), cell, gear=at in gear)
    return builders


def _column_for_each_character(
    header: dict[int, str], body: list[Row], labels: int
) -> list[WrittenBuilder]:
    builders = {at: WrittenBuilder(name) for at, name in header.items() if at != labels}
    for number, cells in body:
        label = cells.get(labels, "")
        with located(f"Row {number}"):
            for at in sorted(cells.keys() - {labels}):
                if at in builders:
                    _add(builders[at], number, label, cells[at], gear=_role(label) == "gear")
                elif is_value(cells[at]):
                    raise BadInput("It has a number under no name. Add the name above it.")
    return list(builders.values())


def _row_for_each_stat(
    body: list[Row], header: dict[int, str], columns: dict[str, int], name: str
) -> list[WrittenBuilder]:
    builders: dict[str, WrittenBuilder] = {}
    used = [columns.get(role, -1) for role in ("name", "stat", "modifier", "gear")]
    for number, cells in body:
        who, label, value, gear = (cells.get(at, "") for at in used)
        # A name written once, or in a merged cell, holds for the rows below it.
        name = who or name
        is_empty = not (label or value or gear)
        if is_empty and not _has_a_signed_number((number, cells)):
            continue
        with located(f"Row {number}"):
            key = folded(name)
            if (builder := builders.get(key)) is None:
                builder = builders[key] = WrittenBuilder(name)
                check_character_count(len(builders))
            if is_empty:
                builder.skip(f"Row {number} has a number outside the table, and was not read.")
                continue
            if label and _BLANK.fullmatch(value):
                builder.skip(f"{parse_text.quoted(label)} has no modifier.")
            _add(builder, number, label, value, gear=_role(label) == "gear")
            if gear:
                builder.add_written_gear(gear)
            for at in sorted(cells.keys() - set(used)):
                if at not in header and is_value(cells[at]) and at > columns["modifier"]:
                    raise BadInput("It has a number with no heading. Give each stat one number.")
                heading = header.get(at, "")
                if stat_key(heading) == "save" and stat_key(label) in ABILITIES.values():
                    _add(builder, number, f"{label} save", cells[at], gear=False)
                elif "total" not in columns:
                    builder.skip(_not_read(heading, label, cells[at]))
    return list(builders.values())


def _not_read(heading: str, label: str, cell: str) -> str:
    column = parse_text.quoted(heading)
    if label and is_value(cell) and cell.strip("+-0.,") and stat_key(heading) != "score":
        return f"The {cell} under {column} is not added to {label}. A Total column would settle it."
    return f"The column {column} was not read."


def _unnamed_columns(rows: list[Row]) -> dict[str, int]:
    """The columns of rows that all read `name, stat, modifier`, or all `stat, modifier`."""
    shapes = {tuple((at, is_value(cell)) for at, cell in cells.items()) for _, cells in rows}
    shape = shapes.pop() if len(shapes) == 1 else ()
    if [number for _, number in shape] not in ([False, True], [False, False, True]):
        return {}
    places = [at for at, _ in reversed(shape)]
    columns = dict(zip(("modifier", "stat", "name"), places, strict=False))
    # `attack 2,5` is a typed list with a decimal comma.
    return {} if any(cells[columns["stat"]][-1].isdigit() for _, cells in rows) else columns


def _add(builder: WrittenBuilder, row: int, label: str, cell: str, *, gear: bool) -> None:
    if _BLANK.fullmatch(cell):
        return
    if gear:
        builder.add_written_gear(cell)
    elif label:
        builder.write(f"Row {row}", label, cell)
    else:
        builder.skip(f"{parse_text.quoted(cell)} has no heading.")
