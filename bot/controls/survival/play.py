"""The controls of a struggle in play."""

from bot.cards import conflict
from bot.cards.survival import forms
from bot.cards.survival.rules import rules
from bot.controls.tap import Controls, Tap
from engine.survival.character import Ability
from engine.survival.choosing import Allot, Declare, GoOn, LockIn, MarkLeaving, Unlock
from engine.survival.contesting import ChooseFate, PickMajor, RollContest
from engine.survival.corrections import SetTerms
from engine.survival.defeat import Fate
from engine.survival.lobby import NONE
from engine.survival.rulebook import Difficulty, Maneuver
from engine.survival.switching import DrawOut, MakeContest

controls = Controls()


def _seat(tap: Tap) -> int:
    return int(tap.id.args[0])


def _chosen(tap: Tap, name: str) -> int | None:
    return int(text) if (text := tap.fields.get(name)) else None


@controls.on("fight")
async def fight_on(tap: Tap) -> None:
    await tap.play_on_picker(LockIn("play on" if tap.id.args else "fight"))


@controls.on("flee")
async def leave(tap: Tap) -> None:
    await tap.play_on_picker(LockIn("leave"))


@controls.on("leaving")
async def mark_leaving(tap: Tap) -> None:
    await tap.play_on_picker(MarkLeaving(_seat(tap), tap.id.args[1] == "1"))


@controls.on("unplan")
async def unlock(tap: Tap) -> None:
    await tap.play_on_picker(Unlock())


@controls.on("pool")
async def open_pool(tap: Tap) -> None:
    await tap.form(forms.pool(await tap.allow(Allot, _seat(tap)), _seat(tap)))


@controls.on("pool!")
async def allot(tap: Tap) -> None:
    names = "defense", "damage", "attacks", "points", "purpose"
    await tap.play_on_picker(Allot(_seat(tap), *(tap.fields.get(name, "") for name in names)))


@controls.on("maneuver")
async def open_maneuver(tap: Tap) -> None:
    await tap.form(forms.maneuver(await tap.allow(Declare, _seat(tap)), _seat(tap)))


@controls.on("maneuver!")
async def declare(tap: Tap) -> None:
    chosen = (tap.fields[name] for name in forms.GROUPS)
    maneuvers = tuple(Maneuver(each) for each in chosen if each != NONE)
    await tap.play_on_picker(
        Declare(_seat(tap), maneuvers, _chosen(tap, "target"), _chosen(tap, "form"))
    )


@controls.on("refight")
async def go_on(tap: Tap) -> None:
    await tap.play_in_public(GoOn())


@controls.on("tocontest")
async def make_it_a_contest(tap: Tap) -> None:
    await tap.redraw(conflict.lapsed(await tap.play(MakeContest())))


@controls.on("toconflict")
async def draw_out(tap: Tap) -> None:
    await tap.play_in_public(DrawOut())


@controls.on("pair")
async def roll(tap: Tap) -> None:
    await tap.play_in_public(RollContest(to_the_end=bool(tap.id.args)))


@controls.on("major")
async def pick_major(tap: Tap) -> None:
    await tap.play_in_public(PickMajor(Ability(tap.id.args[0])))


@controls.on("difficulty")
async def set_difficulty(tap: Tap) -> None:
    await tap.play_in_public(SetTerms(difficulty=Difficulty(tap.values[0])))


@controls.on("fate")
async def choose_fate(tap: Tap) -> None:
    await tap.play_in_public(ChooseFate(Fate(tap.id.args[0])))


@controls.on("kill")
async def open_killing(tap: Tap) -> None:
    await tap.form(forms.killing(await tap.allow(ChooseFate)))


@controls.on("kill!")
async def leave_for_dead(tap: Tap) -> None:
    seat, _, number = tap.fields["attack"].partition(".")
    attack = (int(seat), int(number)) if number else None
    await tap.play_in_public(ChooseFate(Fate.LEFT_FOR_DEAD, attack, _chosen(tap, "victim")))


@controls.on("topic")
async def show_rules(tap: Tap) -> None:
    await tap.redraw(rules(tap.id.args[0]))
