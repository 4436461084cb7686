"""Saved characters and NPCs: a sheet, the list, an import's preview, and the form."""

from collections.abc import Iterable, Sequence

from bot.cards.card import Button, Card, Colour, Field, File, Form, Menu, Option, buttons, says
from bot.cards.scripted.forms import gear_field
from bot.cards.text import bold, count, escape, listed, signed
from bot.custom_id import CustomId
from engine import limits
from engine.sheets.character import Character
from engine.sheets.draft import Imported
from engine.sheets.entries import write_stats
from engine.sheets.preview import Preview
from engine.sheets.saved import Cast, Saved

_ROOM = 3000
"""For the sheets on one card, which leaves some for what is said around them."""
_GLIMPSE = 1000
_LINE = 900
_UNSORTED = 10
_HEADINGS = {
    "other": "",
    "ability": "__Abilities__\n",
    "save": "__Saves__\n",
    "skill": "__Skills__\n",
}
_FIELD = 3900
_LISTED = 25
_NAMED = 5


def _id(verb: str, cast: Cast, *args: object) -> CustomId:
    return CustomId(f"sheet-{verb}", args=(cast, *map(str, args)))


def _runs(pieces: Iterable[str], between: str, room: int) -> list[str]:
    """The pieces joined into as few texts as fit the room."""
    runs: list[str] = []
    for piece in pieces:
        if runs and len(runs[-1]) + len(between) + len(piece) <= room:
            runs[-1] += between + piece
        else:
            runs.append(piece)
    return runs


def _lines(character: Character) -> list[str]:
    groups: dict[str, list[str]] = {kind: [] for kind in _HEADINGS}
    for stat in character.stats:
        kind = stat.kind if len(character.stats) > _UNSORTED else "other"
        name = stat.name.removesuffix(" save") if kind == "save" else stat.name
        # A line must not break between a name and its number.
        groups[kind].append(f"{escape(name)}\u00a0**{signed(stat.modifier)}**")
    lines = [
        _HEADINGS[kind] + run
        for kind, stats in groups.items()
        for run in _runs(stats, " · ", _LINE)
    ]
    return [*lines, f"🎒 {escape(character.typed_gear)}"] if character.gear else lines


def _turning(page: int, pages: int, verb: str, cast: Cast, *args: object) -> Card:
    if pages == 1:
        return Card()
    return Card(footer=f"Page {page + 1} of {pages}") + buttons(
        Button("Previous", _id(verb, cast, *args, page - 1), disabled=page == 0),
        Button("Next", _id(verb, cast, *args, page + 1), disabled=page == pages - 1),
    )


def _all(cast: Cast) -> str:
    return f"Your {cast.noun}s"


def sheet(saved: Saved, picked: bool, page: int = 0) -> Card:
    cast, character = saved.cast, saved.character
    pages = _runs(_lines(character), "\n", _ROOM) or ["No stats yet: tap **Edit**."]
    page = min(page, len(pages) - 1)
    return (
        Card(f"Your {cast.noun}")
        + says(bold(character.name) + (" · ✅ picked" if picked else ""), pages[page])
        + buttons(
            Button("Edit", _id("edit", cast, saved.id), "primary"),
            None if picked else Button("Pick", _id("pick", cast, saved.id)),
            Button("Delete", _id("delete", cast, saved.id)),
            Button("List", _id("list", cast, 0)),
        )
        + _turning(page, len(pages), "show", cast, saved.id)
    )


def listing(cast: Cast, names: dict[str, str], page: int = 0) -> Card:
    """`names` gives each one's id, and begins with the picked one."""
    new = buttons(Button(f"New {cast.noun}", _id("new", cast)))
    if not names:
        return Card(_all(cast)) + says(f"None yet. `/{cast} import` reads them from a file.") + new
    ordered, picked = sorted(names, key=str.casefold), next(iter(names))
    pages = -(-len(ordered) // _LISTED)
    page = min(page, pages - 1)
    shown = ordered[page * _LISTED :][:_LISTED]
    menu = Menu("Open one", _id("open", cast), tuple(Option(name, names[name]) for name in shown))
    return (
        Card(_all(cast), rows=(menu,))
        + says(f"{len(names):,} saved · ✅ picked: {bold(picked)}")
        + says(*(f"• {escape(name)}" for name in shown))
        + _turning(page, pages, "list", cast)
        + new
    )


def deletion(cast: Cast, what: str, which: str) -> Card:
    """`what` is Markdown, and `which` is what the control names them by."""
    return says(
        f"Delete {what}? This cannot be undone. `/{cast} export` keeps a file first.",
        "A conflict that already has a copy keeps it.",
    ) + buttons(
        Button("Delete", _id("deleted", cast, which), "danger"),
        Button("Keep", _id("list", cast, 0)),
    )


def some_of(names: Sequence[str]) -> str:
    more = [f"{len(names) - _NAMED:,} more"] if len(names) > _NAMED else []
    return listed([*map(bold, names[:_NAMED]), *more])


def _imported(each: Imported) -> Card:
    skipped = (f"⚠️ Skipped: {escape(note)}" for note in each.skipped)
    return says(bold(each.character.name), *_lines(each.character), *skipped)


def preview(cast: Cast, found: Preview, preview_id: str, replaced: Sequence[str]) -> Card:
    """What does not fit on the card is glimpsed there, and given whole in a file."""
    total, shown = len(found.sheets), sum(map(_imported, found.first), Card())
    whole = len(found.first) == total and len("\n".join(shown.lines)) <= _ROOM
    if not whole:
        shown = says(_runs(_imported(found.first[0]).lines, "\n", _GLIMPSE)[0], "…")
        shown += Card(files=(File("preview.txt", found.report),))
    if not found.incomplete:
        skips = "Nothing was skipped."
    else:
        skips = f"Something was skipped{f' in {found.incomplete:,}' if total > 1 else ''}."
    return (
        Card("Check before saving", colour=Colour.WAITING)
        + says(
            f"Found {count(total, cast.noun)}. {skips}",
            f"⚠️ Saving replaces your {some_of(replaced)}." if replaced else "",
            "" if whole else "The file shows every number, and all that was skipped.",
        )
        + shown
        + buttons(
            Button("Save" if total == 1 else "Save all", _id("save", cast, preview_id), "success"),
            Button("Discard", _id("discard", cast, preview_id)),
        )
    )


def form(cast: Cast, saved: Saved | None = None) -> Form:
    """A long sheet takes more than one field for its stats."""
    character = saved.character if saved else Character("")
    texts = _runs(write_stats(character.stats).split("\n"), "\n", _FIELD)
    stats = (
        Field(
            f"stats{number or ''}",
            "More stats" if number else "Stats",
            text,
            "attack +5, tech +3, wis save -1",
            4000,
            long=True,
        )
        for number, text in enumerate(texts)
    )
    return Form(
        f"{'Edit' if saved else 'New'} {cast.noun}",
        _id("edit!", cast, saved.id) if saved else _id("new!", cast),
        (
            Field("name", "Name", character.name, limit=limits.NAME, required=True),
            *stats,
            gear_field(character.typed_gear),
        ),
    )
