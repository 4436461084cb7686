"""Begin, and the private word on the odds that may follow it."""

import asyncio
from contextlib import suppress

from bot.cards.card import says
from bot.cards.scripted import odds
from bot.controls.tap import Controls, Tap
from engine.errors import Refusal
from engine.scripted.board import Board
from engine.scripted.corrections import Change
from engine.scripted.odds.situation import is_contest, situation
from engine.table.seating import Begin

controls = Controls()

_STILL_USEFUL_SECONDS = 60


@controls.on("begin")
async def begin(tap: Tap) -> None:
    view = await tap.play_in_public(Begin())
    if not isinstance(view.board, Board) or is_contest(view):
        return
    # Nobody asked for it, so a busy solver is not worth a message.
    with suppress(Refusal, TimeoutError):
        async with asyncio.timeout(_STILL_USEFUL_SECONDS):
            advice = await tap.services.solver.advice(situation(view).matchup)
        if card := odds.advice(view, advice):
            await tap.say(card)


@controls.on("even")
async def even_out(tap: Tap) -> None:
    await tap.play(Change(strikes=tap.id.args[0]))
    await tap.redraw(says("Set. The table has been told."))
