"""`/character` and `/npc`: the same commands, on a person's two lists. All answers are private."""

from collections.abc import Callable

import discord
from discord import app_commands

from bot.characters import cards
from bot.characters.controls import offer_import, sheet_card
from bot.kit.attachments import read_attachment
from bot.kit.card import Card, File, says
from bot.kit.responder import Request
from bot.kit.slash import SlashCommand, SlashHandler, Suggest
from bot.kit.text import bold, count
from bot.scripted.commands.options import slash
from bot.scripted.controls.saved_sheets import sheets_of
from bot.table.controls import portraits
from engine import limits
from engine.errors import BadInput
from engine.sheets.character import Character
from engine.sheets.preview import preview
from engine.sheets.saved import ListKind, fingerprint, matching_names, unpack

_STATS = "Named modifiers, like: attack +5, tech +3, wis save -1"


def saved_names(kind: ListKind) -> Suggest:
    async def suggest(request: Request, typed: str) -> list[tuple[str, str]]:
        # The value is the name, because a phone sends the label once the text has been touched.
        return [
            (name, name) for name in matching_names(await sheets_of(request, kind).names(), typed)
        ]

    return suggest


def _add_create_and_import(kind: ListKind, group: app_commands.Group) -> None:
    @slash(
        "create",
        f"Save a new {kind.noun}. Without a name and stats, it opens a form",
        group,
        name="What they are called",
        stats=_STATS,
    )
    async def create(request: Request, name: str = "", stats: str = "", gear: str = "") -> None:
        if name and (stats or gear):
            saved = await sheets_of(request, kind).create(Character.from_typed(name, stats, gear))
            await request.say(await sheet_card(request, saved))
        else:
            await request.form(cards.form(kind).filled(name=name, stats=stats, gear=gear))

    @slash(
        "import",
        f"Read {kind.noun}s from a file or a pasted stat block, and check them before saving",
        group,
        file="Text, CSV, xlsx, or JSON from Foundry, Pathbuilder, Open5e or Feint. None: paste",
    )
    async def import_(request: Request, file: discord.Attachment | None = None) -> None:
        if file is None:
            await request.form(cards.paste_form(kind))
        else:
            found = await read_attachment(request, file, preview, limits.SHEET_BYTES, kind)
            await offer_import(request, kind, found)


def _add_commands_on_saved_sheets(kind: ListKind, group: app_commands.Group) -> None:
    def with_name_option(
        verb: str, description: str, which: str = "Which one, if not the picked one", **more: str
    ) -> Callable[[SlashHandler], SlashCommand]:
        suggest = {"name": saved_names(kind)}
        return slash(verb, description, group, suggest=suggest, name=which, **more)

    @with_name_option("show", "See a sheet")
    async def show(request: Request, name: str | None = None) -> None:
        sheet_list = sheets_of(request, kind)
        await request.say(await sheet_card(request, await sheet_list.find(name)))

    @with_name_option(
        "edit",
        "Change a sheet. With nothing to change, it opens a form",
        stats="Stats to add or change, like: stealth +6, dex save +4",
        remove="Stats to remove, like: stealth, dex save",
        gear="All that they now carry, or none",
        rename="A new name",
        picture=portraits.PICTURE,
    )
    async def edit(
        request: Request,
        name: str | None = None,
        stats: str | None = None,
        remove: str | None = None,
        gear: str | None = None,
        rename: str | None = None,
        picture: discord.Attachment | None = None,
    ) -> None:
        def change(character: Character) -> Character:
            character = character.without_stats(remove or "").with_stats(stats or "")
            character = character.with_gear(gear) if gear else character
            return character.renamed(rename) if rename else character

        sheet_list = sheets_of(request, kind)
        saved = await sheet_list.find(name)
        if stats or remove or gear or rename or picture:
            shrunk = await portraits.read_picture(request, picture)
            saved = await sheet_list.edit(saved.id, change)
            if shrunk:
                await portraits.save_portrait(request, "character_id", saved.id, shrunk)
            await request.say(await sheet_card(request, saved))
        else:
            await request.form(cards.form(kind, saved))

    @slash("list", f"See all your {kind.noun}s", group, page="Which page")
    async def list_(request: Request, page: app_commands.Range[int, 1, 100] = 1) -> None:
        await request.say(cards.listing(kind, await sheets_of(request, kind).names(), page - 1))

    @with_name_option(
        "pick", f"Choose the {kind.noun} that is meant when you name none", "Which one"
    )
    async def pick(request: Request, name: str) -> None:
        sheet_list = sheets_of(request, kind)
        saved = await sheet_list.pick((await sheet_list.find(name)).id)
        await request.say(await sheet_card(request, saved))

    @with_name_option("delete", "Delete a sheet, once you confirm", everything="Delete them all")
    async def delete(request: Request, name: str | None = None, everything: bool = False) -> None:
        sheet_list = sheets_of(request, kind)
        saved = await sheet_list.find(name)
        if everything and not name:
            ids = (await sheet_list.names()).values()
            what = f"**all {count(len(ids), kind.noun)}**"
            await request.say(cards.deletion(kind, what, fingerprint(ids)))
        else:
            await request.say(cards.deletion(kind, bold(saved.character.name), saved.id))

    @with_name_option(
        "export", "Get a file that imports unchanged", "Which one, if not all of them"
    )
    async def export(request: Request, name: str | None = None) -> None:
        from engine.sheets.formats.feint import export_sheets

        sheet_list = sheets_of(request, kind)
        one = (await sheet_list.find(name)).character
        characters = [one] if name else map(unpack, await sheet_list.packed())
        data = await request.services.heavy_jobs.run(request.actor.user, export_sheets, characters)
        if len(data) > limits.FILE_SENT:
            raise BadInput("That is too much for one file. Export them by name.")
        file = File(f"feint-{kind}s.json", data)
        await request.say(says(f"`/{kind} import` reads this file back.") + Card(files=(file,)))


def _group(kind: ListKind, description: str) -> app_commands.Group:
    group = app_commands.Group(name=kind.value, description=description)
    _add_create_and_import(kind, group)
    _add_commands_on_saved_sheets(kind, group)
    return group


characters = _group(ListKind.CHARACTER, "Your characters, which follow you to every server")
npcs = _group(ListKind.NPC, "A GM’s NPCs and monsters, which only you can see")
