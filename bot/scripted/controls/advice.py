"""The odds before play: a warning for the GM at Begin, and those on a duel's first pickers."""

import asyncio
from contextlib import suppress
from dataclasses import replace

from bot.kit.card import Card
from bot.kit.responder import Request
from bot.scripted.cards import advice
from bot.table.tap import Controls, Tap
from engine.errors import Refusal
from engine.scripted.board import DuelOdds, Length, ScriptedView
from engine.scripted.duel_terms import numbers_of
from engine.scripted.lobby import Join
from engine.scripted.odds.answers import Advice
from engine.scripted.odds.situation import is_contest, situation
from engine.scripted.options import BeginAtLength
from engine.table.state import Mode

controls = Controls()

PATIENCE_SECONDS = 8


async def _advice(request: Request, view: ScriptedView) -> Advice | None:
    """The solver's advice, or None if it is busy or refuses: play does not wait for it."""
    with suppress(Refusal, TimeoutError):
        async with asyncio.timeout(PATIENCE_SECONDS):
            matchup, wounds = situation(view).matchup, view.board.wounds
            return await request.services.solver.advice(matchup, wounds, asker=request.actor.user)
    return None


async def before_beginning(request: Request, view: ScriptedView) -> Card | None:
    """A warning for the GM, if the conflict would be very lopsided or very long."""
    found = None if is_contest(view) else await _advice(request, view)
    return advice.warning(view, found) if found else None


async def with_odds(request: Request, conflict: str, join: Join) -> Join:
    """Adds the odds to a Join that would begin a duel between different numbers."""
    with suppress(Refusal):  # Playing it will say why.
        view = await request.referee.rehearse(conflict, request.actor, join)
        begins_a_duel = view.table.mode is Mode.DUEL and view.table.began
        numbers = numbers_of(view.table, view.board) if begins_a_duel else ()
        if len(set(numbers)) > 1 and (found := await _advice(request, view)):
            return replace(join, odds=DuelOdds(numbers, (found.outcome.win, found.outcome.loss)))
    return join


@controls.on("begin-at")
async def begin_at_length(tap: Tap) -> None:
    await tap.play_on_panel(BeginAtLength(Length(tap.id.args[0])), "Set, and it has begun.")
