"""Listing, editing, running, exporting and deleting one's own encounters, whatever their game."""

from collections.abc import Callable, Mapping
from typing import Any

from bot.encounters import cards
from bot.kit.card import TEXT_IN_A_FIELD, Card, says
from bot.kit.custom_id import NEW_FOE
from bot.kit.responder import Request
from bot.table.cards import concealing
from bot.table.controls import opening
from bot.table.controls.portraits import read_picture
from bot.table.tap import Controls, Tap
from engine.encounters import running
from engine.encounters.encounter import Encounter, P, Prepared
from engine.encounters.file import amended, from_document, read_encounter, write_encounter
from engine.errors import NotNow, Stale
from engine.services.encounter_service import EncounterLibrary
from engine.table.deciding import Opening

controls = Controls()


def library_of(request: Request) -> EncounterLibrary:
    return EncounterLibrary(request.referee, request.actor)


async def chosen_encounter(tap: Tap) -> Prepared[Any]:
    """The encounter that a control names, or that was chosen in a menu of them."""
    return await library_of(tap).get((tap.id.args or tap.values)[0])


async def chosen_with(tap: Tap, part: type[P]) -> Prepared[P]:
    """The encounter that a control names, refused unless its game's part is of this type."""
    prepared = await chosen_encounter(tap)
    part_of(prepared.encounter, part)
    return prepared


def part_of(encounter: Encounter[Any], part: type[P]) -> P:
    """An encounter's part for its game. Refuses if an edit or import has changed the game."""
    if not isinstance(encounter.part, part):
        raise Stale("That encounter has changed. Open it again.")
    return encounter.part


async def sheet(request: Request, prepared: Prepared[Any]) -> Card:
    return cards.sheet(prepared, await library_of(request).picture(prepared))


async def opening_of(request: Request, prepared: Prepared[Any]) -> Opening[Any, Any]:
    defaults = await request.server_settings()
    return running.opening(prepared, opening.here(request), defaults)


async def amend(tap: Tap, changes: Callable[[Encounter[Any]], Mapping[str, object]]) -> None:
    """Gives some keys of the encounter's file new values, and redraws its card."""
    prepared = await library_of(tap).change(tap.id.args[0], lambda old: amended(old, changes(old)))
    await tap.redraw(await sheet(tap, prepared))


async def amend_foe(
    tap: Tap, written: Callable[[Encounter[Any]], list[dict[str, Any]]], typed: Mapping[str, object]
) -> None:
    """Adds a foe, edits one or, given no name, removes one. `written` lists them as a file does."""
    place = tap.id.args[1]

    def changes(old: Encounter[Any]) -> dict[str, object]:
        foes = written(old)
        if place == NEW_FOE:
            foes.append(dict(typed))
        elif int(place) >= len(foes):
            raise Stale("That foe has been removed.")
        elif tap.fields["name"].strip():
            foes[int(place)] |= typed
        else:
            del foes[int(place)]
        return {"opposition": foes}

    await amend(tap, changes)


@controls.on("enc-list")
async def list_encounters(tap: Tap) -> None:
    await tap.redraw(cards.library(await library_of(tap).listed(), *map(int, tap.id.args)))


@controls.on("enc-show")
async def show(tap: Tap) -> None:
    await tap.redraw(await sheet(tap, await chosen_encounter(tap)))


@controls.once("enc-run")
async def run(tap: Tap) -> None:
    view = await opening.open_table(tap, await opening_of(tap, await chosen_encounter(tap)))
    opened = says("The lobby is open below. Tap **Begin** once the players have joined.")
    await tap.redraw(opened + concealing.caveat(view.table))


@controls.on("enc-new")
async def open_new(tap: Tap) -> None:
    await tap.form(cards.story_form(None))


@controls.on("enc-new!")
async def create(tap: Tap) -> None:
    await tap.redraw(cards.sheet(await library_of(tap).add(from_document(tap.fields))))


@controls.once("enc-copy")
async def copy(tap: Tap) -> None:
    await tap.redraw(
        cards.sheet(await library_of(tap).add((await chosen_encounter(tap)).encounter))
    )


@controls.once("enc-save")
async def save_conflict(tap: Tap) -> None:
    saved = await sheet(tap, await library_of(tap).add_from_conflict(tap.id.conflict))
    await tap.redraw(says("Saved, without the players or their sheets.") + saved)


@controls.on("enc-story")
async def open_story(tap: Tap) -> None:
    await tap.form(cards.story_form(await chosen_encounter(tap)))


@controls.on("enc-story!")
async def set_story(tap: Tap) -> None:
    await amend(tap, lambda _: tap.changed)


@controls.on("enc-text")
async def open_text(tap: Tap) -> None:
    prepared = await chosen_encounter(tap)
    if len(text := write_encounter(prepared.encounter).decode()) > TEXT_IN_A_FIELD:
        raise NotNow("This one is too long for a form. Export it, edit the file, and import it.")
    await tap.form(cards.text_form(prepared, text))


@controls.on("enc-text!")
async def set_text(tap: Tap) -> None:
    typed = read_encounter(tap.fields["toml"].encode())
    prepared = await library_of(tap).change(
        tap.id.args[0], lambda old: typed if tap.changed else old
    )
    await tap.redraw(await sheet(tap, prepared))


@controls.on("enc-picture")
async def open_picture(tap: Tap) -> None:
    await tap.form(cards.picture_form(await chosen_encounter(tap)))


@controls.on("enc-picture!")
async def set_picture(tap: Tap) -> None:
    picture = await read_picture(tap, next(iter(tap.uploads), None), of_a_scene=True)
    await tap.redraw(
        cards.sheet(await library_of(tap).set_picture(tap.id.args[0], picture), picture)
    )


@controls.on("enc-export")
async def export(tap: Tap) -> None:
    prepared = await chosen_encounter(tap)
    await tap.say(cards.exported(prepared.encounter, await library_of(tap).picture(prepared)))


@controls.on("enc-delete")
async def ask_first(tap: Tap) -> None:
    await tap.redraw(cards.are_you_sure(await chosen_encounter(tap)))


@controls.on("enc-deleted")
async def delete(tap: Tap) -> None:
    await tap.redraw(cards.deleted(await library_of(tap).delete(tap.id.args[0])))
