"""Starts a cup, and answers its cards' controls, whose first argument is the cup's id."""

from collections.abc import Callable
from functools import partial

import discord

from bot.cups import panels
from bot.kit.card import says
from bot.kit.responder import Request
from bot.scripted.controls.terms import find_ruleset
from bot.table.controls import opening
from bot.table.tap import Controls, Tap
from engine import limits
from engine.cups.bracket import Slot
from engine.cups.cup import Cup, CupStage, CupTerms
from engine.errors import BadInput, NotAllowed, NotNow
from engine.parsing import parse_text
from engine.table.turn import Actor

controls = Controls()


def expect_room_for_threads(request: Request) -> None:
    if request.actor.server is None:
        raise NotNow(
            "A cup needs threads and deadlines, which work only in a server that has added Feint."
        )
    if not isinstance(request.interaction.channel, discord.TextChannel):
        raise NotNow("A cup makes a thread for each match, so start it in a text channel.")
    opening.expect_permissions(request)
    opening.expect_permissions(request, new_thread=True)


async def start(request: Request, best_of: int, ruleset: str | None, deadline: str | None) -> None:
    expect_room_for_threads(request)
    usual = (await request.server_settings()).deadline
    length = parse_text.deadline(deadline) if deadline else usual or limits.CUP_DEADLINE
    if length is None:
        raise BadInput("A cup needs a deadline, or one absent player would hold everyone up.")
    terms = CupTerms(await find_ruleset(request, ruleset), best_of, length)
    await request.services.cups.start(request.actor, terms)
    await request.redraw(panels.STARTED)


async def _cup(tap: Tap) -> Cup:
    return await tap.services.cups.view(tap.id.args[0], tap.actor)


async def _change(tap: Tap, move: Callable[[Cup, Actor], Cup]) -> Cup:
    return await tap.services.cups.change(tap.id.args[0], tap.actor, move)


@controls.on("cup-start")
async def open_start(tap: Tap) -> None:
    expect_room_for_threads(tap)
    (await tap.server_settings()).expect_gm(tap.actor)
    house = await tap.services.rulesets.listed(tap.actor.server)
    await tap.form(panels.start_form(house, (await find_ruleset(tap, None)).name))


@controls.on("cup-start!")
async def start_by_form(tap: Tap) -> None:
    typed = tap.fields.get
    await start(tap, int(typed("best_of") or 1), typed("ruleset"), typed("deadline", "").strip())


@controls.on("cup-join")
async def join(tap: Tap) -> None:
    await _change(tap, Cup.joined)
    await tap.acknowledge()


@controls.on("cup-leave")
async def leave(tap: Tap) -> None:
    if tap.id.args[1:]:
        await _change(tap, Cup.left)
        await tap.redraw(says("You have withdrawn."))
    else:
        await _change(tap, Cup.left_before_the_draw)
        await tap.acknowledge()


@controls.on("cup-begin")
async def begin(tap: Tap) -> None:
    await _change(tap, Cup.begun)
    await tap.acknowledge()


@controls.on("cup-match")
async def show_own_match(tap: Tap) -> None:
    found = (await _cup(tap)).bout_of(tap.actor.user)
    if found is None:
        raise NotAllowed("You have no match to play in this cup.")
    duel = found[1].duel
    await tap.say(panels.own_match(await tap.referee.view(duel, tap.actor) if duel else None))


@controls.on("cup-manage")
async def open_panel(tap: Tap) -> None:
    await tap.redraw(panels.manage(await _cup(tap), tap.actor))


@controls.on("cup-sure")
async def ask_first(tap: Tap) -> None:
    await tap.redraw(panels.are_you_sure(await _cup(tap), tap.id.args[1]))


@controls.on("cup-cancel")
async def cancel(tap: Tap) -> None:
    await _change(tap, Cup.cancelled)
    await tap.redraw(says("The cup is cancelled."))


@controls.on("cup-award")
async def choose_winner(tap: Tap) -> None:
    await tap.redraw(panels.who_wins(await _cup(tap), Slot(*map(int, tap.values[0].split(".")))))


@controls.on("cup-awarded")
async def award(tap: Tap) -> None:
    round, place, winner = map(int, tap.id.args[1:])
    await _change(tap, partial(Cup.awarded, slot=Slot(round, place), winner=winner))
    await tap.redraw(says("Awarded."))


@controls.on("cup-players")
async def choose_whom_to_remove(tap: Tap) -> None:
    await tap.redraw(panels.whom_to_remove(await _cup(tap)))


@controls.on("cup-remove")
async def ask_before_removing(tap: Tap) -> None:
    await tap.redraw(panels.about_to_remove(await _cup(tap), int(tap.values[0])))


@controls.on("cup-removed")
async def remove(tap: Tap) -> None:
    await _change(
        tap, partial(Cup.removed, user=int(tap.id.args[1]), seen=CupStage(tap.id.args[2]))
    )
    await tap.redraw(says("Removed."))
