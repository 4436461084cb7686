"""Next scene, on a closing card: the same foes, new ones, or a prepared encounter."""

from bot.encounters.cards import option
from bot.encounters.controls import library_of
from bot.kit.card import says
from bot.table.cards import aftermath, concealing
from bot.table.tap import Controls, Tap
from engine.table.scenes import NextScene

controls = Controls()


def _carried(tap: Tap) -> frozenset[str]:
    """The losses that the tapped control says are to carry over."""
    return frozenset(filter(None, "".join(tap.id.args[1:2]).split("+")))


@controls.on("scene")
async def open_next_scene(tap: Tap) -> None:
    view = await tap.allow(NextScene)
    listed = await library_of(tap).able_to_follow(view)
    same_foes = NextScene(view.table.followed_by, _carried(tap), same_foes=True)
    sequel = await tap.referee.rehearse_sequel(tap.id.conflict, tap.actor, same_foes)
    page = int(tap.id.args[2]) if tap.id.args else 0
    card = aftermath.next_scene(view, sequel, _carried(tap), [*map(option, listed)], page)
    await (tap.redraw(card) if tap.id.args else tap.say(card))


@controls.on("scene-to")
async def go_to_next_scene(tap: Tap) -> None:
    command = NextScene(tap.id.args[0] or None, _carried(tap), same_foes="same" in tap.id.args[2:])
    if tap.values:
        view = await library_of(tap).play_next(tap.values[0], tap.id.conflict, command, tap.prompt)
    else:
        view = await tap.play(command)
    table = (await tap.referee.view(view.table.followed_by or "", tap.actor)).table
    then = "Tap **Begin** on it." if table.team(0) else "Tap **Set up** on it, then **Begin**."
    await tap.redraw(
        says(f"The next scene’s lobby is open below. {then}") + concealing.caveat(table)
    )
