"""`/conflict`: seeing where things stand."""

from discord import app_commands

from bot.kit.card import says
from bot.kit.responder import Request
from bot.table.cards import conflict as cards
from bot.table.commands.find_conflict import find_conflict, open_conflicts
from bot.table.commands.options import slash
from bot.table.controls.manage import export_of
from engine.table.state import Stage
from engine.table.steering import Recall

group = app_commands.Group(name="conflict", description="Open, run and correct a conflict")
contests = app_commands.Group(name="contest", description="An all-or-nothing struggle")


@slash("status", "See where things stand, or open your picker. It brings the card back", group)
async def status(request: Request, conflict: str | None = None) -> None:
    view = await find_conflict(request, conflict)
    table = view.table
    at_table = view.viewer is not None and view.viewer in (table.gm, *table.players)
    shown_here = table.place.channel == request.actor.channel and not table.place.in_dms
    if at_table and shown_here and not table.over and not table.trouble:
        view = await request.referee.play(table.id, request.actor, Recall())
        await request.say(cards.picker(view) or says(cards.standing(view)))
    else:
        await request.say(cards.status(view))


@slash("list", "See what is waiting for you, in every server", group, page="Which page")
async def list_mine(request: Request, page: app_commands.Range[int, 1, 100] = 1) -> None:
    await request.say(cards.listing(await open_conflicts(request), page))


@slash("export", "Get a conflict’s transcript, and a record that anyone can verify", group)
async def export(request: Request, conflict: str | None = None) -> None:
    table = (await find_conflict(request, conflict, tuple(Stage))).table
    await request.say(await export_of(request, table.id))
