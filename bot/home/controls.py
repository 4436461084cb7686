"""The controls of `/feint` that every game shares."""

from dataclasses import replace

from bot.encounters.controls import library_of
from bot.home import cards as home
from bot.kit.card import Card
from bot.kit.responder import Request
from bot.registration import HOME_SECTIONS
from bot.table.cards import conflict
from bot.table.commands.find_conflict import open_conflicts
from bot.table.tap import Controls, Tap
from engine.table.matches import awaits_next_duel
from engine.table.state import Stage

controls = Controls()

_RECENT = 25
"""How many sealed conflicts are read. A veteran's whole past would take too long."""


async def front_door(request: Request) -> Card:
    """The first page of `/feint`."""
    anywhere = replace(request.actor, channel=None)
    finished = [
        *await request.referee.conflicts_for(anywhere, [Stage.ENDED]),
        *await request.referee.conflicts_for(anywhere, [Stage.SEALED], most=_RECENT),
    ]
    between_duels = [view for view in finished if awaits_next_duel(view.table) and view.my_seats]
    unfinished = await open_conflicts(request)
    has_played = any(
        view.table.began and view.viewer in view.table.taking_part
        for view in (*unfinished, *finished)
    )
    sections = [await section(request) for section in HOME_SECTIONS]
    return home.home([*unfinished, *between_duels], sum(sections, Card()), has_played)


@controls.on("home")
async def turn_page(tap: Tap) -> None:
    if tap.id.args == ("run",):
        await tap.redraw(home.run_page(await library_of(tap).listed()))
    else:
        await tap.redraw(home.page(tap.id.args[0]) if tap.id.args else await front_door(tap))


@controls.on("open")
async def open_one(tap: Tap) -> None:
    await tap.redraw(conflict.status(await tap.referee.view(tap.values[0], tap.actor)))
