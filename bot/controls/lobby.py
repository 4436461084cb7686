"""The forms of a scripted conflict's lobby."""

from bot.cards.scripted import forms
from bot.controls.tap import Controls, Tap
from engine.errors import NotAllowed
from engine.scripted.lobby import AddNpc, Join, SetUp
from engine.sides import Side

controls = Controls()


def _terms(tap: Tap) -> tuple[Side | None, str | None]:
    """The side that a Join button is for, and the code that came with it."""
    match tap.id.args:
        case ["0" | "1"]:
            return tap.side(), None
        case ["code", code]:
            return None, code
    return None, None


@controls.on("join")
async def open_join(tap: Tap) -> None:
    side, code = _terms(tap)
    view = await tap.check(Join(None, side=side, code=code))
    if tap.id.args == ("host",) and view.viewer != view.table.host:
        raise NotAllowed("Set up is the challenger’s. Tap Accept to take them on.")
    await tap.ask.form(forms.join(view, tap.then("join!")))


@controls.on("join!")
async def join(tap: Tap) -> None:
    (side, code), typed = _terms(tap), tap.fields
    texts = (typed.get(name, "") for name in ("name", "means", "gear", "goal"))
    name, means, gear, goal = texts
    command = Join(typed["modifier"], name, means, gear, goal, side, code)
    if code is None:
        await tap.act(command)
    else:
        await tap.play(command)
        await tap.ask.say("You are in. The duel is played in your DMs.")


@controls.on("setup")
async def open_set_up(tap: Tap) -> None:
    await tap.ask.form(forms.set_up(await tap.check(SetUp())))


@controls.on("setup!")
async def set_up(tap: Tap) -> None:
    typed = tap.fields.get
    await tap.act(
        SetUp(
            name=typed("name"),
            modifier=typed("modifier"),
            goal=typed("goal"),
            players_goal=typed("players_goal"),
            strikes=typed("strikes"),
        )
    )


@controls.on("npc")
async def open_npc(tap: Tap) -> None:
    await tap.ask.form(forms.npc(await tap.check(AddNpc("", "0"))))


@controls.on("npc!")
async def add_npc(tap: Tap) -> None:
    name, modifier, means, gear = (
        tap.fields.get(n, "") for n in ("name", "modifier", "means", "gear")
    )
    await tap.act(AddNpc(name, modifier, means, gear))
