"""The forms of a struggle's lobby."""

from dataclasses import replace

from bot.kit.card import Button, Card, buttons, says
from bot.kit.custom_id import control
from bot.kit.responder import Request
from bot.survival.cards import lobby_forms as forms
from bot.survival.cards import questions, sheet
from bot.table.cards import frame, party
from bot.table.controls import joining
from bot.table.controls.concealing import hide_if_asked
from bot.table.tap import Controls, Tap
from engine.errors import NotNow
from engine.survival import reader
from engine.survival.board import SurvivalView
from engine.survival.character import Ability, Survivor
from engine.survival.corrections import SetTerms
from engine.survival.lobby import AddNpc, Join, SetUp
from engine.survival.obstacles import SetObstacle
from engine.survival.questions import without_a_field
from engine.survival.rulebook import Barrier, Difficulty
from engine.survival.terms import StruggleKind

controls = Controls()
controls.opens("oppose", SetUp, forms.set_up)
controls.opens("foe", AddNpc, forms.another_opponent)
controls.opens("terms", SetTerms, forms.terms)


async def _ask_how(tap: Tap, view: SurvivalView, survivor: Survivor) -> None:
    if survivor.struggle != view.table.id:
        survivor.expect_free_and_not_dying()
    form_id = replace(tap.form_id("enter!"), args=(*tap.id.args, survivor.id))
    await tap.form(forms.join(view, survivor, form_id))


@controls.on("enter")
async def open_join(tap: Tap) -> None:
    view = await tap.allow(Join, joining.side_asked(tap.id.args))
    joining.expect_own_seat(tap, view)
    mine = await tap.services.survivors.mine(tap.actor)
    free = [each for each in mine if each.struggle in (None, view.table.id)]
    if not mine:
        await tap.form(forms.first_character(view, tap.form_id("newcomer!")))
    elif len(free) > 1:
        await tap.say(forms.which_character(free, tap.form_id("enteras")))
    else:
        await _ask_how(tap, view, (free or mine)[0])


@controls.on("enteras")
async def open_join_as(tap: Tap) -> None:
    view = await tap.allow(Join, joining.side_asked(tap.id.args))
    survivor = await tap.services.survivors.own(tap.actor, tap.values[0])
    if survivor is None:
        raise NotNow("That character has been deleted. Tap Join again.")
    await _ask_how(tap, view, survivor)


def _as_typed(tap: Tap, saved: str) -> Join:
    """The Join that a form asks for. A suggestion that was left as it stood stays a suggestion.

    The field is always given, since submitting it answers the question of which applies.
    """
    changed = tap.changed.get
    archetypal = {"yes": True, "no": False}.get(changed("archetypal", ""))
    side = joining.side_asked(tap.id.args)
    return Join(
        saved, tap.fields.get("field"), changed("weapon"), archetypal, changed("goal", ""), side
    )


@controls.on("enter!")
async def join(tap: Tap) -> None:
    await joining.sit_down(tap, _as_typed(tap, tap.id.args[-1]))


@controls.on("newcomer!")
async def join_with_a_new_character(tap: Tap) -> None:
    read = reader.read(tap.fields["numbers"])
    await tap.allow(Join, joining.side_asked(tap.id.args))
    named = replace(read, name=tap.fields.get("name", "").strip() or read.name)
    edit = await tap.services.survivors.create(tap.actor, named)
    view = await tap.play(_as_typed(tap, edit.survivor.id))
    doubted = [seat for seat in without_a_field(view.table, view.board) if seat.id in view.my_seats]
    joined = "You are in. Tap **Join** again to change your field or weapon."
    hint = says(
        f"Saved. {party.seat_request_note(view) or joined}",
        frame.unused_goal(view, tap.changed.get("goal", "")),
    )
    question = questions.which_field(view, doubted[0]) if doubted else Card()
    await tap.say(sheet.sheet(edit.survivor) + hint + question)


async def opposition(request: Request, name: str | None, numbers: str | None) -> SetUp:
    """Sets up an opponent. With no numbers, a name may be one of the Guide's saved characters."""
    numbers = (numbers or "").strip() or None
    saved = (
        await request.services.survivors.own(request.actor, name) if name and not numbers else None
    )
    return SetUp(name, numbers, saved.id if saved else None)


@controls.on("oppose!")
async def set_up(tap: Tap) -> None:
    changed = tap.changed.get
    await tap.allow(SetUp)
    name, numbers = changed("name"), changed("numbers")
    if numbers is not None and not numbers.strip():
        # With its numbers taken away, the name that is left may be a saved character's.
        command = replace(await opposition(tap, tap.fields["name"], None), numbers="")
    else:
        command = await opposition(tap, name, numbers)
    await hide_if_asked(tap)
    view = await tap.play_in_public(
        replace(command, goal=changed("goal"), players_goal=changed("players_goal"))
    )
    if name and not command.saved:
        foe = view.board.fighters.get(view.table.team(0)[0].id)
        if foe and foe.saved:
            await tap.say(frame.only_renamed("its saved character, who will take the damage"))


@controls.on("obstacle!")
async def set_obstacle(tap: Tap) -> None:
    name, size, survival, damage = map(tap.fields.get, ("name", "size", "survival", "damage"))
    goal = tap.changed.get("players_goal")
    world = SetObstacle(Barrier(tap.id.args[0]), name, size, survival, damage, goal)
    await hide_if_asked(tap)
    await tap.play_in_public(world)


@controls.on("foe!")
async def add_another(tap: Tap) -> None:
    command = await opposition(tap, tap.fields.get("name"), tap.fields.get("numbers"))
    await hide_if_asked(tap)
    view = await tap.play_in_public(AddNpc(command.name, command.numbers, command.saved))
    if view.table.began and (asked := questions.in_private(view)).rows:
        await tap.say(asked)


async def before_beginning(request: Request, view: SurvivalView) -> Card | None:
    asked = questions.in_private(view)
    begin = Button("Begin now", control(view, "begin", "anyway"), "primary")
    return asked + buttons(begin) if asked.rows else None


@controls.on("terms!")
async def set_terms(tap: Tap) -> None:
    changed = {name: text.strip() for name, text in tap.changed.items()}
    as_usual = [name for name, text in changed.items() if text in (forms.USUAL, "")]
    chosen = {name: text for name, text in changed.items() if name not in as_usual}
    easy_to_leave, npcs_concede = forms.read_leaving(changed.get("leaving"))
    command = SetTerms(
        StruggleKind(chosen["kind"]) if "kind" in chosen else None,
        Ability(chosen["ability"]) if "ability" in chosen else None,
        difficulty=Difficulty(chosen["difficulty"]) if "difficulty" in chosen else None,
        takes=chosen.get("takes"),
        easy_to_leave=easy_to_leave,
        npcs_concede=npcs_concede,
        as_usual=tuple("easy_to_leave" if name == "leaving" else name for name in as_usual),
    )
    if command == SetTerms():
        await tap.allow(SetTerms)
        await tap.say("Nothing was changed.")
    else:
        await tap.play_in_public(command)
