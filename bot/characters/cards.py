"""Saved characters and NPCs: a sheet, the list, an import's preview, and the form."""

from collections.abc import Iterable, Sequence

from bot.kit.card import (
    TEXT_IN_A_FIELD,
    Button,
    Card,
    Colour,
    File,
    Form,
    FormField,
    Menu,
    Option,
    buttons,
    fine_print,
    paged,
    says,
)
from bot.kit.custom_id import CustomId, loose_control
from bot.kit.phone import in_rows
from bot.kit.text import bold, count, escape, listed, signed
from bot.scripted.cards.forms import gear_field
from engine import limits
from engine.sheets.builder import Imported
from engine.sheets.character import Character
from engine.sheets.entries import write_stats
from engine.sheets.preview import Preview
from engine.sheets.saved import ListKind, Saved

_SHEET_TEXT_LIMIT = 3000
"""Characters for the sheets on one card, leaving room for the text around them."""
_EXCERPT_LIMIT = 1000
_LINE_LIMIT = 900
_MOST_UNGROUPED_STATS = 10
_HEADINGS = {
    "other": "",
    "ability": "__Abilities__\n",
    "save": "__Saves__\n",
    "skill": "__Skills__\n",
}
_STATS_FIELD_LIMIT = 3900
_MOST_NAMES_LISTED = 5


def _control_id(verb: str, kind: ListKind, *args: object) -> CustomId:
    return loose_control(f"sheet-{verb}", kind, *args)


def _joined_to_fit(pieces: Iterable[str], between: str, room: int) -> list[str]:
    """Joins the pieces into as few texts as it can, each of at most `room` characters."""
    texts: list[str] = []
    for piece in pieces:
        if texts and len(texts[-1]) + len(between) + len(piece) <= room:
            texts[-1] += between + piece
        else:
            texts.append(piece)
    return texts


def _stat_lines(character: Character) -> list[str]:
    groups: dict[str, list[str]] = {kind: [] for kind in _HEADINGS}
    for stat in character.stats:
        kind = stat.kind if len(character.stats) > _MOST_UNGROUPED_STATS else "other"
        name = stat.name.removesuffix(" save") if kind == "save" else stat.name
        # A line must not break between a name and its number.
        groups[kind].append(f"{escape(name)}\N{NO-BREAK SPACE}**{signed(stat.modifier)}**")
    lines = [
        _HEADINGS[kind] + run
        for kind, stats in groups.items()
        for run in _joined_to_fit(stats, " · ", _LINE_LIMIT)
    ]
    return [*lines, f"🎒 {escape(character.typed_gear)}"] if character.gear else lines


def _page_buttons(page: int, pages: int, verb: str, kind: ListKind, *args: object) -> Card:
    if pages == 1:
        return Card()
    return Card(footer=f"Page {page + 1} of {pages}") + buttons(
        Button("Previous", _control_id(verb, kind, *args, page - 1), disabled=page == 0),
        Button("Next", _control_id(verb, kind, *args, page + 1), disabled=page == pages - 1),
    )


def _list_title(kind: ListKind) -> str:
    return f"Your {kind.noun}s"


def sheet(saved: Saved, picked: bool, portrait: Card, page: int = 0) -> Card:
    """One page of a saved sheet, with the buttons that its owner can use."""
    kind, character = saved.kind, saved.character
    pages = _joined_to_fit(_stat_lines(character), "\n", _SHEET_TEXT_LIMIT) or [
        "No stats yet: tap **Edit**."
    ]
    page = min(page, len(pages) - 1)
    row = (
        Button("Edit", _control_id("edit", kind, saved.id), "primary"),
        None if picked else Button("Pick", _control_id("pick", kind, saved.id)),
        Button("Delete", _control_id("delete", kind, saved.id)),
        Button("List", _control_id("list", kind, 0)),
        Button("No picture", _control_id("unpicture", kind, saved.id)) if portrait.image else None,
    )
    return (
        Card(f"Your {kind.noun}")
        + says(bold(character.name) + (" · ✅ picked" if picked else ""), pages[page])
        + (portrait if portrait.image else fine_print(f"Add a portrait with /{kind} edit."))
        + in_rows(row)
        + _page_buttons(page, len(pages), "show", kind, saved.id)
    )


def listing(kind: ListKind, names: dict[str, str], page: int = 0) -> Card:
    """A page of someone's sheets. `names` gives each one's id, and begins with the picked one."""
    paste = (
        Button("Paste a stat block", _control_id("paste", kind)) if kind is ListKind.NPC else None
    )
    new = buttons(Button(f"New {kind.noun}", _control_id("new", kind)), paste)
    if not names:
        return (
            Card(_list_title(kind))
            + says(f"None yet. `/{kind} import` reads them from a file.")
            + new
        )
    pages, picked = paged(sorted(names, key=str.casefold)), next(iter(names))
    page = min(page, len(pages) - 1)
    shown = pages[page]
    menu = Menu(
        "Open one", _control_id("open", kind), tuple(Option(name, names[name]) for name in shown)
    )
    return (
        Card(_list_title(kind), rows=(menu,))
        + says(f"{len(names):,} saved · ✅ picked: {bold(picked)}")
        + says(*(f"• {escape(name)}" for name in shown))
        + _page_buttons(page, len(pages), "list", kind)
        + new
    )


def deletion(kind: ListKind, what: str, which: str) -> Card:
    """Asks before deleting. `what` is Markdown, and `which` names the sheets in the control."""
    return says(
        f"Delete {what}? This cannot be undone. `/{kind} export` keeps a file first.",
        "A conflict that already has a copy keeps it.",
    ) + buttons(
        Button("Delete", _control_id("deleted", kind, which), "danger"),
        Button("Keep", _control_id("list", kind, 0)),
    )


def first_few_names(names: Sequence[str]) -> str:
    more = [f"{len(names) - _MOST_NAMES_LISTED:,} more"] if len(names) > _MOST_NAMES_LISTED else []
    return listed([*map(bold, names[:_MOST_NAMES_LISTED]), *more])


def _imported_sheet(each: Imported) -> Card:
    lines = [bold(each.character.name), *_stat_lines(each.character)]
    if each.skipped:
        lines += ["⚠️ **Skipped**", *(f"• {escape(note)}" for note in each.skipped)]
    return says(*lines)


def preview(kind: ListKind, found: Preview, preview_id: str, replaced: Sequence[str]) -> Card:
    """An import's preview. If it does not fit, the card has its start and a file has it all."""
    total, shown = len(found.sheets), sum(map(_imported_sheet, found.first), Card())
    whole = len(found.first) == total and len("\n".join(shown.lines)) <= _SHEET_TEXT_LIMIT
    if not whole:
        shown = says(
            _joined_to_fit(_imported_sheet(found.first[0]).lines, "\n", _EXCERPT_LIMIT)[0], "…"
        )
        shown += Card(files=(File("preview.txt", found.report),))
    if not found.incomplete:
        skips = "Nothing was skipped."
    else:
        skips = f"Something was skipped{f' in {found.incomplete:,}' if total > 1 else ''}."
    return (
        Card("Check before saving", colour=Colour.WAITING)
        + says(
            f"Found {count(total, kind.noun)}. {skips}",
            f"⚠️ Saving replaces your {first_few_names(replaced)}." if replaced else "",
            "" if whole else "The file shows every number, and all that was skipped.",
        )
        + shown
        + buttons(
            Button(
                "Save" if total == 1 else "Save all",
                _control_id("save", kind, preview_id),
                "success",
            ),
            Button("Discard", _control_id("discard", kind, preview_id)),
        )
    )


def paste_form(kind: ListKind) -> Form:
    """A form for a stat block. It has two fields, because a dragon's does not fit in one."""
    hint = "A whole 5e or Pathfinder 2e stat block. A typed list or a table works too."
    fields = (
        FormField("text", "Stat block", "", hint, TEXT_IN_A_FIELD, required=True, long=True),
        FormField("more", "The rest, if it did not fit above", limit=TEXT_IN_A_FIELD, long=True),
    )
    return Form("Paste a stat block", _control_id("paste!", kind), fields)


def form(kind: ListKind, saved: Saved | None = None) -> Form:
    """The form that makes or edits a sheet. A long one takes several fields for its stats."""
    character = saved.character if saved else Character("")
    texts = _joined_to_fit(write_stats(character.stats).split("\n"), "\n", _STATS_FIELD_LIMIT)
    stats = (
        FormField(
            f"stats{number or ''}",
            "More stats" if number else "Stats",
            text,
            "attack +5, tech +3, wis save -1",
            TEXT_IN_A_FIELD,
            long=True,
        )
        for number, text in enumerate(texts)
    )
    return Form(
        f"{'Edit' if saved else 'New'} {kind.noun}",
        _control_id("edit!", kind, saved.id) if saved else _control_id("new!", kind),
        (
            FormField("name", "Name", character.name, limit=limits.NAME, required=True),
            *stats,
            gear_field(character.typed_gear),
        ),
    )
