"""`/conflict start` and `/script`."""

from bot.kit.prose import split_at_bars
from bot.kit.responder import Request
from bot.scripted.commands.options import slash
from bot.scripted.controls import saved_sheets
from bot.scripted.controls.terms import scripted_board
from bot.table.cards import conflict as cards
from bot.table.commands.conflict import group
from bot.table.commands.find_conflict import find_conflict
from bot.table.controls import opening
from engine.scripted.actions import parse_script
from engine.scripted.corrections import Change
from engine.scripted.game import SCRIPTED
from engine.scripted.lobby import SetUp
from engine.scripted.scripting import Script
from engine.scripted.styles import Style
from engine.services.referee import AnyView
from engine.table.concealing import Conceal
from engine.table.deciding import Opening
from engine.table.state import Mode
from engine.table.turn import Command


@slash(
    "start",
    "Open a conflict as its GM. Everything can be set up afterwards, by taps",
    group,
    modifier="The foe’s bonus, like +5 or party +1, which gives its strikes. In pools, its dice",
    gear="The opposition’s gear or powers, like: lightsaber +1, force choke",
    hidden="Keep the opposition’s numbers from the players, until you show them",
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
    hidden: bool = False,
    length: str | None = None,
) -> None:
    board = await scripted_board(request, ruleset, options, pace, kind, length)
    set_up = await saved_sheets.with_saved_npc(
        request, board.ruleset, SetUp(opposition, modifier, gear, goal, players_goal, strikes)
    )
    setup: list[Command] = [set_up, Conceal(hidden)]
    if computer and computer != "off":
        setup.append(Change(computer=Style(computer)))
    terms = Opening(SCRIPTED, board, Mode(mode or Mode.GM), opening.here(request), tuple(setup))
    stats = None if set_up.modifier else saved_sheets.offer_opposition
    await opening.open_lobby(request, terms, players, deadline, on_timeout, thread, stats)


@slash(
    "script",
    "Choose your actions and lock them in, privately",
    actions="As many as you owe: adf, or attack, defend, feint",
    intents="What you mean to do, shown at each reveal. Separate them with |",
)
async def script(
    request: Request, actions: str, intents: str | None = None, conflict: str | None = None
) -> None:
    command = Script(parse_script(actions), split_at_bars(intents) if intents else ())

    def owed(view: AnyView) -> bool:
        return view.game == command.game and view.wait.secret and view.viewer in view.waiting_for

    before = await find_conflict(request, conflict, fits=owed)
    view = await request.referee.play(before.table.id, request.actor, command, before.table.prompt)
    await request.say(cards.after_choosing(view, before.table.prompt))
