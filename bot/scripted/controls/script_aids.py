"""The controls that shorten scripting: swaps, Script for me, and locking in by post."""

from functools import partial

from bot.scripted.cards import by_post, swaps
from bot.scripted.cards.picker import picker
from bot.table.cards import conflict
from bot.table.tap import Controls, Tap
from engine.scripted.board import Pace
from engine.scripted.corrections import Change
from engine.scripted.options import SetOptions
from engine.scripted.scripting import LockIn, ScriptForMe
from engine.scripted.styles import Style
from engine.scripted.swapping import DropSwap, Swap

controls = Controls()
controls.opens("lock-post", LockIn, by_post.lock_in_form)


@controls.on("lock-post!")
async def lock_in_by_post(tap: Tap) -> None:
    intents = tuple((int(slot), text) for slot, text in tap.changed.items() if slot.isdigit())
    waits = tap.fields[by_post.AT_THE_REVEAL] == by_post.WAIT
    await tap.play_on_picker(LockIn(intents, answers_reveals=waits))


@controls.on("by-post")
async def play_by_post(tap: Tap) -> None:
    began = (await tap.view()).table.began
    await tap.play_in_public(Change(pace=Pace.POST) if began else SetOptions(pace=Pace.POST))


@controls.on("swap")
async def swap(tap: Tap) -> None:
    """Asks for a turn order that was chosen in the menu, or agrees to one by its button."""
    (order,) = tap.values or tap.id.args
    await tap.play_on_picker(Swap(swaps.read_order(order)))


@controls.on("unswap")
async def drop_swap(tap: Tap) -> None:
    await tap.play_on_picker(DropSwap(swaps.read_order(tap.id.args[0])))


@controls.once("fill-script")
async def script_for_me(tap: Tap) -> None:
    style = Style(tap.id.args[0])
    view = await tap.play(ScriptForMe(style))
    card = conflict.picker(view, partial(picker, filled_in=style))
    await tap.redraw(card or conflict.lapsed_picker(view))
