"""The Guide's changes to a struggle, by taps."""

from typing import Literal

from bot.kit.card import Card, says
from bot.kit.responder import Request
from bot.survival.cards import lobby_forms, manage, sheet
from bot.survival.controls.announcing import announce_rest
from bot.table.tap import Controls, Tap
from engine import limits
from engine.parsing import parse_text
from engine.survival.board import SurvivalView
from engine.survival.character import Ability, Totals
from engine.survival.corrections import SetMember, SetTerms
from engine.survival.loadout import NONE
from engine.survival.obstacles import SetObstacle
from engine.survival.rest import Rest
from engine.survival.rulebook import Barrier
from engine.table.steering import Amend

controls = Controls()


@controls.on("member")
async def open_numbers(tap: Tap) -> None:
    view, (chosen,) = await tap.allow(SetMember), tap.values
    if chosen == manage.GOALS:
        await tap.form(manage.goals(view))
        return
    seat = view.table.seat(int(chosen.removeprefix(manage.BRINGS)))
    await tap.form((manage.member if chosen.isdecimal() else manage.brings)(view, seat.id))


@controls.on("member!")
async def change(tap: Tap) -> None:
    changed, (whose,) = tap.changed.get, tap.id.args

    def total(name: str) -> int | None:
        text = changed(name)
        return (
            None if text is None else parse_text.number(text or "0", name.title(), 0, limits.TOTAL)
        )

    def modifier(name: str) -> str | None:
        return "0" if changed(name) == "" else changed(name)

    if not tap.changed:
        await tap.say("Nothing was changed.")
    elif whose == manage.GOALS:
        await tap.play_on_panel(Amend(changed("goal"), changed("players_goal")), "Set.")
    else:
        command = SetMember(
            f"#{whose}",
            changed("archetypal") == "yes" if changed("archetypal") else None,
            changed("field"),
            changed("weapon"),
            modifier("situation"),
            modifier("cover"),
            Totals(total("verve"), total("survival"), total("injuries")),
            changed("damage"),
        )
        await tap.play_on_panel(command, "Set.")


async def options_panel(_: Request, view: SurvivalView) -> Card:
    return manage.options(view)


@controls.on("tuning")
async def open_options(tap: Tap) -> None:
    await tap.say(manage.options(await tap.allow(SetTerms)))


def contributor(chosen: str | None) -> Ability | Literal["none"] | None:
    """What was chosen as a major or minor contributor."""
    if chosen == NONE:
        return "none"
    return Ability(chosen) if chosen else None


@controls.on("tune")
async def set_one(tap: Tap) -> None:
    match (*tap.id.args, *tap.values):
        case "defense", ability:
            command = SetTerms(defense=Ability(ability))
        case "major", ability:
            command = SetTerms(major=contributor(ability))
        case "minor", ability:
            command = SetTerms(minor=contributor(ability))
        case _:
            command = SetTerms(weapons=tap.id.args[1] == "1")
    await tap.redraw(manage.options(await tap.play(command)))


@controls.on("world")
async def open_obstacle(tap: Tap) -> None:
    await tap.form(lobby_forms.obstacle(await tap.allow(SetObstacle), Barrier(tap.values[0])))


@controls.on("working")
async def show_working(tap: Tap) -> None:
    view, history = await tap.referee.history(tap.id.conflict, tap.actor, private=True)
    await tap.say(manage.working(view, history))


def party(view: SurvivalView) -> dict[str, str]:
    """The saved player characters of a struggle: names by id."""
    seats = (seat for seat in view.table.seats if not seat.npc and seat.holder is not None)
    return {
        saved: view.table.name(s.id) for s in seats if (saved := view.board.fighters[s.id].saved)
    }


@controls.on("camp")
async def offer_rest(tap: Tap) -> None:
    view = await tap.view()
    revision = await tap.services.survivors.revision(party(view))
    await tap.redraw(sheet.how_long_to_rest(view, revision))


@controls.on("rest-for")
async def rest(tap: Tap) -> None:
    length, revision = tap.id.args
    how, view = Rest(whole_day=length == "day"), await tap.view()
    outcome = await tap.services.survivors.rest_party(tap.actor, party(view), how, int(revision))
    await tap.redraw(says("The rest is announced below."))
    await announce_rest(tap, how, outcome)
