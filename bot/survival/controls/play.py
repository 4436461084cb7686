"""The controls of a struggle in play."""

from functools import partial

from bot.kit.card import Card
from bot.survival.cards import forms, picker, questions
from bot.survival.cards.rules import rules
from bot.table.cards import conflict
from bot.table.tap import Controls, Tap
from engine.errors import Stale
from engine.survival.board import SurvivalView
from engine.survival.character import Ability
from engine.survival.choosing import (
    Allot,
    Declare,
    GoOn,
    LockIn,
    MarkLeaving,
    PickTarget,
    Split,
    Unlock,
)
from engine.survival.contesting import PickMajor, RollContest
from engine.survival.corrections import SetTerms
from engine.survival.defeat import Fate
from engine.survival.fates import ChooseFate
from engine.survival.loadout import NONE
from engine.survival.narration import Describe
from engine.survival.plan import Volley
from engine.survival.questions import AskForOdds, GiveScores, PickField
from engine.survival.rulebook import Difficulty, Maneuver
from engine.survival.switching import DrawOut, MakeContest
from engine.table.turn import Command

controls = Controls()
controls.opens("kill", ChooseFate, forms.killing)
controls.plays("refight", GoOn())
controls.plays("toconflict", DrawOut())


def _seat(tap: Tap) -> int:
    return int(tap.id.args[0])


def _chosen(tap: Tap, name: str) -> int | None:
    """The number that was chosen in a form's field, if that was changed."""
    return int(text) if (text := tap.changed.get(name)) else None


def _seats(chosen: str) -> tuple[int, ...]:
    return tuple(int(seat) for seat in chosen.split(",") if seat)


def _focused(view: SurvivalView, seat: int | None) -> Card:
    """The picker, with one seat's buttons if it has no room for everyone's."""
    return conflict.picker(view, partial(picker.picker, focus=seat)) or conflict.lapsed_picker(view)


async def _plan(tap: Tap, command: Command) -> None:
    """Changes one seat's plan, and keeps the picker on that seat."""
    await tap.redraw(_focused(await tap.play(command), _seat(tap)))


@controls.on("fight")
async def fight_on(tap: Tap) -> None:
    await tap.play_on_picker(LockIn("play on" if tap.id.args else "fight"))


@controls.on("flee")
async def leave(tap: Tap) -> None:
    await tap.play_on_picker(LockIn("leave"))


@controls.on("leaving")
async def mark_leaving(tap: Tap) -> None:
    await _plan(tap, MarkLeaving(_seat(tap), tap.id.args[1] == "1"))


@controls.on("unplan")
async def unlock(tap: Tap) -> None:
    await tap.play_on_picker(Unlock())


@controls.on("pool")
async def open_pool(tap: Tap) -> None:
    await tap.form(forms.pool(await tap.allow(Allot, _seat(tap)), _seat(tap)))


@controls.on("pool!")
async def allot(tap: Tap) -> None:
    names = "defense", "damage", "attacks", "points", "purpose"
    await _plan(tap, Allot(_seat(tap), *(tap.fields.get(name, "") for name in names)))


@controls.on("maneuver")
async def open_maneuver(tap: Tap) -> None:
    await tap.form(forms.maneuver(await tap.allow(Declare, _seat(tap)), _seat(tap)))


@controls.on("maneuver!")
async def declare(tap: Tap) -> None:
    chosen = (tap.fields[name] for name in forms.GROUPS)
    maneuvers = tuple(Maneuver(each) for each in chosen if each != NONE)
    await _plan(tap, Declare(_seat(tap), maneuvers, _chosen(tap, "target"), _chosen(tap, "form")))


@controls.on("split")
async def open_attacks(tap: Tap) -> None:
    await tap.form(forms.attacks(await tap.allow(Declare, _seat(tap)), _seat(tap)))


@controls.on("split!")
async def split_attacks(tap: Tap) -> None:
    if not tap.changed:
        await tap.redraw(_focused(await tap.allow(Declare, _seat(tap)), _seat(tap)))
        return
    volleys = tuple(
        Volley(int(number) if (number := name.removeprefix("form")) else None, _seats(chosen))
        for name, chosen in tap.fields.items()
    )
    await _plan(tap, Split(_seat(tap), volleys))


@controls.on("target")
async def pick_target(tap: Tap) -> None:
    chosen = tap.values[0]
    await tap.play_on_picker(PickTarget(None if chosen == picker.SPREAD else int(chosen)))


@controls.on("planfor")
async def show_picker(tap: Tap) -> None:
    await tap.redraw(_focused(await tap.view(), int(*tap.values) if tap.values else None))


@controls.on("stakes")
async def show_stakes(tap: Tap) -> None:
    await tap.redraw(picker.confirm_contest(await tap.allow(MakeContest)))


@controls.on("askodds")
async def ask_for_odds(tap: Tap) -> None:
    await tap.play_on_picker(AskForOdds())


@controls.on("field")
async def pick_field(tap: Tap) -> None:
    await tap.play_in_public(PickField(_seat(tap), tap.values[0]))


@controls.on("scores")
async def open_scores(tap: Tap) -> None:
    view = await tap.allow(GiveScores)
    form = questions.scores(view)
    if not form.fields:
        raise Stale("Nobody needs a score.")
    await tap.form(form)


@controls.on("scores!")
async def give_scores(tap: Tap) -> None:
    scores = tuple((int(seat), typed) for seat, typed in tap.changed.items())
    if scores:
        await tap.play_in_public(GiveScores(Ability(tap.id.args[0]), scores))
    else:
        await tap.say("Nothing was changed.")


@controls.on("narrate")
async def open_description(tap: Tap) -> None:
    await tap.form(forms.description(await tap.allow(Describe), tap.form_id("narrate!")))


@controls.on("narrate!")
async def describe(tap: Tap) -> None:
    # Left as it was, a post keeps its link.
    if "text" not in tap.changed:
        await tap.allow(Describe)
        await tap.say("Nothing was changed.")
    elif tap.id.args:
        await tap.play_on_picker(Describe(tap.fields["text"]))
    else:
        await tap.play(Describe(tap.fields["text"]))
        await tap.say("Saved. It will be shown with the roll.")


@controls.on("tocontest")
async def make_it_a_contest(tap: Tap) -> None:
    await tap.redraw(conflict.lapsed_picker(await tap.play(MakeContest())))


@controls.on("pair")
async def roll(tap: Tap) -> None:
    await tap.play_in_public(RollContest(to_the_end=bool(tap.id.args)))


@controls.on("major")
async def pick_major(tap: Tap) -> None:
    await tap.play_in_public(PickMajor(Ability(tap.id.args[0])))


@controls.once("difficulty")
async def set_difficulty(tap: Tap) -> None:
    await tap.play_in_public(SetTerms(difficulty=Difficulty(tap.values[0])))


@controls.on("fate")
async def choose_fate(tap: Tap) -> None:
    await tap.play_in_public(ChooseFate(Fate(tap.id.args[0])))


@controls.on("kill!")
async def leave_for_dead(tap: Tap) -> None:
    seat, _, number = tap.fields["attack"].partition(".")
    attack = (int(seat), int(number)) if number else None
    await tap.play_in_public(
        ChooseFate(Fate.LEFT_FOR_DEAD, attack, _seats(tap.fields.get("victim", "")))
    )


@controls.on("topic")
async def show_rules(tap: Tap) -> None:
    await tap.redraw(rules(tap.id.args[0]))
