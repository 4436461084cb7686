"""The controls of Gods & Monsters on `/feint`."""

from dataclasses import replace

from bot.survival.cards import home, sheet
from bot.survival.controls.announcing import announce_new_sheet
from bot.table.controls import opening, portraits
from bot.table.tap import Controls, Tap
from engine.errors import NotNow
from engine.survival import reader
from engine.survival.character import Survivor
from engine.survival.game import SURVIVAL
from engine.survival.lobby import new_board
from engine.table.deciding import Opening
from engine.table.state import Mode

controls = Controls()


@controls.once("struggle")
async def run(tap: Tap) -> None:
    board = new_board(as_contest=tap.id.args == ("contest",))
    await opening.open_from_home(tap, Opening(SURVIVAL, board, Mode.GM, opening.here(tap)))


async def _named_character(tap: Tap) -> Survivor:
    """The character that a menu or a button names."""
    survivor = await tap.services.survivors.own(tap.actor, (*tap.values, *tap.id.args)[0])
    if survivor is None:
        raise NotNow("That character has been deleted.")
    return survivor


async def _show_sheet(tap: Tap, survivor: Survivor) -> None:
    picture = await portraits.portrait(tap, survivor.id, survivor.name)
    await tap.redraw(home.character(survivor) + picture)


@controls.on("survivor")
async def show(tap: Tap) -> None:
    if tap.values or tap.id.args:
        await _show_sheet(tap, await _named_character(tap))
    else:
        await tap.redraw(home.characters(await tap.services.survivors.mine(tap.actor)))


@controls.on("survivor-edit")
async def open_sheet(tap: Tap) -> None:
    survivor = await _named_character(tap) if tap.id.args else None
    if survivor:
        survivor.expect_free()
    await tap.form(home.editing(survivor))


@controls.on("survivor-edit!")
async def save(tap: Tap) -> None:
    read = reader.read(tap.fields["numbers"])
    survivors = tap.services.survivors
    if tap.id.args:
        edit = await survivors.save(
            tap.actor, replace(read, name=(await _named_character(tap)).name)
        )
    else:
        name = tap.fields["name"].strip() or read.name
        edit = await survivors.create(tap.actor, replace(read, name=name))
    await _show_sheet(tap, edit.survivor)
    await announce_new_sheet(tap, edit)


@controls.on("survivor-delete")
async def ask_first(tap: Tap) -> None:
    await tap.redraw(home.deleting(await _named_character(tap)))


@controls.on("survivor-deleted")
async def delete(tap: Tap) -> None:
    survivor = await tap.services.survivors.delete(tap.actor, (await _named_character(tap)).name)
    await tap.redraw(home.characters(await tap.services.survivors.mine(tap.actor)))
    if not survivor.untouched:
        await tap.show(sheet.deleted(tap.actor.name, survivor))
