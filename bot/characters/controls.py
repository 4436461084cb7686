"""The controls on a saved sheet, on the list of them, and on an import's preview."""

from bot.characters import cards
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
    return cards.sheet(saved, picked is not None and picked.id == saved.id, picture, page)


async def offer_import(request: Request, kind: ListKind, found: Preview) -> None:
    """Stores an import's preview, and shows it with Save and Discard."""
    sheet_list = sheets_of(request, kind)
    preview_id, replaced = await sheet_list.propose(found.sheets, request.referee.now())
    await request.say(cards.preview(kind, found, preview_id, replaced))


def _sheet_list(tap: Tap) -> SheetList:
    return sheets_of(tap, ListKind(tap.id.args[0]))


def _character_from_form(tap: Tap) -> Character:
    stats = "\n".join(text for name, text in tap.fields.items() if name.startswith("stats"))
    return Character.from_typed(tap.fields["name"], stats, tap.fields.get("gear", ""))


async def _list_card(sheet_list: SheetList, page: int = 0) -> Card:
    return cards.listing(sheet_list.kind, await sheet_list.names(), page)


@controls.on("sheet-list")
async def turn_list(tap: Tap) -> None:
    await tap.redraw(await _list_card(_sheet_list(tap), int(tap.id.args[1])))


@controls.on("sheet-open")
async def open_sheet(tap: Tap) -> None:
    await tap.redraw(await sheet_card(tap, await _sheet_list(tap).get(tap.values[0])))


@controls.on("sheet-show")
async def turn_sheet(tap: Tap) -> None:
    sheet_list, (_, saved_id, page) = _sheet_list(tap), tap.id.args
    await tap.redraw(await sheet_card(tap, await sheet_list.get(saved_id), int(page)))


@controls.on("sheet-new")
async def open_new(tap: Tap) -> None:
    await tap.form(cards.form(_sheet_list(tap).kind))


@controls.on("sheet-new!")
async def create(tap: Tap) -> None:
    await tap.redraw(
        await sheet_card(tap, await _sheet_list(tap).create(_character_from_form(tap)))
    )


@controls.on("sheet-paste")
async def open_paste(tap: Tap) -> None:
    await tap.form(cards.paste_form(_sheet_list(tap).kind))


@controls.on("sheet-paste!")
async def read_pasted(tap: Tap) -> None:
    async def pasted() -> bytes:
        text, more = tap.fields["text"], tap.fields.get("more", "")
        # A full field was cut wherever its limit fell, perhaps inside a number.
        return ("" if len(text) == TEXT_IN_A_FIELD else "\n").join((text, more)).encode()

    kind = _sheet_list(tap).kind
    await tap.acknowledge()
    found = await tap.services.files.read(tap.actor.user, pasted, preview, kind.noun, kind)
    await offer_import(tap, kind, found)


@controls.on("sheet-edit")
async def open_edit(tap: Tap) -> None:
    sheet_list = _sheet_list(tap)
    await tap.form(cards.form(sheet_list.kind, await sheet_list.get(tap.id.args[1])))


@controls.on("sheet-edit!")
async def edit(tap: Tap) -> None:
    sheet_list, character = _sheet_list(tap), _character_from_form(tap)
    saved = await sheet_list.edit(tap.id.args[1], lambda _: character)
    await tap.redraw(await sheet_card(tap, saved))


@controls.on("sheet-unpicture")
async def remove_picture(tap: Tap) -> None:
    saved = await _sheet_list(tap).get(tap.id.args[1])
    await portraits.save_portrait(tap, "character_id", saved.id, None)
    await tap.redraw(await sheet_card(tap, saved))


@controls.once("sheet-pick")
async def pick(tap: Tap) -> None:
    await tap.redraw(await sheet_card(tap, await _sheet_list(tap).pick(tap.id.args[1])))


@controls.on("sheet-delete")
async def offer_deletion(tap: Tap) -> None:
    saved = await _sheet_list(tap).get(tap.id.args[1])
    await tap.redraw(cards.deletion(saved.kind, bold(saved.character.name), saved.id))


@controls.on("sheet-deleted")
async def delete(tap: Tap) -> None:
    sheet_list = _sheet_list(tap)
    names = await sheet_list.delete(tap.id.args[1])
    await tap.redraw(
        says(f"Deleted {cards.first_few_names(names)}.") + await _list_card(sheet_list)
    )


@controls.on("sheet-save")
async def save(tap: Tap) -> None:
    sheet_list = _sheet_list(tap)
    names = await sheet_list.accept(tap.id.args[1], tap.referee.now())
    one = len(names) == 1
    shown = (
        await sheet_card(tap, await sheet_list.find(*names))
        if one
        else await _list_card(sheet_list)
    )
    await tap.redraw(says(f"Saved {count(len(names), sheet_list.kind.noun)}.") + shown)


@controls.on("sheet-discard")
async def discard(tap: Tap) -> None:
    await _sheet_list(tap).discard(tap.id.args[1], tap.referee.now())
    await tap.redraw(says("Discarded. Nothing was saved."))
