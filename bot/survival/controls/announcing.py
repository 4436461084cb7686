"""Tells the channel what happened to saved characters, without a hidden foe's totals.

Discord shows a command's options beside a public answer to it. So a command in which a hidden
foe's numbers were typed gets no public answer at all.
"""

from bot.kit.responder import Request
from bot.survival.cards import sheet
from engine.services.survivor_service import Edit, RestOutcome
from engine.survival.rest import Rest


async def announce_new_sheet(request: Request, edit: Edit) -> None:
    """Announces a new sheet only if it changed the totals of someone who is no hidden foe."""
    if edit.before and edit.before != edit.survivor.condition and not edit.survivor.hidden_in:
        await request.show(sheet.edited(request.actor.name, edit.survivor, edit.before))


async def announce_totals(request: Request, edit: Edit) -> None:
    card = sheet.edited(request.actor.name, edit.survivor, edit.before or edit.survivor.condition)
    await (request.say(card) if edit.survivor.hidden_in else request.show(card))


async def announce_rest(request: Request, how: Rest, outcome: RestOutcome) -> None:
    await request.show(sheet.rested(how, outcome))
    hidden = [(survivor, result) for survivor, result in outcome.rested if survivor.hidden_in]
    if hidden:
        await request.say(sheet.rested(how, RestOutcome(hidden, {}), in_public=False))
