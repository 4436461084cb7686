"""The saved sheets of whoever is asking, for commands and controls alike."""

from dataclasses import replace

from bot.kit.card import Card
from bot.kit.custom_id import panel_control
from bot.kit.responder import Request
from bot.scripted.cards import forms, stats
from engine.errors import NotNow
from engine.scripted.board import ScriptedView
from engine.scripted.lobby import Join, SetUp
from engine.services.sheet_service import SheetList
from engine.sheets import in_play
from engine.sheets.character import Character
from engine.sheets.saved import ListKind


def sheets_of(request: Request, kind: ListKind) -> SheetList:
    return request.services.sheets.list_of(request.actor, kind)


async def copies(request: Request, view: ScriptedView) -> dict[int, Character]:
    """The conflict's own copies that the viewer may read, by seat."""
    return await request.services.sheets.copies(view)


async def copy_for(request: Request, view: ScriptedView, seat: int) -> Character:
    if sheet := (await copies(request, view)).get(seat):
        return sheet
    raise NotNow("That sheet is no longer in this conflict.")


async def offer_joining(request: Request, view: ScriptedView, terms: tuple[str, ...]) -> None:
    """Offers the picked character's stats or, to someone with no character, the plain form."""
    theirs = sheets_of(request, ListKind.CHARACTER)
    if saved := await theirs.picked():
        await request.say(stats.joining(view, saved, await theirs.names(), terms))
    else:
        await request.form(forms.join(view, panel_control(view, "join!", *terms)))


async def as_picked(request: Request, join: Join) -> Join:
    """Brings the picked character, if a stat's name stands in place of the modifier."""
    saved = await sheets_of(request, ListKind.CHARACTER).picked() if join.modifier else None
    if saved is None or not in_play.names_a_stat(saved.character, join.modifier or ""):
        return join
    character = saved.character
    join = replace(join, name=character.name, gear=join.gear or character.typed_gear)
    return in_play.join_with_sheet(join, character)


async def as_npc(request: Request, set_up: SetUp) -> SetUp:
    """Brings a saved NPC's sheet, if the opposition has its name."""
    saved = await sheets_of(request, ListKind.NPC).called(set_up.name) if set_up.name else None
    return set_up if saved is None else in_play.set_up_with_sheet(set_up, saved.character)


async def offer_opposition(request: Request, view: ScriptedView) -> Card:
    """The stats of the opposition's lead, if it has a sheet."""
    known = await copies(request, view)
    lead = next((seat.id for seat in view.table.team(0) if seat.npc), 0)
    return stats.opposition(view, lead, known[lead]) if lead in known else Card()
