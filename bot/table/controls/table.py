"""Controls that every game has."""

from bot.kit.card import Button, Menu, Option, menus, says
from bot.kit.custom_id import control
from bot.table.cards import conflict, manage
from bot.table.controls.game import GAME_CONTROLS
from bot.table.tap import Controls, Tap
from engine.errors import NotNow, Stale
from engine.table.concealing import Conceal
from engine.table.consent import Answer
from engine.table.endings import Rematch
from engine.table.seating import Begin, Decline, Remove
from engine.table.steering import Resume

controls = Controls()
controls.plays("decline", Decline())
controls.plays("resume", Resume())
controls.plays("rematch", Rematch())


@controls.on("playhere")
async def play_here(tap: Tap) -> None:
    await tap.play_on_panel(Resume.where_asked(tap.actor), "The duel goes on here.")


@controls.on("begin")
async def begin(tap: Tap) -> None:
    """Begins, unless the game has a warning. The warning's own button says `anyway`."""
    if tap.id.args == ("anyway",):
        await tap.play_on_panel(Begin(), "It has begun.")
        return
    view = await tap.allow(Begin)
    warn = GAME_CONTROLS[view.game].warning
    warning = await warn(tap, view) if warn else None
    await (tap.say(warning) if warning else tap.play_in_public(Begin()))


@controls.on("answer")
async def answer(tap: Tap) -> None:
    await tap.play_in_public(Answer(int(tap.id.args[0]), agree=tap.id.args[1] == "1"))


@controls.on("remove")
async def offer_removal(tap: Tap) -> None:
    view = await tap.allow(Remove)
    if not view.table.seats:
        raise NotNow("Nobody has a seat yet.")
    options = tuple(Option(view.table.name(seat.id), str(seat.id)) for seat in view.table.seats)
    menu = Menu("Who leaves the lobby?", control(view, "removed"), options)
    await tap.say(says("Choose whom to remove.") + menus(menu))


@controls.on("removed")
async def remove(tap: Tap) -> None:
    await tap.play_on_panel(Remove(int(tap.values[0])), "Removed.")


@controls.on("choose")
async def choose_here(tap: Tap) -> None:
    view = await tap.view()
    if (picker := conflict.picker(view)) is None:
        late = " To join, tap Manage." if view.side is None and view.table.gm is not None else ""
        raise Stale(f"You have nothing to choose here just now.{late}")
    # Taken first, the tap's token can redraw the card that it is on as well as the picker.
    await tap.acknowledge()
    await tap.say(picker)


@controls.on("catchup")
async def catch_up(tap: Tap) -> None:
    """Lets waiting cards out, as any tap does, and does nothing else."""
    await tap.acknowledge()


@controls.on("hide")
async def hide_or_show(tap: Tap) -> None:
    """Hides the lobby's foe at once, but shows it only once the GM has confirmed that."""
    if tap.id.args == ("0",):
        view = await tap.allow(Conceal)
        back, yes = Button("Back", control(view, "hide", 1)), control(view, "hide", 0, "sure")
        await tap.redraw(manage.before_showing_the_foe(view, back, yes))
        return
    view = await tap.play(Conceal(tap.id.args[0] == "1"))
    options = GAME_CONTROLS[view.game].options
    assert options is not None, "this button is on the Options panel"
    await tap.redraw(await options(tap, view))
