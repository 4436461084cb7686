"""The controls of a scripted conflict in play."""

from functools import partial

from bot.scripted.cards import forms, truth
from bot.scripted.cards.picker import picker
from bot.table.cards import conflict
from bot.table.tap import Controls, Tap
from engine.errors import NotNow
from engine.scripted.actions import Action
from engine.scripted.choices import ChooseTier, Disarm, NameLoss
from engine.scripted.contest import DrawOut
from engine.scripted.events import Disarmed, Resolved
from engine.scripted.narration import RollNow
from engine.scripted.scripting import Intend, LockIn, Pick, Unlock

controls = Controls()
controls.plays("drawout", DrawOut())


@controls.on("pick")
async def pick(tap: Tap) -> None:
    await tap.play_on_picker(Pick(int(tap.id.args[0]), Action(tap.id.args[1])))


@controls.on("repick")
async def pick_again(tap: Tap) -> None:
    view, slot = await tap.allow(Pick), int(tap.id.args[0])
    await tap.redraw(conflict.picker(view, partial(picker, at=slot)) or conflict.lapsed(view))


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
    view = await tap.play_in_public(RollNow(int(tap.id.args[0])))
    if view.table.hidden and not view.concealed:
        _, history = await tap.referee.history(view.table.id, tap.actor, private=True)
        events = [entry.event for entry in history if entry.card == view.table.card]
        foes = {seat.id for seat in view.table.team(0)}
        disarm = next((e for e in events if isinstance(e, Disarmed) and e.loser in foes), None)
        if rolled := next((e for e in events if isinstance(e, Resolved)), None):
            await tap.say(truth.of_a_roll(view, rolled, disarm))


@controls.on("tier")
async def choose_tier(tap: Tap) -> None:
    await tap.play_in_public(
        ChooseTier(tap.side(), "disarm" if tap.id.args[1] == "disarm" else "both")
    )


@controls.on("disarm")
async def disarm(tap: Tap) -> None:
    if tap.values[0] == "other":
        await tap.allow(Disarm, tap.side())
        await tap.form(forms.loss(tap.then("disarm!")))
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
    await tap.form(forms.loss(tap.then("loss!")))


@controls.on("loss!")
async def name_loss(tap: Tap) -> None:
    await tap.play_in_public(NameLoss(int(tap.id.args[0]), int(tap.id.args[1]), tap.fields["loss"]))
