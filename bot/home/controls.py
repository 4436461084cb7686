"""The controls of `/feint` that every game shares."""

from dataclasses import replace

from bot.encounters.controls import library_of
from bot.home import cards as home
from bot.kit.card import Card
from bot.kit.responder import Request
from bot.table.cards import conflict
from bot.table.commands.find_conflict import open_conflicts
from bot.table.tap import Controls, Tap
from engine.table.state import Stage

controls = Controls()


async def _has_played(request: Request) -> bool:
    anywhere = replace(request.actor, channel=None)
    stages = Stage.PLAYING, Stage.ENDED, Stage.SEALED
    # It only decides which button stands out, which is not worth reading a veteran's whole past.
    views = await request.referee.near(anywhere, stages, most=10)
    return any(view.table.began and view.viewer in view.table.taking_part for view in views)


async def front_door(request: Request) -> Card:
    return home.home(await open_conflicts(request), await _has_played(request))


@controls.on("home")
async def turn_page(tap: Tap) -> None:
    if tap.id.args == ("run",):
        await tap.redraw(home.run_page(await library_of(tap).listed()))
    else:
        await tap.redraw(home.page(tap.id.args[0]) if tap.id.args else await front_door(tap))


@controls.on("open")
async def open_one(tap: Tap) -> None:
    await tap.redraw(conflict.status(await tap.referee.view(tap.values[0], tap.actor)))
