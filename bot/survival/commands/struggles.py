"""`/survival` and `/contest start`: opening a struggle, and the Guide's say in it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from discord import app_commands

from bot.kit.responder import Request
from bot.kit.text import signed
from bot.survival.controls.lobby import opposition as opposing
from bot.survival.controls.manage import contributor
from bot.table.commands import conflict
from bot.table.commands import options as shared
from bot.table.commands.find_conflict import run_command
from bot.table.controls import opening
from engine.errors import BadInput
from engine.survival import reader
from engine.survival.character import Ability, Totals
from engine.survival.corrections import SetMember, SetTerms
from engine.survival.game import SURVIVAL
from engine.survival.loadout import NONE
from engine.survival.lobby import new_board
from engine.survival.obstacles import SetObstacle
from engine.survival.rulebook import DIFFICULTY, Barrier, Difficulty
from engine.survival.terms import StruggleKind
from engine.table.concealing import Conceal
from engine.table.deciding import Opening
from engine.table.state import Mode
from engine.table.turn import Command

group = app_commands.Group(
    name="survival", description="Gods & Monsters conflicts, obstacles, characters and rest"
)

_ABILITIES = {ability.value: ability.value for ability in Ability}
_CHOICES: dict[str, Mapping[str, str]] = {
    "kind": {
        StruggleKind.COMBAT: "combat: strength and agility, with weapons",
        StruggleKind.MIND: "mind: chess or debate, by charisma and intelligence",
        StruggleKind.BODY: "body: a race or a climb, by strength and agility",
    },
    "obstacle": {
        Barrier.CHASM: "chasm: 10 survival a yard, d6",
        Barrier.IRON_BAR: "iron bar: d10 survival an inch, d8",
        Barrier.PAPER: "paper: your survival, d2",
        Barrier.OTHER: "other: your own numbers",
    },
    "difficulty": {each.value: f"{each} ({signed(bonus)})" for each, bonus in DIFFICULTY.items()},
    "ability": _ABILITIES,
    "defense": _ABILITIES,
    "major": _ABILITIES | {NONE: "none: as usual"},
    "minor": _ABILITIES | {NONE: "none: as usual"},
}
_DESCRIBED = {
    "opposition": "Who or what opposes the players: a name, or one of your saved characters",
    "numbers": f"The opposition’s, like: {reader.ONE_OFF}",
    "kind": "The kind of struggle. With a mental ability, mind unless you say",
    "ability": "The ability that does the work, in place of strength or charisma",
    "defense": "The ability that defends, in place of agility or intelligence",
    "major": "A major contributor: to attack in a conflict, or to the target in a contest",
    "minor": "The minor contributor: to attack in a conflict, or to the target in a contest",
    "difficulty": "The difficulty of a contest",
    "weapons": "Whether the loser of a contest takes damage. Otherwise only in combat",
    "takes": "How long it would take as a contest, like 1 hour. A round is a quarter of that",
    "easy_to_leave": "Anyone may just go, and NPCs concede sooner than be injured. Usual for mind",
    "npcs_concede": "Turn this off for NPCs who fight on where leaving is easy",
    "hidden": "Keep the opposition’s numbers from the players",
    "obstacle": "The part of the world that stands in the way",
    "size": "A chasm’s yards or a bar’s inches, or a length like 10 feet",
    "survival": "The obstacle’s survival, in place of the rulebook’s",
    "damage": "The obstacle’s damage, like d6",
}


async def own_characters(request: Request, typed: str) -> list[tuple[str, str]]:
    names = (each.name for each in await request.services.survivors.mine(request.actor))
    return [(name, name) for name in names if typed.casefold() in name.casefold()]


slash = shared.slash.with_options(_CHOICES, {"opposition": own_characters}, **_DESCRIBED)


def _ability(chosen: str | None) -> Ability | None:
    return Ability(chosen) if chosen else None


def _terms(
    ability: str | None,
    defense: str | None = None,
    major: str | None = None,
    minor: str | None = None,
    difficulty: str | None = None,
    **rest: Any,
) -> SetTerms:
    return SetTerms(
        ability=_ability(ability),
        defense=_ability(defense),
        major=contributor(major),
        minor=contributor(minor),
        difficulty=Difficulty(difficulty) if difficulty else None,
        **rest,
    )


def _struggle(
    request: Request,
    kind: str | None,
    terms: SetTerms,
    opponent: Command,
    hidden: bool,
    mode: str | None = None,
    as_contest: bool = False,
) -> Opening[Any, Any]:
    terms, setup = replace(terms, kind=StruggleKind(kind) if kind else None), [opponent]
    if terms != SetTerms():
        setup.insert(0, terms)
    if hidden:
        setup.append(Conceal())
    board, place = new_board(as_contest), opening.here(request)
    return Opening(SURVIVAL, board, Mode(mode or Mode.GM), place, tuple(setup))


@slash(
    "start",
    "Open a survival conflict as its Guide. It can all be set up afterwards, by taps",
    group,
)
async def start(
    request: Request,
    opposition: str | None = None,
    numbers: str | None = None,
    kind: str | None = None,
    players: str | None = None,
    goal: str | None = None,
    players_goal: str | None = None,
    ability: str | None = None,
    defense: str | None = None,
    major: str | None = None,
    minor: str | None = None,
    takes: str | None = None,
    easy_to_leave: bool | None = None,
    npcs_concede: bool | None = None,
    mode: str | None = None,
    thread: bool = False,
    deadline: str | None = None,
    on_timeout: str | None = None,
    hidden: bool = False,
) -> None:
    leaving = {"easy_to_leave": easy_to_leave, "npcs_concede": npcs_concede}
    terms = _terms(ability, defense, major, minor, None, takes=takes, **leaving)
    foe = replace(
        await opposing(request, opposition, numbers), goal=goal, players_goal=players_goal
    )
    struggle = _struggle(request, kind, terms, foe, hidden, mode)
    await opening.open_lobby(request, struggle, players, deadline, on_timeout, thread)


@slash(
    "obstacle",
    "Open a conflict against a chasm, a bar or your own",
    group,
    opposition="What to call it",
)
async def against_the_world(
    request: Request,
    obstacle: str | None = None,
    size: str | None = None,
    opposition: str | None = None,
    survival: str | None = None,
    damage: str | None = None,
    kind: str | None = None,
    players: str | None = None,
    players_goal: str | None = None,
    ability: str | None = None,
    defense: str | None = None,
    takes: str | None = None,
    easy_to_leave: bool | None = None,
    thread: bool = False,
    deadline: str | None = None,
    on_timeout: str | None = None,
    hidden: bool = False,
) -> None:
    terms = _terms(ability, defense, takes=takes, easy_to_leave=easy_to_leave)
    barrier = Barrier(obstacle or Barrier.OTHER)
    world = SetObstacle(barrier, opposition, size, survival, damage, players_goal)
    struggle = _struggle(request, kind, terms, world, hidden)
    await opening.open_lobby(request, struggle, players, deadline, on_timeout, thread)


@slash(
    "start",
    "A Gods & Monsters contest, opposed or not. A player may draw it out into a conflict",
    conflict.contests,
)
async def start_contest(
    request: Request,
    opposition: str | None = None,
    numbers: str | None = None,
    difficulty: str | None = None,
    kind: str | None = None,
    obstacle: str | None = None,
    size: str | None = None,
    players: str | None = None,
    goal: str | None = None,
    players_goal: str | None = None,
    ability: str | None = None,
    major: str | None = None,
    minor: str | None = None,
    weapons: bool | None = None,
    takes: str | None = None,
    mode: str | None = None,
    thread: bool = False,
    deadline: str | None = None,
    on_timeout: str | None = None,
    hidden: bool = False,
) -> None:
    if (obstacle and (numbers or goal)) or (size and not obstacle):
        raise BadInput("An obstacle takes a size; a creature takes numbers and a goal. Give one.")
    foe = replace(
        await opposing(request, opposition, numbers), goal=goal, players_goal=players_goal
    )
    world = obstacle and SetObstacle(Barrier(obstacle), opposition, size, goal=players_goal)
    terms = _terms(ability, None, major, minor, difficulty, weapons=weapons, takes=takes)
    struggle = _struggle(request, kind, terms, world or foe, hidden, mode, as_contest=True)
    await opening.open_lobby(request, struggle, players, deadline, on_timeout, thread)


@slash("terms", "Change a struggle’s terms, as its Guide, with a visible note", group)
async def set_terms(
    request: Request,
    difficulty: str | None = None,
    weapons: bool | None = None,
    ability: str | None = None,
    defense: str | None = None,
    major: str | None = None,
    minor: str | None = None,
    takes: str | None = None,
    easy_to_leave: bool | None = None,
    npcs_concede: bool | None = None,
    conflict: str | None = None,
) -> None:
    leaving = {"easy_to_leave": easy_to_leave, "npcs_concede": npcs_concede}
    terms = _terms(
        ability, defense, major, minor, difficulty, weapons=weapons, takes=takes, **leaving
    )
    await run_command(request, conflict, terms, "Set.")


@slash(
    "set",
    "Give a member a modifier, overrule what they brought, or set their totals, as the Guide",
    group,
    member="Whose numbers. Otherwise the opposition’s",
    situation="A modifier to their attack and contest, like +2. It lasts until you change it",
    cover="A modifier to their defense, like +1. It lasts until you change it",
    archetypal="Whether their damage comes off verve first",
    field="The field that they use, or none",
    weapon="The attack form that they use, or none. An NPC may use all",
    verve="Their verve now",
    survival="Their survival now",
    injuries="Their injuries now",
    damage="New damage for an obstacle or a one-off opponent, like d8",
)
async def set_member(
    request: Request,
    member: str | None = None,
    situation: str | None = None,
    cover: str | None = None,
    archetypal: bool | None = None,
    field: str | None = None,
    weapon: str | None = None,
    verve: int | None = None,
    survival: int | None = None,
    injuries: int | None = None,
    conflict: str | None = None,
    damage: str | None = None,
) -> None:
    totals = Totals(verve, survival, injuries)
    command = SetMember(member, archetypal, field, weapon, situation, cover, totals, damage)
    await run_command(request, conflict, command, "Set.")
