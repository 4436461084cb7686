"""The controls on a saved sheet, on the list of them, and on an import's preview."""

from bot.characters import cards as sheets
from bot.kit.card import TEXT_IN_A_FIELD, Card, says
from bot.kit.responder import Request
from bot.kit.text import bold, count
from bot.scripted.controls.saved_sheets import sheets_of
from bot.table.controls import portraits
from bot.table.tap import Controls, Tap
from engine.services.sheet_service import SheetList
from engine.sheets.character import Character
from engine.sheets.preview import Preview, preview
from engine.sheets.saved import ListKind, Saved

controls = Controls()


async def sheet_card(request: Request, saved: Saved, page: int = 0) -> Card:
    picked = await sheets_of(request, saved.kind).picked()
    picture = await portraits.portrait(request, saved.id, saved.character.name)
    return sheets.sheet(saved, picked is not None and picked.id == saved.id, picture, page)


async def offer_import(request: Request, kind: ListKind, found: Preview) -> None:
    """Shows what was read, which waits for Save."""
    theirs = sheets_of(request, kind)
    preview_id, replaced = await theirs.propose(found.sheets, request.referee.now())
    await request.say(sheets.preview(kind, found, preview_id, replaced))


def _theirs(tap: Tap) -> SheetList:
    return sheets_of(tap, ListKind(tap.id.args[0]))


def _typed(tap: Tap) -> Character:
    stats = "\n".join(text for name, text in tap.fields.items() if name.startswith("stats"))
    return Character.from_typed(tap.fields["name"], stats, tap.fields.get("gear", ""))


async def _list(theirs: SheetList, page: int = 0) -> Card:
    return sheets.listing(theirs.kind, await theirs.names(), page)


@controls.on("sheet-list")
async def turn_list(tap: Tap) -> None:
    await tap.redraw(await _list(_theirs(tap), int(tap.id.args[1])))


@controls.on("sheet-open")
async def open_sheet(tap: Tap) -> None:
    await tap.redraw(await sheet_card(tap, await _theirs(tap).get(tap.values[0])))


@controls.on("sheet-show")
async def turn_sheet(tap: Tap) -> None:
    theirs, (_, saved_id, page) = _theirs(tap), tap.id.args
    await tap.redraw(await sheet_card(tap, await theirs.get(saved_id), int(page)))


@controls.on("sheet-new")
async def open_new(tap: Tap) -> None:
    await tap.form(sheets.form(_theirs(tap).kind))


@controls.on("sheet-new!")
async def create(tap: Tap) -> None:
    await tap.redraw(await sheet_card(tap, await _theirs(tap).create(_typed(tap))))


@controls.on("sheet-paste")
async def open_paste(tap: Tap) -> None:
    await tap.form(sheets.paste_form(_theirs(tap).kind))


@controls.on("sheet-paste!")
async def read_pasted(tap: Tap) -> None:
    async def pasted() -> bytes:
        text, more = tap.fields["text"], tap.fields.get("more", "")
        # A full field was cut wherever its limit fell, perhaps inside a number.
        return ("" if len(text) == TEXT_IN_A_FIELD else "\n").join((text, more)).encode()

    kind = _theirs(tap).kind
    await tap.acknowledge()
    found = await tap.services.files.read(tap.actor.user, pasted, preview, kind.noun, kind)
    await offer_import(tap, kind, found)


@controls.on("sheet-edit")
async def open_edit(tap: Tap) -> None:
    theirs = _theirs(tap)
    await tap.form(sheets.form(theirs.kind, await theirs.get(tap.id.args[1])))


@controls.on("sheet-edit!")
async def edit(tap: Tap) -> None:
    theirs, character = _theirs(tap), _typed(tap)
    saved = await theirs.edit(tap.id.args[1], lambda _: character)
    await tap.redraw(await sheet_card(tap, saved))


@controls.on("sheet-unpicture")
async def remove_picture(tap: Tap) -> None:
    saved = await _theirs(tap).get(tap.id.args[1])
    await portraits.save_portrait(tap, "character_id", saved.id, None)
    await tap.redraw(await sheet_card(tap, saved))


@controls.once("sheet-pick")
async def pick(tap: Tap) -> None:
    await tap.redraw(await sheet_card(tap, await _theirs(tap).pick(tap.id.args[1])))


@controls.on("sheet-delete")
async def offer_deletion(tap: Tap) -> None:
    saved = await _theirs(tap).get(tap.id.args[1])
    await tap.redraw(sheets.deletion(saved.kind, bold(saved.character.name), saved.id))


@controls.on("sheet-deleted")
async def delete(tap: Tap) -> None:
    theirs = _theirs(tap)
    names = await theirs.delete(tap.id.args[1])
    await tap.redraw(says(f"Deleted {sheets.some_of(names)}.") + await _list(theirs))


@controls.on("sheet-save")
async def save(tap: Tap) -> None:
    theirs = _theirs(tap)
    names = await theirs.accept(tap.id.args[1], tap.referee.now())
    one = len(names) == 1
    shown = await sheet_card(tap, await theirs.find(*names)) if one else await _list(theirs)
    await tap.redraw(says(f"Saved {count(len(names), theirs.kind.noun)}.") + shown)


@controls.on("sheet-discard")
async def discard(tap: Tap) -> None:
    await _theirs(tap).discard(tap.id.args[1], tap.referee.now())
    await tap.redraw(says("Discarded. Nothing was saved."))
