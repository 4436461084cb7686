"""The controls of a scripted conflict in play."""

from functools import partial

from bot.scripted.cards import forms, truth
from bot.scripted.cards.picker import picker
from bot.table.cards import conflict
from bot.table.tap import Controls, Tap
from engine.errors import NotNow
from engine.scripted.actions import Action
from engine.scripted.board import Phase
from engine.scripted.choices import ChooseTier, Disarm, NameLoss
from engine.scripted.contest import DrawOut
from engine.scripted.dice_systems.spends import Spend
from engine.scripted.narration import RollNow
from engine.scripted.scripting import Intend, LockIn, Pick, Unlock
from engine.scripted.spending import KeepRoll, SpendPoint
from engine.table.turn import Command

controls = Controls()
controls.plays("drawout", DrawOut())


@controls.on("pick")
async def pick(tap: Tap) -> None:
    await tap.play_on_picker(Pick(int(tap.id.args[0]), Action(tap.id.args[1])))


@controls.on("repick")
async def pick_again(tap: Tap) -> None:
    view, slot = await tap.allow(Pick), int(tap.id.args[0])
    await tap.redraw(
        conflict.picker(view, partial(picker, at=slot)) or conflict.lapsed_picker(view)
    )


@controls.on("lock")
async def lock_in(tap: Tap) -> None:
    await tap.play_on_picker(LockIn())


@controls.on("unlock")
async def unlock(tap: Tap) -> None:
    await tap.play_on_picker(Unlock())


@controls.on("intend")
async def open_intents(tap: Tap) -> None:
    form = forms.intents(await tap.allow(Intend))
    if not form.fields:
        raise NotNow("Choose an action before describing it.")
    await tap.form(form)


@controls.on("intend!")
async def intend(tap: Tap) -> None:
    await tap.play_on_picker(Intend(tuple((int(slot), text) for slot, text in tap.changed.items())))


@controls.on("roll")
async def roll(tap: Tap) -> None:
    await _play_dice(tap, RollNow(int(tap.id.args[0])))


@controls.on("spend")
async def spend_point(tap: Tap) -> None:
    await _play_dice(tap, SpendPoint(Spend(tap.id.args[0])))


@controls.on("keep")
async def keep_roll(tap: Tap) -> None:
    await _play_dice(tap, KeepRoll())


async def _play_dice(tap: Tap, command: Command) -> None:
    """Plays a command that throws or settles dice, and shows a hidden foe's to its GM."""
    view = await tap.play_in_public(command)
    if not view.table.hidden or view.concealed:
        return
    if view.board.phase is Phase.SPENDING:
        await tap.say(truth.of_dice_that_wait(view))
        return
    _, history = await tap.referee.history(view.table.id, tap.actor, private=True)
    if shown := truth.of_the_last_roll(view, history):
        await tap.say(shown)


@controls.on("tier")
async def choose_tier(tap: Tap) -> None:
    await tap.play_in_public(
        ChooseTier(tap.side(), "disarm" if tap.id.args[1] == "disarm" else "both")
    )


@controls.on("disarm")
async def disarm(tap: Tap) -> None:
    if tap.values[0] == "other":
        await tap.allow(Disarm, tap.side())
        await tap.form(forms.loss(tap.form_id("disarm!")))
    else:
        await tap.play_in_public(
            Disarm(tap.side(), None if tap.values[0] == "pass" else int(tap.values[0]))
        )


@controls.on("disarm!")
async def disarm_unlisted(tap: Tap) -> None:
    await tap.play_in_public(Disarm(tap.side(), unlisted=tap.fields["loss"]))


@controls.on("loss")
async def open_loss(tap: Tap) -> None:
    await tap.allow(NameLoss, *map(int, tap.id.args))
    await tap.form(forms.loss(tap.form_id("loss!")))


@controls.on("loss!")
async def name_loss(tap: Tap) -> None:
    await tap.play_in_public(NameLoss(int(tap.id.args[0]), int(tap.id.args[1]), tap.fields["loss"]))
