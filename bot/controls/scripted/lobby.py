"""The forms of a scripted conflict's lobby."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards import party
from bot.cards.frame import unused_goal
from bot.cards.scripted import forms
from bot.controls.scripted import accepting, saved_sheets
from bot.controls.tap import Controls, Tap
from engine.errors import NotAllowed
from engine.scripted.lobby import AddNpc, Join, SetUp
from engine.sheets import in_play
from engine.sheets.saved import ListKind
from engine.sides import Side

controls = Controls()


def seat_asked(terms: Sequence[str]) -> tuple[Side | None, str | None]:
    """The side, or the duel's code, that a Join button's arguments give."""
    match terms:
        case ["0" | "1" as side]:
            return 1 if side == "1" else 0, None
        case ["code", code]:
            return None, code
    return None, None


def as_typed(tap: Tap, terms: Sequence[str]) -> Join:
    """What the Join form says."""
    name, means, gear = (tap.fields.get(n, "") for n in ("name", "means", "gear"))
    return Join(
        tap.fields.get("modifier"),
        name,
        means,
        gear,
        tap.changed.get("goal", ""),
        *seat_asked(terms),
    )


@controls.on("join")
async def open_join(tap: Tap) -> None:
    view = await tap.allow(Join, *seat_asked(tap.id.args))
    if tap.id.args == ("host",) and view.viewer != view.table.host:
        raise NotAllowed("Set up is the challenger’s. Tap Accept to take them on.")
    if tap.id.args == ("own",) and view.side is None:
        raise NotAllowed("That is for someone who has a seat. Manage has Join late.")
    if view.board.even and view.viewer != view.table.host:
        await tap.play_in_public(Join(None))
    else:
        await saved_sheets.offer_joining(tap, view, tap.id.args)


@controls.on("join!")
async def join(tap: Tap) -> None:
    command = await accepting.with_odds(tap, tap.id.conflict, as_typed(tap, tap.id.args))
    if command.code is not None:
        await tap.play(command)
        await tap.say("You are in. The duel is played in your DMs.")
        return
    view = await tap.play_in_public(command)
    if word := party.asked(view) or unused_goal(view, command.goal):
        await tap.say(word)


@controls.on("setup")
async def open_set_up(tap: Tap) -> None:
    await tap.form(forms.set_up(await tap.allow(SetUp)))


@controls.on("setup!")
async def set_up(tap: Tap) -> None:
    typed = tap.changed.get
    command = SetUp(
        name=typed("name"),
        modifier=typed("modifier"),
        goal=typed("goal"),
        players_goal=typed("players_goal"),
        strikes=typed("strikes"),
    )
    view = await tap.allow(SetUp)
    lead = next(iter(view.table.team(0)), None)
    if lead is None or command.name not in (None, lead.name):
        command = await saved_sheets.as_npc(tap, command)
    elif command.modifier and (npc := (await saved_sheets.copies(tap, view)).get(lead.id)):
        stat = in_play.stat_from(npc, command.modifier)
        command = replace(command, modifier=in_play.modifier_from(npc, command.modifier), stat=stat)
    view = await tap.play_in_public(command)
    if command.sheet and (offer := await saved_sheets.offer_opposition(tap, view)).rows:
        await tap.say(offer)


@controls.on("npc")
async def open_npc(tap: Tap) -> None:
    await tap.form(forms.npc(await tap.allow(AddNpc)))


@controls.on("npc!")
async def add_npc(tap: Tap) -> None:
    name, modifier, means, gear = (
        tap.fields.get(n, "") for n in ("name", "modifier", "means", "gear")
    )
    command = AddNpc(name, modifier, means, gear)
    saved = await saved_sheets.store_of(tap, ListKind.NPC).called(name)
    await tap.play_in_public(in_play.assisting(command, saved.character) if saved else command)
