"""The forms of a scripted conflict's lobby."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.kit.text import listed
from bot.scripted.cards import forms
from bot.scripted.controls import advice, saved_sheets
from bot.table.cards import frame
from bot.table.controls import concealing, joining
from bot.table.tap import Controls, Tap
from engine.errors import NotAllowed
from engine.scripted.board import Length, ScriptedView
from engine.scripted.lobby import AddNpc, Join, SetUp
from engine.sheets import in_play
from engine.sides import Side
from engine.table.people import Seat

WITHOUT_A_SHEET = "no-sheet"
"""The last argument of a Join form that takes the seat's sheet away."""

controls = Controls()
controls.opens("setup", SetUp, forms.set_up)
controls.opens("npc", AddNpc, forms.npc)


def seat_asked(terms: Sequence[str]) -> tuple[Side | None, str | None]:
    """The side, or the duel's code, that a Join button's arguments give."""
    match terms:
        case ["code", code]:
            return None, code
    return joining.side_asked(terms), None


def join_from_form(tap: Tap, typed: Mapping[str, str], terms: Sequence[str]) -> Join:
    """A Join command from these fields of its form. Fields that are left out stay as they are."""
    modifier, name, means, gear = map(typed.get, ("modifier", "name", "means", "gear"))
    return Join(modifier, name, means, gear, tap.changed.get("goal", ""), *seat_asked(terms))


@controls.on("join")
async def open_join(tap: Tap) -> None:
    view = await tap.allow(Join, *seat_asked(tap.id.args))
    if tap.id.args == ("host",) and view.viewer != view.table.host:
        raise NotAllowed("Set up is the challenger’s. Tap Accept to take them on.")
    joining.expect_own_seat(tap, view)
    if view.board.even and view.viewer != view.table.host:
        await tap.play_in_public(Join(None))
    else:
        await saved_sheets.offer_joining(tap, view, tap.id.args)


@controls.on("join!")
async def join(tap: Tap) -> None:
    terms = [term for term in tap.id.args if term != WITHOUT_A_SHEET]
    command = replace(
        join_from_form(tap, tap.changed, terms), drops_sheet=WITHOUT_A_SHEET in tap.id.args
    )
    if not tap.changed and _stays_as_it_is(await tap.view(), command):
        await tap.say("Nothing was changed.")
        return
    command = await advice.with_odds(tap, tap.id.conflict, command)
    if command.code is not None:
        await tap.play(command)
        await tap.say("You are in. The duel is played in your DMs.")
    else:
        await joining.sit_down(tap, command)


def _stays_as_it_is(view: ScriptedView, join: Join) -> bool:
    """Whether a Join form in which nothing was typed leaves the viewer's seat as it is."""
    seat = view.table.seat_of(view.viewer)
    if seat is None or join.side not in (None, seat.side):
        return False
    return seat.sheet is None or not join.drops_sheet


@controls.on("setup!")
async def set_up(tap: Tap) -> None:
    typed = tap.changed.get
    command = SetUp(
        name=typed("name"),
        modifier=typed("modifier"),
        goal=typed("goal"),
        players_goal=typed("players_goal"),
        strikes=typed("strikes"),
        length=Length(length) if (length := typed("length")) else None,
    )
    await concealing.hide_if_asked(tap)
    view = await tap.allow(SetUp)
    lead = next(iter(view.table.team(0)), None)
    if lead is None or command.name not in (None, lead.name):
        command = await saved_sheets.with_saved_npc(tap, view.board.ruleset, command)
    elif command.modifier and (npc := (await saved_sheets.copies(tap, view)).get(lead.id)):
        stat = in_play.stat_from(npc, command.modifier)
        command = replace(command, modifier=in_play.modifier_from(npc, command.modifier), stat=stat)
    view = await tap.play_in_public(command)
    if command.sheet and (offer := await saved_sheets.offer_opposition(tap, view)).rows:
        await tap.say(offer)
    only_renamed = command.name and not (command.modifier or command.sheet)
    if lead and only_renamed and (kept := _brought(view, lead)):
        await tap.say(frame.only_renamed(kept))


def _brought(view: ScriptedView, foe: Seat) -> str:
    """What a foe has that the Set up form does not show. Empty if nothing."""
    has = {"its sheet": foe.sheet is not None, "its wounds": view.board.wounds[0]}
    return listed(what for what, present in has.items() if present)


@controls.on("npc!")
async def add_npc(tap: Tap) -> None:
    command = AddNpc(*(tap.fields.get(n, "") for n in ("name", "modifier", "means", "gear")))
    npc = await saved_sheets.saved_npc(tap, (await tap.view()).board.ruleset, command.name)
    await concealing.hide_if_asked(tap)
    await tap.play_in_public(in_play.add_npc_with_sheet(command, npc) if npc else command)
