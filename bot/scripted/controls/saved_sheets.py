"""The saved sheets of whoever is asking, for commands and controls alike."""

from dataclasses import replace

from bot.kit.card import Card
from bot.kit.custom_id import panel_control
from bot.kit.responder import Request
from bot.scripted.cards import forms, stats
from engine.errors import NotNow
from engine.scripted.board import ScriptedView
from engine.scripted.dice_systems import system_of
from engine.scripted.lobby import Join, SetUp
from engine.scripted.ruleset import Ruleset
from engine.services.sheet_service import SheetList
from engine.sheets import in_play
from engine.sheets.character import Character
from engine.sheets.saved import ListKind, Saved


def sheets_of(request: Request, kind: ListKind) -> SheetList:
    return request.services.sheets.list_of(request.actor, kind)


async def saved_npc(request: Request, ruleset: Ruleset, name: str | None) -> Character | None:
    """The asker's saved NPC of this name, if the ruleset's dice can roll its stats."""
    if not (name and system_of(ruleset).uses_sheets):
        return None
    saved = await sheets_of(request, ListKind.NPC).called(name)
    return saved.character if saved else None


async def _picked(request: Request, ruleset: Ruleset) -> Saved | None:
    """The asker's picked character, if the ruleset's dice can roll its stats."""
    if not system_of(ruleset).uses_sheets:
        return None
    return await sheets_of(request, ListKind.CHARACTER).picked()


async def copies(request: Request, view: ScriptedView) -> dict[int, Character]:
    """The conflict's own copies of sheets that the viewer may read, by seat."""
    if not system_of(view.board.ruleset).uses_sheets:
        return {}
    return await request.services.sheets.copies(view)


async def copy_for(request: Request, view: ScriptedView, seat: int) -> Character:
    if sheet := (await copies(request, view)).get(seat):
        return sheet
    raise NotNow("That sheet is no longer in this conflict.")


async def offer_joining(request: Request, view: ScriptedView, terms: tuple[str, ...]) -> None:
    """Offers the picked character's stats or, to someone with no character, the plain form."""
    if saved := await _picked(request, view.board.ruleset):
        names = await sheets_of(request, ListKind.CHARACTER).names()
        await request.say(stats.joining(view, saved, names, terms))
    else:
        await request.form(forms.join(view, panel_control(view, "join!", *terms)))


async def with_picked_character(request: Request, ruleset: Ruleset, join: Join) -> Join:
    """The Join with the picked character's sheet, if a stat's name stands for its modifier."""
    saved = await _picked(request, ruleset) if join.modifier else None
    if saved is None or not in_play.names_a_stat(saved.character, join.modifier or ""):
        return join
    character = saved.character
    join = replace(join, name=character.name, gear=join.gear or character.typed_gear)
    return in_play.join_with_sheet(join, character)


async def with_saved_npc(request: Request, ruleset: Ruleset, set_up: SetUp) -> SetUp:
    """The set-up with a saved NPC's sheet, if the opposition has that NPC's name."""
    npc = await saved_npc(request, ruleset, set_up.name)
    return set_up if npc is None else in_play.set_up_with_sheet(set_up, npc)


async def offer_opposition(request: Request, view: ScriptedView) -> Card:
    """The stats of the opposition's lead, if it has a sheet."""
    known = await copies(request, view)
    lead = next((seat.id for seat in view.table.team(0) if seat.npc), 0)
    return stats.opposition(view, lead, known[lead]) if lead in known else Card()
