"""`/conflict`: opening one, and seeing where things stand. `/script` is here too."""

import asyncio

from discord import app_commands

from bot.cards import conflict as cards
from bot.cards import transcript
from bot.cards.card import says
from bot.commands import opening, suggestions
from bot.commands.find_conflict import find_conflict
from bot.commands.slash import slash
from bot.controls.scripted import saved_sheets
from bot.responder import Request
from engine.scripted.actions import parse_script
from engine.scripted.corrections import Change
from engine.scripted.game import SCRIPTED
from engine.scripted.lobby import SetUp
from engine.scripted.scripting import Script
from engine.scripted.styles import Style
from engine.services.referee import AnyView
from engine.table.deciding import Opening
from engine.table.state import Mode, Stage
from engine.table.steering import Recall
from engine.table.turn import Command

group = app_commands.Group(name="conflict", description="Open, run and correct a conflict")

MODES: dict[str, str] = {
    Mode.GM: "gm: you against a team",
    Mode.TEAMS: "teams: players on both sides",
}


@slash(
    "start",
    "Open a conflict as its GM. Everything can be set up afterwards, by taps",
    group,
    choices={"mode": MODES},
    suggest={"opposition": suggestions.opposition},
    opposition="Who or what opposes the players: any name, or a saved NPC",
    modifier="The opposition’s bonus, like +5. It is also their starting strikes",
    goal="What the opposition wants",
    players_goal="What the players want",
    gear="The opposition’s gear or powers, like: lightsaber +1, force choke",
    mode="Who fills the sides",
)
async def start(
    request: Request,
    opposition: str | None = None,
    modifier: str | None = None,
    players: str | None = None,
    goal: str | None = None,
    players_goal: str | None = None,
    strikes: str | None = None,
    gear: str | None = None,
    kind: str | None = None,
    ruleset: str | None = None,
    options: str | None = None,
    pace: str | None = None,
    mode: str | None = None,
    computer: str | None = None,
    thread: bool = False,
    deadline: str | None = None,
    on_timeout: str | None = None,
) -> None:
    set_up = await saved_sheets.as_npc(
        request, SetUp(opposition, modifier, gear, goal, players_goal, strikes)
    )
    setup: list[Command] = [set_up]
    if computer and computer != "off":
        setup.append(Change(computer=Style(computer)))
    terms = Opening(
        SCRIPTED,
        await opening.scripted_board(request, ruleset, options, pace, kind),
        Mode(mode or Mode.GM),
        opening.here(request),
        tuple(setup),
    )
    stats = None if set_up.modifier else saved_sheets.offer_opposition
    await opening.open_lobby(request, terms, players, deadline, on_timeout, thread, stats)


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
    views = await request.referee.near(request.actor, (Stage.LOBBY, Stage.PLAYING))
    mine = [v for v in views if v.viewer in (v.table.host, *v.table.players, *v.waiting_for)]
    await request.say(cards.listing(mine, page))


@slash("export", "Get a conflict’s transcript, and a record that anyone can verify", group)
async def export(request: Request, conflict: str | None = None) -> None:
    table = (await find_conflict(request, conflict, tuple(Stage))).table
    view, history = await request.referee.history(table.id, request.actor)
    await request.say(await asyncio.to_thread(transcript.export, view, history))


@slash(
    "script",
    "Choose your actions and lock them in, privately",
    actions="As many as you owe: adf, or attack, defend, feint",
    intents="What you mean to do, shown at each reveal. Separate them with |",
)
async def script(
    request: Request, actions: str, intents: str | None = None, conflict: str | None = None
) -> None:
    command = Script(parse_script(actions), tuple(intents.split("|")) if intents else ())

    def owed(view: AnyView) -> bool:
        return view.game == command.game and view.wait.secret and view.viewer in view.waiting_for

    before = await find_conflict(request, conflict, fits=owed)
    view = await request.referee.play(before.table.id, request.actor, command, before.table.prompt)
    await request.say(cards.after_choosing(view, before.table.prompt))
