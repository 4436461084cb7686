"""The private word on the odds that a GM gets before Begin."""

import asyncio
from contextlib import suppress

from bot.cards.card import Card
from bot.cards.scripted import advice
from bot.controls.tap import Controls, Tap
from bot.responder import Request
from engine.errors import Refusal
from engine.scripted.board import ScriptedView
from engine.scripted.corrections import Change
from engine.scripted.lobby import SetUp
from engine.scripted.odds.situation import is_contest, situation
from engine.table.seating import Begin

controls = Controls()

PATIENCE_SECONDS = 8


async def before_beginning(request: Request, view: ScriptedView) -> Card | None:
    """A warning if it is very lopsided or very long. A busy solver does not hold up Begin."""
    with suppress(Refusal, TimeoutError):
        async with asyncio.timeout(PATIENCE_SECONDS):
            if not is_contest(view):
                matchup, asker = situation(view).matchup, request.actor.user
                found = await request.services.solver.advice(matchup, asker=asker)
                return advice.warning(view, found)
    return None


@controls.on("even")
async def even_out(tap: Tap) -> None:
    strikes, *then_begin = tap.id.args
    if then_begin:
        await tap.play(SetUp(strikes=strikes))
        await tap.play_on_panel(Begin(), "Set, and it has begun.")
    else:
        await tap.play_on_panel(Change(strikes=strikes), "Set. The table has been told.")
