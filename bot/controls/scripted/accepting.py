"""Works out the odds of a duel as it is accepted, so that its first pickers can show them."""

import asyncio
from contextlib import suppress
from dataclasses import replace

from bot.controls.scripted import advice
from bot.responder import Request
from engine.errors import Refusal
from engine.scripted.board import Quote
from engine.scripted.duel_terms import numbers_of
from engine.scripted.lobby import Join
from engine.scripted.odds.situation import situation
from engine.table.state import Mode


async def with_odds(request: Request, conflict: str, join: Join) -> Join:
    """Adds the odds to an acceptance, unless the solver is busy or the command will be refused."""
    with suppress(Refusal, TimeoutError):
        view = await request.referee.rehearse(conflict, request.actor, join)
        begins_a_duel = view.table.mode is Mode.DUEL and view.table.began
        numbers = numbers_of(view.table, view.board) if begins_a_duel else ()
        if len(set(numbers)) > 1:
            async with asyncio.timeout(advice.PATIENCE_SECONDS):
                matchup, asker = situation(view).matchup, request.actor.user
                chances = (await request.services.solver.advice(matchup, asker=asker)).outcome
            return replace(join, odds=Quote(numbers, (chances.win, chances.loss)))
    return join
