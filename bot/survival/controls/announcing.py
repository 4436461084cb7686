"""Tells the channel what happened to saved characters, without a hidden foe's totals."""

from bot.kit.responder import Request
from bot.survival.cards import sheet
from engine.services.survivor_service import Edit, RestOutcome
from engine.survival.rest import Rest


async def announce_new_sheet(request: Request, edit: Edit) -> None:
    """Announces a new sheet only if it changed the character's totals."""
    if edit.before and edit.before != edit.survivor.condition:
        await request.show(sheet.edited(request.actor.name, edit.survivor, edit.before))


async def announce_totals(request: Request, edit: Edit) -> None:
    by, before = request.actor.name, edit.before or edit.survivor.condition
    await request.show(sheet.edited(by, edit.survivor, before))
    if edit.survivor.hidden_in:
        await request.say(sheet.edited(by, edit.survivor, before, in_public=False))


async def announce_rest(request: Request, how: Rest, outcome: RestOutcome) -> None:
    await request.show(sheet.rested(how, outcome))
    hidden = [(survivor, result) for survivor, result in outcome.rested if survivor.hidden_in]
    if hidden:
        await request.say(sheet.rested(how, RestOutcome(hidden, {}), in_public=False))
