"""The controls of the Manage panel that every game shares."""

from bot.kit.card import Card
from bot.kit.responder import Request
from bot.table.cards import manage, party, transcript
from bot.table.cards.game import GAME_CARDS
from bot.table.controls.game import GAME_CONTROLS
from bot.table.tap import Controls, Tap
from engine.errors import NotNow
from engine.services.referee import AnyView
from engine.table.arriving import SitOut
from engine.table.concealing import ShowFoe
from engine.table.deadlines import Force, KeepOpen
from engine.table.endings import Cancel, Claim, Concede, Finalise, Undo
from engine.table.leaving import LeaveAbandoned, TurnDown
from engine.table.replacing import HandOver, Replace
from engine.table.seating import Lead, Leave
from engine.table.state import Timeout
from engine.table.steering import Amend, Pause, Resume, Schedule
from engine.table.turn import Command

controls = Controls()
controls.plays("keep-open", KeepOpen())

_COMMANDS_AND_REPLIES: dict[str, tuple[Command, str]] = {
    "undo": (Undo(), "Undone."),
    "force": (Force(others_only=True), "Play goes on."),
    "force-own": (Force(), "Play goes on."),
    "lead": (Lead(), "You lead your side."),
    "unseat": (Leave(), "You have left."),
    "finalise": (Finalise(), "Finalised."),
    "pause": (Pause(), "Paused."),
    "resume": (Resume(), "Resumed."),
    "claim": (Claim(), "The duel is over."),
    "concede": (Concede(), "You have conceded."),
    "leave": (LeaveAbandoned(), "You have left."),
    "show": (ShowFoe(), "Everyone can now see the opposition’s numbers."),
    "cancel": (Cancel(), "Cancelled."),
}


@controls.on("manage")
async def open_panel(tap: Tap) -> None:
    view, entries = await tap.referee.live_card(tap.id.conflict, tap.actor)
    offers = manage.offers(view, entries)
    needs = [offer.needs for offer in offers if offer.needs]
    answers = iter(await tap.referee.possible(view.table.id, tap.actor, needs))
    allowed = [offer for offer in offers if not offer.needs or next(answers)]
    card = manage.panel(view, allowed, more=tap.id.args == ("more",))
    # In a DM the live card is private too, and must not be overwritten.
    await (tap.redraw(card) if tap.id.args else tap.say(card))


@controls.on("do")
async def play_panel_command(tap: Tap) -> None:
    await tap.play_on_panel(*_COMMANDS_AND_REPLIES[tap.id.args[0]])


@controls.on("turn-down")
async def turn_down(tap: Tap) -> None:
    await tap.play_on_panel(TurnDown(), "You have declined.")


@controls.on("sure")
async def ask_first(tap: Tap) -> None:
    await tap.redraw(manage.are_you_sure(await tap.view(), tap.id.args[0]))


@controls.on("replace")
async def choose_seat(tap: Tap) -> None:
    view = await tap.allow(Replace)
    await tap.redraw(
        manage.who_sits(view, int(*tap.values)) if tap.values else manage.whose_seat(view)
    )


@controls.on("replace-with")
async def replace_member(tap: Tap) -> None:
    player = tap.person()
    await tap.play_on_panel(
        Replace(f"#{tap.id.args[0]}", player.user, player.name), "They have their seat."
    )


@controls.on("bench")
async def sit_out(tap: Tap) -> None:
    if tap.values:
        where, seat = tap.values[0].split()
        await tap.play_on_panel(SitOut(int(seat), where == "out"), "The turn order has changed.")
    else:
        await tap.redraw(party.sit_out_menu(await tap.allow(SitOut)))


@controls.on("handover")
async def choose_gm(tap: Tap) -> None:
    await tap.redraw(manage.new_gm(await tap.allow(HandOver)))


@controls.on("handover-to")
async def hand_over(tap: Tap) -> None:
    gm = tap.person()
    await tap.play_on_panel(HandOver(gm.user, gm.name, gm.roles, gm.manager), "Handed over.")


@controls.on("deadline")
async def open_deadline(tap: Tap) -> None:
    began = (await tap.view()).table.began
    await tap.form(manage.deadline_form(await tap.allow(Amend if began else Schedule)))


@controls.on("deadline!")
async def set_deadline(tap: Tap) -> None:
    deadline, then = tap.changed.get("deadline"), tap.changed.get("on_timeout")
    on_timeout = Timeout(then) if then else None
    if not tap.changed:
        await tap.say("Nothing was changed.")
    elif (await tap.view()).table.began:
        await tap.play_on_panel(Amend(deadline=deadline, on_timeout=on_timeout), "Set.")
    else:
        await tap.play_in_public(Schedule(deadline, on_timeout))


@controls.on("rules")
async def show_rules(tap: Tap) -> None:
    view = await tap.view()
    await tap.say(GAME_CARDS[view.game].rules(view))


@controls.on("odds")
async def show_odds(tap: Tap) -> None:
    await tap.say(await odds_of(tap, await tap.view()))


async def odds_of(request: Request, view: AnyView) -> Card:
    if view.table.over:
        raise NotNow("That conflict is over.")
    return await GAME_CONTROLS[view.game].odds(request, view)


@controls.on("export")
async def export(tap: Tap) -> None:
    await tap.say(await export_of(tap, tap.id.conflict))


async def export_of(request: Request, conflict: str) -> Card:
    view, history = await request.referee.history(conflict, request.actor)
    return await request.services.heavy_jobs.run(
        request.actor.user, transcript.export, view, history
    )
