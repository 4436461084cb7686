"""`/encounter`: preparing scenes ahead, and running them."""

import discord
from discord import app_commands

from bot.encounters import cards
from bot.encounters.controls import library_of, opening_of, sheet
from bot.kit.attachments import read_attachment
from bot.kit.responder import Request
from bot.table.commands.options import slash as shared
from bot.table.controls import opening
from bot.table.controls.portraits import read_picture
from engine import limits
from engine.encounters.file import from_document, read_encounter_file
from engine.encounters.stagings import STAGINGS
from engine.errors import BadInput

group = app_commands.Group(name="encounter", description="Scenes that you prepare ahead, as GM")

_SHIPPED = " (comes with Feint)"


async def _suggest(request: Request, typed: str) -> list[tuple[str, str]]:
    listed = await library_of(request).listed()
    return [
        (each.title + _SHIPPED if each.shipped else each.title, each.id)
        for each in listed
        if typed.strip().casefold() in each.title.casefold()
    ]


slash = shared.with_options(
    {"game": {name: name for name in STAGINGS}},
    {"encounter": _suggest},
    picture="A picture of the scene: a PNG, JPEG, WebP or GIF",
)


@slash(
    "create",
    "Prepare an encounter in private. The rest is set by taps",
    group,
    title="What to call it",
    scene="What the table is told before the lobby opens",
    game="The kind of conflict. Otherwise scripted",
)
async def create(
    request: Request,
    title: str,
    scene: str | None = None,
    picture: discord.Attachment | None = None,
    game: str | None = None,
) -> None:
    library = library_of(request)
    new = from_document({"title": title, "scene": scene or "", "game": game or ""})
    await library.expect_free(new.title)
    shrunk = await read_picture(request, picture, of_a_scene=True)
    await request.say(cards.sheet(await library.add(new, shrunk), shrunk))


@slash(
    "run",
    "Open the lobby of a prepared encounter. With none named, see all that you have",
    group,
    encounter="One of your own, or one that comes with Feint",
)
async def run(
    request: Request,
    encounter: str | None = None,
    players: str | None = None,
    thread: bool = False,
    deadline: str | None = None,
    on_timeout: str | None = None,
) -> None:
    library = library_of(request)
    if encounter is None:
        if players or thread or deadline or on_timeout:
            raise BadInput("Say which encounter to run, with the encounter option.")
        await request.say(cards.library(await library.listed()))
        return
    # Discord sends a suggestion's whole label once the text has been touched.
    prepared = await library.named(encounter.removesuffix(_SHIPPED))
    terms = await opening_of(request, prepared)
    await opening.open_lobby(request, terms, players, deadline, on_timeout, thread)


@slash(
    "import",
    "Add an encounter from its TOML file, or replace yours of the same title",
    group,
    file="The encounter’s file. Export, on any encounter, gives one to start from",
)
async def import_(
    request: Request, file: discord.Attachment, picture: discord.Attachment | None = None
) -> None:
    library = library_of(request)
    new = await read_attachment(request, file, read_encounter_file, limits.ENCOUNTER_BYTES)
    shrunk = await read_picture(request, picture, of_a_scene=True)
    prepared, replaced = await library.add_or_replace(new, shrunk)
    await request.say(await sheet(request, prepared))
    if replaced is not None and replaced != new:
        await request.say(cards.replaced(replaced))
