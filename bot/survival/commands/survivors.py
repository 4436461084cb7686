"""`/survival`: saved characters, their totals, and rest."""

from dataclasses import replace

import discord

from bot.kit.attachments import read_attachment
from bot.kit.card import Card, says
from bot.kit.responder import Request
from bot.survival.cards import sheet as cards
from bot.survival.commands.struggles import group, own_characters
from bot.survival.controls.announcing import announce_new_sheet, announce_rest, announce_totals
from bot.survival.controls.manage import party
from bot.table.commands.options import slash
from bot.table.controls import portraits
from engine import limits
from engine.errors import BadInput, NotNow
from engine.parsing import parse_text
from engine.survival import reader
from engine.survival.board import Board
from engine.survival.character import Totals
from engine.survival.rest import Rest
from engine.table.state import Stage

_WHOSE = "Whose it is, if two have that name"


@slash(
    "character",
    "Save a Gods & Monsters character from a line or a file, or see yours",
    group,
    suggest={"name": own_characters},
    name="Their name. Giving new numbers to one that you have keeps what they have lost",
    numbers=f"Like: {reader.EXAMPLE}",
    file="A text file of the same",
    picture=portraits.PICTURE,
)
async def character(
    request: Request,
    name: str | None = None,
    numbers: str | None = None,
    file: discord.Attachment | None = None,
    picture: discord.Attachment | None = None,
) -> None:
    survivors = request.services.survivors
    if numbers and file:
        raise BadInput("Give numbers or a file, not both.")
    shrunk = await portraits.read_picture(request, picture)
    if file:
        sheet = await read_attachment(request, file, reader.read_file, limits.SURVIVOR_BYTES)
    elif numbers:
        sheet = reader.read(numbers)
    else:
        await _show(request, name, shrunk, Card())
        return
    edit = await survivors.save(request.actor, replace(sheet, name=name or sheet.name))
    replaced = says("This replaces the sheet that you had under that name." if edit.before else "")
    await _show(request, edit.survivor.name, shrunk, replaced)
    await announce_new_sheet(request, edit)


async def _show(request: Request, name: str | None, new_picture: bytes | None, note: Card) -> None:
    survivors = request.services.survivors
    if not name and new_picture:
        raise BadInput("Say whose picture it is, with the name option.")
    if not name:
        await request.say(cards.listing(await survivors.mine(request.actor)))
    elif survivor := await survivors.own(request.actor, name):
        if new_picture:
            await portraits.save_portrait(request, "survivor_id", survivor.id, new_picture)
        picture = await portraits.portrait(request, survivor.id, survivor.name)
        await request.say(cards.sheet(survivor) + note + picture)
    else:
        raise BadInput(
            f"You have no character called {parse_text.quoted(name)}. Add their numbers."
        )


@slash(
    "delete",
    "Delete one of your Gods & Monsters characters",
    group,
    suggest={"name": own_characters},
    name="Which one",
)
async def delete(request: Request, name: str) -> None:
    survivor = await request.services.survivors.delete(request.actor, name)
    tell = request.say if survivor.untouched else request.show
    await tell(cards.deleted(request.actor.name, survivor))


async def _parties(request: Request) -> list[dict[str, str]]:
    """The player characters of each struggle in this channel, newest first: names by id."""
    views = await request.referee.conflicts_for(request.actor, tuple(Stage))
    return [
        party(view)
        for view in views
        if isinstance(view.board, Board) and view.table.place.channel == request.actor.channel
    ]


async def _known_characters(request: Request, text: str) -> list[tuple[str, str]]:
    """One's own, and those who have played here, for the last of a list of names."""
    *first, last = (name.strip() for name in text.split(","))
    played = (name for each in await _parties(request) for name in each.values())
    own = (name for name, _ in await own_characters(request, ""))
    fitting = (n for n in dict.fromkeys((*played, *own)) if last.casefold() in n.casefold())
    lists = (", ".join((*first, name)) for name in fitting if name not in first)
    return [(names, names) for names in lists if len(names) <= 100]


@slash(
    "totals",
    "Set a saved character’s verve, survival or injuries. It is announced",
    group,
    suggest={"name": _known_characters},
    name="Which character: your own, or one whose latest struggle you ran",
    verve="Their verve now",
    survival="Their survival now",
    injuries="Their injuries now",
    dying="Set this to False for someone who was saved from death",
    player=_WHOSE,
)
async def totals(
    request: Request,
    name: str,
    verve: int | None = None,
    survival: int | None = None,
    injuries: int | None = None,
    dying: bool | None = None,
    player: discord.Member | None = None,
) -> None:
    given, owner = Totals(verve, survival, injuries), player.id if player else None
    edit = await request.services.survivors.set_totals(request.actor, name, owner, given, dying)
    await announce_totals(request, edit)


@slash(
    "rest",
    "Give characters a night’s or a day’s rest, as their player or Guide. It is announced",
    group,
    choices={
        "length": {"night": "night: a health roll", "day": "day: no roll"},
        "mend": {"injury": "injury: heal one first", "survival": "survival: restore it first"},
    },
    suggest={"characters": _known_characters},
    characters="Their names, with commas. Otherwise those of the last struggle here",
    length="How long they rest",
    mend="What a good rest goes to. Otherwise an injury, if there is one",
    player=_WHOSE,
)
async def rest(
    request: Request,
    characters: str | None = None,
    length: str | None = None,
    mend: str | None = None,
    player: discord.Member | None = None,
) -> None:
    if request.is_repeat:
        raise NotNow(
            "You sent that a moment ago, so it counts once. For a second rest, send it again."
        )
    names = [name for name in (characters or "").split(",") if name.strip()]
    how = Rest(whole_day=length == "day", survival_first=mend == "survival")
    survivors = request.services.survivors
    if names:
        outcome = await survivors.rest(request.actor, names, player.id if player else None, how)
    elif last_party := next(filter(None, await _parties(request)), None):
        outcome = await survivors.rest_party(request.actor, last_party, how)
    else:
        raise BadInput("Name the characters who rest: nobody has been in a struggle here yet.")
    await announce_rest(request, how, outcome)
