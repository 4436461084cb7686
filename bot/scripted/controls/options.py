"""The controls of the lobby's Options panel."""

from contextlib import suppress
from dataclasses import replace

from bot.kit.card import Card
from bot.kit.responder import Request
from bot.scripted.cards import duel_terms, options
from bot.scripted.controls.terms import computer_style, find_ruleset
from bot.table.tap import Controls, Tap
from engine.errors import BadInput
from engine.scripted.board import Length, Pace, ScriptedView
from engine.scripted.duel_terms import SetDuelTerms
from engine.scripted.lobby import SetUp
from engine.scripted.options import SetOptions
from engine.scripted.ruleset import Ruleset
from engine.scripted.ruleset_file import options_on, with_options
from engine.table.matches import SetBestOf

controls = Controls()
controls.opens("kit", SetOptions, options.gear_and_means)
controls.opens("rulings", SetOptions, options.rulings)
controls.opens("duel-terms", SetDuelTerms, duel_terms.form)


async def panel(request: Request, view: ScriptedView) -> Card:
    return options.panel(view, await request.services.rulesets.listed(request.actor.server))


@controls.on("options")
async def open_panel(tap: Tap) -> None:
    await tap.say(await panel(tap, await tap.allow(SetOptions)))


@controls.on("option")
async def set_one(tap: Tap) -> None:
    match tap.id.args[0], tap.values[0]:
        case "rules", name:
            kept = await _added_options(tap, (await tap.allow(SetOptions)).board.ruleset)
            command = SetOptions(ruleset=await find_ruleset(tap, name, kept))
        case "pace", pace:
            command = SetOptions(pace=Pace(pace))
        case _, kind:
            command = SetOptions(kind=kind)
    await tap.redraw(await panel(tap, await tap.play(command)))


async def _added_options(tap: Tap, ruleset: Ruleset) -> str:
    """The options that the table switched on. A ruleset's own go with it."""
    own: tuple[str, ...] = ()
    with suppress(BadInput):  # A house ruleset may have been removed since.
        own = options_on(await find_ruleset(tap, ruleset.name))
    return ", ".join(option for option in options_on(ruleset) if option not in own)


@controls.on("kit!")
async def set_gear(tap: Tap) -> None:
    await tap.play_in_public(
        SetOptions(gear=tap.changed.get("gear"), means=tap.changed.get("means"))
    )


@controls.on("rulings!")
async def set_rulings(tap: Tap) -> None:
    command = SetOptions(computer=computer_style(tap.changed.get("computer")))
    if (chosen := tap.changed.get("options")) is not None:
        ruleset = (await tap.allow(SetOptions)).board.ruleset
        command = replace(command, ruleset=with_options(ruleset, f"none, {chosen}"))
    set_up = SetUp(players_goal=tap.changed.get("players_goal"), strikes=tap.changed.get("strikes"))
    if set_up != SetUp():
        await tap.play(set_up)
    await tap.play_in_public(command)


@controls.on("duel-terms!")
async def set_duel_terms(tap: Tap) -> None:
    await tap.allow(SetDuelTerms)
    if even := tap.changed.get("even"):
        await tap.play(SetDuelTerms(even == "even"))
    if length := tap.changed.get("length"):
        await tap.play(SetOptions(length=Length(length)))
    if best_of := tap.changed.get("best_of"):
        await tap.play(SetBestOf(int(best_of)))
    await tap.acknowledge()
