"""The forms of a scripted conflict's lobby."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards.scripted import forms
from bot.controls.scripted import saved_sheets
from bot.controls.tap import Controls, Tap
from engine.errors import NotAllowed
from engine.scripted.lobby import AddNpc, Join, SetUp
from engine.sheets import in_play
from engine.sheets.saved import ListKind

controls = Controls()


def as_typed(tap: Tap, terms: Sequence[str]) -> Join:
    """What the form says, if any. `terms` give a Join button's side, or a duel's code."""
    texts = (tap.fields.get(name, "") for name in ("name", "means", "gear", "goal"))
    name, means, gear, goal = texts
    join = Join(tap.fields.get("modifier"), name, means, gear, goal)
    match terms:
        case ["0" | "1" as side]:
            return replace(join, side=1 if side == "1" else 0)
        case ["code", code]:
            return replace(join, code=code)
    return join


@controls.on("join")
async def open_join(tap: Tap) -> None:
    view = await tap.rehearse(as_typed(tap, tap.id.args))
    if tap.id.args == ("host",) and view.viewer != view.table.host:
        raise NotAllowed("Set up is the challenger’s. Tap Accept to take them on.")
    await saved_sheets.offer_joining(tap.request, view, tap.id.args)


@controls.on("join!")
async def join(tap: Tap) -> None:
    command = as_typed(tap, tap.id.args)
    if command.code is None:
        await tap.play_in_public(command)
    else:
        await tap.play(command)
        await tap.request.say("You are in. The duel is played in your DMs.")


@controls.on("setup")
async def open_set_up(tap: Tap) -> None:
    await tap.request.form(forms.set_up(await tap.rehearse(SetUp())))


@controls.on("setup!")
async def set_up(tap: Tap) -> None:
    typed = tap.fields.get
    command = SetUp(
        name=typed("name"),
        modifier=typed("modifier"),
        goal=typed("goal"),
        players_goal=typed("players_goal"),
        strikes=typed("strikes"),
    )
    view = await tap.rehearse(SetUp())
    lead = next(iter(view.table.team(0)), None)
    # The form comes back with the name that it was given, which must not bring the sheet again.
    if lead is None or lead.name != command.name:
        command = await saved_sheets.as_npc(tap.request, command)
    elif command.modifier and (npc := (await saved_sheets.copies(tap.request, view)).get(lead.id)):
        command = replace(command, modifier=in_play.modifier_from(npc, command.modifier))
    view = await tap.play_in_public(command)
    if command.sheet and (offer := await saved_sheets.offer_opposition(tap.request, view)).rows:
        await tap.request.say(offer)


@controls.on("npc")
async def open_npc(tap: Tap) -> None:
    await tap.request.form(forms.npc(await tap.rehearse(AddNpc("", "0"))))


@controls.on("npc!")
async def add_npc(tap: Tap) -> None:
    name, modifier, means, gear = (
        tap.fields.get(n, "") for n in ("name", "modifier", "means", "gear")
    )
    command = AddNpc(name, modifier, means, gear)
    saved = await saved_sheets.store_of(tap.request, ListKind.NPC).called(name)
    await tap.play_in_public(in_play.assisting(command, saved.character) if saved else command)
